"""Which special rules a power can grant, and to which weapons they then go."""

from game.model.profiles import Weapon
from game.rules.special.area_weapons import Blast, Flame, Indirect, Smoke
from game.rules.special.arrival import Drop, Scout
from game.rules.special.model_types import Character, HeavyChariot, LargeTarget, Monster
from game.rules.special.shooting import AntiAir, OneUse, Twin
from game.rules.special.special_rule import Bearer, SpecialRule
from game.rules.special.survival import Regenerate
from game.rules.special.vehicle_types import VehicleType
from game.rules.special.weapon_fit import misfit

_WHAT_IT_IS = Character, Monster, LargeTarget, HeavyChariot, VehicleType, Blast, Flame, Indirect, Smoke, OneUse
# These work only before a power can be cast, or just after it has ended.
_NEVER_IN_TIME = Scout, Drop, Regenerate
_ONLY_FOR_GUNS = Twin, AntiAir


def can_be_granted(rule: SpecialRule) -> bool:
    return not isinstance(rule, (*_WHAT_IT_IS, *_NEVER_IN_TIME))


def goes_to(rule: SpecialRule, weapon: Weapon) -> bool:
    """Whether a granted rule is one for this weapon."""
    suits = weapon.shoots or not isinstance(rule, _ONLY_FOR_GUNS)
    return Bearer.WEAPON in rule.bearers and suits and not misfit(rule, weapon)
