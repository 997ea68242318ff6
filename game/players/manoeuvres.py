"""Choosing a move: list places, score them all, and plan the best few."""

import math
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.geometry.courses import ahead, turn_between
from game.geometry.points import Bools, Floats, Ints, within
from game.model.battle import Battle
from game.model.orders import Disembark, Reform
from game.model.profiles import Tag
from game.model.units import Unit
from game.odds.chances import of_passing
from game.odds.paths import of_climbing
from game.players.firepower import Gait
from game.players.marching import marches_of, reforms
from game.players.merits import Merits, pose_of
from game.players.missions import Mission
from game.players.options import Option
from game.players.outlook import Intent, Outlook
from game.players.places import Place, places
from game.rules.planning import BlockPlanner, FlightPlanner, LandingPlanner, Plan, Planner, planner_for
from game.rules.ranks import FULL_RANK
from game.rules.regiments import NARROWEST, arrayed, frontages
from game.rules.speeds import COMBAT_SPEED
from game.rules.travel import SAFE

# A plan that ends within this many metres of its place has done what was hoped.
_AS_HOPED = 15.0
_AS_GUESSED = 4.0
_MOST_FAILURES = 4
# Shuffling about for next to nothing looks foolish.
_INERTIA = 0.002


class Step(NamedTuple):
    """A move, with the unit as it would stand afterwards and what it would do next."""

    option: Option
    unit: Unit
    intent: Intent


def gait_for(metres: float) -> Gait:
    return Gait.STILL if not metres else Gait.MOVED if within(metres, COMBAT_SPEED) else Gait.CRUISED


def gaits_for(metres: Floats) -> Ints:
    return np.array([gait_for(each) for each in metres.tolist()], dtype=np.intp)


def _one_test(outlook: Outlook, unit: Unit) -> float:
    """What it costs for one model to take a terrain test. A hull that fails is stuck for good."""
    share = 0.6 if unit.hull else 1 / sum(model.profile.W for model in unit.models)
    return (1 - of_passing(SAFE)) * share * float(outlook.stakes[unit.id])


def may_charge(outlook: Outlook, unit: Unit) -> bool:
    return unit.aboard is None or outlook.battle.units[unit.aboard].has(Tag.OPEN_TOPPED)


def _scores(merits: Merits, metres: Floats, chargers: Bools, extra: bool) -> Floats:
    # A flyer has no reason to move but its shot.
    ahead_too = (merits.outlook.style.foresight or merits.unit.flyer) and not extra
    scores = merits.total(gaits_for(metres), chargers) if ahead_too else merits.standing()
    return scores + _INERTIA * merits.outlook.kit(merits.unit).worth * np.equal(metres, 0)


def guesses(
    outlook: Outlook, planner: Planner, mission: Mission, most: float = math.inf
) -> tuple[list[Place], Floats, Merits]:
    """Every place with its score. Staying put comes first, for a unit that may."""
    unit = planner.unit
    if isinstance(planner, BlockPlanner):
        found = marches_of(outlook, planner, mission)
    else:
        found = places(outlook, planner, mission, most)
    marches = len(found)
    if isinstance(planner, BlockPlanner) and planner.rolled is None:
        found += reforms(outlook, planner, mission, planner.block.files)
    if stays := not found or not (unit.flyer or isinstance(planner, LandingPlanner)):
        pose = (*planner.start, 0.0) if unit.aboard is not None else pose_of(unit)
        found, marches = [Place(pose, 0.0, planner.stay), *found], marches + 1
    merits = Merits(outlook, unit, mission, np.array([place.pose for place in found]), [unit] * stays * unit.on_table)
    chargers = (np.arange(len(found)) < marches) & may_charge(outlook, unit)
    scores = _scores(merits, np.array([place.metres for place in found]), chargers, planner.rolled is not None)
    risks = np.array([place.risky for place in found]) * _one_test(outlook, unit) * len(unit.models) * 0.85
    return found, scores - risks, merits


def _off_course(place: Place, plan: Plan) -> float:
    """How far the plan ends from its place, in metres and degrees."""
    turn = 0.0 if plan.unit.squad else abs(turn_between(pose_of(plan.unit)[2], place.pose[2]))
    return max(math.dist(plan.unit.centre, place.pose[:2]), turn)


def _as_guessed(place: Place, plan: Plan) -> bool:
    """Whether the place's score will do for the plan."""
    risky = place.risky or any(plan.dangers) or plan.climbs
    return not risky and gait_for(max(plan.costs)) is gait_for(place.metres) and _off_course(place, plan) < _AS_GUESSED


def _planned(found: list[Place], scores: Floats, wanted: int) -> dict[int, Plan]:
    """Plans for the best places, by index, going on down the list for as long as they turn out to be blocked."""
    plans, failures = {}, 0
    for index in np.argsort(-scores, kind="stable").tolist():
        plan = found[index].plan()
        hoped = _off_course(found[index], plan) < _AS_HOPED and (found[index].risky or not any(plan.dangers))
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


