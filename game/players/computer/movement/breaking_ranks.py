"""When a regiment breaks ranks to get where its block cannot, and when it forms up again."""

import numpy as np

from game.geometry.shapes.points import as_array
from game.i18n import tr
from game.model.battle import Battle
from game.model.orders import BreakRanks, Reform
from game.model.units import TurnFlag, Unit
from game.players.computer.evaluation.mobility import distance_per_turn
from game.players.computer.evaluation.situation import AttackIntent, Situation
from game.players.computer.movement.distance_field import COMPASS
from game.players.computer.movement.move_choice import ScoredMove, at_frontage, score_plans, scored_moves, usual_files
from game.players.computer.movement.regiment_candidates import useful_facings
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.travel_time import WORTH_BREAKING_RANKS
from game.players.options import Option
from game.rules.melee.ranks_and_flanks import FULL_RANK
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners import Plan, reform_plan
from game.rules.movement.regiment_moves import NARROWEST, frontages

# A regiment forms up once its block's route is at most so many moves longer. That is well short of what makes it break
# ranks, so that it does not do both by turns.
_TOLERATED_DETOUR = 1.5
# What its ranks are worth to a regiment, as a share of it.
_RANKS = 0.1
_PROBE = 15.0
# To make for an exit it gives up its ranks for this share of a move.
_WORTH_A_DASH = 0.35


def _to_go(battle: Battle, unit: Unit, assignment: Assignment) -> float:
    """The metres to the goal from around the unit's centre, which may itself be too near a wall for the grid."""
    return float(assignment.to_go(battle, unit, unit.centre + _PROBE * COMPASS).min())


def _detour(battle: Battle, unit: Unit, assignment: Assignment) -> float:
    """How many metres longer the regiment's route is in this block than out of its ranks."""
    return _to_go(battle, unit, assignment) - _to_go(battle, unit.scattered(), assignment)


def block_has_no_route(battle: Battle, unit: Unit, assignment: Assignment) -> bool:
    """Whether a block has no way to its goal at any frontage, or only one that is much longer than a squad's."""
    too_far = WORTH_BREAKING_RANKS * max(allowances(unit))
    if not too_far or _to_go(battle, unit, assignment) < too_far or _detour(battle, unit, assignment) < too_far:
        return False
    return _detour(battle, at_frontage(unit, frontages(unit)[0]), assignment) >= too_far


def dash_moves(
    situation: Situation, battle: Battle, unit: Unit, assignment: Assignment, best: ScoredMove
) -> list[ScoredMove]:
    """Breaking ranks on the way to an exit, where they will not matter, if the `best` that the block can do is slow."""
    if not assignment.leaves or best.intent.chance > 0.5:
        return []
    loose = unit.scattered()
    moves = scored_moves(situation, battle.with_unit(loose), loose, assignment)[:1]
    ends = as_array(move.unit.centre for move in (best, *moves))
    saved = -float(np.diff(assignment.to_go(battle, loose, ends)).sum())
    if saved <= _WORTH_A_DASH * max(allowances(unit)):
        return []
    value, why = best.option.value + saved * assignment.cost_per_metre, tr("Break ranks, to get to the exit sooner.")
    return [move._replace(option=Option(value, BreakRanks(unit.id), why)) for move in moves]


def form_up_plans(battle: Battle, unit: Unit, assignment: Assignment, facings: list[float]) -> list[Plan]:
    """Lists legal ways to form up that leave a route to the goal, as wide as possible up to the usual frontage."""
    usual, bearable = usual_files(unit), _TOLERATED_DETOUR * max(allowances(unit))
    if TurnFlag.BROKE_RANKS in unit.turn_flags:
        return []
    for files in sorted({min(each, usual) for each in (usual, FULL_RANK, NARROWEST)}, reverse=True):
        if _detour(battle, at_frontage(unit, files), assignment) <= bearable:
            plans = (reform_plan(battle, Reform(unit.id, facing, files)) for facing in facings)
            legal = (plan for plan in plans if not plan.refusal)
            if useful := [plan for plan in legal if not block_has_no_route(battle, plan.unit, assignment)]:
                return useful
    return []


def break_ranks_moves(
    situation: Situation, battle: Battle, unit: Unit, assignment: Assignment, best: ScoredMove
) -> list[ScoredMove]:
    """Breaking ranks, valued as the move that would follow, to set against the `best` that the block can do."""
    # A regiment goes after an enemy only to get a shot or a charge, so it need not cross if it has one.
    attacks = best.intent.target is not None or best.intent.chance > 0.5
    why = tr("Break ranks, since its block has no good way to where it is needed.")
    if (crossing := assignment.crossing_now) and not crossing.admits(unit) and best.intent.chance <= 0.5:
        # The block could only stop up the mouth, so nothing that it might do is better.
        return [ScoredMove(Option(best.option.value + 1, BreakRanks(unit.id), why), unit, AttackIntent())]
    if (assignment.moving and attacks) or not block_has_no_route(battle, unit, assignment):
        return []
    loose, detour = unit.scattered(), _detour(battle, unit, assignment)
    # The two are scored along different routes. However much shorter the loose one is, it gains one turn's march for
    # now.
    gain = assignment.cost_per_metre * (distance_per_turn(battle, loose) - detour)
    moves = scored_moves(situation, battle.with_unit(loose), loose, assignment)[:1]
    return [move._replace(option=Option(move.option.value + gain, BreakRanks(unit.id), why)) for move in moves]


def form_up_moves(situation: Situation, battle: Battle, unit: Unit, assignment: Assignment) -> list[ScoredMove]:
    """Ways to form up. That costs a move sooner or later, so only an objective or a danger makes it wait."""
    if assignment.crossing_now:
        return []
    moves, ranks = [], _RANKS * situation.stats(unit).worth
    for plan in form_up_plans(battle, unit, assignment, useful_facings(situation, unit, assignment)):
        metres = distance_per_turn(battle, unit) + _detour(battle, plan.unit, assignment)
        gain = ranks + assignment.cost_per_metre * metres
        moves += [move.plus(gain) for move in score_plans(situation, unit, assignment, [plan])]
    return moves
