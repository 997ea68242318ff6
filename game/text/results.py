"""The result of a battle, in words."""

from game.i18n import tr
from game.model.battle import Battle, Result, Verdict
from game.text.triggers import cause_text
from game.text.units import side_name


def result_text(battle: Battle, result: Result) -> str:
    """Who has won the battle, and how."""
    if result.winner is None:
        return tr("A draw: both armies are wiped out.") if result.verdict is Verdict.WIPED_OUT else tr("A draw.")
    winner, loser, name = result.winner, 1 - result.winner, side_name(battle, result.winner)
    if result.trigger is not None:
        why = battle.field.scenario.triggers[result.trigger].say or cause_text(battle, result.trigger)
        return tr("{side} wins. {why}", side=name, why=why)
    if result.verdict is Verdict.OBJECTIVES:
        more, fewer = battle.score[winner], battle.score[loser]
        return tr("{side} wins on objectives, {more} to {fewer}.", side=name, more=more, fewer=fewer)
    if result.verdict is Verdict.DESTRUCTION:
        more, fewer = battle.destroyed_by(winner), battle.destroyed_by(loser)
        return tr("{side} wins on points destroyed, {more} to {fewer}.", side=name, more=more, fewer=fewer)
    return tr("{side} wins with no enemy left on the table.", side=name)
