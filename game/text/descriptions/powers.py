"""A power in words, made from its data."""

from game.i18n import tr, tr_context, tr_name, tr_plural
from game.model.profiles import Power, PowerTarget, Profile
from game.rules.special.registry import find_rule
from game.text.descriptions.units import weapon_text
from game.text.lists import join_names, join_with_commas
from game.text.quantities import metres_text
from game.text.value_labels import stat_label


def cast_text(power: Power) -> str:
    """What it takes to cast, as an item of a list: "Cast 7+" or "Ld test"."""
    return tr("Ld test") if power.cast is None else tr("Cast {roll}+", roll=power.cast)


def power_summary(power: Power) -> str:
    """A power's terms, such as "Cast 7+, 180 m, a friend"."""
    target = tr("a friend") if power.target is PowerTarget.FRIEND else tr("an enemy in sight")
    return join_with_commas([cast_text(power), metres_text(power.reach), target])


def power_stat_label(stat: str) -> str:
    return tr_context("the distance that a model may move", "Move") if stat == "move" else stat_label(stat)


def stat_bonus_text(stat: str, by: int) -> str:
    """A change to a value, such as "+1 T" or "−30 m Move"."""
    amount = metres_text(abs(by)) if stat == "move" else str(abs(by))
    return f"{'−' if by < 0 else '+'}{amount} {power_stat_label(stat)}"


def stat_value_text(profile: Profile, stat: str) -> str:
    """One of a profile's values, such as "4", "3+" or "90 m"."""
    if (value := getattr(profile, stat)) is None:
        return "–"
    return f"{value}+" if stat == "Sv" else metres_text(value) if stat == "move" else str(value)


def lasting_effects(power: Power) -> list[str]:
    """What a unit has while it is under the power, as items of a list."""
    rules = filter(None, map(find_rule, power.grants))
    return [*(stat_bonus_text(stat, by) for stat, by in power.stats), *(rule.label for rule in rules)]


def under_power_text(power: Power) -> str:
    """Says that a unit is under the power, and what it has from it."""
    if effects := lasting_effects(power):
        return tr("Under {power}: {effects}.", power=tr_name(power.name), effects=join_with_commas(effects))
    return tr("Under {power}.", power=tr_name(power.name))


def effect_sentences(power: Power) -> list[str]:
    """A sentence for each thing that the power does, in the order in which it does them."""
    sentences = []
    if effects := lasting_effects(power):
        sentences.append(tr("The target has {effects} until the caster's next turn.", effects=join_names(effects)))
    if power.heal:
        sentences.append(
            tr_plural(
                "It helps up a model that is down, or restores {count} W.",
                "It helps up models that are down, or restores W, {count} times in all.",
                power.heal,
            )
        )
    if power.rally:
        sentences.append(tr("A fleeing target rallies at once."))
    if power.weapon:
        profile = weapon_text(power.weapon)
        sentences.append(
            tr("It hits with no roll: {weapon} ({profile}).", weapon=tr_name(power.weapon.name), profile=profile)
        )
    if power.move:
        sentences.append(tr("The target makes an extra move of up to {distance}.", distance=metres_text(power.move)))
    return sentences


def power_text(power: Power) -> str:
    """All that a player needs to know of a power, without its name."""
    return " ".join([power_summary(power) + ".", *effect_sentences(power)])
