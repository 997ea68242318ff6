"""The odds of volleys, reactions and hazards, as rows of a card."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model.battle import NEUTRAL, Battle
from game.model.orders import Reform, Shock, Shoot
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.areas import order_odds
from game.odds.averages import victim_of
from game.odds.losses import Losses
from game.odds.paths import of_climbing, plan_odds
from game.odds.shocks import GloryOdds, shock_odds
from game.odds.volleys import volley_odds
from game.rules.movement.climbing_and_danger import initiative_test
from game.rules.movement.planners import Plan
from game.rules.movement.unit_ground import jumps
from game.rules.previews import volley_after_reaction
from game.rules.shooting import shooting_phase
from game.rules.shooting.volleys import Volley
from game.rules.wounds.attacks import Attack
from game.text.quantities import decimal_text, reroll_targets_text, roll_under_text
from game.text.roll_reasons import reasons_text
from game.ui.graphics.pixels import Colour
from game.ui.odds_cards.attacks import brief_rows, target_rows
from game.ui.odds_cards.charts import ChanceBar, LossHistogram, TwoColumns, chance_text
from game.ui.widgets.cards import CardRow, Divider, Rows, TextRow, ValueRow, heading, remark
from game.ui.widgets.theme import ACCENT, BAD, GOOD, STRONG, TEXT

# Less than this would not show in a figure with one decimal place.
_WORTH_SAYING = 0.05


def mean_text(losses: Losses) -> str:
    """The average number of models lost, or of hull points for a vehicle."""
    number = decimal_text(losses.hull.mean if losses.hull else losses.mean)
    return number if losses.exact else tr("about {number}", number=number)


def loss_rows(unit: Unit, losses: Losses, colour: Colour, beside: Losses | None = None, wide: bool = False) -> Rows:
    """A histogram of a unit's losses, their average, and the chance that it is destroyed.

    `beside` is what they are to be compared with. Unless `wide` is set, the rows fit in half a card.
    """
    exact, hull = losses.exact, losses.hull
    if not hull and len(unit.models) == 1:
        return (ChanceBar(tr("Slain"), losses.wiped_out, colour, exact),)
    mean = tr("{number} on average", number=mean_text(losses)) if wide else mean_text(losses)
    rows: list[CardRow] = [
        ValueRow(tr("HP lost") if hull else tr("Models lost"), mean, colour),
        LossHistogram(losses.spread, colour, beside.spread if beside else ()),
    ]
    if hull:
        explosive = any(each and each.hull and each.hull.explodes for each in (losses, beside))
        rows.append(ChanceBar(tr("Destroyed"), hull.destroyed, colour, exact))
        if explosive and unit.side != NEUTRAL:
            rows.append(ChanceBar(tr("Explodes"), hull.explodes, colour, exact))
    elif max(losses.wiped_out, beside.wiped_out if beside else 0) >= 0.01:
        rows.append(ChanceBar(tr("Wiped out"), losses.wiped_out, colour, exact))
    return tuple(rows)


def vehicle_damage_rows(losses: Losses) -> Rows:
    """The chance of each kind of damage that a vehicle may survive."""
    if not (hull := losses.hull):
        return ()
    results = (
        (translatable("shaken {chance}"), hull.shaken),
        (translatable("stunned {chance}"), hull.stunned),
        (translatable("immobilised {chance}"), hull.immobilised),
        (translatable("short of a weapon {chance}"), hull.loses_weapon),
    )
    likely = [tr(result, chance=chance_text(chance)) for result, chance in results if chance >= 0.01]
    return (remark(tr("It survives {results}.", results=", ".join(likely))),) if likely else ()


def _wound_rows(losses: Losses, colour: Colour, beside: Losses | None = None) -> Rows:
    """The average number of wounds, if models take several to kill and so the models lost do not tell it all."""
    if any(each and each.wounds and each.wounds - each.mean >= _WORTH_SAYING for each in (losses, beside)):
        return (ValueRow(tr("Harm done"), tr("{number} wounds", number=decimal_text(losses.wounds or 0)), colour),)
    return ()


def _flight_rows(unit: Unit, losses: Losses, colour: Colour) -> Rows:
    may_flee = losses.flees or (not unit.vehicle and not unit.fleeing and len(unit.models) > 1)
    return (ChanceBar(tr("Flees"), losses.flees, colour, losses.exact),) if may_flee else ()


def under_fire_rows(unit: Unit, losses: Losses, colour: Colour, beside: Losses | None = None) -> Rows:
    """Everything that a volley may do to a unit: wounds, losses, pinning and flight."""
    chart = loss_rows(unit, losses, colour, beside, wide=not beside)
    pinned = (ChanceBar(tr("Pinned"), losses.pinned, colour, losses.exact),) if losses.pinned else ()
    return *_wound_rows(losses, colour, beside), *chart, *pinned, *_flight_rows(unit, losses, colour)


def _save_text(volley: Volley, unit: Unit) -> str:
    saves = (attack.to_save(victim_of(attack, unit)) for attack in volley.attacks)
    texts = {
        tr("save {needs}", needs=reroll_targets_text(save)) if save.needs.value else tr("no save") for save in saves
    }
    return texts.pop() if len(texts) == 1 else tr("mixed saves")


def _target_odds(battle: Battle, order: Shoot, evading: bool) -> Losses:
    odds = order_odds(battle, order, evading)
    assert not isinstance(odds, Refusal)
    return odds[order.target]


def target_loss_rows(battle: Battle, order: Shoot, losses: Losses) -> Rows:
    """The `losses` of a legal order's target, and what they would be instead if it went to ground or jinked."""
    volley, target = shooting_phase.check_shot(battle, order), battle.target(order.target)
    assert isinstance(volley, Volley)
    if all(attack.to_wound.needs.value is None for attack in volley.attacks):
        return (TextRow(tr("Nothing in this volley can harm it."), STRONG, BAD),)
    rows = *under_fire_rows(target, losses, ACCENT), *vehicle_damage_rows(losses)
    if not (ducked := volley_after_reaction(battle, order)):
        return rows
    title = translatable("If it jinks: {save}") if target.vehicle else translatable("If it goes to ground: {save}")
    figures = under_fire_rows(target, _target_odds(battle, order, evading=True), TEXT)
    reaction = TextRow(tr(title, save=_save_text(ducked, target)), STRONG)
    return *rows, Divider(), reaction, *(row for row in figures if not isinstance(row, LossHistogram))


