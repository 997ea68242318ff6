"""The odds of a charge as rows of a card: for the side that makes it, and for the side that may fire at it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.battle import Battle
from game.model.orders import Charge
from game.model.refusals import Refusal
from game.model.units import Face, Unit
from game.odds.chances import charge_chance
from game.odds.charges import ChargeForecast
from game.odds.losses import Losses
from game.odds.markov.melee_round import MeleeSide
from game.rules.melee import charge_phase
from game.rules.melee.charge_path import ChargePath
from game.rules.melee.ranks_and_steadfast import disrupted, score_bonuses
from game.rules.previews import battle_after_charge, first_blows
from game.rules.shooting.volleys import Volley
from game.rules.wounds.attacks import Attack
from game.text.labels import percent
from game.text.phrases import metres_text, pluralised, reason_text
from game.text.refusals import explain
from game.ui.graphics.pixels import Colour
from game.ui.odds_cards.charts import ChanceBar, TwoColumns, chance_text
from game.ui.odds_cards.losses import loss_rows, mean_text
from game.ui.widgets.cards import CardRow, Divider, Rows, TextRow, ValueRow, remark
from game.ui.widgets.theme import ACCENT, BAD, GOOD, HEADING, STRONG, TEXT


class ChargeSummary(NamedTuple):
    forecast: ChargeForecast
    rows: Rows


def charge_summary(battle: Battle, order: Charge) -> ChargeSummary:
    """All that comes before the blows."""
    forecast, unit, target = ChargeForecast(battle, order), battle.units[order.unit], battle.units[order.target]
    charge_path = forecast.charge_path
    if charge_path.needs is None or charge_path.cost is None:
        return ChargeSummary(forecast, (TextRow("No roll could reach it: the way is too long.", colour=BAD),))
    chances = forecast.odds()
    rows: list[CardRow] = [
        TextRow(f"Needs {charge_path.needs} on two dice: {percent(charge_chance(charge_path.needs))}", HEADING),
        remark(f"The path costs {metres_text(charge_path.cost)}."),
    ]
    if forecast.volley and (fire := chances.overwatch):
        shots = pluralised(sum(attack.count for attack in forecast.volley.attacks), "shot")
        rows.append(ValueRow("Its overwatch", f"{shots}, {_toll(fire)}", BAD))
    elif isinstance(barred := charge_phase.overwatch(battle, target, unit), Refusal):
        rows.append(remark(f"No overwatch: {explain(barred)}"))
    if chances.terrain and (chances.terrain.points or chances.terrain.hull):
        rows.append(ValueRow("Dangerous ground", _toll(chances.terrain), BAD))
    if perils := " and ".join(["overwatch"] * bool(chances.overwatch) + ["terrain"] * bool(chances.terrain)):
        rows.append(ChanceBar(f"Arrives through {perils}", chances.arrives, ACCENT, chances.exact))
    if target.fleeing:
        rows.append(ChanceBar("Runs it down", chances.runs_down, GOOD, chances.exact))
    return ChargeSummary(forecast, tuple(rows))


def _toll(losses: Losses) -> str:
    return f"{mean_text(losses)} {'HP' if losses.hull else 'slain'}"


def fight_rows(battle: Battle, order: Charge, forecast: ChargeForecast) -> Rows:
    unit, target, charge_path = battle.units[order.unit], battle.units[order.target], forecast.charge_path
    placed, met = forecast.fight(), battle_after_charge(battle, unit, target, charge_path)
    fight, contact = placed or forecast.rough_fight(), forecast.contact if placed else None

    def column(name: str, own: Unit, foe: Unit, losses: Losses, colour: Colour) -> Rows:
        if contact:
            attacks = MeleeSide(contact, contact.units[foe.id], contact.units[own.id]).attacks
        else:
            attacks = first_blows(met, foe.id, own.id)
        rows = [TextRow(name, STRONG, colour), remark(_blows(attacks))]
        rows += loss_rows(own, losses, colour)
        if not own.vehicle and not foe.hull:
            rows.append(ChanceBar("Breaks", losses.flees, colour, losses.exact))
            rows.append(ChanceBar("Caught", losses.caught, colour, losses.exact))
        return tuple(rows)

    ours = column("Your losses", unit, target, fight.attacker, BAD)
    theirs = column("Their losses", target, unit, fight.defender, ACCENT)
    result = f"win {chance_text(fight.wins, fight.exact)}, lose {chance_text(fight.loses)}"
    head = remark("If it arrives. A hull cannot be locked.") if target.hull else ValueRow("If it arrives", result)
    return Divider(), head, *_flanking(met, unit, target, charge_path), TwoColumns(ours, theirs)


def _flanking(met: Battle, unit: Unit, target: Unit, charge_path: ChargePath) -> Rows:
    if not target.block or charge_path.face is Face.FRONT:
        return ()
    bonus, broken = (
        reason_text(score_bonuses(met, (), unit.side, [charge_path.face])[0]),
        disrupted(met, met.units[target.id]),
    )
    return (remark(f"{bonus}, and it {'is' if broken else 'is not'} Disrupted.", GOOD if broken else TEXT),)


def _blows(attacks: Sequence[Attack]) -> str:
    steps = sorted({attack.initiative or 0 for attack in attacks}, reverse=True)
    blows = pluralised(sum(attack.count for attack in attacks), "blow")
    return f"From {blows} at I {', '.join(map(str, steps))}" if attacks else "Nothing strikes it"


def overwatch_rows(battle: Battle, order: Charge, volley: Volley) -> Rows:
    """The charge under this fire, beside the same with none."""
    forecast, charger = ChargeForecast(battle, order, volley), battle.units[order.unit]
    fired, held = forecast.odds(), forecast.odds(fired_on=False)
    assert fired.overwatch
    firing: list[CardRow] = [
        TextRow("If you fire", STRONG, GOOD),
        ChanceBar("It arrives", fired.arrives, BAD, fired.exact),
        *loss_rows(charger, fired.overwatch, ACCENT),
    ]
    if not charger.vehicle and len(charger.models) > 1:
        firing.append(ChanceBar("Pinned", fired.overwatch.flees, ACCENT, fired.exact))
    holding = (
        TextRow("If you hold", STRONG),
        ChanceBar("It arrives", held.arrives, BAD, held.exact),
        remark("A unit fires overwatch only once in a turn, so holding keeps it for another charger."),
    )
    return (TwoColumns(tuple(firing), holding),)
