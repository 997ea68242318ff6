"""Choosing where a unit comes out of reserve."""

import math
from collections.abc import Callable
from itertools import islice

import numpy as np
import shapely
from msgspec.structs import replace

from game.geometry.formations.squad_formation import formation_radius
from game.geometry.shapes.points import Floats, as_array, as_point
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.firing_states import firing_states_after
from game.players.computer.evaluation.position_score import PositionScorer
from game.players.computer.evaluation.situation import Situation
from game.players.computer.goals.stakes import destinations
from game.players.computer.movement.candidates import compass, toward_guns
from game.players.computer.movement.distance_field import UNREACHABLE
from game.players.computer.movement.move_choice import ScoredMove, score_plans
from game.players.computer.strategy.assignments import Assignment
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.movement.planners import ArrivalPlanner, DropPlanner, Plan, arrival_planners
from game.rules.reserves.dropping import DROP_DISTANCE, drop_zone
from game.rules.reserves.walking_on import inward

_ALONG_THE_EDGE = 15
# A drop is tried in so many directions from each enemy, and on a grid of so many points each way.
_DIRECTIONS, _GRID = 12, 6


def _drop_points(situation: Situation, unit: Unit) -> Floats:
    """The objectives, a ring as near to each enemy as a drop may be, and a grid for when neither will do."""
    battle, spread = situation.battle, formation_radius(unit.bases.radii)
    xs, ys = np.linspace((0.0, 0.0), battle.field.size, _GRID + 2)[1:-1].T
    rings = (
        enemy.centre + (DROP_DISTANCE + spread + situation.stats(enemy).depth / 2) * compass(_DIRECTIONS, 0.0)
        for enemy in situation.enemies
    )
    points = np.concatenate(
        (as_array(destinations(battle, unit.side)), *rings, as_array((x, y) for x in xs for y in ys))
    )
    return np.asarray(points[shapely.intersects_xy(drop_zone(battle, unit.side), *points.T)])


def _points(situation: Situation, planner: ArrivalPlanner) -> Floats:
    if isinstance(planner, DropPlanner):
        return _drop_points(situation, planner.unit)
    edge, depth = planner.edge, 0.8 * min(allowances(planner.unit))
    return edge.points(np.linspace(0.0, edge.length, _ALONG_THE_EDGE + 2)[1:-1], depth)


def _legal_plans(planner: ArrivalPlanner, points: Floats, count: int) -> list[Plan]:
    plans = (planner.toward(as_point(point)) for point in points)
    return list(islice((plan for plan in plans if not plan.refusal), count))


def _arrivals(situation: Situation, planner: ArrivalPlanner, assign: Callable[[Unit], Assignment]) -> list[ScoredMove]:
    points = _points(situation, planner)
    central = points[np.argsort([math.dist(point, planner.start) for point in points], kind="stable")]
    if not (first := _legal_plans(planner, central, 1)):
        return []
    # Places are scored for a unit that is on the table, and has still to move.
    unit = replace(first[0].unit, turn_flags=(), movers=(), metres=0.0)
    assignment, facings = assign(unit), [inward(planner.battle, unit)] * len(points)
    if isinstance(planner, DropPlanner):
        facings = toward_guns(situation, unit, points)
        # It can land by any enemy, so the one that is nearest to the first place is no better than the rest.
        assignment = Assignment(unit.centre, UNREACHABLE) if assignment.moving else assignment
    scorer = PositionScorer(situation, unit, assignment, np.column_stack((points, facings)))
    scores = scorer.total(firing_states_after(np.full(len(points), COMBAT_SPEED)), np.ones(len(points), np.bool_))
    plans = _legal_plans(planner, points[np.argsort(-scores, kind="stable")], situation.style.plans + 2)
    return sorted(score_plans(situation, unit, assignment, plans), key=lambda move: -move.option.value)


def arrival_moves(
    situation: Situation, battle: Battle, unit: Unit, assign: Callable[[Unit], Assignment]
) -> list[ScoredMove]:
    """Lists legal arrivals, the best first. `assign` says where the unit would go next, given where it stands."""
    ways = (_arrivals(situation, planner, assign) for planner in arrival_planners(battle, unit))
    return next(filter(None, ways), [])
