"""What each side needs to win, and how near it is, in words."""

import math

import shapely

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.scenario import CHARACTER, GENERAL, Objective, Scored, Trigger, When, same_name
from game.rules.missions.carrying import bearer_of, can_carry
from game.rules.missions.conditions import concerns, live_triggers, wanted_objectives
from game.rules.missions.goals import Goal, Reward, goals
from game.text.quantities import metres_text
from game.text.scenario_words import scenario_text
from game.text.scenarios.arrivals import arrival_sentences
from game.text.scenarios.triggers import area_title, unit_names


def role_name(field: Battlefield, side: int) -> str:
    return scenario_text(field.scenario.roles[side]) or tr("Side {number}", number=side + 1)


def needs(battle: Battle, side: int) -> list[str]:
    """The mission's line for the side, and the goal of each trigger that can still help it. There is at least one."""
    scenario, ours = battle.field.scenario, _goal_triggers(battle, side)
    # A trigger that helps neither side may have a goal all the same.
    for index in live_triggers(battle) - _goal_triggers(battle, 1 - side):
        if scenario.triggers[index].side in (None, side):
            ours.add(index)
    triggers = [scenario_text(scenario.triggers[index].goal) for index in sorted(ours)]
    stated = scenario_text(scenario.goals[side]) or _objectives_line(battle, side)
    lines = list(dict.fromkeys(filter(None, (stated, *triggers))))
    if lines:
        return lines
    if any(trigger.when is When.END and trigger.win == side for trigger in scenario.triggers):
        return [tr("Hold out until the end.")]
    return [tr("Destroy more points than you lose.") if scenario.tie_break else tr("Destroy the enemy.")]


def _goal_triggers(battle: Battle, side: int) -> set[int]:
    return {goal.number for goal in goals(battle, side) if isinstance(goal.source, Trigger)}


def _objectives_line(battle: Battle, side: int) -> str:
    objectives = [goal.source for goal in goals(battle, side) if isinstance(goal.source, Objective)]
    if not objectives:
        return tr("Keep the enemy from the objectives.") if battle.field.objectives else ""
    if all(objective.scored is Scored.END for objective in objectives):
        return tr_plural("Hold the objective at the end.", "Hold the objectives at the end.", len(objectives))
    return tr_plural("Hold the objective, round by round.", "Hold the objectives, round by round.", len(objectives))


def handicaps(battle: Battle, side: int) -> list[str]:
    """Sentences for whatever sets this side apart as the battle begins."""
    scenario, sentences = battle.field.scenario, []
    if (fielded := battle.points_fielded(side)) < (whole := battle.armies[side].points):
        sentences.append(
            tr_plural(
                "It fields {some} of its {count} point.", "It fields {some} of its {count} points.", whole, some=fielded
            )
        )
    if share := scenario.reserves[side]:
        sentences.append(tr("At least {share}% starts in reserve.", share=share))
    if scenario.first_turn == side:
        sentences.append(tr("It plays first."))
    return sentences + arrival_sentences(battle, side)


def standing(battle: Battle, side: int) -> list[str]:
    """Short phrases for how near the side is. A trigger that is meant as a surprise has none."""
    found, stated = goals(battle, side), battle.field.scenario.goals[side]
    phrases = [_carrying(battle, side, goal) for goal in found if _is_carried(goal)]
    if fixed := [goal for goal in found if isinstance(goal.source, Objective) and not _is_carried(goal)]:
        held = sum(goal.have >= goal.need for goal in fixed)
        phrases.append(tr("holds {held} of {total}", held=held, total=len(fixed)))
    told = [
        (goal, trigger)
        for goal in found
        if isinstance(trigger := goal.source, Trigger)
        and goal.armed
        and (trigger.goal or goal.reward is Reward.WINS or (goal.reward is Reward.SCORES and stated))
    ]
    areas_to_hold = {trigger.areas for _, trigger in told if trigger.when is When.HOLDS}
    for goal, trigger in told:
        phrase = _nearness(battle, side, goal, trigger)
        if trigger.when is When.HOLDS and len(areas_to_hold) > 1 and trigger.name:
            # Among several, only those that are being held are worth the room, and each needs its name.
            phrase = tr("{area}: {held}", area=area_title(trigger), held=phrase) if goal.have else ""
        phrases.append(phrase)
    return list(dict.fromkeys(filter(None, phrases))) or [_destroyed(battle.destroyed_by(side))]


