"""Plans for several units that move together, and keep their places in the line."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.cache import cached_property
from game.geometry.paths.courses import turn_between
from game.geometry.shapes.points import Point, bearing, centre_of, heading, truncate_path
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners import Plan, planner_for

# A unit that ends so many metres from its place still counts as being in it.
_IN_PLACE = 20.0
# The line waits for a unit that makes at least this share of the way. Any other is left behind.
_WORTH_WAITING_FOR = 0.4
_SHARES = 50


def can_join_group(unit: Unit) -> bool:
    """Flyers, and units that must first get out or arrive, have moves of their own kinds."""
    return unit.on_table and unit.inside is None and not unit.flyer


class Shift(NamedTuple):
    """A move of a whole shape: it turns by so many degrees about `start`, which goes to `end`."""

    start: Point
    end: Point
    turn: float = 0.0

    def of(self, point: Point) -> Point:
        x, y = heading(bearing(self.start, point) + self.turn)
        out = math.dist(self.start, point)
        return self.end[0] + x * out, self.end[1] + y * out

    def at_most(self, metres: float) -> "Shift":
        return self._replace(end=truncate_path((self.start, self.end), metres)[-1])

    def part(self, share: float) -> "Shift":
        return self.at_most(share * math.dist(self.start, self.end))._replace(turn=share * self.turn)


class GroupPlan(NamedTuple):
    """The `plans` of the units that move. Each is legal once those before it have been carried out.

    `wanted` is what was asked for, and `shift` is as much of it as the line makes. The units that are `held_up`
    cannot keep their places. The line `waits_for` a unit that the ground slows, if there is one.
    """

    plans: tuple[Plan, ...]
    wanted: Shift
    shift: Shift
    held_up: tuple[Unit, ...]
    waits_for: Unit | None


class GroupPlanner:
    """The middle of the group follows the pointer, at the pace of its slowest unit."""

    def __init__(self, battle: Battle, units: Sequence[Unit]) -> None:
        self.battle, self.units = battle, units
        self.start = centre_of(unit.centre for unit in units)
        self.pace = min(max(allowances(unit)) for unit in units)

    @cached_property
    def _facing(self) -> float:
        return bearing((0.0, 0.0), centre_of(heading(facing_of(unit)) for unit in self.units))

    def toward(self, point: Point, facing: float | None = None) -> GroupPlan:
        """A plan to the point, or as far that way as the line can go. With a facing, it wheels to that too."""
        wanted = Shift(self.start, point, 0.0 if facing is None else turn_between(self._facing, facing))
        near = wanted.at_most(self.pace)
        parts = (near.part(step / _SHARES) for step in range(_SHARES, -1, -1))
        shift = next(each for each in parts if self._within_reach(each))
        plans = self._plans(shift)
        shares = [self._share_to_wait_for(plan, shift) for plan in plans]
        waits_for = plans[shares.index(share)].unit if (share := min(shares)) < 1 else None
        if waits_for:
            plans = self._plans(shift := shift.part(share))
        held_up = tuple(plan.unit for plan in plans if self._out_of_place(plan, shift) > _IN_PLACE)
        moving = tuple(plan for plan in plans if not plan.refusal and max(plan.costs) > 0.5)
        return GroupPlan(moving, wanted, shift, held_up, waits_for)

    def _within_reach(self, shift: Shift) -> bool:
        return all(math.dist(unit.centre, shift.of(unit.centre)) <= max(allowances(unit)) + 0.01 for unit in self.units)

    def _plans(self, shift: Shift) -> list[Plan]:
        """Those in front go first, to make room for those behind."""
        x, y = heading(bearing(shift.start, shift.end))
        battle, plans = self.battle, []
        for unit in sorted(self.units, key=lambda unit: -x * unit.centre[0] - y * unit.centre[1]):
            planner = planner_for(battle, unit)
            plans.append(plan := planner.toward(shift.of(planner.start), (facing_of(unit) + shift.turn) % 360))
            battle = battle if plan.refusal else battle.with_unit(plan.unit)
        return plans

    def _out_of_place(self, plan: Plan, shift: Shift) -> float:
        return math.dist(plan.unit.centre, shift.of(self.battle.units[plan.unit.id].centre))

    def _share_to_wait_for(self, plan: Plan, shift: Shift) -> float:
        """The share of the shift that the unit makes, if it falls short only because its move is used up."""
        start, short = self.battle.units[plan.unit.id].centre, self._out_of_place(plan, shift)
        if short <= _IN_PLACE / 2 or max(plan.costs) < 0.9 * max(plan.allowances):
            return 1.0
        share = 1 - short / max(math.dist(start, shift.of(start)), short)
        return share if share >= _WORTH_WAITING_FOR else 1.0


def facing_of(unit: Unit) -> float:
    return unit.models[0].body.facing
