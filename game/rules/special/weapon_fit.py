"""Which special rules mean anything on which weapons."""

from game.i18n import tr
from game.model.profiles import Weapon, WeaponType
from game.rules.special.area_weapons import Blast, Flame, Indirect, Smoke
from game.rules.special.melee_weapons import Lance, Reach, Slow
from game.rules.special.registry import rules_of
from game.rules.special.shooting import IgnoresCover, OneUse, Pinning, Precise
from game.rules.special.special_rule import SpecialRule

_ONLY_MELEE = Lance, Reach, Slow
_ONLY_AT_RANGE = Blast, Indirect, Smoke, Flame, IgnoresCover, Pinning, Precise, OneUse
_ONLY_BLASTS = Indirect, Smoke
_NEVER_TOGETHER = {Blast, Flame}, {Precise, Blast}, {Precise, Flame}


def misfit(rule: SpecialRule, weapon: Weapon) -> tuple[str, str] | None:
    """Why a weapon cannot have a rule, as a cause and a cure, or None if it can."""
    name, melee = f'"{rule.name}"', weapon.type is WeaponType.MELEE
    if isinstance(rule, _ONLY_MELEE) and not melee:
        return tr("{rule} is only for melee weapons", rule=name), tr('Remove it, or write type = "melee".')
    if isinstance(rule, _ONLY_AT_RANGE) and melee:
        return tr("{rule} is not for melee weapons", rule=name), tr("Remove it, or change the weapon's type.")
    if isinstance(rule, _ONLY_AT_RANGE) and not weapon.range:
        return tr("{rule} is only for a grenade that is thrown", rule=name), tr("Give it a range, such as range = 120.")
    others = rules_of(weapon)
    if isinstance(rule, _ONLY_BLASTS) and not any(isinstance(other, Blast) for other in others):
        return tr("{rule} is only for a blast", rule=name), tr('Add one to its rules, such as "blast 30".')
    for other in others:
        if {type(rule), type(other)} in _NEVER_TOGETHER:
            cause = tr("{one} and {other} do not go together", one=rule.name, other=other.name)
            return cause, tr("Remove one of the two from its rules.")
    return None


def needs_strength(weapon: Weapon) -> bool:
    """Whether the weapon wounds with an S of its own."""
    return weapon.type is not WeaponType.MELEE and not any(isinstance(rule, Smoke) for rule in rules_of(weapon))
