"""The questions that the rules, the computer and the window ask a mission: what scores, and who has won."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.bodies import Base, Body, gap
from game.geometry.shapes.points import EPSILON, Point, bounds_of, within
from game.model.battle import Battle, Result, Verdict
from game.model.events import Event
from game.model.units import Unit

STANDARD_RADIUS = 45.0


class Objective(NamedTuple):
    """A marker on the table. Models count at it when they are within `radius` metres."""

    at: Point
    radius: float = STANDARD_RADIUS


class Mission(ABC):
    """How battles on one battlefield are won. It holds nothing that changes in play: that is all in the `Battle`.

    `markers` and `radii` are the objectives' places and radii, for working on all of them at once. `usual_radius` is
    for estimates that concern no objective in particular. The side that plays first begins with `head_start` points.
    """

    def __init__(
        self, objectives: Iterable[Objective], first_scoring_round: int, last_round: int, head_start: int = 0
    ) -> None:
        self.objectives = tuple(objectives)
        self.markers = tuple(objective.at for objective in self.objectives)
        self.radii = np.array([objective.radius for objective in self.objectives], dtype=np.float64)
        self.usual_radius = max((objective.radius for objective in self.objectives), default=STANDARD_RADIUS)
        self.first_scoring_round, self.last_round = first_scoring_round, last_round
        self.head_start = head_start

    @abstractmethod
    def score(self, battle: Battle) -> Iterable[Event]:
        """The events that give out points as a scoring turn ends."""

    @abstractmethod
    def final_result(self, battle: Battle) -> Result:
        """The result of a battle that has lasted to the end of its last round."""

    def early_result(self, battle: Battle) -> Result | None:
        """The result, if the battle must stop at once. A side loses when it has nothing left but flyers."""
        # The first side's units come first, so the two ends of the list tell whether both sides have any.
        first, last = _first_side_fighting(battle.units), _first_side_fighting(reversed(battle.units))
        return Result(first, Verdict.WIPED_OUT) if first == last else None

    def scores_in(self, turn: int) -> bool:
        """Whether points are scored as this turn ends. Turns count from 0, and only a round's second turn scores."""
        return turn % 2 == 1 and self.first_scoring_round <= turn // 2 + 1 <= self.last_round

    def scorings_left(self, turn: int) -> int:
        """How many more times points will be scored, counting the end of this turn."""
        return sum(self.scores_in(later) for later in range(turn, 2 * self.last_round))

    def can_claim(self, unit: Unit) -> bool:
        """Whether the unit's models count at an objective that they are near."""
        return not unit.fleeing and not unit.flyer

    def claims(self, battle: Battle) -> tuple[tuple[int, int], ...]:
        """How many models of each side count at each objective."""
        found = []
        for at, radius in self.objectives:
            counts, marker = [0, 0], Body(Base.circle(0.0), at)
            for unit in battle.about(bounds_of([at], radius + EPSILON)):
                if self.can_claim(unit):
                    counts[unit.side] += sum([within(gap(marker, model.body), radius) for model in unit.models])
            found.append((counts[0], counts[1]))
        return tuple(found)

    def holder(self, models: tuple[int, int]) -> int | None:
        """The side that holds an objective, if either does, given how many models each has there."""
        return side_ahead(*models)


def side_ahead(first: int, second: int) -> int | None:
    """The side that has more, or None if they are level."""
    return None if first == second else int(second > first)


def _first_side_fighting(units: Iterable[Unit]) -> int | None:
    for unit in units:
        if unit.models and not unit.flyer:
            return unit.side
    return None
