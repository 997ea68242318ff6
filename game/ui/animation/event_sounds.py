"""Which sound goes with each event."""

from collections.abc import Collection

from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event
from game.model.powers import art_of
from game.model.units import Unit
from game.rules.special.weapon_area import lays_smoke
from game.ui.animation.event_clips import leaps
from game.ui.animation.power_clips import power_behind
from game.ui.art.unit_kinds import UnitKind, kind_of
from game.ui.art.weapon_looks import WeaponLook, look_of

_PLAIN: dict[type[Event], str] = {
    ev.TurnBegan: "turn",
    ev.ChargeDeclared: "horn",
    ev.ShockDeclared: "engine",
    ev.Fled: "flee",
    ev.Rallied: "horn",
    ev.Rammed: "cannon",
    ev.Wrecked: "explosion",
    ev.BuildingDestroyed: "collapse",
    ev.Arrived: "horn",
    ev.Reinforced: "horn",
    ev.TerrainRemoved: "collapse",
    ev.Revived: "horn",
    ev.Frightened: "fear",
    ev.PickedUp: "score",
    ev.FlewOff: "flyer",
    ev.BlastLanded: "launch",
    ev.FlameFired: "flame",
    ev.SmokeAppeared: "smoke",
    ev.PowerBackfired: "burst",
    **dict.fromkeys((ev.Slain, ev.Destroyed, ev.ModelsLost, ev.WentToGround), "fall"),
    **dict.fromkeys((ev.Deployed, ev.BrokeRanks), "march"),
}
_SHOTS = {
    WeaponLook.ARROW: "bow",
    WeaponLook.STONE: "sling",
    WeaponLook.BULLET: "gun",
    WeaponLook.BEAM: "las",
    WeaponLook.SHELL: "cannon",
    WeaponLook.ROCKET: "rocket",
    WeaponLook.FLAME: "flame",
}
_GAITS = {UnitKind.CAVALRY: "hooves", UnitKind.CHARIOTS: "hooves", UnitKind.BIKES: "engine"}


def sound_for(event: Event, battle: Battle, listeners: Collection[int]) -> str | None:
    """The name of an event's sound, if it has one. `listeners` are the sides that people play."""
    match event:
        case ev.Moved() if event.steps:
            return _move(event, battle.units[event.unit])
        case ev.Locked(by_charge=True):
            return "impact"
        case ev.Arrived(dropped=True):
            return "jets"
        case ev.Embarked() | ev.Disembarked():
            return "door"
        case ev.RegenerationRolled() if event.roll.passes:
            return "power-heal"
        case ev.ObjectivesScored() if any(event.gained):
            return "score"
        case ev.PowerWorked():
            return f"power-{art_of(event.power)}"
        case ev.HitRolled() | ev.BlastLanded() if power_behind(event, battle):
            return None
        case ev.HitRolled():
            shoots = event.weapon and event.weapon.shoots and event.initiative is None
            return _SHOTS[look_of(event.weapon)] if event.weapon and shoots else "clash"
        case ev.BlastLanded() if look_of(event.weapon) is WeaponLook.STONE:
            return "sling"
        case ev.Destroyed(fate=ev.DestructionCause.LEFT_TABLE):
            return "flee"
        case ev.BattleEnded():
            return "victory" if not listeners or event.result.winner in listeners else "defeat"
    return _PLAIN.get(type(event))


def sound_after(event: Event, battle: Battle) -> str | None:
    """The name of the sound with which an event's clip ends, if it has one."""
    match event:
        case ev.BlastLanded() if not lays_smoke(event.weapon) and not power_behind(event, battle):
            return "impact" if look_of(event.weapon) is WeaponLook.STONE else "burst"
        case ev.ArmourRolled() if not event.roll.passes:
            return "ricochet"
    return None


def _move(event: ev.Moved, unit: Unit) -> str:
    if unit.vehicle:
        return "flyer" if unit.flyer else "engine"
    if leaps(event, unit):
        return "jets"
    return _GAITS.get(kind_of(unit.entry), "march")