def in_files(unit: Unit, files: int) -> Unit:
    """The regiment at this frontage, where it stands."""
    return unit.formed(arrayed(unit, unit.centre, unit.outline.facing, files))


def _other_frontages(outlook: Outlook, planner: BlockPlanner, mission: Mission) -> list[Plan]:
    """Narrower, if that opens a much shorter way; and back into ranks once it does not."""
    unit, files = planner.unit, planner.block.files
    here, plans = np.array([unit.centre]), []
    now = float(mission.to_go(outlook.battle, unit, here)[0])
    roundabout = now > 1.2 * math.dist(unit.centre, mission.goal) - mission.near + planner.allowance / 2
    wanted = {usual_files(unit), *([NARROWEST, FULL_RANK] if roundabout else [])}
    for each in sorted(wanted & {*frontages(unit)} - {files}):
        saved = now - float(mission.to_go(outlook.battle, in_files(unit, each), here)[0])
        if saved > (planner.allowance if each < files else -planner.allowance / 3):
            tried = (place.plan() for place in reforms(outlook, planner, mission, each))
            plans += [plan for plan in [next((plan for plan in tried if not plan.refusal), None)] if plan]
    return plans


def _way_out(planner: FlightPlanner, to_beat: float) -> list[Step]:
    """A flyer with nothing to shoot at leaves the table, so as to come back wherever it likes."""
    limits = planner.envelope
    for turn in () if planner.unit.away else (0.0, -limits.turn, limits.turn):
        plan = planner.toward(ahead((*planner.start, limits.facing + turn), limits.most)[:2])
        if plan.unit.away and not plan.refusal:
            return [
                Step(Option(to_beat + 1, plan.order, "Fly off the table, to make a fresh pass"), plan.unit, Intent())
            ]
    return []


def judged(outlook: Outlook, unit: Unit, mission: Mission, plans: list[Plan], extra: bool = False) -> list[Step]:
    """Plans that leave the unit in one formation, scored where they really end."""
    shape = replace(plans[0].unit, deeds=unit.deeds) if plans[0].unit.block else unit
    merits = Merits(outlook, shape, mission, np.array([pose_of(p.unit) for p in plans]), [p.unit for p in plans])
    metres = np.array([max(plan.costs) for plan in plans])
    chargers = np.array([not isinstance(plan.order, Reform) for plan in plans]) & may_charge(outlook, unit)
    steps = []
    for row, (plan, score) in enumerate(zip(plans, _scores(merits, metres, chargers, extra).tolist(), strict=True)):
        stuck = 1 - of_climbing(unit, plan.climbs)
        score -= sum(plan.dangers) * _one_test(outlook, unit) + stuck * mission.urge * metres[row] / 2
        steps.append(_step(merits, row, plan, score))
    return steps


def _step(merits: Merits, row: int, plan: Plan, score: float) -> Step:
    why = f"{_verb(merits.unit, plan)} {merits.purpose(row)}"
    return Step(Option(float(score), plan.order, why), plan.unit, merits.intent(row))


def _verb(unit: Unit, plan: Plan) -> str:
    if isinstance(plan.order, Reform):
        return f"Form a block {plan.order.files} wide"
    if isinstance(plan.order, Disembark):
        return "Get out"
    if metres := round(max(plan.costs)):
        return f"{'Fly' if unit.flyer else 'Move'} {metres} m"
    return "Turn" if unit.vehicle and pose_of(unit) != pose_of(plan.unit) else "Stay"


def moves(
    outlook: Outlook, battle: Battle, unit: Unit, mission: Mission, rolled: float | None = None, most: float = math.inf
) -> list[Step]:
    """Legal moves, the best first. `battle` is the real one: the outlook's may have friends where they mean to be."""
    planner, extra = planner_for(battle, unit, rolled), rolled is not None
    found, scores, merits = guesses(outlook, planner, mission, most)
    plans = _planned(found, scores, outlook.style.plans)
    steps = [_step(merits, row, plan, scores[row]) for row, plan in plans.items() if _as_guessed(found[row], plan)]
    if astray := [plan for row, plan in plans.items() if not _as_guessed(found[row], plan)]:
        steps += judged(outlook, unit, mission, astray, extra)
    worse = all(step.option.value < scores[0] for step in steps)
    if worse and 0 not in plans and not found[0].metres and not (stay := planner.stay()).refusal:
        steps.append(_step(merits, 0, stay, scores[0]))
    if isinstance(planner, FlightPlanner) and steps and all(step.intent.target is None for step in steps):
        steps += _way_out(planner, max(step.option.value for step in steps))
    if isinstance(planner, BlockPlanner) and not extra:
        for plan in _other_frontages(outlook, planner, mission):
            steps += judged(outlook, unit, mission, [plan])
    return sorted(steps, key=lambda step: -step.option.value)
