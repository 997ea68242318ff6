"""Objectives, and who has won."""

import numpy as np

from game.geometry.points import EPSILON, as_array
from game.model.battle import Battle, Result, Verdict
from game.model.events import BattleEnded, ObjectivesScored
from game.rules.umpire import Umpire

OBJECTIVE_RANGE = 45.0
FIRST_SCORING_ROUND = 2


class BattleOver(Exception):
    """Unwinds whatever procedure is under way."""


def claims(battle: Battle) -> tuple[tuple[int, int], ...]:
    """How many models of each side count at each objective."""
    points = as_array(battle.field.objectives)
    counts = np.zeros((len(points), 2), dtype=np.intp)
    for unit in battle.standing():
        if not unit.fleeing and not unit.flyer:
            counts[:, unit.side] += (unit.crowd.from_points(points) <= OBJECTIVE_RANGE + EPSILON).sum(axis=1)
    return tuple((first, second) for first, second in counts.tolist())


def ahead(first: int, second: int) -> int | None:
    """The side with more, if either has."""
    return None if first == second else int(second > first)


def score_objectives(umpire: Umpire) -> None:
    if umpire.battle.round >= FIRST_SCORING_ROUND and (models := claims(umpire.battle)):
        holders = [ahead(*counts) for counts in models]
        umpire.record(ObjectivesScored(models, (holders.count(0), holders.count(1))))


def on_points(battle: Battle) -> Result:
    if (winner := ahead(*battle.score)) is not None:
        return Result(winner, Verdict.OBJECTIVES)
    winner = ahead(battle.destroyed_by(0), battle.destroyed_by(1))
    return Result(winner, Verdict.LEVEL if winner is None else Verdict.DESTRUCTION)


def end(umpire: Umpire, result: Result) -> None:
    umpire.record(BattleEnded(result))
    raise BattleOver


def stop_if_wiped_out(umpire: Umpire) -> None:
    left = {unit.side for unit in umpire.battle.units if unit.models and not unit.flyer}
    if len(left) < 2:
        end(umpire, Result(left.pop() if left else None, Verdict.WIPED_OUT))
