"""Who goes through each crossing, and in what order."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from game.model.battle import Battle
from game.players.computer.movement.traffic.crossings import MOUTH, Crossing
from game.players.computer.movement.traffic.journeys import Journey, diversions

# Times are estimates, so a unit is sent to an objective unless it would be so many turns late.
_DOUBT = 0.5
# Another crossing must save so many turns.
_WORTH_A_DIVERSION = 0.5
# Units that reach the entrance within so many turns of each other are there together.
_TOGETHER = 0.3


class Slot(NamedTuple):
    """A journey, and the turns until its unit may enter the crossing."""

    journey: Journey
    start: float


def _next(waiting: list[Journey], free: float) -> Journey:
    """Whoever is in the mouth, or else whoever of those that are ready loses most by waiting, for the time it takes."""
    if (nearest := min(waiting, key=lambda each: each.before)).before <= MOUTH:
        return nearest
    soon = max(free, min(each.arrival for each in waiting)) + _TOGETHER
    return max((each for each in waiting if each.arrival <= soon), key=lambda each: each.urgency / each.passing)


def _too_late(journey: Journey, start: float, turns_left: float) -> bool:
    """Whether the battle would be over first. An enemy may come to meet it, so a hunter need only get across."""
    misses_its_goal = not journey.assignment.moving and journey.there(start) > turns_left + _DOUBT
    return journey.before > 0 and (misses_its_goal or journey.across(start) > turns_left)


def queue_for(crossing: Crossing, journeys: list[Journey], turns_left: float = math.inf) -> list[Slot]:
    """Puts in order those of the journeys that go by this crossing, and leaves out any that would be too late."""
    waiting, queue, free = [each for each in journeys if each.crossing == crossing], [], 0.0
    while waiting:
        journey = _next(waiting, free)
        waiting = [each for each in waiting if each is not journey]
        if not _too_late(journey, start := max(free, journey.arrival), turns_left):
            queue.append(Slot(journey, start))
            free = start + journey.passing
    return queue


def _turns(journey: Journey, others: list[Journey]) -> float:
    """The turns that a journey would take, with its wait for the others."""
    queue = queue_for(journey.crossing, [*others, journey])
    return next(journey.there(slot.start) for slot in queue if slot.journey is journey)


def shared_out(battle: Battle, journeys: list[Journey], chosen: Mapping[int, Crossing]) -> list[Journey]:
    """Sends units by another crossing where that is quicker than to queue. The farthest back choose first.

    A unit prefers the crossing that it had `chosen` in the last turn, so that it does not dither between two.
    """
    journeys = sorted(journeys, key=lambda each: -each.before)
    for index, journey in enumerate(journeys):
        others, usual = journeys[:index] + journeys[index + 1 :], chosen.get(journey.unit.id, journey.crossing)
        held_up = _turns(journey, others) > _turns(journey, []) + _WORTH_A_DIVERSION
        if journey.before > 0 and (held_up or usual != journey.crossing):
            ways = journey, *diversions(battle, journey)
            turns = [_turns(way, others) + _WORTH_A_DIVERSION * (way.crossing != usual) for way in ways]
            journeys[index] = ways[turns.index(min(turns))]
    return journeys
