"""What powers do to a profile while they last, and the looks that they come in."""

from collections import Counter
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from game.model.profiles import Power, PowerTarget, Profile, Weapon, WeaponType

# The values that a power may change, each with the least and the most that it can bring it to.
STAT_LIMITS = {
    "WS": (1, 10),
    "BS": (1, 10),
    "S": (1, 10),
    "T": (1, 10),
    "I": (1, 10),
    "A": (1, 100),
    "Ld": (2, 12),
    "Sv": (2, 7),
    "move": (15, 1000),
}
_NO_SAVE = 7
# A model with no melee weapon bears the rules that are granted to this one.
BARE_HANDS = Weapon(key="", name="", type=WeaponType.MELEE)
# WS, BS and I, which are the values that both injuries and powers change.
Skills: TypeAlias = tuple[int, int, int]
_SKILLS = ("WS", "BS", "I")


class PowerArt(StrEnum):
    """How a power looks and sounds."""

    ORDER = "order"
    CRY = "cry"
    FIRE = "fire"
    STORM = "storm"
    WARD = "ward"
    CURSE = "curse"
    HEAL = "heal"
    GROWTH = "growth"


def art_of(power: Power) -> PowerArt:
    """The power's own art, or else one that suits its effects."""
    if power.art in tuple(PowerArt):
        return PowerArt(power.art)
    if power.weapon:
        return PowerArt.FIRE
    if power.target is PowerTarget.ENEMY:
        return PowerArt.CURSE
    if power.heal:
        return PowerArt.HEAL
    stats = {stat for stat, _ in power.stats}
    if power.cast is None:
        return PowerArt.CRY if stats & {"WS", "S", "A"} else PowerArt.ORDER
    return PowerArt.GROWTH if power.move or stats & {"S", "A", "move"} else PowerArt.WARD


class PowerEffect(Struct, frozen=True, cache_hash=True):
    """A power that a unit is under, until the next turn of the `side` that cast it.

    `rules` are the grants that fit the unit's models. `weapon_rules` pairs a weapon's key with a grant that fits it.
    """

    power: Power
    side: int
    rules: tuple[str, ...] = ()
    weapon_rules: tuple[tuple[str, str], ...] = ()


class Boost(Struct, frozen=True):
    """What a model under powers needs to be itself again: its army list's profile, and the skills that injury left."""

    listed: Profile
    skills: Skills
    effects: tuple[PowerEffect, ...]


def skills_of(profile: Profile) -> Skills:
    return profile.WS, profile.BS, profile.I


@lru_cache(maxsize=1024)
def boosted(own: Profile, listed: Profile, effects: tuple[PowerEffect, ...]) -> Profile:
    """A model's profile under these powers. `own` is its profile without them, and `listed` is that before any harm."""
    if not effects:
        return listed if own == listed else own
    values = {stat: _changed(own, listed, stat, by) for stat, by in _totals(effects).items()}
    rules = tuple(dict.fromkeys((*own.rules, *_granted(listed, effects))))
    return replace(own, **values, rules=rules, weapons=tuple(with_grants(each, effects) for each in own.weapons))


def unboosted(profile: Profile, boost: Boost) -> Profile:
    """The profile without its powers, but with whatever else has happened to it meanwhile."""
    listed, granted = boost.listed, _granted(boost.listed, boost.effects)
    values = {stat: getattr(listed, stat) for stat in _totals(boost.effects)} | dict(
        zip(_SKILLS, boost.skills, strict=True)
    )
    rules = tuple(rule for rule in profile.rules if rule in listed.rules or rule not in granted)
    plain = {weapon.key: weapon for weapon in listed.weapons}
    return replace(profile, **values, rules=rules, weapons=tuple(plain[each.key] for each in profile.weapons))


def with_grants(weapon: Weapon, effects: tuple[PowerEffect, ...]) -> Weapon:
    granted = [rule for effect in effects for key, rule in effect.weapon_rules if key == weapon.key]
    return replace(weapon, rules=tuple(dict.fromkeys((*weapon.rules, *granted)))) if granted else weapon


def _granted(profile: Profile, effects: tuple[PowerEffect, ...]) -> list[str]:
    armed = any(weapon.type is WeaponType.MELEE for weapon in profile.weapons)
    for_blows = () if armed else with_grants(BARE_HANDS, effects).rules
    return [*(rule for effect in effects for rule in effect.rules), *for_blows]


def _totals(effects: tuple[PowerEffect, ...]) -> Counter[str]:
    totals = Counter[str]()
    for effect in effects:
        totals.update(dict(effect.power.stats))
    return totals


def _changed(own: Profile, listed: Profile, stat: str, by: int) -> Any:
    """One value, with so much added. A value that is already beyond the limits is not pulled back to them."""
    value, (least, most) = getattr(own, stat), STAT_LIMITS[stat]
    if stat == "Sv":
        # More is better, so +1 turns a 4+ save into 3+, and no save into 6+.
        save = min(max((value or _NO_SAVE) - by, least), most)
        return None if save == _NO_SAVE or own.armour else save
    crippled = stat in _SKILLS and value <= 1 < getattr(listed, stat)
    if not value or crippled or (stat == "move" and own.hull):
        return value
    return type(value)(min(max(value + by, min(value, least)), max(value, most)))
