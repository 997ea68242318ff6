"""Every special rule that the game knows, and the way from what a profile has written to the rules themselves."""

from collections.abc import Collection
from functools import lru_cache

from game.cache import cached
from game.model.profiles import Profile, Weapon
from game.model.units import Unit
from game.rules.special.area_weapons import Blast, Flame, Indirect, Smoke
from game.rules.special.arrival import Drop, Scout
from game.rules.special.fighting import Fear, Frenzy, Hatred, Impact
from game.rules.special.melee_weapons import Lance, Reach, Slow
from game.rules.special.model_types import Character, HeavyChariot, LargeTarget, Monster
from game.rules.special.morale import ArmyBanner, Banner, Fearless, Musician, Stubborn
from game.rules.special.shooting import AntiAir, IgnoresCover, OneUse, Pinning, Precise, Relentless, Twin
from game.rules.special.special_rule import Bearer, SpecialRule
from game.rules.special.speed import HitAndRun, Swift
from game.rules.special.survival import Medic, Regenerate, Stealth
from game.rules.special.terrain import Jump, PathfinderRule
from game.rules.special.vehicle_types import Fast, Flyer, Heavy, OpenTopped, Skimmer, Tank, Walker
from game.rules.special.wounding import ArmourBreaker, Barbed, Damage, Poison, Rending

RULES: list[type[SpecialRule]] = [
    Character,
    Monster,
    LargeTarget,
    HeavyChariot,
    AntiAir,
    Tank,
    Heavy,
    Fast,
    OpenTopped,
    Skimmer,
    Flyer,
    Walker,
    Twin,
    IgnoresCover,
    Pinning,
    Precise,
    OneUse,
    Relentless,
    Barbed,
    Rending,
    Poison,
    Damage,
    ArmourBreaker,
    Blast,
    Indirect,
    Smoke,
    Flame,
    Lance,
    Reach,
    Slow,
    Fear,
    Frenzy,
    Hatred,
    Impact,
    Fearless,
    Stubborn,
    Banner,
    ArmyBanner,
    Musician,
    Swift,
    HitAndRun,
    Jump,
    PathfinderRule,
    Scout,
    Drop,
    Stealth,
    Regenerate,
    Medic,
]


def rules_for(bearer: Bearer) -> list[type[SpecialRule]]:
    """The rules that may be written on a model, a vehicle or a weapon."""
    return [rule for rule in RULES if bearer in rule.bearers]


def find_rule(written: str) -> SpecialRule | None:
    """The rule that a profile or a save spells exactly so, such as "tank" or "blast 30", if there is one."""
    for rule in RULES:
        if written.startswith(rule.name):
            for each in map(rule, rule.numbers or [None]):
                if str(each) == written:
                    return each
    return None


def rules_of(bearer: Profile | Weapon) -> tuple[SpecialRule, ...]:
    """The special rules of a profile or a weapon. One that is written twice counts once."""
    return _found(bearer.rules)


@cached
def rules_in(unit: Unit) -> tuple[SpecialRule, ...]:
    """The special rules that any of a unit's living models has."""
    return _found(tuple({rule: None for model in unit.models for rule in model.profile.rules}))


def unit_rules(profiles: Collection[Profile]) -> tuple[SpecialRule, ...]:
    """The special rules that hold for a whole unit of these models: those that all have, characters aside."""
    counted = [profile for profile in profiles if not profile.character] or list(profiles)
    first = rules_of(counted[0]) if counted else ()
    return tuple([rule for rule in first if all(str(rule) in profile.rules for profile in counted)])


def attack_rules(profile: Profile) -> tuple[str, ...]:
    """Those of a model's rules that change its own attacks, as they are written: an attack's `bearer_rules`."""
    return _attack_rules(profile.rules) if profile.rules else ()


@lru_cache(maxsize=1024)
def _attack_rules(written: tuple[str, ...]) -> tuple[str, ...]:
    def changes_attacks(rule: type[SpecialRule]) -> bool:
        hooks = ("to_hit", "to_wound", "against_armour", "wound_pools", "damage")
        return rule.steady_on_the_move or any(getattr(rule, hook) is not getattr(SpecialRule, hook) for hook in hooks)

    return tuple([str(rule) for rule in _found(written) if changes_attacks(type(rule))])


@lru_cache(maxsize=1024)
def rules_in_order(written: tuple[str, ...]) -> tuple[SpecialRule, ...]:
    """These rules in the order in which their hooks run, which is not the order in which they are written."""
    return tuple(sorted(_found(written), key=lambda rule: (rule.rolls_again, str(rule))))


@cached
def rules_of_all(unit: Unit) -> tuple[SpecialRule, ...]:
    """The special rules that every one of a unit's living models has, characters included."""
    first = rules_of(unit.models[0].profile) if unit.models else ()
    return tuple([rule for rule in first if all(str(rule) in model.profile.rules for model in unit.models)])


@lru_cache(maxsize=1024)
def _found(written: tuple[str, ...]) -> tuple[SpecialRule, ...]:
    found = {each: find_rule(each) for each in written}
    if unknown := [each for each, rule in found.items() if not rule]:
        raise ValueError(f"no special rule is written {unknown[0]!r}")
    return tuple(filter(None, found.values()))
