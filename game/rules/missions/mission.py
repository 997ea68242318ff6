"""The questions that the rules, the computer and the window ask of a scenario: what scores, and who is ahead."""

import math

import numpy as np

from game.cache import cached
from game.geometry.shapes.points import EPSILON, bounds_of
from game.model.battle import Battle, Result, Verdict
from game.model.battlefield import Battlefield
from game.model.events import ObjectivesScored
from game.model.scenario import STANDARD_RADIUS, Objective, Scored
from game.model.units import Unit
from game.rules.missions.carrying import bearer_of, models_within, objective_positions

_FIRST_SCORING_ROUND = 2


class Mission:
    """How a battlefield's objectives score. It holds nothing that changes in play: that is all in the `Battle`.

    `markers` and `radii` are the objectives' first places and their radii, for working on all of them at once.
    `usual_radius` is for estimates that concern no objective in particular. The side that plays first begins with
    `head_start` points.
    """

    def __init__(self, field: Battlefield) -> None:
        self.objectives, self.markers = field.scenario.objectives, field.objectives
        self.radii = np.array([objective.radius for objective in self.objectives], dtype=np.float64)
        self.usual_radius = max((objective.radius for objective in self.objectives), default=STANDARD_RADIUS)
        self.first_scoring_round, self.last_round = _FIRST_SCORING_ROUND, field.rounds
        self._scores_at_end = any(objective.scored is Scored.END for objective in self.objectives)
        # Playing first earns a head start, because the other side has the last turn before every scoring.
        shared = sum(each.points for each in self.objectives if each.scored is Scored.ROUNDS and each.side is None)
        earned = field.scenario.head_start and field.rounds >= _FIRST_SCORING_ROUND
        self.head_start = math.ceil(shared / 2) if earned else 0

    def scores_in(self, turn: int) -> bool:
        """Whether objectives may score as this turn ends. Turns count from 0, and only a round's second turn scores."""
        return self._is_due(Scored.ROUNDS, turn) or (self._scores_at_end and self._is_due(Scored.END, turn))

    def is_due(self, objective: Objective, turn: int) -> bool:
        """Whether this objective scores as this turn ends."""
        return self._is_due(objective.scored, turn)

    def _is_due(self, scored: Scored, turn: int) -> bool:
        first = self.last_round if scored is Scored.END else self.first_scoring_round
        return turn % 2 == 1 and first <= turn // 2 + 1 <= self.last_round

    def scorings_left(self, turn: int) -> int:
        """How many more times points will be scored, counting the end of this turn."""
        return sum(self.scores_in(later) for later in range(turn, 2 * self.last_round))

    def can_claim(self, unit: Unit) -> bool:
        """Whether the unit's models count at an objective that they are near, or in a trigger's area."""
        return not unit.fleeing and not unit.flyer

    def holder(self, models: tuple[int, int]) -> int | None:
        """The side that holds an objective, if either does, given how many models each has there."""
        return side_ahead(*models)

    def score(self, battle: Battle) -> ObjectivesScored | None:
        """The points that the objectives give as this turn ends, if any of them is due."""
        due = [index for index, objective in enumerate(self.objectives) if self.is_due(objective, battle.turn)]
        gained = [0, 0]
        for index in due:
            objective, holder = self.objectives[index], self.holder(claims(battle)[index])
            if holder is not None and objective.side in (None, holder):
                gained[holder] += objective.points
        return ObjectivesScored(claims(battle), (gained[0], gained[1])) if due else None

    def final_result(self, battle: Battle) -> Result:
        """The result of a battle that has lasted to the end of its last round, and that no trigger has ended."""
        if (winner := side_ahead(*battle.score)) is not None:
            return Result(winner, Verdict.OBJECTIVES)
        if battle.field.scenario.tie_break:
            winner = side_ahead(battle.destroyed_by(0), battle.destroyed_by(1))
        return Result(winner, Verdict.LEVEL if winner is None else Verdict.DESTRUCTION)


@cached
def mission_of(field: Battlefield) -> Mission:
    return Mission(field)


@cached
def claims(battle: Battle) -> tuple[tuple[int, int], ...]:
    """How many models of each side count at each objective. At a carried one, only its bearer's do."""
    mission, found = mission_of(battle.field), []
    for index, (objective, at) in enumerate(zip(mission.objectives, objective_positions(battle), strict=True)):
        counts = [0, 0]
        if not objective.carried:
            for unit in filter(mission.can_claim, battle.about(bounds_of([at], objective.radius + EPSILON))):
                counts[unit.side] += models_within(unit, at, objective.radius)
        elif bearer := bearer_of(battle, index):
            counts[bearer.side] = len(bearer.models)
        found.append((counts[0], counts[1]))
    return tuple(found)


def side_ahead(first: int, second: int) -> int | None:
    """The side that has more, or None if they are level."""
    return None if first == second else int(second > first)