def _is_carried(goal: Goal) -> bool:
    return isinstance(goal.source, Objective) and goal.source.carried


def _destroyed(points: int) -> str:
    return tr_plural("{count} point destroyed", "{count} points destroyed", points)


def _carrying(battle: Battle, side: int, goal: Goal) -> str:
    bearer = bearer_of(battle, goal.number)
    if bearer is None:
        gaps = [math.dist(unit.centre, goal.at) for unit in battle.army(side) if can_carry(unit) and goal.at]
        return tr("nobody has it; {metres} away", metres=metres_text(round(min(gaps)))) if gaps else tr("nobody has it")
    if bearer.side != side:
        return tr("the enemy has it")
    homes = [
        each.source.shape
        for each in goals(battle, side)
        if isinstance(each.source, Trigger)
        and each.source.when is When.DELIVERS
        and goal.number in wanted_objectives(battle, each.source)
    ]
    if not homes or not bearer.on_table:
        return tr("{unit} has it", unit=tr_name(bearer.name))
    metres = shapely.distance(shapely.multipoints(bearer.bases.centres), homes).min()
    return tr("{unit} has it; {metres} to go", unit=tr_name(bearer.name), metres=metres_text(math.ceil(metres)))


def _nearness(battle: Battle, side: int, goal: Goal, trigger: Trigger) -> str:
    have, need = goal.have, goal.need
    match trigger.when:
        case When.ENTERS:
            return tr_plural("{have} of {count} model there", "{have} of {count} models there", need, have=have)
        case When.HOLDS:
            return tr_plural("held for {have} of {count} round", "held for {have} of {count} rounds", need, have=have)
        case When.EXITS if trigger.unit:
            return tr_plural(
                "{have} of {count} unit off the table", "{have} of {count} units off the table", need, have=have
            )
        case When.EXITS:
            return tr_plural(
                "{have} of {count} point off the table", "{have} of {count} points off the table", need, have=have
            )
        case When.LOSES:
            return _loss(battle, side, goal, trigger)
        case When.END if goal.reward is Reward.WINS:
            left = 0 if battle.result and battle.result.trigger == goal.number else need - have
            return tr_plural("{count} round left", "{count} rounds left", left)
        case When.ROUND:
            return tr("in round {round}", round=need)
    return ""


def _loss(battle: Battle, side: int, goal: Goal, trigger: Trigger) -> str:
    have, need = goal.have, goal.need
    if not trigger.units:
        return tr_plural("{have} of {count} point destroyed", "{have} of {count} points destroyed", need, have=have)
    if same_name(trigger.unit, CHARACTER):
        return tr_plural("{count} character slain", "{count} characters slain", have)
    if same_name(trigger.unit, GENERAL):
        wounds = sum(model.profile.W for unit in battle.army(1 - side) for model in unit.generals)
        if not wounds:
            return tr("they have no general left")
        return tr_plural("their general has {count} wound left", "their general has {count} wounds left", wounds)
    if len(trigger.units) > 1:
        return tr_plural("{have} of {count} destroyed", "{have} of {count} destroyed", need, have=have)
    (name,) = unit_names(battle, trigger)
    if models := sum(len(unit.models) for unit in battle.units if concerns(trigger, unit)):
        return tr_plural("{name}: {count} model left", "{name}: {count} models left", models, name=name)
    return tr("{name} still stands", name=name)
