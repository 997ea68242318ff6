"""The log's lines about a side or the whole battle: turns, phases, fights' results, objectives and the end."""

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Reaction
from game.model.scenario import Objective
from game.rules.missions.mission import mission_of
from game.text.descriptions.terrain import objective_names, worth_text
from game.text.descriptions.units import side_name
from game.text.lists import join_names
from game.text.log.lines import LoggedRoll, LogLevel, LogLine, action, detail
from game.text.roll_reasons import reasons_text
from game.text.scenarios.results import result_text
from game.text.value_labels import label

# For each reaction, the sentence if it is turned down and the sentence if it is taken.
_UNASKED = {
    Reaction.GO_TO_GROUND: (
        translatable("Answered by the odds: {unit} stays standing."),
        translatable("Answered by the odds: {unit} will go to ground."),
    ),
    Reaction.JINK: (
        translatable("Answered by the odds: {unit} holds its course."),
        translatable("Answered by the odds: {unit} will jink."),
    ),
    Reaction.OVERWATCH: (
        translatable("Answered by the odds: {unit} holds its fire."),
        translatable("Answered by the odds: {unit} will fire overwatch."),
    ),
    Reaction.FLEE: (
        translatable("Answered by the odds: {unit} stands to meet the charge."),
        translatable("Answered by the odds: {unit} will flee the charge."),
    ),
    Reaction.PURSUIT: (
        translatable("Answered by the odds: {unit} lets its enemy go."),
        translatable("Answered by the odds: {unit} will pursue."),
    ),
    Reaction.HIT_AND_RUN: (
        translatable("Answered by the odds: {unit} fights on."),
        translatable("Answered by the odds: {unit} will try to hit and run."),
    ),
    Reaction.DEATH_OR_GLORY: (
        translatable("Answered by the odds: {unit} stands aside."),
        translatable("Answered by the odds: {unit} will try Death or Glory."),
    ),
    Reaction.COMBAT_REFORM: (
        translatable("Answered by the odds: {unit} keeps its formation."),
        translatable("Answered by the odds: {unit} will try to reform."),
    ),
}


def describe_side_event(event: ev.SideEvent, battle: Battle) -> LogLine:
    sides = side_name(battle, 0), side_name(battle, 1)
    match event:
        case ev.RolledOff():
            why = tr("{first} against {second}", first=sides[0], second=sides[1])
            rolls = (LoggedRoll(dice, why=why) for dice in event.dice)
            return action(tr("{side} wins the roll-off.", side=sides[event.winner]), *rolls, side=event.winner)
        case ev.FirstChosen():
            return action(_choice_of_turn(event, sides), side=event.chooser)
        case ev.TurnBegan():
            text = tr("Round {round}: {side}", round=event.round, side=sides[event.side])
            return LogLine(text, LogLevel.TURN, event.side)
        case ev.PhaseBegan():
            return LogLine(label(event.phase), LogLevel.PHASE, battle.side)
        case ev.SmokeCleared():
            return action(tr("The smoke that {side} fired clears.", side=sides[event.side]), side=event.side)
        case ev.FightBegan():
            units = [battle.units[id] for id in event.units]
            first, second = (join_names(tr_name(unit.name) for unit in units if unit.side == side) for side in (0, 1))
            return action(tr("Fight: {first} against {second}.", first=first, second=second))
        case ev.FightScored():
            return _fight_result(event, sides)
        case ev.ObjectivesScored():
            return _objectives_scored(event, battle, sides)
        case ev.AnsweredUnasked():
            unit = battle.units[event.unit]
            return detail(tr(_UNASKED[event.reaction][event.taken], unit=tr_name(unit.name)), side=unit.side)
        case ev.Conceded():
            return action(tr("{side} concedes.", side=sides[event.side]), side=event.side)
        case ev.BattleEnded():
            return LogLine(result_text(battle, event.result), LogLevel.TURN, event.result.winner)


def _choice_of_turn(event: ev.FirstChosen, sides: tuple[str, str]) -> str:
    if event.chooser is None:
        choice = tr("{side} plays first.", side=sides[event.first])
    elif event.first == event.chooser:
        choice = tr("{side} chooses to play first.", side=sides[event.chooser])
    else:
        choice = tr("{side} chooses to play second.", side=sides[event.chooser])
    if not event.head_start:
        return choice
    head_start = tr_plural(
        "{side} starts with {count} point for playing first.",
        "{side} starts with {count} points for playing first.",
        event.head_start,
        side=sides[event.first],
    )
    return f"{choice} {head_start}"


def _objectives_scored(event: ev.ObjectivesScored, battle: Battle, sides: tuple[str, str]) -> LogLine:
    text = tr(
        "Objectives: {first} scores {first_score}, and {second} scores {second_score}.",
        first=sides[0],
        first_score=event.gained[0],
        second=sides[1],
        second_score=event.gained[1],
    )
    mission = mission_of(battle.field)
    claims = zip(mission.objectives, objective_names(battle.field), event.models, strict=True)
    due = (claim for claim in claims if mission.is_due(claim[0], battle.turn))
    return action(text, *(LoggedRoll((), why=_claim_text(*claim, sides)) for claim in due))


def _claim_text(objective: Objective, name: str, models: tuple[int, int], sides: tuple[str, str]) -> str:
    if objective.side is not None or objective.points != 1:
        name = tr("{objective} ({worth})", objective=name, worth=worth_text(objective, sides))
    if not objective.carried:
        return _who_holds(name, models, sides)
    if not any(models):
        return tr("{objective}: nobody carries it", objective=name)
    return tr("{objective}: {side} carries it", objective=name, side=sides[models[1] > 0])


def _who_holds(objective: str, models: tuple[int, int], sides: tuple[str, str]) -> str:
    if not any(models):
        return tr("{objective}: nobody is near it", objective=objective)
    if models[0] == models[1]:
        return tr_plural(
            "{objective}: nobody holds it, with {count} model each",
            "{objective}: nobody holds it, with {count} models each",
            models[0],
            objective=objective,
        )
    return tr_plural(
        "{objective}: {side} holds it, with {count} model to {fewer}",
        "{objective}: {side} holds it, with {count} models to {fewer}",
        max(models),
        objective=objective,
        side=sides[models[1] > models[0]],
        fewer=min(models),
    )


def _fight_result(event: ev.FightScored, sides: tuple[str, str]) -> LogLine:
    sums = [LoggedRoll((), why=f"{sides[side]}: {reasons_text(event.scores[side].parts)}") for side in (0, 1)]
    if event.loser is None and all(event.wiped_out):
        return detail(tr("Both sides are wiped out."), *sums)
    if event.loser is None:
        return detail(tr("The fight is drawn at {score} each.", score=event.scores[0].total), *sums)
    winner = 1 - event.loser
    if event.wiped_out[event.loser]:
        text = tr("{side} wins the fight by wiping out its enemy.", side=sides[winner])
    else:
        more, fewer = event.scores[winner].total, event.scores[event.loser].total
        text = tr("{side} wins the fight {more} to {fewer}.", side=sides[winner], more=more, fewer=fewer)
    return detail(text, *sums, side=winner)