def go_to_ground_or_jink_rows(battle: Battle, shot: Shoot) -> Rows:
    """Compares the volley if its target goes to ground or jinks with the volley if it does not."""
    unit = battle.units[shot.target]
    ducked, upright = shooting_phase.volley_if_grounded(battle, shot), shooting_phase.check_shot(battle, shot)
    assert isinstance(ducked, Volley) and isinstance(upright, Volley)
    low, high = (_target_odds(battle, shot, evading) for evading in (True, False))

    def column(title: str, volley: Volley, losses: Losses, colour: Colour, other: Losses) -> Rows:
        return TextRow(tr(title, save=_save_text(volley, unit)), STRONG, colour), *under_fire_rows(
            unit, losses, colour, other
        )

    if unit.vehicle:
        yes, no = translatable("Jinking: {save}"), translatable("On course: {save}")
    else:
        yes, no = translatable("Down: {save}"), translatable("Standing: {save}")
    both = TwoColumns(column(yes, ducked, low, GOOD, high), column(no, upright, high, BAD, low))
    return *brief_rows(upright.attacks, unit), *target_rows(upright.attacks, unit), Divider(), both


def foe_rows(battle: Battle, unit: Unit, blows: Sequence[tuple[Unit, Sequence[Attack]]]) -> Rows:
    """What a unit's blows may do to each foe that it could strike. They are not exact, as strikers may fall first."""
    columns: list[Rows] = []
    for foe, attacks in blows:
        losses = replace(volley_odds(battle, attacks, unit, foe), exact=False) if attacks else None
        figures = loss_rows(foe, losses, ACCENT) if losses else (remark(tr("No blows.")),)
        harm = _wound_rows(losses, ACCENT) if losses else ()
        columns.append((heading(tr_name(foe.name)), *brief_rows(attacks, foe), *harm, *figures))
    if len(columns) == 2:
        return (TwoColumns(*columns),)
    return tuple(row for rows in columns for row in rows if not isinstance(row, LossHistogram))


