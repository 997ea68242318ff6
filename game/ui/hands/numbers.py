"""Attacks as rows of a card."""

from collections.abc import Sequence

from game.model.rolls import Why
from game.model.units import Unit
from game.model.words import terms
from game.odds.averages import of_going_unsaved, victim_of
from game.odds.wording import chain
from game.rules.allocation import exposed_models
from game.rules.attacks import Attack
from game.ui.kit.cards import Gap, Row, Rows, Words, remark
from game.ui.kit.theme import DIM, SMALL, STRONG, TEXT

_MOST_LINES = 5


def brief_rows(attacks: Sequence[Attack], target: Unit) -> Rows:
    """A line for each kind of attack."""
    names = (f"{attack.weapon.name}: " if attack.weapon else "" for attack in attacks)
    rows = [remark(name + chain(attack, target), TEXT) for name, attack in zip(names, attacks, strict=True)]
    if len(rows) > _MOST_LINES:
        rest = attacks[_MOST_LINES - 1 :]
        rows[_MOST_LINES - 1 :] = [remark(f"And {sum(attack.count for attack in rest)} more, of {len(rest)} kinds")]
    return tuple(rows)


def attack_rows(attacks: Sequence[Attack], target: Unit) -> Rows:
    """Each kind of attack, with the reasons for its numbers if there is room for them."""
    if len(attacks) > 2:
        return brief_rows(attacks, target)
    rows: list[Row] = []
    for attack in attacks:
        name = attack.weapon.name if attack.weapon else "Blows"
        rolls = *attack.to_hit, *attack.to_wound, *attack.to_save(victim_of(attack, target))
        why = tuple(reason for needs in rolls if needs for reason in needs.reasons)
        why = tuple(each for each in why if not (target.vehicle and each.why is Why.NO_ARMOUR))
        rows += [Gap(), Words(name, SMALL._replace(bold=True), DIM), Words(chain(attack, target), STRONG)]
        rows.append(remark(terms.reasons(why)))
    return tuple(rows[1:])


def victim_rows(attacks: Sequence[Attack], target: Unit) -> Rows:
    """Who can be hit and whose save is shown, where that is not plain."""
    rows: list[Row] = []
    first, models = victim_of(attacks[0], target), exposed_models(target, attacks[0].exposed)
    if len(models) < len(target.models) and not attacks[0].aim:
        rows.append(remark(f"Only {len(models)} of its {len(target.models)} models can be seen, and so hit.", TEXT))
    if any(of_going_unsaved(each, model) != of_going_unsaved(each, first) for each in attacks for model in models):
        rows.append(remark(f"{first.profile.name} is wounded first. Others save differently.", TEXT))
    return (Gap(), *rows) if rows else ()
