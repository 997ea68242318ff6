"""The few words that float over a unit when something happens to it."""

from typing import NamedTuple

from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event, KindOfTest
from game.model.units import VehicleEffect
from game.text.injuries import part_name
from game.text.phrases import metres_text, pluralised
from game.ui.graphics.pixels import Colour
from game.ui.widgets.theme import ACCENT, BAD, DIM, GOOD, TEXT

_ACTIONS: dict[type[Event], str] = {
    ev.BuildingDestroyed: "Falls to ruins",
    ev.WentFlatOut: "Flat out",
    ev.ShockDeclared: "Tank shock!",
    ev.Rammed: "Rams!",
    ev.DeathOrGloryTried: "Death or Glory!",
    ev.Embarked: "Embarks",
    ev.Disembarked: "Disembarks",
    ev.FlewOff: "Flies off",
}
_TESTS = {
    KindOfTest.CLIMB: ("Stopped", "Climbs"),
    KindOfTest.BREAK: ("Breaks", "Holds"),
    KindOfTest.REFORM: ("Cannot reform", "Reforms"),
    KindOfTest.KEEP_FEET: ("Knocked down", "Keeps its feet"),
    KindOfTest.STAND_UP: ("Stays down", "Stands up"),
}


class Callout(NamedTuple):
    unit: int
    text: str
    colour: Colour


def callout_for(event: Event, battle: Battle) -> Callout | None:
    match event:
        case ev.HitRolled() if not event.hits:
            return Callout(event.target, "Missed", DIM)
        case ev.WoundRolled() if not event.roll.passes:
            return Callout(event.target, f"{pluralised(event.roll.tries, 'hit')}, no wounds", DIM)
        case ev.SaveRolled() | ev.FeelNoPainRolled() if event.roll.passes:
            return Callout(event.unit, f"{event.roll.passes} saved", TEXT)
        case ev.Slain():
            return Callout(event.unit, f"{len(event.models)} slain", BAD)
        case ev.Wounded():
            return Callout(event.unit, f"−{event.lost} {'HP' if battle.target(event.unit).vehicle else 'W'}", BAD)
        case ev.Tested():
            words = _TESTS.get(event.trial, ("Fails its test", "Holds"))
            return Callout(event.unit, words[event.passed], GOOD if event.passed else BAD)
        case ev.DistanceRolled():
            return Callout(event.unit, f"Rolls {metres_text(event.metres)}", ACCENT)
        case ev.ChargeRolled():
            text = f"Rolls {sum(event.dice)}: {'charge!' if event.reaches else 'falls short'}"
            return Callout(event.unit, text, GOOD if event.reaches else BAD)
        case ev.OpenedFire(overwatch=True):
            return Callout(event.unit, "Overwatch", ACCENT)
        case ev.WentToGround():
            return Callout(event.unit, "Goes to ground", ACCENT)
        case ev.Fled():
            return Callout(event.unit, "Flees!", BAD)
        case ev.BrokeRanks():
            return Callout(event.unit, "Breaks ranks", ACCENT)
        case ev.Moved(kind=ev.MoveKind.REFORM) if battle.units[event.unit].out_of_ranks:
            return Callout(event.unit, "Forms up", GOOD)
        case ev.Rallied():
            return Callout(event.unit, "Rallies", GOOD)
        case ev.Destroyed():
            return Callout(event.unit, event.fate.capitalize(), BAD)
        case ev.Injured():
            return Callout(event.unit, f"Hit in the {part_name(event.part)}", BAD)
        case ev.ModelsLost():
            return Callout(event.unit, f"{len(event.models)} lost: {event.mishap}", BAD)
    return _for_vehicles(event)


def _for_vehicles(event: Event) -> Callout | None:
    match event:
        case ev.ArmourRolled() if not event.roll.passes:
            return Callout(event.target, "The armour holds", DIM)
        case ev.DamageRolled():
            return Callout(event.unit, event.damage.capitalize(), BAD)
        case ev.EffectBegan(effect=VehicleEffect.JINKING):
            return Callout(event.unit, "Jinks", ACCENT)
        case ev.Wrecked(exploded=False):
            return Callout(event.unit, "Wrecked", BAD)
    words = _ACTIONS.get(type(event))
    return Callout(event.unit, words, ACCENT) if words and isinstance(event, ev.VehicleEvent) else None
