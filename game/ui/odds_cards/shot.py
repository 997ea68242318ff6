"""The card of an order to shoot: its numbers, and what it may do to its target and to anyone else near by."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from game.geometry.shapes.templates import Circle
from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.orders import Shoot
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.areas import order_odds
from game.odds.losses import Losses
from game.rules.areas.hits import touched
from game.rules.areas.sight_cut import SightCut
from game.rules.areas.templates import scatter_range
from game.rules.bridges import lost_if_it_falls
from game.rules.shooting.shooting_phase import check_shot
from game.rules.shooting.targeting import as_firer, third_rank_fires
from game.rules.shooting.volleys import Volley, guns, has_one_use, holding_fire
from game.rules.special.weapon_area import area_of, lays_smoke
from game.rules.wounds.attacks import Attack
from game.text.attack_summary import weapon_names
from game.text.lists import join_names, join_with_commas
from game.text.quantities import metres_text, percent, reroll_targets_text
from game.text.refusals import explain
from game.text.roll_reasons import reasons_text
from game.ui.odds_cards.attacks import attack_rows, target_rows
from game.ui.odds_cards.charts import ChanceBar
from game.ui.odds_cards.garrisons import collapse_rows
from game.ui.odds_cards.losses import mean_text, target_loss_rows
from game.ui.widgets.cards import CardRow, Divider, Rows, Spacer, TextRow, heading, remark
from game.ui.widgets.theme import ACCENT, BAD, STRONG, TEXT

_MOST_BYSTANDERS = 3
_MOST_SIGHT_LINES = 5
_LEAST_SHOWN = 0.0005


def chain_rows(battle: Battle, order: Shoot) -> Rows:
    """The top of a legal order's card: who fires, and the numbers that they need."""
    attacks, unit, target = _attacks(battle, order), battle.units[order.unit], battle.target(order.target)
    if not (harmful := [attack for attack in attacks if not lays_smoke(attack.weapon)]):
        return smoke_chain_rows(attacks)
    if order.aim:
        title = tr("Pick out {model}", model=tr_name(target.model(order.aim.model).profile.name))
    elif battle.building(target.id):
        title = tr("Shoot at {target}", target=tr_name(target.name))
    else:
        distance = metres_text(as_firer(battle, unit).gap_to(target))
        title = tr("Shoot at {target}, {distance} away", target=tr_name(target.name), distance=distance)
    facts, firing = [], {id for attack in attacks for id in attack.models}
    if not unit.vehicle:
        facts.append(
            tr_plural("{count} of {total} fire", "{count} of {total} fire", len(firing), total=len(unit.models))
        )
    if third_rank_fires(battle, unit, target):
        facts.append(tr("three ranks from higher ground"))
    if target.vehicle:
        facts.append(tr_plural("{count} HP left", "{count} HP left", target.models[0].profile.W))
    return (
        heading(title),
        *([remark(join_with_commas(facts))] if facts else []),
        Divider(),
        *attack_rows(_alike_together(harmful), target),
        *area_rows(battle, harmful),
        *target_rows(harmful, target),
    )


def volley_rows(battle: Battle, order: Shoot) -> Rows:
    """What a legal order may do to its target, and to the other units that its blasts and flames may touch."""
    if all(lays_smoke(attack.weapon) for attack in _attacks(battle, order)):
        return (remark(tr("Smoke harms nobody.")),)
    odds, side = _odds(battle, order), battle.units[order.unit].side
    others = [(battle.target(id), each) for id, each in odds.items() if id not in order.targets and each.spread[0] < 1]
    return (
        *target_loss_rows(battle, order, odds[order.target]),
        *_fall_rows(battle, order),
        *collapse_rows(battle, order.target),
        *bystander_rows(others, side),
        *_idle_rows(battle, order),
    )


def _fall_rows(battle: Battle, order: Shoot) -> Rows:
    """Who goes down with the target, if it is a bridge."""
    side = battle.units[order.unit].side
    return tuple(
        remark(
            tr_plural(
                "If it falls, {unit} loses {count} model.",
                "If it falls, {unit} loses {count} models.",
                len(lost),
                unit=tr_name(unit.name),
            ),
            BAD if unit.side == side else ACCENT,
        )
        for unit, lost in lost_if_it_falls(battle, order.target)
    )


