"""Which sound goes with each event."""

from collections.abc import Collection

from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event
from game.model.powers import art_of
from game.model.profiles import Weapon
from game.rules.special.weapon_area import area_of, lays_smoke
from game.ui.animation.power_clips import power_behind

_PLAIN: dict[type[Event], str] = {
    ev.TurnBegan: "turn",
    ev.ChargeDeclared: "horn",
    ev.ShockDeclared: "engine",
    ev.Fled: "flee",
    ev.Rallied: "horn",
    ev.Rammed: "cannon",
    ev.Wrecked: "explosion",
    ev.BuildingDestroyed: "explosion",
    ev.Arrived: "horn",
    ev.Reinforced: "horn",
    ev.TerrainRemoved: "explosion",
    ev.FlewOff: "flyer",
    ev.BlastLanded: "launch",
    ev.FlameFired: "flame",
    ev.SmokeAppeared: "smoke",
    ev.PowerBackfired: "burst",
    **dict.fromkeys((ev.Slain, ev.Destroyed, ev.ModelsLost, ev.WentToGround), "fall"),
    **dict.fromkeys((ev.Deployed, ev.Embarked, ev.Disembarked), "march"),
}
_CANNON_STRENGTH = 7


def sound_for(event: Event, battle: Battle, listeners: Collection[int]) -> str | None:
    """The name of an event's sound, if it has one. `listeners` are the sides that people play."""
    match event:
        case ev.Moved() if event.steps:
            unit = battle.units[event.unit]
            return "flyer" if unit.flyer else "engine" if unit.vehicle else "march"
        case ev.PowerWorked():
            return f"power-{art_of(event.power)}"
        case ev.HitRolled() | ev.BlastLanded() if power_behind(event, battle):
            return None
        case ev.HitRolled():
            return _shot(event.weapon) if event.weapon and event.weapon.shoots and event.initiative is None else "clash"
        case ev.Destroyed(fate=ev.DestructionCause.LEFT_TABLE):
            return "flee"
        case ev.BattleEnded():
            return "victory" if not listeners or event.result.winner in listeners else "defeat"
    return _PLAIN.get(type(event))


def sound_after(event: Event, battle: Battle) -> str | None:
    """The name of the sound with which an event's clip ends, if it has one."""
    bursts = isinstance(event, ev.BlastLanded) and not lays_smoke(event.weapon) and not power_behind(event, battle)
    return "burst" if bursts else None


def _shot(weapon: Weapon) -> str:
    """A weapon's sound, guessed from its name so that a player's own weapon needs nothing more."""
    if (area := area_of(weapon)) and area.flame:
        return "flame"
    name = f"{weapon.key} {weapon.name}".lower()
    if any(word in name for word in ("bow", "sling", "javelin", "dart")):
        return "bow"
    if any(word.startswith(("las", "beam", "ray", "plasma", "fusion", "hex")) for word in name.split()):
        return "las"
    return "cannon" if weapon.S >= _CANNON_STRENGTH else "gun"
