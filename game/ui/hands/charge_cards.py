"""The odds of a charge as rows of a card: for the side that makes it, and for the side that may fire at it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.battle import Battle
from game.model.orders import Charge
from game.model.refusals import Refusal
from game.model.units import Face, Unit
from game.model.words.labels import percent
from game.model.words.refusals import explain
from game.model.words.terms import count, metres, reason
from game.odds.blows import Fighter
from game.odds.chances import of_charge
from game.odds.charges import ChargeForecast
from game.odds.losses import Losses
from game.rules import charges
from game.rules.attacks import Attack
from game.rules.foresight import first_blows, in_melee
from game.rules.onsets import Onset
from game.rules.ranks import bonuses, disrupted
from game.rules.volleys import Volley
from game.ui.hands.gauges import Chance, Columns, odds
from game.ui.hands.odds_cards import loss_rows, mean
from game.ui.kit.cards import Divider, Pair, Row, Rows, Words, remark
from game.ui.kit.theme import BAD, BRASS, GOOD, HEADING, STRONG, TEXT, Colour


class Approach(NamedTuple):
    forecast: ChargeForecast
    rows: Rows


def approach(battle: Battle, order: Charge) -> Approach:
    """All that comes before the blows."""
    forecast, unit, target = ChargeForecast(battle, order), battle.units[order.unit], battle.units[order.target]
    onset = forecast.onset
    if onset.needs is None or onset.cost is None:
        return Approach(forecast, (Words("No roll could reach it: the way is too long.", colour=BAD),))
    chances = forecast.odds()
    rows: list[Row] = [
        Words(f"Needs {onset.needs} on two dice: {percent(of_charge(onset.needs))}", HEADING),
        remark(f"The path costs {metres(onset.cost)}."),
    ]
    if forecast.volley and (fire := chances.overwatch):
        shots = count(sum(attack.count for attack in forecast.volley.attacks), "shot")
        rows.append(Pair("Its overwatch", f"{shots}, {_toll(fire)}", BAD))
    elif isinstance(barred := charges.overwatch(battle, target, unit), Refusal):
        rows.append(remark(f"No overwatch: {explain(barred)}"))
    if chances.terrain and (chances.terrain.points or chances.terrain.hull):
        rows.append(Pair("Dangerous ground", _toll(chances.terrain), BAD))
    if perils := " and ".join(["overwatch"] * bool(chances.overwatch) + ["terrain"] * bool(chances.terrain)):
        rows.append(Chance(f"Arrives through {perils}", chances.arrives, BRASS, chances.exact))
    if target.fleeing:
        rows.append(Chance("Runs it down", chances.runs_down, GOOD, chances.exact))
    return Approach(forecast, tuple(rows))


def _toll(losses: Losses) -> str:
    return f"{mean(losses)} {'HP' if losses.hull else 'slain'}"


def fight_rows(battle: Battle, order: Charge, forecast: ChargeForecast) -> Rows:
    unit, target, onset = battle.units[order.unit], battle.units[order.target], forecast.onset
    placed, met = forecast.fight(), in_melee(battle, unit, target, onset)
    fight, contact = placed or forecast.rough_fight(), forecast.contact if placed else None

    def column(name: str, own: Unit, foe: Unit, losses: Losses, colour: Colour) -> Rows:
        if contact:
            attacks = Fighter(contact, contact.units[foe.id], contact.units[own.id]).attacks
        else:
            attacks = first_blows(met, foe.id, own.id)
        rows = [Words(name, STRONG, colour), remark(_blows(attacks))]
        rows += loss_rows(own, losses, colour)
        if not own.vehicle and not foe.hull:
            rows.append(Chance("Breaks", losses.flees, colour, losses.exact))
            rows.append(Chance("Caught", losses.caught, colour, losses.exact))
        return tuple(rows)

    ours = column("Your losses", unit, target, fight.attacker, BAD)
    theirs = column("Their losses", target, unit, fight.defender, BRASS)
    result = f"win {odds(fight.wins, fight.exact)}, lose {odds(fight.loses)}"
    head = remark("If it arrives. A hull cannot be locked.") if target.hull else Pair("If it arrives", result)
    return Divider(), head, *_flanking(met, unit, target, onset), Columns(ours, theirs)


def _flanking(met: Battle, unit: Unit, target: Unit, onset: Onset) -> Rows:
    if not target.block or onset.face is Face.FRONT:
        return ()
    bonus, broken = reason(bonuses(met, (), unit.side, [onset.face])[0]), disrupted(met, met.units[target.id])
    return (remark(f"{bonus}, and it {'is' if broken else 'is not'} Disrupted.", GOOD if broken else TEXT),)


def _blows(attacks: Sequence[Attack]) -> str:
    steps = sorted({attack.initiative or 0 for attack in attacks}, reverse=True)
    blows = count(sum(attack.count for attack in attacks), "blow")
    return f"From {blows} at I {', '.join(map(str, steps))}" if attacks else "Nothing strikes it"


def overwatch_rows(battle: Battle, order: Charge, volley: Volley) -> Rows:
    """The charge under this fire, beside the same with none."""
    forecast, charger = ChargeForecast(battle, order, volley), battle.units[order.unit]
    fired, held = forecast.odds(), forecast.odds(fired_on=False)
    assert fired.overwatch
    firing: list[Row] = [
        Words("If you fire", STRONG, GOOD),
        Chance("It arrives", fired.arrives, BAD, fired.exact),
        *loss_rows(charger, fired.overwatch, BRASS),
    ]
    if not charger.vehicle and len(charger.models) > 1:
        firing.append(Chance("Pinned", fired.overwatch.flees, BRASS, fired.exact))
    holding = (
        Words("If you hold", STRONG),
        Chance("It arrives", held.arrives, BAD, held.exact),
        remark("A unit fires overwatch only once in a turn, so holding keeps it for another charger."),
    )
    return (Columns(tuple(firing), holding),)