def picking_out_rows(battle: Battle, order: Shoot) -> Rows:
    """The card of an order that aims at a model with no hit locations, or why it cannot be given."""
    if isinstance(refusal := check_shot(battle, order), Refusal):
        return (remark(explain(refusal), BAD),)
    losses = _odds(battle, order)[order.target]
    rows = [*chain_rows(battle, order), Divider(), ChanceBar(tr("Slain"), 1 - losses.lost[0], ACCENT, losses.exact)]
    fates = (tr("Pinned"), losses.pinned), (tr("Flees"), losses.flees)
    return *rows, *(ChanceBar(name, chance, ACCENT, losses.exact) for name, chance in fates if chance)


def _idle_rows(battle: Battle, order: Shoot) -> Rows:
    """Says why each blast or flame that was meant for this target does not fire."""
    unit, rows = battle.units[order.unit], list[CardRow]()
    fired = {attack.weapon for attack in _attacks(battle, order)}
    for gun in guns(unit):
        if (
            area_of(gun)
            and gun not in fired
            and gun.key not in (*holding_fire(unit, order).withheld, *order.split_weapons)
        ):
            alone = Shoot(unit.id, order.target, tuple(other.key for other in guns(unit) if other != gun))
            if isinstance(refusal := check_shot(battle, alone), Refusal):
                rows.append(
                    remark(tr("The {weapon} cannot fire. {reason}", weapon=tr_name(gun.name), reason=explain(refusal)))
                )
    return (Divider(), *rows) if rows else ()


def summary_text(battle: Battle, order: Shoot) -> str:
    """A few words for the table on what a legal order fires at its target, and the mean loss."""
    weapons = join_names(weapon_names(each for each in _attacks(battle, order) if not lays_smoke(each.weapon)))
    losses = _odds(battle, order)[order.target]
    if losses.hull:
        return tr("{weapons}: {number} HP", weapons=weapons, number=mean_text(losses))
    return tr("{weapons}: {number} lost", weapons=weapons, number=mean_text(losses))


def _attacks(battle: Battle, order: Shoot) -> Sequence[Attack]:
    volley = check_shot(battle, order)
    assert isinstance(volley, Volley)
    return volley.attacks


def _odds(battle: Battle, order: Shoot) -> dict[int, Losses]:
    odds = order_odds(battle, order)
    assert not isinstance(odds, Refusal)
    return odds


def _alike_together(attacks: Sequence[Attack]) -> list[Attack]:
    """Each model's blast or flame is an attack of its own, but those with the same numbers need only one line."""
    kinds: dict[Hashable, list[Attack]] = {}
    for attack in attacks:
        kinds.setdefault(replace(attack, models=(), template=None) if attack.template else attack, []).append(attack)
    return [replace(alike[0], count=sum(each.count for each in alike)) for alike in kinds.values()]


def area_rows(battle: Battle, attacks: Sequence[Attack]) -> Rows:
    """For each kind of blast or flame, how many models lie under it, and how far a miss goes."""
    rows: list[CardRow] = []
    for weapon in dict.fromkeys(attack.weapon for attack in attacks if attack.template and attack.weapon):
        own = [attack for attack in attacks if attack.weapon == weapon]
        under = {
            (id, model) for each in own for id, ids in touched(battle, each) for model in ids if not battle.building(id)
        }
        held = {id for id, _ in under if battle.units[id].holds}
        for id in sorted(held):
            text = tr(
                "The {weapon} touches the building: d6 hits on {unit}.",
                weapon=tr_name(weapon.name),
                unit=tr_name(battle.units[id].name),
            )
            rows.append(remark(text, TEXT))
        if under := {(id, model) for id, model in under if id not in held}:
            text = tr_plural(
                "The {weapon} covers {count} model.",
                "The {weapon} covers {count} models.",
                len(under),
                weapon=tr_name(weapon.name),
            )
            rows.append(remark(text, TEXT))
    rows += _scatter_rows(attacks)
    return (Spacer(), *rows) if rows else ()


