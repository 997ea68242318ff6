"""Choosing a move: list places, score them all, and plan the best few."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.geometry.paths.courses import pose_ahead, turn_between
from game.geometry.shapes.points import Bools, Floats, Pose
from game.i18n import tr
from game.model.battle import Battle
from game.model.orders import Reform
from game.model.units import TurnFlag, Unit
from game.odds.chances import pass_chance
from game.odds.paths import of_climbing
from game.players.computer.evaluation.firing_states import firing_state_after, firing_state_now, firing_states_after
from game.players.computer.evaluation.poses import pose_of
from game.players.computer.evaluation.position_score import PositionScorer
from game.players.computer.evaluation.situation import AttackIntent, Situation
from game.players.computer.movement.candidates import CandidateMove, candidate_moves
from game.players.computer.movement.move_text import move_text
from game.players.computer.movement.regiment_candidates import march_candidates, reform_candidates
from game.players.computer.strategy.assignments import Assignment
from game.players.options import Option
from game.rules.eligibility import cannot_shoot
from game.rules.melee.ranks_and_flanks import FULL_RANK
from game.rules.movement.climbing_and_danger import SAFE
from game.rules.movement.move_distances import allowances, move_after_reform
from game.rules.movement.planners import (
    DisembarkPlanner,
    FlyerPlanner,
    Plan,
    Planner,
    RegimentPlanner,
    SquadPlanner,
    planner_for,
)
from game.rules.movement.regiment_moves import NARROWEST, block_at, frontages
from game.rules.special.vehicle_types import OpenTopped

# A plan that ends within this many metres of its place has done what was hoped.
_ARRIVAL_TOLERANCE = 15.0
_MATCH_TOLERANCE = 4.0
_MOST_FAILURES = 4
# Shuffling about for next to nothing looks foolish.
_INERTIA = 0.002


class ScoredMove(NamedTuple):
    """A move, with the unit as it would stand afterwards and what it would do next."""

    option: Option
    unit: Unit
    intent: AttackIntent

    def plus(self, points: float) -> "ScoredMove":
        return self._replace(option=self.option._replace(value=self.option.value + points))


def _terrain_test_cost(situation: Situation, unit: Unit) -> float:
    """What it costs for one model to take a terrain test. A hull that fails is stuck for good."""
    share = 0.6 if unit.hull else 1 / unit.wounds
    return (1 - pass_chance(SAFE)) * share * float(situation.unit_values[unit.id])


def may_charge(situation: Situation, unit: Unit) -> bool:
    """Whether the unit could charge after moving. Passengers can do so only from an open-topped transport."""
    return not (transport := situation.battle.transport_of(unit)) or transport.has(OpenTopped.name)


def _is_moved_by_a_power(unit: Unit) -> bool:
    """Whether an extra move that is on offer is a power's, which leaves the unit its shot and its charge."""
    return any(effect.power.move for effect in unit.powers) and not cannot_shoot(unit)


def _scores(scorer: PositionScorer, metres: Floats, chargers: Bools, extra_move: bool) -> Floats:
    # A flyer has no reason to move but its shot.
    ahead_too = scorer.situation.style.plans_attacks or scorer.unit.flyer
    if ahead_too and not extra_move:
        scores = scorer.total(firing_states_after(metres), chargers)
    elif ahead_too and _is_moved_by_a_power(scorer.unit):
        scores = scorer.total(np.maximum(firing_states_after(metres), firing_state_now(scorer.unit)), chargers)
    else:
        scores = scorer.standing()
    if (march := scorer.assignment.march) and march.toll:
        stats = scorer.situation.stats(scorer.unit)
        scores = scores - march.toll * march.crossing.in_the_way(scorer.poses[:, :2], max(stats.width, stats.depth) / 2)
    return scores + _INERTIA * scorer.situation.stats(scorer.unit).worth * np.equal(metres, 0)


def _marching_on(scorer: PositionScorer) -> Floats:
    """What the march that a musician allows would add to a reform at each pose."""
    return 0.8 * scorer.assignment.cost_per_metre * np.minimum(move_after_reform(scorer.unit), scorer.to_go)


