"""An option in words, made from its data."""

from game.files.armies.wargear import Option
from game.i18n import tr, tr_name, tr_plural
from game.model.profiles import Profile
from game.rules.special.registry import find_rule
from game.text.descriptions.powers import power_text, stat_bonus_text
from game.text.descriptions.units import weapon_text
from game.text.lists import join_alternatives, join_with_commas
from game.text.quantities import points_text
from game.ui.tooltips import definition


def price_text(option: Option) -> str:
    """Such as "5 points, one for every 5 models"."""
    if not option.per:
        return points_text(option.points)
    limit = tr_plural("one for every model", "one for every {count} models", option.per)
    return join_with_commas([points_text(option.points), limit])


def effect_text(option: Option) -> str:
    """What an option gives, as one line."""
    return join_with_commas(
        [
            weapon_text(option.weapon) if option.weapon else "",
            *(_bonus_text(stat, by) for stat, by in option.stats),
            *(rule.label for rule in map(find_rule, option.grants) if rule),
            *(tr("Power: {power}", power=tr_name(power.name)) for power in option.powers),
        ]
    )


def option_tip(option: Option, models: tuple[Profile, ...]) -> str:
    """All that there is to know of an option, for a unit of these models."""
    takers = join_alternatives(dict.fromkeys(tr_name(model.name) for model in models if option.room_on(model)))
    lines = [tr("For one model: {profiles}.", profiles=takers)]
    if option.replaces:
        lines.append(tr("It replaces the {weapon}.", weapon=tr_name(option.replaces.name)))
    if option.weapon:
        lines += [f"{tr_name(option.weapon.name)}: {weapon_text(option.weapon)}", *map(definition, option.weapon.rules)]
    lines += [_bonus_text(stat, by) for stat, by in option.stats]
    lines += map(definition, option.grants)
    lines += [f"{tr_name(power.name)}: {power_text(power)}" for power in option.powers]
    return "\n".join(lines)


def _bonus_text(stat: str, by: int) -> str:
    if stat == "invulnerable":
        return tr("{change:+d} invulnerable save", change=by)
    if stat == "feel_no_pain":
        return tr("{change:+d} Feel No Pain", change=by)
    return tr("{change:+d} HP", change=by) if stat == "HP" else stat_bonus_text(stat, by)