def _scatter_rows(attacks: Sequence[Attack]) -> Rows:
    fallible = (each for each in attacks if each.to_hit.chance < 1)
    blasts = [each.template for each in fallible if each.template and isinstance(each.template.shape, Circle)]
    if not blasts:
        return ()
    least, most = map(metres_text, scatter_range(any(template.blind for template in blasts)))
    return (remark(tr("A miss lands {least} to {most} away, on the shaded ground.", least=least, most=most)),)


def bystander_rows(others: Sequence[tuple[Unit, Losses]], side: int) -> Rows:
    """The chance of each loss in units that are not the target: friends first, and the likeliest to suffer first."""
    others, rows = sorted(others, key=lambda each: (each[0].side != side, each[1].spread[0])), list[CardRow]()
    for unit, losses in others[:_MOST_BYSTANDERS]:
        friend = unit.side == side
        name = (
            tr("Harms your {unit}", unit=tr_name(unit.name))
            if friend
            else tr("Also harms {unit}", unit=tr_name(unit.name))
        )
        rows.append(ChanceBar(name, 1 - losses.spread[0], BAD if friend else ACCENT, losses.exact))
        if len(losses.spread) > 2 and max(losses.spread[1:]) >= _LEAST_SHOWN:
            rows.append(remark(_each_loss_text(losses)))
    if rest := [unit for unit, _ in others[_MOST_BYSTANDERS:]]:
        text = tr("It may also harm {units}.", units=join_names([tr_name(unit.name) for unit in rest]))
        rows.append(remark(text, BAD if rest[0].side == side else TEXT))
    return (Divider(), *rows) if rows else ()


def _each_loss_text(losses: Losses) -> str:
    """The chance of each loss, to a tenth of a per cent, since those of a stray shot are small."""
    parts = [
        # Translators: a number of models lost and its chance, such as "2 (1.4%)".
        tr("{count} ({chance})", count=count, chance=percent(chance, 1))
        for count, chance in enumerate(losses.spread)
        if count and chance >= _LEAST_SHOWN
    ]
    chances = join_with_commas(parts)
    return tr("HP lost: {chances}", chances=chances) if losses.hull else tr("Models lost: {chances}", chances=chances)


def smoke_chain_rows(attacks: Sequence[Attack]) -> Rows:
    """The chance that smoke lands where it is aimed, and what it does there."""
    weapon, misses = attacks[0].weapon, 1.0
    assert weapon
    rows: list[CardRow] = [heading(tr("Lay smoke with the {weapon}", weapon=tr_name(weapon.name))), Divider()]
    for attack in _alike_together(attacks):
        needs = reroll_targets_text(attack.to_hit)
        shots = tr_plural("{count} shot, hit {needs}", "{count} shots, hit {needs}", attack.count, needs=needs)
        rows += [TextRow(shots, STRONG), remark(reasons_text(attack.to_hit.needs.reasons))]
        misses *= sum(chance * (1 - attack.to_hit.chance) ** count for count, chance in attack.count_chances.items())
    rows += [ChanceBar(tr("Lands on the mark"), 1 - misses), *_scatter_rows(attacks)]
    rows.append(remark(tr("It blocks both sides' sight until your next turn."), TEXT))
    if has_one_use(weapon):
        rows.append(remark(tr("One use: this spends the {weapons}.", weapons=tr_name(weapon.name)), ACCENT))
    return tuple(rows)


def sight_cut_rows(cuts: Sequence[SightCut]) -> Rows:
    """Which units the smoke would hide from each other, if it landed on its mark."""
    rows = [
        remark(tr("Hides {friend} from {enemy}.", friend=tr_name(cut.friend.name), enemy=tr_name(cut.enemy.name)), TEXT)
        if cut.wholly
        else remark(
            tr("Partly screens {friend} from {enemy}.", friend=tr_name(cut.friend.name), enemy=tr_name(cut.enemy.name))
        )
        for cut in sorted(cuts, key=lambda cut: not cut.wholly)
    ]
    if len(rows) > _MOST_SIGHT_LINES:
        more = len(rows) - _MOST_SIGHT_LINES + 1
        rows[-more:] = [remark(tr_plural("And {count} more line of sight.", "And {count} more lines of sight.", more))]
    return tuple(rows) or (remark(tr("Here it hides nobody, as the units now stand.")),)
