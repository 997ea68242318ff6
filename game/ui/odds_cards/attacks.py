"""Attacks as rows of a card."""

from collections.abc import Sequence

from game.model.rolls import ReasonCode
from game.model.units import Unit
from game.odds.averages import unsaved_chance, victim_of
from game.rules.wounds.attacks import Attack
from game.rules.wounds.wound_allocation import exposed_models
from game.text import phrases
from game.text.attack_summary import describe_attack
from game.ui.widgets.cards import CardRow, Rows, Spacer, TextRow, remark
from game.ui.widgets.theme import DIM, SMALL, STRONG, TEXT

_MOST_LINES = 5


def brief_rows(attacks: Sequence[Attack], target: Unit) -> Rows:
    """A line for each kind of attack."""
    names = (f"{attack.weapon.name}: " if attack.weapon else "" for attack in attacks)
    rows = [remark(name + describe_attack(attack, target), TEXT) for name, attack in zip(names, attacks, strict=True)]
    if len(rows) > _MOST_LINES:
        rest = attacks[_MOST_LINES - 1 :]
        rows[_MOST_LINES - 1 :] = [remark(f"And {sum(attack.count for attack in rest)} more, of {len(rest)} kinds")]
    return tuple(rows)


def attack_rows(attacks: Sequence[Attack], target: Unit) -> Rows:
    """Each kind of attack, with the reasons for its numbers if there is room for them."""
    if len(attacks) > 2:
        return brief_rows(attacks, target)
    rows: list[CardRow] = []
    for attack in attacks:
        name = attack.weapon.name if attack.weapon else "Blows"
        rolls = *attack.to_hit, *attack.to_wound, *attack.to_save(victim_of(attack, target))
        why = tuple(reason for needs in rolls if needs for reason in needs.reasons)
        why = tuple(each for each in why if not (target.vehicle and each.why is ReasonCode.NO_ARMOUR))
        rows += [
            Spacer(),
            TextRow(name, SMALL._replace(bold=True), DIM),
            TextRow(describe_attack(attack, target), STRONG),
        ]
        rows.append(remark(phrases.reasons_text(why)))
    return tuple(rows[1:])


def target_rows(attacks: Sequence[Attack], target: Unit) -> Rows:
    """Who can be hit and whose save is shown, where that is not plain."""
    rows: list[CardRow] = []
    first, models = victim_of(attacks[0], target), exposed_models(target, attacks[0].exposed)
    if len(models) < len(target.models) and not attacks[0].aim:
        rows.append(remark(f"Only {len(models)} of its {len(target.models)} models can be seen, and so hit.", TEXT))
    if any(unsaved_chance(each, model) != unsaved_chance(each, first) for each in attacks for model in models):
        rows.append(remark(f"{first.profile.name} is wounded first. Others save differently.", TEXT))
    return (Spacer(), *rows) if rows else ()
