"""The odds of a charge as rows of a card: for the side that makes it, and for the side that may fire at it."""

from typing import NamedTuple

from game.i18n import tr, translatable
from game.model.battle import Battle
from game.model.orders import Charge
from game.model.refusals import Refusal
from game.model.units import Face, Unit
from game.odds.chances import charge_chance
from game.odds.charges import ChargeForecast, ChargeOdds
from game.odds.fights import fear_chance
from game.odds.losses import Losses
from game.odds.markov.melee_round import MeleeSide
from game.rules.distance_rolls import extra_dice
from game.rules.melee import charge_phase
from game.rules.melee.charge_path import ChargePath
from game.rules.melee.melee_attacks import fight_of
from game.rules.melee.ranks_and_flanks import disrupted
from game.rules.melee.score_and_break_test import HIGH_GROUND_BONUS, fight_score, has_high_ground
from game.rules.previews import battle_after_charge, first_blows
from game.rules.shooting.volleys import Volley
from game.rules.wounds.attacks import Attack
from game.text.attack_summary import shots_text
from game.text.fight_summary import blows_text, rules_in_play
from game.text.lists import join_with_commas
from game.text.quantities import metres_text, percent
from game.text.refusals import explain
from game.text.roll_reasons import reason_text
from game.ui.graphics.pixels import Colour
from game.ui.odds_cards.charts import ChanceBar, TwoColumns, chance_text
from game.ui.odds_cards.losses import loss_rows, mean_text
from game.ui.widgets.cards import CardRow, Divider, Rows, TextRow, ValueRow, remark
from game.ui.widgets.theme import ACCENT, BAD, GOOD, HEADING, STRONG, TEXT


class ChargeSummary(NamedTuple):
    """The first rows of a charge's card, with the forecast from which `fight_rows` works out the rest."""

    forecast: ChargeForecast
    rows: Rows


def charge_summary(battle: Battle, order: Charge) -> ChargeSummary:
    """The chances of everything before the blows: the roll, overwatch and dangerous ground."""
    forecast, unit, target = ChargeForecast(battle, order), battle.units[order.unit], battle.units[order.target]
    charge_path = forecast.charge_path
    if charge_path.needs is None or charge_path.cost is None:
        return ChargeSummary(forecast, (TextRow(tr("No roll could reach it: the way is too long."), colour=BAD),))
    chances, chance = forecast.odds(), percent(charge_chance(charge_path.needs, unit))
    rows: list[CardRow] = [
        TextRow(tr("Needs {roll} on two dice: {chance}", roll=charge_path.needs, chance=chance), HEADING),
        remark(tr("The path costs {distance}.", distance=metres_text(charge_path.cost))),
    ]
    if extra := extra_dice(unit):
        rows.append(remark(tr("It is swift: it keeps the best 2 of {number} dice.", number=2 + extra), GOOD))
    if forecast.volley and (fire := chances.overwatch):
        shots = shots_text(forecast.volley.attacks)
        rows.append(ValueRow(tr("Its overwatch"), f"{shots}, {_mean_loss_text(fire)}", BAD))
    elif isinstance(refusal := charge_phase.overwatch(battle, target, unit), Refusal):
        rows.append(remark(tr("No overwatch: {reason}", reason=explain(refusal))))
    if chances.terrain and (chances.terrain.points or chances.terrain.hull):
        rows.append(ValueRow(tr("Dangerous ground"), _mean_loss_text(chances.terrain), BAD))
    if chances.overwatch or chances.terrain:
        rows.append(ChanceBar(_arrival_label(chances), chances.arrives, ACCENT, chances.exact))
    if target.fleeing:
        rows.append(ChanceBar(tr("Runs it down"), chances.runs_down, GOOD, chances.exact))
    return ChargeSummary(forecast, tuple(rows))


def _mean_loss_text(losses: Losses) -> str:
    if losses.hull:
        return tr("{number} HP", number=mean_text(losses))
    return tr("{number} slain", number=mean_text(losses))


def _arrival_label(chances: ChargeOdds) -> str:
    if chances.overwatch and chances.terrain:
        return tr("Arrives through overwatch and terrain")
    return tr("Arrives through overwatch") if chances.overwatch else tr("Arrives through terrain")


