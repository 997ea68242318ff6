"""Attacks as rows of a card."""

from collections.abc import Sequence

from game.model.rolls import Why
from game.model.units import Unit
from game.model.words import terms
from game.odds.averages import mean_wounds, rank_and_file
from game.rules.attacks import Attack
from game.ui.kit.cards import Gap, Row, Rows, Words
from game.ui.kit.theme import BRASS, DIM, SMALL, STRONG, TEXT, Colour

_MOST_LINES = 5


def chain(attack: Attack, target: Unit) -> str:
    """The target numbers in order, with the save of the target's rank and file."""
    victim = rank_and_file(target)
    save, pain = attack.to_save(victim), victim.profile.feel_no_pain
    parts = [
        terms.count(attack.count, "shot" if attack.initiative is None else "blow"),
        f"hit {terms.in_turn(attack.to_hit)}",
        _harm(attack, target),
        f"save {terms.in_turn(save)}" if save.needs.value else "no save" * (not target.vehicle),
        f"ignore {pain}+" if pain else "",
    ]
    return ", ".join(filter(None, parts))


def _harm(attack: Attack, target: Unit) -> str:
    needed = attack.to_wound.needs.value
    if not target.vehicle:
        return f"wound {terms.in_turn(attack.to_wound)}" if needed else "cannot wound"
    if needed is None:
        return "cannot harm"
    if needed < 1:
        return "always penetrate"
    again = " (failures again)" * bool(attack.to_wound.again)
    return f"glance {needed}" + f", penetrate {needed + 1}+" * (needed < 6) + again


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
        rolls = *attack.to_hit, *attack.to_wound, *attack.to_save(rank_and_file(target))
        why = tuple(reason for needs in rolls if needs for reason in needs.reasons)
        why = tuple(each for each in why if not (target.vehicle and each.why is Why.NO_ARMOUR))
        rows += [Gap(), Words(name, SMALL._replace(bold=True), DIM), Words(chain(attack, target), STRONG)]
        rows.append(remark(terms.reasons(why)))
    return tuple(rows[1:])


def average(attacks: Sequence[Attack], target: Unit) -> str:
    return f"{mean_wounds(attacks, target):.1f} {'HP' if target.vehicle else 'wounds'}"


def remark(text: str, colour: Colour = DIM) -> Row:
    return Words(text, SMALL, colour)


def heading(text: str) -> Row:
    return Words(text, STRONG, BRASS)
