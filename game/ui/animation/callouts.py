"""The few words that float over a unit when something happens to it."""

from typing import NamedTuple

from game.model import events as ev
from game.model.events import Event, Trial
from game.model.words.terms import count, metres
from game.ui.kit.theme import BAD, BRASS, DIM, GOOD, TEXT, Colour


class Callout(NamedTuple):
    unit: int
    text: str
    colour: Colour


def callout_for(event: Event) -> Callout | None:
    match event:
        case ev.HitRolled() if not event.hits:
            return Callout(event.target, "Missed", DIM)
        case ev.WoundRolled() if not event.roll.passes:
            return Callout(event.target, f"{count(event.roll.tries, 'hit')}, no wounds", DIM)
        case ev.SaveRolled() | ev.PainRolled() if event.roll.passes:
            return Callout(event.unit, f"{event.roll.passes} saved", TEXT)
        case ev.Slain():
            return Callout(event.unit, f"{len(event.models)} slain", BAD)
        case ev.Wounded():
            return Callout(event.unit, f"−{event.lost} W", BAD)
        case ev.Tested():
            words = ("Stopped", "Climbs") if event.trial is Trial.CLIMB else ("Fails its test", "Holds")
            return Callout(event.unit, words[event.passed], GOOD if event.passed else BAD)
        case ev.DistanceRolled():
            return Callout(event.unit, f"Rolls {metres(event.metres)}", BRASS)
        case ev.ChargeRolled():
            text = f"Rolls {sum(event.dice)}: {'charge!' if event.reaches else 'falls short'}"
            return Callout(event.unit, text, GOOD if event.reaches else BAD)
        case ev.OpenedFire(overwatch=True):
            return Callout(event.unit, "Overwatch", BRASS)
        case ev.WentToGround():
            return Callout(event.unit, "Goes to ground", BRASS)
        case ev.Fled():
            return Callout(event.unit, "Flees!", BAD)
        case ev.Rallied():
            return Callout(event.unit, "Rallies", GOOD)
        case ev.Destroyed():
            return Callout(event.unit, event.fate.capitalize(), BAD)
    return None
