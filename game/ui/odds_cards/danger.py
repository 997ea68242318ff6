"""What the enemy could do to a unit in its next turn, as rows of a move's card."""

import math

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model.orders import Arrive, Disembark
from game.model.units import Face, Unit
from game.odds.danger.fire import FireThreat
from game.odds.danger.summary import ChargeDanger, Danger
from game.rules.movement.movement_phase import MovementOrder
from game.rules.special.weapon_area import area_of
from game.text.lists import join_with_commas
from game.text.quantities import decimal_text
from game.ui.odds_cards.charts import chance_text
from game.ui.widgets.cards import CardRow, Divider, Rows, ValueRow, remark
from game.ui.widgets.theme import BAD, GOOD, TEXT

# A card has a row for so many chargers, and for so many firers. The last row sums up any more.
MOST_CHARGERS = _MOST_FIRERS = 3
_INTO = {
    Face.FRONT: translatable("{unit}: charge in the front"),
    Face.FLANK: translatable("{unit}: charge in the flank"),
    Face.REAR: translatable("{unit}: charge in the rear"),
}
_OR_INTO = {
    Face.FRONT: translatable("front {chance}"),
    Face.FLANK: translatable("flank {chance}"),
    Face.REAR: translatable("rear {chance}"),
}


def danger_rows(unit: Unit, danger: Danger) -> Rows:
    if not danger.chargers and not danger.fire:
        return Divider(), remark(tr("No enemy could charge it or harm it by fire next turn."), GOOD)
    rows: list[CardRow] = [Divider(), remark(tr("In the enemy's next turn, after it moves:"), TEXT)]
    for index, charges in enumerate(danger.chargers[:MOST_CHARGERS]):
        rows += _charge_rows(unit, charges, brief=index > 0)
    if more := len(danger.chargers[MOST_CHARGERS:]):
        rows.append(remark(tr_plural("{count} more unit could charge.", "{count} more units could charge.", more)))
    named = len(danger.fire) if len(danger.fire) <= _MOST_FIRERS else _MOST_FIRERS - 1
    rows += (ValueRow(_firer_text(each), _lost_text(unit, [each]), BAD) for each in danger.fire[:named])
    if rest := danger.fire[named:]:
        name = tr_plural("{count} more unit: fire", "{count} more units: fire", len(rest))
        rows.append(ValueRow(name, _lost_text(unit, rest), BAD))
    return tuple(rows)


def _name(unit: Unit, moves: tuple[MovementOrder, ...]) -> str:
    """The enemy's name, with where it comes from if it is not on the table for the player to see."""
    if any(isinstance(move, Arrive) for move in moves):
        return tr("{unit} (in reserve)", unit=tr_name(unit.name))
    if unit.aboard is not None or any(isinstance(move, Disembark) for move in moves):
        return tr("{unit} (inside)", unit=tr_name(unit.name))
    return tr_name(unit.name)


def _charge_rows(unit: Unit, charges: list[ChargeDanger], brief: bool) -> Rows:
    """One enemy's worst charge. Unless they are `brief`, they add its losses and the other sides that it could hit."""
    (threat, odds, losses), *others = charges
    name = _name(threat.charger, threat.moves)
    title = tr(_INTO[threat.face], unit=name) if unit.block else tr("{unit}: charge", unit=name)
    headline = ValueRow(title, chance_text(odds.arrives), BAD)
    if brief:
        return (headline,)
    lost = decimal_text((losses.hull or losses).mean)
    if losses.hull:
        words = [tr("HP lost in the fight: about {number}.", number=lost)]
    else:
        chance = chance_text(losses.flees)
        words = [tr("Models lost in the fight: about {number}. Breaks: {chance}.", number=lost, chance=chance)]
    if others:
        sides = (tr(_OR_INTO[each.threat.face], chance=chance_text(each.odds.arrives)) for each in others)
        words.append(tr("Its other charges: {sides}.", sides=join_with_commas(sides)))
    return headline, *map(remark, words)


def _firer_text(threat: FireThreat) -> str:
    name = _name(threat.firer, threat.moves)
    if any(attack.template and attack.template.blind for attack in threat.volley.attacks):
        return tr("{unit}: indirect fire", unit=name)
    if areas := [area for attack in threat.volley.area_attacks if (area := area_of(attack.weapon))]:
        return tr("{unit}: flame", unit=name) if areas[0].flame else tr("{unit}: blast", unit=name)
    return tr("{unit}: fire", unit=name)


def _lost_text(unit: Unit, threats: list[FireThreat]) -> str:
    """The mean losses to these volleys, each fired at the unit as it is now."""
    lost = math.fsum((each.losses.hull or each.losses).mean for each in threats)
    if unit.vehicle:
        return tr("{number} HP lost", number=decimal_text(min(lost, unit.wounds)))
    return tr("{number} lost", number=decimal_text(min(lost, len(unit.models))))
