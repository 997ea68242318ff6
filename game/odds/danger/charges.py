"""The charges that the enemy could make at a unit in its next turn, after moving first."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from game.cache import cached_property
from game.geometry.paths.cancellation import check_cancelled
from game.geometry.paths.courses import Course
from game.geometry.shapes.points import Path, Point, as_array
from game.model.battle import Battle
from game.model.orders import Charge, Move, Steer
from game.model.units import Face, Unit
from game.odds.charges import ChargeForecast
from game.odds.danger.aims import CostToContact, quarters_at
from game.odds.danger.charge_moves import Candidate, ChargeMoves
from game.odds.danger.next_turn import Approach, planners, starting_points, within_reach
from game.rules.eligibility import cannot_charge
from game.rules.melee import charge_phase
from game.rules.melee.charge_path import LONGEST_CHARGE, roll_needed
from game.rules.movement.movement_phase import MovementOrder
from game.rules.previews import charge_reach

# Metres, and as many degrees. A move that ends so near to one that was tried is passed over, and later tries wider.
_ALIKE, _WIDER = 3.0, 40.0
# Metres by which a guess at a charge's cost may be too high.
_SLACK = 2.0
_OUT_OF_REACH = roll_needed(LONGEST_CHARGE) + 1


class ChargeThreat(NamedTuple):
    """The easiest charge that was found for an enemy unit at one side of the target.

    `charger` is the unit after the `moves` that lead to it. `face` is the front unless the target is a regiment.
    """

    charger: Unit
    moves: tuple[MovementOrder, ...]
    face: Face
    needs: int
    forecast: ChargeForecast

    @property
    def route(self) -> Path:
        """The way that the foremost model would come: by the moves on the table, and then into contact."""
        charge = self.forecast.charge_path.path
        assert charge
        points: list[Point] = []
        for move in self.moves:
            if isinstance(move, Steer):
                points += Course(move.poses).path
            elif isinstance(move, Move):
                points += min(move.paths, key=lambda path: math.dist(path[-1], charge[0]))
        # A regiment's course is that of the middle of its front, which need not be where the charge is measured from.
        return (*points, *charge[1:]) if points and self.charger.block else (*points, *charge)


def charge_threats(battle: Battle, target: Unit) -> list[ChargeThreat]:
    """Every charge that could reach the target, the easiest first. The enemy's Movement phase is about to begin."""
    if target.flyer:
        return []
    near = within_reach(battle, target, charge_reach)
    threats = [threat for unit in near for threat in _Search(battle, unit, target).threats()]
    return sorted(threats, key=lambda threat: threat.needs)


class _Search:
    """Tries one unit's most promising moves, until none is left that could give an easier charge."""

    def __init__(self, battle: Battle, unit: Unit, target: Unit) -> None:
        self._battle, self._unit, self._target = battle, unit, target
        self._best: dict[Face, ChargeThreat] = {}

    @cached_property
    def _to_contact(self) -> CostToContact:
        return CostToContact(self._battle, self._unit, self._target)

    def threats(self) -> list[ChargeThreat]:
        if self._unit.on_table:
            self._try_charging(Approach(self._battle))
        for start in starting_points(self._battle, self._unit, self._target):
            for planner in planners(start.battle, start.battle.units[self._unit.id]):
                for candidates, most in ChargeMoves(planner, self._target, self._to_contact).kinds():
                    self._try_moves(start, candidates, most)
        return list(self._best.values())

    def _could_improve(self, cost: float, quarter: int) -> bool:
        best = self._best.get(Face.of(quarter))
        return math.isfinite(cost) and roll_needed(cost - _SLACK) < (best.needs if best else _OUT_OF_REACH)

    def _try_moves(self, start: Approach, candidates: Iterable[Candidate], most: int) -> None:
        tried: defaultdict[int, list[tuple[float, ...]]] = defaultdict(list)
        for each in sorted(candidates, key=lambda each: each[:2]):
            ends = tried[each.quarter]
            if len(ends) >= most or not self._could_improve(each.cost, each.quarter):
                continue
            if any(math.dist(each.end, end) < _ALIKE + _WIDER * index / most for index, end in enumerate(ends)):
                continue
            check_cancelled()
            ends.append(each.end)
            for approach in filter(None, map(start.then, each.orders())):
                self._try_charging(approach)

    def _try_charging(self, approach: Approach) -> None:
        """Keeps the charge that follows these moves, if the rules allow it and it is the easiest yet."""
        unit, target = approach.battle.units[self._unit.id], self._target
        if not unit.on_table or cannot_charge(unit):
            return
        (quarter,), order = quarters_at(target, as_array([unit.centre])), Charge(unit.id, target.id)
        if not self._could_improve(unit.gap_to(target), quarter) or charge_phase.check(approach.battle, order):
            return
        face, forecast = Face.of(quarter), ChargeForecast(approach.battle, order)
        if (needs := forecast.charge_path.needs) and (face not in self._best or needs < self._best[face].needs):
            self._best[face] = ChargeThreat(unit, approach.orders, face, needs, forecast)
