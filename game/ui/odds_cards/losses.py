"""The odds of volleys, reactions and hazards, as rows of a card."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.model.battle import NEUTRAL, Battle
from game.model.orders import Shock, Shoot
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.averages import victim_of
from game.odds.losses import Losses
from game.odds.paths import of_climbing, plan_odds
from game.odds.shocks import GloryOdds, shock_odds
from game.odds.volleys import volley_odds
from game.rules.movement.climbing_and_danger import climb_limit
from game.rules.movement.planners import Plan
from game.rules.previews import volley_after_reaction
from game.rules.shooting import shooting_phase
from game.rules.shooting.targeting import as_firer
from game.rules.shooting.volleys import Volley
from game.rules.wounds.attacks import Attack
from game.text import phrases
from game.ui.graphics.pixels import Colour
from game.ui.odds_cards.attacks import brief_rows, target_rows
from game.ui.odds_cards.charts import ChanceBar, LossHistogram, TwoColumns, chance_text
from game.ui.widgets.cards import CardRow, Divider, Rows, TextRow, ValueRow, heading, remark
from game.ui.widgets.theme import ACCENT, BAD, GOOD, STRONG, TEXT

# Less than this would not show in a figure with one decimal place.
_WORTH_SAYING = 0.05


def mean_text(losses: Losses) -> str:
    return "about " * (not losses.exact) + f"{losses.hull.mean if losses.hull else losses.mean:.1f}"


def loss_rows(unit: Unit, losses: Losses, colour: Colour, beside: Losses | None = None, wide: bool = False) -> Rows:
    """The chart, its mean, and the chance of the unit's end. One that is not `wide` fits a column."""
    exact, hull = losses.exact, losses.hull
    if not hull and len(unit.models) == 1:
        return (ChanceBar("Slain", losses.wiped_out, colour, exact),)
    rows: list[CardRow] = [
        ValueRow("HP lost" if hull else "Models lost", mean_text(losses) + " on average" * wide, colour),
        LossHistogram(losses.spread, colour, beside.spread if beside else ()),
    ]
    if hull:
        explosive = any(each and each.hull and each.hull.explodes for each in (losses, beside))
        rows.append(ChanceBar("Destroyed", hull.destroyed, colour, exact))
        rows += [ChanceBar("Explodes", hull.explodes, colour, exact)] * (unit.side != NEUTRAL and explosive)
    elif max(losses.wiped_out, beside.wiped_out if beside else 0) >= 0.01:
        rows.append(ChanceBar("Wiped out", losses.wiped_out, colour, exact))
    return tuple(rows)


def _hampering(losses: Losses) -> Rows:
    if not (hull := losses.hull):
        return ()
    states = {
        "shaken": hull.shaken,
        "stunned": hull.stunned,
        "immobilised": hull.immobilised,
        "short of a weapon": hull.loses_weapon,
    }
    words = [f"{name} {chance_text(chance)}" for name, chance in states.items() if chance >= 0.01]
    return (remark(f"It survives {', '.join(words)}."),) * bool(words)


def _harm_done(losses: Losses, colour: Colour, beside: Losses | None = None) -> Rows:
    """Where a model takes several wounds to kill, the models lost do not tell the whole story."""
    if any(each and each.wounds and each.wounds - each.mean >= _WORTH_SAYING for each in (losses, beside)):
        return (ValueRow("Harm done", f"{losses.wounds:.1f} wounds", colour),)
    return ()


def _flight(unit: Unit, losses: Losses, colour: Colour) -> Rows:
    may_flee = losses.flees or (not unit.vehicle and not unit.fleeing and len(unit.models) > 1)
    return (ChanceBar("Flees", losses.flees, colour, losses.exact),) if may_flee else ()


def _fired_on(unit: Unit, losses: Losses, colour: Colour, beside: Losses | None = None) -> Rows:
    chart = loss_rows(unit, losses, colour, beside, wide=not beside)
    return *_harm_done(losses, colour, beside), *chart, *_flight(unit, losses, colour)


def _saves(volley: Volley, unit: Unit) -> str:
    saves = (attack.to_save(victim_of(attack, unit)) for attack in volley.attacks)
    words = {f"save {phrases.reroll_targets_text(save)}" if save.needs.value else "no save" for save in saves}
    return words.pop() if len(words) == 1 else "mixed saves"


def volley_rows(battle: Battle, order: Shoot) -> Rows:
    """What a legal order may do, and what it may do instead if the target can duck."""
    volley, target = shooting_phase.check_shot(battle, order), battle.target(order.target)
    assert isinstance(volley, Volley)
    if all(attack.to_wound.needs.value is None for attack in volley.attacks):
        return (TextRow("Nothing in this volley can harm it.", STRONG, BAD),)
    firer = as_firer(battle, battle.units[order.unit])
    losses = volley_odds(battle, volley.attacks, firer, target)
    rows = *_fired_on(target, losses, ACCENT), *_hampering(losses)
    if not (ducked := volley_after_reaction(battle, order)):
        return rows
    name = "If it jinks" if target.vehicle else "If it goes to ground"
    figures = _fired_on(target, volley_odds(battle, ducked.attacks, firer, target), TEXT)
    title = TextRow(f"{name}: {_saves(ducked, target)}", STRONG)
    return *rows, Divider(), title, *(row for row in figures if not isinstance(row, LossHistogram))


