"""The odds of fleeing a charge, of withdrawing, and of hit and run, as rows of a card."""

from game.i18n import tr, tr_plural
from game.model.battle import Battle
from game.model.orders import Charge
from game.model.units import Unit
from game.odds.chances import characteristic_chance
from game.odds.fleeing import flee_odds
from game.rules.melee.leaving_fights import left_behind
from game.rules.movement.climbing_and_danger import initiative_test
from game.rules.movement.planners import planner_for
from game.text.quantities import roll_under_text
from game.ui.odds_cards.charts import ChanceBar, chance_text
from game.ui.widgets.cards import CardRow, Divider, Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, BAD, GOOD, STRONG


def flee_rows(battle: Battle, order: Charge) -> Rows:
    """Each way that fleeing this charge may end, for the side that would flee."""
    odds = flee_odds(battle, order)
    rows: list[CardRow] = [
        TextRow(tr("If you flee"), STRONG, ACCENT),
        ChanceBar(tr("You get away"), odds.escapes, GOOD, odds.exact),
        ChanceBar(tr("Reached: you turn and fight"), odds.turns, ACCENT, odds.exact),
        ChanceBar(tr("Reached: you are run down"), odds.run_down, BAD, odds.exact),
    ]
    if odds.lost:
        rows.append(ChanceBar(tr("Off the table, or trapped"), odds.lost, BAD, odds.exact))
    if odds.escapes:
        chance = chance_text(odds.rallies, odds.exact)
        rows.append(remark(tr("If you get away, you flee on until you rally: {chance} next turn.", chance=chance)))
    return tuple(rows)


def target_flees_rows(battle: Battle, order: Charge) -> Rows:
    """What comes of this charge if its target flees, for the side that charges."""
    odds = flee_odds(battle, order)
    return (
        Divider(),
        TextRow(tr("It may flee instead"), STRONG),
        ChanceBar(tr("You still reach it"), odds.reached, ACCENT, odds.exact),
        ChanceBar(tr("It is destroyed"), odds.destroyed, GOOD, odds.exact),
    )


def leaving_rows(battle: Battle, unit: Unit, metres: float) -> Rows:
    """The chance that a unit passes its test to leave a fight, and what stands in its way within so many metres."""
    limit = initiative_test(unit).value
    name = tr("Initiative test: {needs}", needs=roll_under_text(limit, dice=1))
    rows: list[CardRow] = [ChanceBar(name, characteristic_chance(limit), GOOD)]
    if not planner_for(battle, unit, metres).outline:
        rows.append(remark(tr("It has no room to get clear of the enemy."), BAD))
    if lost := len(left_behind(unit)):
        warning = tr_plural(
            "{count} model cannot move, and would be lost.", "{count} models cannot move, and would be lost.", lost
        )
        rows.append(remark(warning, BAD))
    return tuple(rows)
