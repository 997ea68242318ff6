"""Objectives, and who has won."""

import math
from collections.abc import Iterable

from game.geometry.shapes.bodies import Base, Body, gap
from game.geometry.shapes.points import EPSILON, bounds_of, within
from game.model.battle import Battle, Result, Verdict
from game.model.battlefield import Battlefield
from game.model.events import BattleEnded, ObjectivesScored
from game.model.units import Unit
from game.rules.umpire import Umpire

OBJECTIVE_RANGE = 45.0
FIRST_SCORING_ROUND = 2


class BattleOver(Exception):
    """Unwinds whatever procedure is under way."""


def claims(battle: Battle) -> tuple[tuple[int, int], ...]:
    """How many models of each side count at each objective."""
    found = []
    for point in battle.field.objectives:
        counts, marker = [0, 0], Body(Base.circle(0.0), point)
        for unit in battle.about(bounds_of([point], OBJECTIVE_RANGE + EPSILON)):
            if not unit.fleeing and not unit.flyer:
                counts[unit.side] += sum([within(gap(marker, model.body), OBJECTIVE_RANGE) for model in unit.models])
        found.append((counts[0], counts[1]))
    return tuple(found)


def side_ahead(first: int, second: int) -> int | None:
    """The side with more, if either has."""
    return None if first == second else int(second > first)


def head_start(field: Battlefield) -> int:
    """The score that the side which plays first begins with, since the other has the last turn before every scoring."""
    return math.ceil(len(field.objectives) / 2) if field.rounds >= FIRST_SCORING_ROUND else 0


def scores_in(battle: Battle, turn: int) -> bool:
    """Whether objectives count as this turn ends: it must be the second of its round. Turns are counted from 0."""
    return turn % 2 == 1 and FIRST_SCORING_ROUND <= turn // 2 + 1 <= battle.field.rounds


def score_objectives(umpire: Umpire) -> None:
    if scores_in(umpire.battle, umpire.battle.turn) and (models := claims(umpire.battle)):
        holders = [side_ahead(*counts) for counts in models]
        umpire.record(ObjectivesScored(models, (holders.count(0), holders.count(1))))


def result_on_points(battle: Battle) -> Result:
    if (winner := side_ahead(*battle.score)) is not None:
        return Result(winner, Verdict.OBJECTIVES)
    winner = side_ahead(battle.destroyed_by(0), battle.destroyed_by(1))
    return Result(winner, Verdict.LEVEL if winner is None else Verdict.DESTRUCTION)


def end_battle(umpire: Umpire, result: Result) -> None:
    umpire.record(BattleEnded(result))
    raise BattleOver


def stop_if_wiped_out(umpire: Umpire) -> None:
    # The first side's units come first, so the two ends of the list tell whether both sides have any.
    first, last = _first_fighting(umpire.battle.units), _first_fighting(reversed(umpire.battle.units))
    if first == last:
        end_battle(umpire, Result(first, Verdict.WIPED_OUT))


def _first_fighting(units: Iterable[Unit]) -> int | None:
    for unit in units:
        if unit.models and not unit.flyer:
            return unit.side
    return None