def score_candidates(
    situation: Situation, planner: Planner, assignment: Assignment, most: float = math.inf
) -> tuple[list[CandidateMove], Floats, PositionScorer]:
    """Lists places for the unit, with their scores and their scorer. Staying put comes first, if it may."""
    unit = planner.unit
    if isinstance(planner, RegimentPlanner):
        found = march_candidates(situation, planner, assignment)
    else:
        found = candidate_moves(situation, planner, assignment, most)
    marches = len(found)
    if isinstance(planner, RegimentPlanner) and planner.rolled is None:
        found += reform_candidates(situation, planner, assignment, planner.block.files)
    if stays := not found or not (unit.flyer or unit.locked or isinstance(planner, DisembarkPlanner)):
        pose = (*planner.start, 0.0) if unit.aboard is not None else pose_of(unit)
        found, marches = [CandidateMove(pose, 0.0, planner.stay), *found], marches + 1
    placed = [unit] if stays and unit.on_table else []
    scorer = PositionScorer(situation, unit, assignment, np.array([candidate.pose for candidate in found]), placed)
    chargers = (np.arange(len(found)) < marches) & may_charge(situation, unit)
    scores = _scores(scorer, np.array([candidate.metres for candidate in found]), chargers, planner.rolled is not None)
    risks = np.array([candidate.risky for candidate in found]) * _terrain_test_cost(situation, unit)
    if marches < len(found):
        scores[marches:] += _marching_on(scorer)[marches:]
    return found, scores - risks * len(unit.models) * 0.85, scorer


def likely_move(situation: Situation, battle: Battle, unit: Unit, assignment: Assignment) -> tuple[Pose, AttackIntent]:
    """Where the unit would probably go and what it would attack from there. No move is planned, so it is quick."""
    candidates, scores, scorer = score_candidates(situation, planner_for(battle, unit), assignment)
    best = int(scores.argmax())
    return candidates[best].pose, scorer.intent(best)


def _off_course(candidate: CandidateMove, plan: Plan) -> float:
    """How far the plan ends from its place, in metres and degrees."""
    turn = 0.0 if plan.unit.squad else abs(turn_between(pose_of(plan.unit)[2], candidate.pose[2]))
    return max(math.dist(plan.unit.centre, candidate.pose[:2]), turn)


def _matches_candidate(candidate: CandidateMove, plan: Plan) -> bool:
    """Whether the place's score will do for the plan."""
    risky = candidate.risky or any(plan.dangers) or plan.climbs
    return (
        not risky
        and firing_state_after(max(plan.costs)) is firing_state_after(candidate.metres)
        and _off_course(candidate, plan) < _MATCH_TOLERANCE
    )


def _planned(found: list[CandidateMove], scores: Floats, wanted: int) -> dict[int, Plan]:
    """Plans the moves to the best places, by index, and goes on down the list while they turn out to be blocked."""
    plans, failures = {}, 0
    for index in np.argsort(-scores, kind="stable").tolist():
        plan = found[index].plan()
        hoped = _off_course(found[index], plan) < _ARRIVAL_TOLERANCE and (found[index].risky or not any(plan.dangers))
        if not plan.refusal:
            plans[index] = plan
        if not plan.refusal and (hoped or not found[index].metres):
            wanted -= 1
        else:
            failures += 1 if plan.unit.block else 2
        if not wanted or failures >= _MOST_FAILURES:
            break
    return plans


def usual_files(unit: Unit) -> int:
    """The frontage that a regiment keeps when nothing cramps it: wide enough for its ranks to count."""
    return min(max(unit.entry.files or 0, FULL_RANK), len(unit.models))


def at_frontage(unit: Unit, files: int) -> Unit:
    """The regiment at this frontage, where it stands."""
    return unit.formed(block_at(unit, unit.centre, unit.outline.facing, files))


def _other_frontages(situation: Situation, planner: RegimentPlanner, assignment: Assignment) -> list[Plan]:
    """Plans reforms: to a narrower block if that opens a much shorter route, and back again once it does not."""
    unit, files = planner.unit, planner.block.files
    here, plans = np.array([unit.centre]), []
    now = float(assignment.to_go(situation.battle, unit, here)[0])
    roundabout = now > 1.2 * math.dist(unit.centre, assignment.goal) - assignment.near + planner.allowance / 2
    # In an order of march it is quicker to break ranks than to narrow.
    narrows = roundabout and not assignment.march
    wanted = {usual_files(unit), *([NARROWEST, FULL_RANK] if narrows else [])}
    for each in sorted(wanted & {*frontages(unit)} - {files}):
        saved = now - float(assignment.to_go(situation.battle, at_frontage(unit, each), here)[0])
        if saved > (planner.allowance if each < files else -planner.allowance / 3):
            tried = (candidate.plan() for candidate in reform_candidates(situation, planner, assignment, each))
            if legal := next((plan for plan in tried if not plan.refusal), None):
                plans.append(legal)
    return plans


