"""Choosing a move: list places, score them, and plan the best."""

import numpy as np

from game.geometry.points import Floats, Point, as_array, as_point, distances, heading
from game.model.battle import Battle
from game.model.orders import Order
from game.model.units import Unit
from game.odds.chances import of_characteristic, of_passing
from game.players.appraisal import Appraisal, worth, wounds_left
from game.players.missions import Mission
from game.players.positions import progress, prospects
from game.rules.planning import Plan, SquadPlanner, planner_for
from game.rules.speeds import allowances
from game.rules.travel import SAFE, climbing

_DIRECTIONS = as_array(heading(angle) for angle in range(0, 360, 30))
_TRIED = 3


def _places(battle: Battle, start: Point, goal: Point, far: float) -> Floats:
    toward = np.subtract(goal, start) / max(np.hypot(*np.subtract(goal, start)), far)
    rings = [start + _DIRECTIONS * far * share for share in (0.999, 0.72, 0.45)]
    shelters = as_array(piece.area.inside for piece in battle.field.terrain if piece.cover)
    places = np.concatenate(([start + toward * far * 0.999], *rings, shelters))
    return places[distances(places, as_array([start]))[:, 0] <= far]


def _risk(unit: Unit, plan: Plan, mission: Mission) -> float:
    wounds = sum(plan.dangers) * (1 - of_passing(SAFE))
    stuck = 1 - of_characteristic(climbing(unit).value) ** plan.climbs
    return wounds * worth(unit) / wounds_left(unit) + stuck * mission.urge * max(plan.costs) / 2


def best_move(battle: Battle, unit: Unit, mission: Mission, appraisal: Appraisal, rolled: float | None = None) -> Order:
    planner = planner_for(battle, unit, rolled)
    if not isinstance(planner, SquadPlanner):
        ways = as_array([mission.goal, *(planner.start + _DIRECTIONS[::2] * max(allowances(unit, rolled)))])
        plans = [planner.stay(), *(planner.toward(as_point(point)) for point in ways)]
        ends = as_array(plan.unit.centre for plan in plans)
        merits = progress(battle, unit, mission, ends) - [_risk(unit, plan, mission) for plan in plans]
        merits += prospects(battle, unit, appraisal, ends, [plan is not plans[0] for plan in plans], rolled is None)
        return plans[int(merits.argmax())].order
    start = planner.start
    places = _places(battle, start, mission.goal, max(allowances(unit, rolled)))
    places = np.concatenate(([start], places[planner.can_reach(places)]))
    moved = [False] + [True] * (len(places) - 1)
    scores = progress(battle, unit, mission, places) + prospects(battle, unit, appraisal, places, moved, rolled is None)
    # Shuffling about for next to nothing looks foolish.
    best, best_score = planner.stay(), scores[0] + worth(unit) / 200
    for index in np.argsort(-scores, kind="stable")[:_TRIED].tolist():
        if scores[index] <= best_score:
            break
        plan = planner.toward(as_point(places[index]))
        if (score := scores[index] - _risk(unit, plan, mission)) > best_score:
            best, best_score = plan, score
    return best.order
