"""The card of an order, a spell or a war cry: its chance, its risk, and what it does if it works."""

from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.events import Healed
from game.model.orders import Cast
from game.model.profiles import Power
from game.model.units import Model, Unit
from game.odds.averages import typical_model
from game.odds.powers import PowerOdds, power_odds
from game.rules.powers.casters import parts_of
from game.rules.powers.casting import command_test
from game.rules.powers.effects import healing, lasting_effect, with_effect
from game.rules.special.registry import find_rule
from game.text.descriptions.powers import power_stat_label, stat_value_text
from game.text.quantities import metres_text
from game.text.roll_reasons import reasons_text
from game.ui.odds_cards.attacks import attack_rows, target_rows
from game.ui.odds_cards.charts import ChanceBar
from game.ui.odds_cards.losses import under_fire_rows, vehicle_damage_rows
from game.ui.odds_cards.shot import area_rows, bystander_rows
from game.ui.tooltips import definition
from game.ui.widgets.cards import CardRow, Divider, Rows, Spacer, TextRow, ValueRow, heading, remark
from game.ui.widgets.theme import ACCENT, BAD, GOOD, STRONG, TEXT


def power_rows(battle: Battle, order: Cast) -> Rows:
    """The card for a power that is legal."""
    unit, caster, power, target = parts_of(battle, order)
    odds = power_odds(battle, order)
    assert isinstance(odds, PowerOdds)
    return (
        heading(tr("{power} on {target}", power=tr_name(power.name), target=tr_name(target.name))),
        *_roll_rows(battle, unit, caster, power, odds),
        Divider(),
        TextRow(tr("If it works"), STRONG),
        *_lasting_rows(target, power, unit.side),
        *_instant_rows(target, power),
        *_weapon_rows(battle, unit, with_effect(target, power, unit.side), odds),
    )


def _roll_rows(battle: Battle, unit: Unit, caster: Model, power: Power, odds: PowerOdds) -> Rows:
    if power.cast is None:
        why = reasons_text(command_test(battle, unit).reasons)
        return ChanceBar(tr("Passes its Leadership test"), odds.works, GOOD), remark(why)
    if unit.vehicle:
        harm = tr("Double 1: {model} loses 1 HP", model=tr_name(caster.profile.name))
    elif caster.profile.W > 1:
        harm = tr("Double 1: {model} loses 1 W", model=tr_name(caster.profile.name))
    else:
        harm = tr("Double 1: {model} is slain", model=tr_name(caster.profile.name))
    roll = tr("Cast on {roll}+ with two dice", roll=power.cast)
    return ChanceBar(roll, odds.works, GOOD), ChanceBar(harm, odds.backfires, BAD)


def _lasting_rows(target: Unit, power: Power, side: int) -> Rows:
    """The values of the target's commonest model before and after, and the rules that it gains."""
    if not (effect := lasting_effect(target, power, side)):
        return ()
    before = typical_model(target)
    after = with_effect(target, power, side).model(before.id)
    rows: list[CardRow] = []
    for stat, _ in power.stats:
        old, new = stat_value_text(before.profile, stat), stat_value_text(after.profile, stat)
        change = tr("stays {value}", value=old) if old == new else tr("{old} becomes {new}", old=old, new=new)
        rows.append(ValueRow(power_stat_label(stat), change, ACCENT))
    granted = dict.fromkeys((*effect.rules, *(rule for _, rule in effect.weapon_rules)))
    rows += [remark(definition(str(rule)), TEXT) for rule in map(find_rule, granted) if rule]
    return (*rows, remark(tr("It lasts until your next turn."))) if rows else ()


def _instant_rows(target: Unit, power: Power) -> Rows:
    # A model's last event has its final condition.
    healed = {event.model: event for event in healing(target, power.heal)}
    sentences = [_healing_text(target, each) for each in healed.values()]
    if power.rally and target.fleeing:
        sentences.append(tr("It rallies at once."))
    if power.move:
        sentences.append(tr("It makes an extra move of up to {distance}.", distance=metres_text(power.move)))
        sentences.append(tr("It then counts as having moved, and may still shoot and charge."))
    return tuple(remark(sentence, TEXT) for sentence in sentences)


def _healing_text(target: Unit, healed: Healed) -> str:
    model = target.model(healed.model)
    if not model.injuries.down:
        return tr("{model} goes back up to {W} W.", model=tr_name(model.profile.name), W=healed.condition.W)
    return tr("{model} is helped up, with {W} W.", model=tr_name(model.profile.name), W=healed.condition.W)


def _weapon_rows(battle: Battle, unit: Unit, target: Unit, odds: PowerOdds) -> Rows:
    if not odds.attacks:
        return ()
    losses = odds.losses[target.id]
    others = [(battle.target(id), each) for id, each in odds.losses.items() if id != target.id and each.spread[0] < 1]
    return (
        *attack_rows(odds.attacks, target),
        *area_rows(battle, odds.attacks),
        *target_rows(odds.attacks, target),
        Spacer(),
        *under_fire_rows(target, losses, ACCENT),
        *vehicle_damage_rows(losses),
        *bystander_rows(others, unit.side),
    )
