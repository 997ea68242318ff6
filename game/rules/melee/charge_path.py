"""Works out a charge's distance: what its path costs, which side it hits, and where the models end."""

import math

from game.cache import cached_property
from game.geometry.formations.blocks import Block
from game.geometry.formations.contact_paths import ContactPaths
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.ground import Ground
from game.geometry.paths.narrow_gaps import share_a_narrow_gap, wide_path
from game.geometry.shapes.arcs import Quarter
from game.geometry.shapes.bodies import Base, Body, BodyGroup, CombinedGroup
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import EPSILON, Path, first_minimum
from game.model.battle import Battle
from game.model.units import Face, Unit
from game.rules.dice import PIP
from game.rules.melee.melee_attacks import fight_of
from game.rules.melee.ranks_and_flanks import quarter_of
from game.rules.melee.regiment_contact import flush_block, on_attacked_side
from game.rules.movement.move_distances import allowances
from game.rules.movement.regiment_moves import paths_into_block
from game.rules.movement.spacing import LINK, TOUCH, obstacles, squad_mover
from game.rules.movement.unit_ground import ground_for

LONGEST_CHARGE = 180.0


def roll_needed(cost: float) -> int:
    """The least that the two dice must total."""
    return max(2, math.ceil((cost - EPSILON) / PIP))


class ChargePath:
    """A charge as it would be made from where the two units stand. `quarter` is the side that it was declared at."""

    def __init__(self, battle: Battle, unit: Unit, target: Unit, quarter: Quarter | None = None) -> None:
        self.quarter = quarter_of(target, unit) if quarter is None else quarter
        self._battle, self._unit, self._target = battle, unit, target
        self.engaging = [id for id in fight_of(battle, target) if battle.units[id].side == target.side]

    @property
    def face(self) -> Face:
        """The side of a regiment that the charge hits."""
        return Face.of(self.quarter)

    @cached_property
    def block(self) -> Block | None:
        """Where a charging regiment would end, if it fits there."""
        if not self._unit.block:
            return None
        return flush_block(self._battle, self._unit, self._target, self.quarter, self.engaging)

    @cached_property
    def _nearest(self) -> int:
        return first_minimum(self._unit.bases.gaps(self._target.footprint).min(axis=1))

    @cached_property
    def squad(self) -> SquadMover:
        """The models whose paths are measured: all of a squad's, or a regiment's nearest."""
        battle, unit = self._battle, self._unit
        if not unit.block:
            return squad_mover(battle, unit, allowances(unit, LONGEST_CHARGE), engaging=self.engaging)
        leader = BodyGroup([unit.scattered().models[self._nearest].body])
        return SquadMover(
            ground_for(battle, unit), leader, [LONGEST_CHARGE + PIP], obstacles(battle, unit), FreeSpace([])
        )

    @cached_property
    def _approach(self) -> ContactPaths:
        """A squad's paths into contact."""
        return ContactPaths(self.squad, self._target.outer_bodies, on_attacked_side(self._target, self.quarter))

    def _wide_way(self, ground: Ground) -> Path | None:
        """The cheapest path for a regiment's nearest model that goes through no gap narrower than the block."""
        leader, target = self.squad, self._target

        def cheapest(bars: BodyGroup) -> Path | None:
            solid = CombinedGroup([leader.blockers, bars]) if len(bars) else leader.blockers
            mover = SquadMover(ground, leader.bases, leader.limits, solid, leader.space)
            first = ContactPaths(mover, target.outer_bodies).cheapest([1.0])
            return first[1] if first else None

        return wide_path(cheapest, ground, *self._passage)

    @cached_property
    def _passage(self) -> tuple[BodyGroup, float, BodyGroup]:
        """The bodies that a regiment must pass between, its width, and where it stands before and after."""
        start, end = self._unit.block, self.block
        assert start and end
        others = BodyGroup(body for body in self.squad.blockers.bodies if body not in self._target.footprint.bodies)
        # A block stands across a gap only if its middle does: a corner that pokes into one does not open it.
        standing = BodyGroup(Body(Base.circle(min(b.width, b.ranks * b.size)), b.outline.at) for b in (start, end))
        return others, start.width, standing

    @cached_property
    def _leaders_way(self) -> Path | None:
        return self._wide_way(self.squad.ground) if self.block else None

    @property
    def has_wide_way(self) -> bool:
        """Whether a regiment that fits has a way there, even if difficult ground makes it too long."""
        return bool(self._tracks if self._leaders_way else self._wide_way(self.squad.ground.unslowed))

    @cached_property
    def _shares(self) -> list[float]:
        shares = allowances(self._unit, 1.0)
        return shares[:1] if self._unit.block else shares

    @cached_property
    def _first(self) -> tuple[int, Path] | None:
        if not self._unit.block:
            return self._approach.cheapest(self._shares)
        return (0, self._leaders_way) if self._leaders_way and self._tracks else None

    @property
    def path(self) -> Path | None:
        """The cheapest path into contact, or None if there is none."""
        return self._first[1] if self._first else None

    @cached_property
    def cost(self) -> float | None:
        """The metres that the dice must give, or None if no roll could."""
        return self._cost(self._first, self._shares)

    def cost_with(self, shares: list[float]) -> float | None:
        """The `cost` for a squad whose models make only these shares of the roll. A fallen model's share is 0."""
        return self._cost(self._approach.cheapest(shares), shares)

    def _cost(self, first: tuple[int, Path] | None, shares: list[float]) -> float | None:
        if not first or not shares[first[0]]:
            return None
        cost = self.squad.ground.cost(first[1])
        if self._unit.block:
            # The path was found for a round base, and the corner of a square one is nearer.
            cost -= float(self.squad.bases.gaps(self._target.footprint).min()) - self._unit.gap_to(self._target)
        cost = max(cost, 0.0) / shares[first[0]]
        return cost if cost <= LONGEST_CHARGE + EPSILON else None

    @property
    def needs(self) -> int | None:
        """The least that the two dice must total, or None if no roll reaches."""
        return None if self.cost is None else roll_needed(self.cost)

    def paths(self, metres: float) -> tuple[Path, ...]:
        """Where every model of a squad goes on a roll that reaches."""
        limits = allowances(self._unit, metres)
        return self.squad.safest(self._approach.paths(limits, TOUCH, LINK, self._first), limits)

    @cached_property
    def _tracks(self) -> list[Path] | None:
        assert self.block and self._leaders_way
        (x, y), *bends, _ = self._leaders_way
        offsets = [(bx - x, by - y) for bx, by in bends]
        tracks = paths_into_block(self._battle, self._unit, self.block, bends=offsets, on_foot=False)
        # The nearest model may reach the enemy short of a gap that the block must pass to close flush.
        return None if tracks and share_a_narrow_gap(tracks, self.squad.ground, *self._passage) else tracks

    def tracks(self) -> list[Path]:
        """A regiment's paths, by place.

        Each model follows the nearest one's path where it can, and then closes flush.
        """
        assert self._tracks
        return self._tracks