def fight_rows(battle: Battle, order: Charge, forecast: ChargeForecast) -> Rows:
    """The first round of the fight if the charge arrives: who wins, and what each side loses."""
    unit, target, charge_path = battle.units[order.unit], battle.units[order.target], forecast.charge_path
    placed, arrived = forecast.fight(), battle_after_charge(battle, unit, target, charge_path)
    fight, contact = placed or forecast.rough_fight(), forecast.contact if placed else None

    def attacks_of(own: Unit, foe: Unit) -> list[Attack]:
        if contact:
            return MeleeSide(contact, contact.units[own.id], contact.units[foe.id]).attacks
        return first_blows(arrived, own.id, foe.id)

    met, made = contact or arrived, {own.id: attacks_of(own, foe) for own, foe in ((unit, target), (target, unit))}

    def column(name: str, own: Unit, foe: Unit, losses: Losses, colour: Colour) -> Rows:
        rows = [TextRow(name, STRONG, colour), remark(blows_text(made[foe.id]))]
        rows += loss_rows(own, losses, colour)
        if not own.vehicle and not foe.hull:
            rows.append(ChanceBar(tr("Breaks"), losses.flees, colour, losses.exact))
            rows.append(ChanceBar(tr("Caught"), losses.caught, colour, losses.exact))
        if (afraid := fear_chance(met, met.units[own.id])) is not None:
            rows.append(ChanceBar(tr("Afraid: WS 1"), afraid, colour))
        return tuple(rows)

    def rules(message: str, own: Unit) -> Rows:
        titles = rules_in_play(met, met.units[own.id], made[own.id])
        return (remark(tr(message, rules=join_with_commas(titles)), TEXT),) if titles else ()

    ours = column(tr("Your losses"), unit, target, fight.attacker, BAD)
    theirs = column(tr("Their losses"), target, unit, fight.defender, ACCENT)
    result = tr("win {wins}, lose {loses}", wins=chance_text(fight.wins, fight.exact), loses=chance_text(fight.loses))
    head = (
        remark(tr("If it arrives. A hull cannot be locked.")) if target.hull else ValueRow(tr("If it arrives"), result)
    )
    helps = *rules(translatable("For you: {rules}."), unit), *rules(translatable("For them: {rules}."), target)
    return (
        Divider(),
        head,
        *_flank_rows(arrived, target, charge_path),
        *_height_rows(met, unit, target),
        *helps,
        TwoColumns(ours, theirs),
    )


def _height_rows(met: Battle, unit: Unit, target: Unit) -> Rows:
    """Says which side of the fight would have the higher ground, if either would."""
    if target.hull:
        return ()
    fight = [met.units[id] for id in {unit.id, *fight_of(met, met.units[target.id])}]
    ours, theirs = ([each.id for each in fight if each.side == side] for side in (unit.side, target.side))
    if has_high_ground(met, ours, theirs):
        return (remark(tr("You have the higher ground: +{bonus} to your score.", bonus=HIGH_GROUND_BONUS), GOOD),)
    if has_high_ground(met, theirs, ours):
        return (remark(tr("They have the higher ground: +{bonus} to their score.", bonus=HIGH_GROUND_BONUS), BAD),)
    return ()


def _flank_rows(arrived: Battle, target: Unit, charge_path: ChargePath) -> Rows:
    """What a charge in a regiment's flank or rear adds to the score, and whether it disrupts the regiment."""
    if not target.block or charge_path.face is Face.FRONT:
        return ()
    bonus = reason_text(fight_score(0, (), [charge_path.face]).parts[-1])
    if disrupted(arrived, arrived.units[target.id]):
        return (remark(tr("{bonus}, and it is Disrupted.", bonus=bonus), GOOD),)
    return (remark(tr("{bonus}, and it is not Disrupted.", bonus=bonus), TEXT),)


def overwatch_rows(battle: Battle, order: Charge, volley: Volley) -> Rows:
    """Compares the charge if its target fires this overwatch with the charge if it holds its fire."""
    forecast, charger = ChargeForecast(battle, order, volley), battle.units[order.unit]
    fired, held = forecast.odds(), forecast.odds(fired_on=False)
    assert fired.overwatch
    firing: list[CardRow] = [
        TextRow(tr("If you fire"), STRONG, GOOD),
        ChanceBar(tr("It arrives"), fired.arrives, BAD, fired.exact),
        *loss_rows(charger, fired.overwatch, ACCENT),
    ]
    if not charger.vehicle and len(charger.models) > 1:
        firing.append(ChanceBar(tr("Pinned"), fired.overwatch.flees, ACCENT, fired.exact))
    holding = (
        TextRow(tr("If you hold"), STRONG),
        ChanceBar(tr("It arrives"), held.arrives, BAD, held.exact),
        remark(tr("A unit fires overwatch only once in a turn, so holding keeps it for another charger.")),
    )
    return (TwoColumns(tuple(firing), holding),)


def standing_rows(battle: Battle, order: Charge) -> Rows:
    """The charge if its target, which cannot fire, stands its ground."""
    odds = ChargeForecast(battle, order).odds(fired_on=False)
    return TextRow(tr("If you stand"), STRONG), ChanceBar(tr("It arrives"), odds.arrives, BAD, odds.exact)
