"""When a squad takes to a building, and when it comes out."""

import numpy as np

from game.geometry.shapes.line_of_sight import clear_lines
from game.geometry.shapes.points import as_array, as_point, first_minimum
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.orders import Board
from game.model.units import Unit
from game.players.computer.evaluation.firing_states import firing_states_after
from game.players.computer.evaluation.objective_control import models_at_objectives
from game.players.computer.evaluation.position_score import scorer_in_place
from game.players.computer.evaluation.situation import AttackIntent, Situation
from game.players.computer.evaluation.unit_stats import stats_of
from game.players.computer.evaluation.unit_strength import heavy_weapon_count
from game.players.computer.goals.stakes import destinations
from game.players.computer.movement.move_choice import ScoredMove, score_plans
from game.players.computer.strategy.assignments import Assignment, doors_of
from game.players.options import Option, ranked
from game.rules.deployment import deployment_phase
from game.rules.garrisons import holdable
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners import DisembarkPlanner, SquadPlanner
from game.rules.vehicles.disembarking import DISEMBARKING_RANGE
from game.rules.vehicles.embarking import EMBARKING_RANGE, check_room, enclosure, gaps_from

# The share of its worth that a squad must gain by coming out, so that it does not go in and out for next to nothing.
_RELUCTANCE = 0.01


def _inside(situation: Situation, garrison: Unit, assignment: Assignment, metres: float) -> float:
    """The score of being in the building after a move of so many metres."""
    scorer = scorer_in_place(situation, garrison, assignment)
    if not situation.style.plans_attacks:
        return float(scorer.standing()[0])
    return float(scorer.total(firing_states_after(np.array([metres])), np.array([False]))[0])


def entering_moves(
    situation: Situation, battle: Battle, unit: Unit, assignment: Assignment, to_beat: float
) -> list[ScoredMove]:
    """Lists the moves into a building that score more than the best that the unit can do outside."""
    moves, reach = [], min(allowances(unit)) + EMBARKING_RANGE
    for building in holdable(battle) if unit.squad and unit.on_table else ():
        if gaps_from(enclosure(battle, building), unit).max() > reach or check_room(battle, unit, building):
            continue
        garrison = battle.as_garrison(unit, building.id)
        if (score := _inside(situation, garrison, assignment, reach)) > to_beat:
            plan = SquadPlanner(battle, unit).aboard(building)
            if not plan.refusal and not any(plan.dangers):
                why = tr("Occupy {building}, for its cover.", building=tr_name(building.name))
                moves.append(ScoredMove(Option(score, plan.order, why), garrison, AttackIntent()))
    return moves


def leaving_options(situation: Situation, battle: Battle, garrison: Unit, assignment: Assignment) -> list[Option]:
    """Lists the ways out, toward the garrison's goal, that score more than staying in."""
    doors = doors_of(garrison)
    door = as_point(doors[first_minimum(assignment.to_go(battle, garrison, doors))])
    onward = assignment.waypoint(battle, garrison, door, DISEMBARKING_RANGE)
    planner = DisembarkPlanner(battle, garrison)
    if not (plans := [plan for plan in map(planner.toward, (onward, door)) if not plan.refusal]):
        return []
    staying = _inside(situation, garrison, assignment, 0.0) + _RELUCTANCE * situation.stats(garrison).worth
    moves = score_plans(situation, garrison, assignment, plans)
    return ranked([move.option for move in moves if move.option.value > staying])


def garrison_deployment(battle: Battle, unit: Unit) -> Option | None:
    """Starts the unit in a building, if it is the waiting squad that would do most good there."""
    for building in holdable(battle):
        fit = [
            each for each in battle.waiting(unit.side) if not deployment_phase.check_boarding(battle, each, building)
        ]
        uses = {each.id: _use_of(battle, battle.as_garrison(each, building.id), building) for each in fit}
        order = Board(unit.id, building.id)
        if 0 < uses.get(unit.id, 0) == max(uses.values()) and not deployment_phase.check(battle, order):
            return Option(0.0, order, tr("Start in {building}, for its cover.", building=tr_name(building.name)))
    return None


def _use_of(battle: Battle, garrison: Unit, building: Unit) -> float:
    """How much good the squad would do from there: by holding an objective, or with heavy guns that cover one."""
    stats, places = stats_of(battle, garrison), building.models[0].profile.fire_points
    heavy = min(heavy_weapon_count(garrison), places)
    if models_at_objectives(battle, garrison)[0].any():
        # A squad with no guns is needed where it can charge.
        return 1 + heavy + (stats.firing if stats.range else 0)
    if heavy / stats.count <= 0.4 or not (goals := destinations(battle, garrison.side)):
        return 0.0
    seen = clear_lines(battle.field.sight_blockers, as_array([garrison.centre]), as_array(goals))[0]
    return heavy * bool((seen & (garrison.bases.from_points(as_array(goals))[:, 0] < stats.range)).any())
