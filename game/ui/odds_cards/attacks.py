"""Rows of a card that give the target numbers of attacks, and the reasons for them."""

import math
from collections.abc import Sequence

from game.i18n import tr, tr_name, tr_plural
from game.model.rolls import ReasonCode
from game.model.units import Unit
from game.odds.averages import unsaved_chance, victim_of
from game.rules.shooting.volleys import has_one_use
from game.rules.wounds.attacks import Attack
from game.rules.wounds.feel_no_pain import to_feel_no_pain
from game.rules.wounds.wound_allocation import exposed_models
from game.text.attack_summary import describe_attack, weapon_names
from game.text.lists import join_names
from game.text.roll_reasons import reasons_text
from game.ui.widgets.cards import CardRow, Rows, Spacer, TextRow, remark
from game.ui.widgets.theme import ACCENT, DIM, SMALL, STRONG, TEXT

_MOST_LINES = 5


def brief_rows(attacks: Sequence[Attack], target: Unit) -> Rows:
    """One line for each kind of attack. If there are too many, the last line counts the rest."""
    rows: list[CardRow] = []
    for attack in attacks:
        text = describe_attack(attack, target)
        if attack.weapon:
            text = tr("{weapon}: {attack}", weapon=tr_name(attack.weapon.name), attack=text)
        rows.append(remark(text, TEXT))
    if len(rows) > _MOST_LINES:
        rest = attacks[_MOST_LINES - 1 :]
        more = tr_plural(
            "And {attacks} more, of {count} kind",
            "And {attacks} more, of {count} kinds",
            len(rest),
            attacks=round(math.fsum(attack.mean_count for attack in rest)),
        )
        rows[_MOST_LINES - 1 :] = [remark(more)]
    return tuple(rows)


def attack_rows(attacks: Sequence[Attack], target: Unit) -> Rows:
    """Each kind of attack, with the reasons for its numbers if there is room for them."""
    if len(attacks) > 2:
        return brief_rows(attacks, target)
    rows: list[CardRow] = []
    for attack in attacks:
        name = tr_name(attack.weapon.name) if attack.weapon else tr("Blows")
        victim = victim_of(attack, target)
        rolls = *attack.to_hit, *attack.to_wound, *attack.to_save(victim)
        pools = () if target.vehicle else attack.pools
        why = tuple(dict.fromkeys(reason for each in (*rolls, *pools) if each for reason in each.reasons))
        if pain := to_feel_no_pain(victim.profile, target):
            why += tuple(reason for reason in pain.reasons if reason.rule)
        why = tuple(each for each in why if not (target.vehicle and each.why is ReasonCode.NO_ARMOUR))
        rows += [
            Spacer(),
            TextRow(name, SMALL._replace(bold=True), DIM),
            TextRow(describe_attack(attack, target), STRONG),
        ]
        rows.append(remark(reasons_text(why)))
    return tuple(rows[1:])


def target_rows(attacks: Sequence[Attack], target: Unit) -> Rows:
    """Says if only some of the target can be hit, whose save is shown if they differ, and what is spent."""
    rows: list[CardRow] = []
    first, models = victim_of(attacks[0], target), exposed_models(target, attacks[0].exposed)
    if len(models) < len(target.models) and not attacks[0].aim:
        seen = tr_plural(
            "Only {count} of its {total} models can be seen, and so hit.",
            "Only {count} of its {total} models can be seen, and so hit.",
            len(models),
            total=len(target.models),
        )
        rows.append(remark(seen, TEXT))
    if any(
        unsaved_chance(each, m, unit=target) != unsaved_chance(each, first, unit=target)
        for each in attacks
        for m in models
    ):
        rows.append(
            remark(tr("{model} is wounded first. Others save differently.", model=tr_name(first.profile.name)), TEXT)
        )
    if spent := weapon_names(each for each in attacks if each.weapon and has_one_use(each.weapon)):
        rows.append(remark(tr("One use: this spends the {weapons}.", weapons=join_names(spent)), ACCENT))
    return (Spacer(), *rows) if rows else ()