def death_or_glory_rows(name: str, chances: GloryOdds) -> Rows:
    """The chances of one model's Death or Glory attack. `name` says which model and weapon."""
    otherwise = tr(
        "Dives clear {dives}, crushed {crushed}. {reasons}.",
        dives=chance_text(chances.dives),
        crushed=chance_text(chances.crushed),
        reasons=reasons_text(chances.attack.to_wound.needs.reasons),
    )
    return ChanceBar(tr("{attacker} stops it", attacker=name), chances.stops), remark(otherwise)


def tank_shock_rows(battle: Battle, order: Shock, ram: Sequence[Attack]) -> Rows:
    """The chances of a tank shock. If it rams, `ram` holds the hit that the tank deals and the one that it takes."""
    chances, tank = shock_odds(battle, order), battle.units[order.unit]
    assert not isinstance(chances, Refusal)
    rows: list[CardRow] = []
    if chances.arrives < 1:
        rows.append(ChanceBar(tr("Gets through the terrain"), chances.arrives, BAD))
    rows += [
        ChanceBar(tr("{unit} falls back", unit=tr_name(battle.units[id].name)), chance) for id, chance in chances.flees
    ]
    if chances.flees:
        rows.append(remark(tr("A unit that stands may try Death or Glory.")))
    if chances.ram:
        target, (dealt, taken) = battle.target(chances.ram.rammed), ram

        def column(name: str, unit: Unit, hit: Attack, losses: Losses, colour: Colour) -> Rows:
            why = remark(reasons_text(hit.to_wound.needs.reasons))
            return TextRow(name, STRONG, colour), *loss_rows(unit, losses, colour), why

        theirs = column(tr("It takes"), target, dealt, chances.ram.target, ACCENT)
        ours = column(tr("You take"), tank, taken, chances.ram.tank, BAD)
        rows += [Divider(), heading(tr("Rams {unit}", unit=tr_name(target.name))), TwoColumns(theirs, ours)]
    return tuple(rows) or (remark(tr("Nobody stands in its way.")),)


def terrain_tests_row(unit: Unit, tests: int) -> CardRow:
    """Says how many tests for dangerous ground a move takes, and what failing one costs this unit."""
    if unit.hull:
        text = tr_plural(
            "{count} terrain test: a 1 costs 1 HP and immobilises it",
            "{count} terrain tests: a 1 costs 1 HP and immobilises it",
            tests,
        )
    elif unit.vehicle:
        text = tr_plural(
            "{count} dangerous ground test: each 1 costs 1 HP",
            "{count} dangerous ground tests: each 1 costs 1 HP",
            tests,
        )
    else:
        text = tr_plural(
            "{count} dangerous ground test: each 1 is a wound",
            "{count} dangerous ground tests: each 1 is a wound",
            tests,
        )
    return remark(text, BAD)


def hazard_rows(battle: Battle, plan: Plan) -> Rows:
    """What dangerous ground and walls may do to a move."""
    unit, rows = battle.units[plan.unit.id], list[CardRow]()
    if tests := sum(plan.dangers):
        losses = plan_odds(battle, plan)
        if jumps(unit) and unit.on_table and not isinstance(plan.order, Reform):
            rows.append(remark(tr("Jump: a landing in difficult ground is dangerous."), BAD))
        rows.append(terrain_tests_row(unit, tests))
        if losses.hull:
            rows.append(ChanceBar(tr("Immobilised") if unit.hull else tr("Damaged"), 1 - losses.spread[0], BAD))
            if losses.wiped_out > 0:
                rows.append(ChanceBar(tr("Destroyed"), losses.wiped_out, BAD))
        else:
            rows += loss_rows(unit, losses, BAD, wide=True)
    if plan.climbs:
        climbs = tr_plural(
            "{count} climb test: {needs}, {chance}",
            "{count} climb tests: {needs}, {chance}",
            plan.climbs,
            needs=roll_under_text(initiative_test(unit).value, dice=1),
            chance=chance_text(of_climbing(unit, 1)),
        )
        rows.append(remark(climbs, BAD))
        if plan.climbs > 1:
            rows.append(ChanceBar(tr("Gets over them all"), of_climbing(unit, plan.climbs), TEXT))
    return tuple(rows)
