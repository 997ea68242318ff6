"""Measuring a charge: what it costs, which side it hits, and where the models end."""

import math

from game.geometry.arcs import Quarter
from game.geometry.blocks import Block
from game.geometry.bodies import Crowd
from game.geometry.contact import Approach
from game.geometry.memory import kept
from game.geometry.points import EPSILON, Path
from game.geometry.spaces import Space
from game.geometry.squads import Squad
from game.model.battle import Battle
from game.model.units import Face, Unit
from game.rules.closing import flush, on_its_side
from game.rules.dice import PIP
from game.rules.melee import fight_of
from game.rules.ranks import quarter_of
from game.rules.regiments import marching
from game.rules.spacing import LINK, TOUCH, blockers, squad_of
from game.rules.speeds import allowances

LONGEST_CHARGE = 180.0


def roll_for(cost: float) -> int:
    """The least that the two dice must total."""
    return max(2, math.ceil((cost - EPSILON) / PIP))


class Onset:
    """A charge as it would be made from where the two units stand. `quarter` is the side that it was declared at."""

    def __init__(self, battle: Battle, unit: Unit, target: Unit, quarter: Quarter | None = None) -> None:
        self.quarter = quarter_of(target, unit) if quarter is None else quarter
        self._battle, self._unit, self._target = battle, marching(unit) if unit.block else unit, target
        self.engaging = [id for id in fight_of(battle, target) if battle.units[id].side == target.side]

    @property
    def face(self) -> Face:
        """The side of a regiment that the charge hits."""
        return Face.of(self.quarter)

    @kept
    def block(self) -> Block | None:
        """Where a charging regiment would end, if it fits there."""
        return flush(self._battle, self._unit, self._target, self.quarter, self.engaging) if self._unit.block else None

    @kept
    def _nearest(self) -> int:
        return int(self._unit.crowd.gaps(self._target.footprint).min(axis=1).argmin())

    @kept
    def squad(self) -> Squad:
        """The models whose paths are measured: all of a squad's, or a regiment's nearest."""
        battle, unit = self._battle, self._unit
        if not unit.block:
            return squad_of(battle, unit, allowances(unit, LONGEST_CHARGE), engaging=self.engaging)
        leader = Crowd([unit.scattered().models[self._nearest].body])
        return Squad(battle.field.marching_ground, leader, [LONGEST_CHARGE + PIP], blockers(battle, unit), Space([]))

    @kept
    def _approach(self) -> Approach:
        allowed = None if self._unit.block else on_its_side(self._target, self.quarter)
        return Approach(self.squad, self._target.crowd, allowed)

    @kept
    def _shares(self) -> list[float]:
        shares = allowances(self._unit, 1.0)
        return shares[:1] if self._unit.block else shares

    @kept
    def _first(self) -> tuple[int, Path] | None:
        return None if self._unit.block and not self.block else self._approach.cheapest(self._shares)

    @property
    def path(self) -> Path | None:
        """The cheapest into contact, or None if there is none."""
        return self._first[1] if self._first else None

    @kept
    def cost(self) -> float | None:
        """The metres that the dice must give, or None if no roll could."""
        return self._cost(self._first, self._shares)

    def cost_with(self, shares: list[float]) -> float | None:
        """The same for a squad whose models make only these shares of the roll: none, for one that has fallen."""
        return self._cost(self._approach.cheapest(shares), shares)

    def _cost(self, first: tuple[int, Path] | None, shares: list[float]) -> float | None:
        if not first or not shares[first[0]]:
            return None
        cost = self.squad.ground.cost(first[1])
        if self._unit.block:
            # The path was found for a round base, and the corner of a square one is nearer.
            cost -= float(self.squad.crowd.gaps(self._target.footprint).min()) - self._unit.gap_to(self._target)
        cost = max(cost, 0.0) / shares[first[0]]
        return cost if cost <= LONGEST_CHARGE + EPSILON else None

    @property
    def needs(self) -> int | None:
        return None if self.cost is None else roll_for(self.cost)

    def paths(self, metres: float) -> tuple[Path, ...]:
        """Where every model of a squad goes on a roll that reaches."""
        limits = allowances(self._unit, metres)
        return self.squad.safest(self._approach.paths(limits, TOUCH, LINK, self._first), limits)

    def tracks(self) -> list[Path]:
        """By place: each model of a regiment follows the nearest one's path, and then closes flush."""
        assert self._unit.block and self.block and self.path
        (x, y), bends = self.path[0], self.path[1:-1]
        return [
            (start.at, *((start.at[0] + bx - x, start.at[1] + by - y) for bx, by in bends), end.at)
            for start, end in zip(self._unit.block.bodies, self.block.bodies, strict=True)
        ]