def go_to_ground_or_jink_rows(battle: Battle, shot: Shoot) -> Rows:
    """The volley if its target goes to ground or jinks, beside the same if it does not."""
    unit, firer = battle.units[shot.target], as_firer(battle, battle.units[shot.unit])
    ducked, upright = shooting_phase.volley_if_grounded(battle, shot), shooting_phase.check_shot(battle, shot)
    assert isinstance(ducked, Volley) and isinstance(upright, Volley)
    low, high = (volley_odds(battle, volley.attacks, firer, unit) for volley in (ducked, upright))

    def column(name: str, volley: Volley, losses: Losses, colour: Colour, other: Losses) -> Rows:
        return TextRow(f"{name}: {_saves(volley, unit)}", STRONG, colour), *_fired_on(unit, losses, colour, other)

    yes, no = ("Jinking", "On course") if unit.vehicle else ("Down", "Standing")
    both = TwoColumns(column(yes, ducked, low, GOOD, high), column(no, upright, high, BAD, low))
    return *brief_rows(upright.attacks, unit), *target_rows(upright.attacks, unit), Divider(), both


def foe_rows(battle: Battle, unit: Unit, blows: Sequence[tuple[Unit, Sequence[Attack]]]) -> Rows:
    """What its blows may do to each foe. Some strikers may fall first, so the figures are not exact."""
    columns: list[Rows] = []
    for foe, attacks in blows:
        losses = replace(volley_odds(battle, attacks, unit, foe), exact=False) if attacks else None
        figures = loss_rows(foe, losses, ACCENT) if losses else (remark("No blows."),)
        harm = _harm_done(losses, ACCENT) if losses else ()
        columns.append((heading(foe.name), *brief_rows(attacks, foe), *harm, *figures))
    if len(columns) == 2:
        return (TwoColumns(*columns),)
    return tuple(row for rows in columns for row in rows if not isinstance(row, LossHistogram))


def death_or_glory_rows(name: str, chances: GloryOdds) -> Rows:
    rest = f"Dives clear {chance_text(chances.dives)}, crushed {chance_text(chances.crushed)}"
    why = phrases.reasons_text(chances.attack.to_wound.needs.reasons)
    return ChanceBar(f"{name} stops it", chances.stops), remark(f"{rest}. {why}.")


def tank_shock_rows(battle: Battle, order: Shock, ram: Sequence[Attack]) -> Rows:
    """`ram` has the hit that the tank deals and the one that it takes, if it rams."""
    chances, tank = shock_odds(battle, order), battle.units[order.unit]
    assert not isinstance(chances, Refusal)
    rows: list[CardRow] = [ChanceBar("Gets through the terrain", chances.arrives, BAD)] * (chances.arrives < 1)
    rows += [ChanceBar(f"{battle.units[id].name} falls back", chance) for id, chance in chances.flees]
    if chances.flees:
        rows.append(remark("A unit that stands may try Death or Glory."))
    if chances.ram:
        target, (dealt, taken) = battle.target(chances.ram.rammed), ram

        def column(name: str, unit: Unit, hit: Attack, losses: Losses, colour: Colour) -> Rows:
            why = remark(phrases.reasons_text(hit.to_wound.needs.reasons))
            return TextRow(name, STRONG, colour), *loss_rows(unit, losses, colour), why

        theirs = column("It takes", target, dealt, chances.ram.target, ACCENT)
        ours = column("You take", tank, taken, chances.ram.tank, BAD)
        rows += [Divider(), heading(f"Rams {target.name}"), TwoColumns(theirs, ours)]
    return tuple(rows) or (remark("Nobody stands in its way."),)


def hazard_rows(battle: Battle, plan: Plan) -> Rows:
    """What dangerous ground and walls may do to a move."""
    unit, rows = battle.units[plan.unit.id], list[CardRow]()
    if tests := sum(plan.dangers):
        losses = plan_odds(battle, plan)
        kind, harm = "dangerous ground test", "each 1 costs 1 HP" if unit.vehicle else "each 1 is a wound"
        if unit.hull:
            kind, harm = "terrain test", "a 1 costs 1 HP and immobilises it"
        rows.append(remark(f"{phrases.pluralised(tests, kind)}: {harm}", BAD))
        if losses.hull:
            rows.append(ChanceBar("Immobilised" if unit.hull else "Damaged", 1 - losses.spread[0], BAD))
            rows += [ChanceBar("Destroyed", losses.wiped_out, BAD)] * (losses.wiped_out > 0)
        else:
            rows += loss_rows(unit, losses, BAD, wide=True)
    if plan.climbs:
        needs = f"{phrases.roll_under_text(climb_limit(unit).value, dice=1)}, {chance_text(of_climbing(unit, 1))}"
        rows.append(remark(f"{phrases.pluralised(plan.climbs, 'climb test')}: {needs}", BAD))
        rows += [ChanceBar("Gets over them all", of_climbing(unit, plan.climbs), TEXT)] * (plan.climbs > 1)
    return tuple(rows)
