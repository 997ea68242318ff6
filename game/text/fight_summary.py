"""What a unit brings to a round of a fight, in words, for the window's cards and the terminal alike."""

from collections.abc import Sequence

from game.i18n import tr, tr_plural
from game.model.battle import Battle
from game.model.blows import BEFORE_BLOWS
from game.model.units import Unit
from game.rules.morale.leadership import leadership
from game.rules.special.registry import rules_in
from game.rules.wounds.attacks import Attack
from game.text.lists import join_with_commas
from game.text.roll_reasons import rule_label


def blows_text(attacks: Sequence[Attack]) -> str:
    """What a unit's losses come from, such as "From 10 blows at I 4, 1"."""
    hits = sum(attack.count for attack in attacks if attack.initiative == BEFORE_BLOWS)
    struck = [attack for attack in attacks if attack.initiative != BEFORE_BLOWS]
    items = [tr_plural("{count} hit", "{count} hits", hits)] if hits else []
    if struck:
        steps = ", ".join(map(str, sorted({attack.initiative or 0 for attack in struck}, reverse=True)))
        count = sum(attack.count for attack in struck)
        items.append(tr_plural("{count} blow at I {steps}", "{count} blows at I {steps}", count, steps=steps))
    # Translators: {attacks} is a list such as "5 hits, 10 blows at I 4".
    return tr("From {attacks}", attacks=join_with_commas(items)) if items else tr("Nothing strikes it")


def rules_in_play(battle: Battle, unit: Unit, attacks: Sequence[Attack]) -> list[str]:
    """The titles of the special rules that count for a unit in a round in which it makes these attacks."""
    written: list[str] = []
    for attack in attacks:
        rolls = (*attack.to_hit, *attack.to_wound, *attack.pools)
        reasons = (*attack.extras, *(reason for roll in rolls if roll for reason in roll.reasons))
        written += [reason.rule for reason in reasons if reason.rule]
    written += [str(rule) for rule in rules_in(unit) if rule.causes_fear or rule.is_banner]
    if not unit.vehicle:
        nerve = leadership(battle, unit)
        written += map(str, nerve.rules)
        written += [nerve.again.rule] if nerve.again and nerve.again.rule else []
    return [rule_label(each) for each in dict.fromkeys(written)]
