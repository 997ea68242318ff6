"""The result of a battle, in words."""

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle, Result, Verdict
from game.model.scenario import Scored
from game.rules.missions.carrying import bearer_of
from game.rules.missions.mission import claims, mission_of
from game.text.descriptions.terrain import objective_in_sentence
from game.text.descriptions.units import side_name
from game.text.scenario_words import scenario_text
from game.text.scenarios.triggers import cause_text


def result_text(battle: Battle, result: Result) -> str:
    """Who has won the battle, and how."""
    if result.winner is None:
        return tr("A draw: both armies are wiped out.") if result.verdict is Verdict.WIPED_OUT else tr("A draw.")
    winner, loser, name = result.winner, 1 - result.winner, side_name(battle, result.winner)
    if result.trigger is not None:
        return tr("{side} wins. {why}", side=name, why=_why_it_fired(battle, result.trigger))
    if result.verdict is Verdict.CONCEDED:
        return tr("{side} wins, since {enemy} has conceded.", side=name, enemy=side_name(battle, loser))
    if result.verdict is Verdict.OBJECTIVES:
        more, fewer = battle.score[winner], battle.score[loser]
        if why := _how_it_scored(battle, winner):
            return tr("{side} wins, {more} to {fewer}. {why}", side=name, more=more, fewer=fewer, why=why)
        return tr("{side} wins on objectives, {more} to {fewer}.", side=name, more=more, fewer=fewer)
    if result.verdict is Verdict.DESTRUCTION:
        more, fewer = battle.destroyed_by(winner), battle.destroyed_by(loser)
        return tr("{side} wins on points destroyed, {more} to {fewer}.", side=name, more=more, fewer=fewer)
    return tr("{side} wins with no enemy left on the table.", side=name)


def _why_it_fired(battle: Battle, index: int) -> str:
    return scenario_text(battle.field.scenario.triggers[index].say) or cause_text(battle, index)


def _how_it_scored(battle: Battle, winner: int) -> str:
    """What gave the winner most of its lead, unless that was objectives that scored round by round."""
    scenario, loser, mission = battle.field.scenario, 1 - winner, mission_of(battle.field)
    leads = {
        _why_it_fired(battle, index): times
        * (scenario.triggers[index].score[winner] - scenario.triggers[index].score[loser])
        for index, times in battle.progress.fired
    }
    held: tuple[list[int], list[int]] = [], []
    for index, (objective, models) in enumerate(zip(scenario.objectives, claims(battle), strict=True)):
        holder = mission.holder(models)
        if objective.scored is Scored.END and holder is not None and objective.side in (None, holder):
            held[holder].append(index)
    if held[winner]:
        ours, theirs = (sum(scenario.objectives[index].points for index in held[side]) for side in (winner, loser))
        leads[_holding_text(battle, held[winner], len(held[loser]))] = ours - theirs
    leads[""] = battle.score[winner] - battle.score[loser] - sum(leads.values())
    return max(leads, key=leads.__getitem__)


def _holding_text(battle: Battle, ours: list[int], theirs: int) -> str:
    if len(ours) == 1 and battle.field.scenario.objectives[ours[0]].carried and (bearer := bearer_of(battle, ours[0])):
        return tr(
            "{unit} has {objective} at the end.",
            unit=tr_name(bearer.name),
            objective=objective_in_sentence(battle.field, ours[0]),
        )
    return tr_plural(
        "At the end it holds {count} objective, and the enemy {theirs}.",
        "At the end it holds {count} objectives, and the enemy {theirs}.",
        len(ours),
        theirs=theirs,
    )