def _fly_off(planner: FlyerPlanner, to_beat: float) -> list[ScoredMove]:
    """A flyer with nothing to shoot at leaves the table, so as to come back wherever it likes."""
    if planner.unit.away:
        return []
    limits = planner.envelope
    for turn in (0.0, -limits.turn, limits.turn):
        plan = planner.toward(pose_ahead((*planner.start, limits.facing + turn), limits.most)[:2])
        if plan.unit.away and not plan.refusal:
            option = Option(to_beat + 1, plan.order, tr("Fly off the table, to make a fresh pass."))
            return [ScoredMove(option, plan.unit, AttackIntent())]
    return []


def score_plans(
    situation: Situation, unit: Unit, assignment: Assignment, plans: list[Plan], extra_move: bool = False
) -> list[ScoredMove]:
    """Scores plans where they really end. They must all leave the unit in the same formation."""
    shape = replace(plans[0].unit, turn_flags=unit.turn_flags) if plans[0].unit.block else unit
    scorer = PositionScorer(
        situation, shape, assignment, np.array([pose_of(p.unit) for p in plans]), [p.unit for p in plans]
    )
    # A drop covers no ground, and is a move all the same.
    metres = np.array([max(*plan.costs, float(TurnFlag.LANDED in plan.unit.turn_flags)) for plan in plans])
    chargers = np.array([not isinstance(plan.order, Reform) for plan in plans]) & may_charge(situation, unit)
    moves = []
    for row, (plan, score) in enumerate(
        zip(plans, _scores(scorer, metres, chargers, extra_move).tolist(), strict=True)
    ):
        stuck = 1 - of_climbing(unit, plan.climbs)
        tests = sum(plan.dangers) * _terrain_test_cost(situation, unit)
        score -= tests + stuck * assignment.cost_per_metre * metres[row] / 2
        if isinstance(plan.order, Reform) and unit.block:
            score += _marching_on(scorer)[row]
        moves.append(_scored_move(scorer, row, plan, score))
    return moves


def _scored_move(scorer: PositionScorer, row: int, plan: Plan, score: float) -> ScoredMove:
    intent = scorer.intent(row)
    return ScoredMove(Option(float(score), plan.order, move_text(scorer, row, plan, intent)), plan.unit, intent)


def _with_filing(
    situation: Situation, planner: SquadPlanner, assignment: Assignment, moves: list[ScoredMove]
) -> list[ScoredMove]:
    """Adds the move in file for a squad whose turn it is to cross, and judges progress by each of its models.

    The centre of a column that bends round a corner says little, and may even be in the river.
    """
    if not (crossing := assignment.crossing_now):
        return moves
    unit, to_go = planner.unit, partial(assignment.to_go, situation.battle, planner.unit)
    spots = crossing.grid(float(unit.bases.radii.min()) + 0.01, 2 * max(allowances(unit)))
    if plan := planner.in_file(spots, partial(assignment._replace(near=0.0).to_go, situation.battle, unit)):
        moves = moves + score_plans(situation, unit, assignment, [plan], planner.rolled is not None)
    errors = (to_go(np.array([move.unit.centre]))[0] - to_go(move.unit.bases.centres).mean() for move in moves)
    return [move.plus(assignment.cost_per_metre * float(error)) for move, error in zip(moves, errors, strict=True)]


def scored_moves(
    situation: Situation,
    battle: Battle,
    unit: Unit,
    assignment: Assignment,
    rolled: float | None = None,
    most: float = math.inf,
) -> list[ScoredMove]:
    """Lists legal moves, the best first. `battle` is the real one: the situation's may have friends moved ahead."""
    planner, extra_move = planner_for(battle, unit, rolled), rolled is not None
    found, scores, scorer = score_candidates(situation, planner, assignment, most)
    plans = _planned(found, scores, situation.style.plans)
    moves = [
        _scored_move(scorer, row, plan, scores[row])
        for row, plan in plans.items()
        if _matches_candidate(found[row], plan)
    ]
    if astray := [plan for row, plan in plans.items() if not _matches_candidate(found[row], plan)]:
        moves += score_plans(situation, unit, assignment, astray, extra_move)
    worse = all(move.option.value < scores[0] for move in moves)
    if worse and 0 not in plans and not found[0].metres and not (stay := planner.stay()).refusal:
        moves.append(_scored_move(scorer, 0, stay, scores[0]))
    if isinstance(planner, FlyerPlanner) and moves and all(move.intent.target is None for move in moves):
        moves += _fly_off(planner, max(move.option.value for move in moves))
    if isinstance(planner, RegimentPlanner) and not extra_move:
        for plan in _other_frontages(situation, planner, assignment):
            moves += score_plans(situation, unit, assignment, [plan])
    if isinstance(planner, SquadPlanner) and len(unit.models) > 1:
        moves = _with_filing(situation, planner, assignment, moves)
    return sorted(moves, key=lambda move: -move.option.value)
