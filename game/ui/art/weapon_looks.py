"""What a weapon's shots look and sound like."""

from enum import StrEnum
from functools import lru_cache

from game.model.profiles import Weapon
from game.rules.special.weapon_area import area_of

_SHELL_STRENGTH = 7


class WeaponLook(StrEnum):
    ARROW = "arrow"
    STONE = "stone"
    BULLET = "bullet"
    BEAM = "beam"
    SHELL = "shell"
    ROCKET = "rocket"
    FLAME = "flame"


# What a word of a weapon's name may begin or end with.
_WORDS = {
    WeaponLook.ARROW: ("bow", "bows", "javelin", "dart", "blowpipe", "harpoon"),
    WeaponLook.STONE: ("sling", "stone", "boulder"),
    WeaponLook.ROCKET: ("rocket", "missile"),
    WeaponLook.BEAM: ("las", "beam", "ray", "plasma", "fusion", "lance", "hex"),
}


@lru_cache(maxsize=256)
def look_of(weapon: Weapon) -> WeaponLook:
    """The look that the weapon's `art` names, or else one that is guessed from its rules, its name and its S."""
    if (named := (weapon.art or "").strip().lower()) in tuple(WeaponLook):
        return WeaponLook(named)
    if (area := area_of(weapon)) and area.flame:
        return WeaponLook.FLAME
    words = f"{weapon.key} {weapon.name}".lower().replace("-", " ").split()
    for look, parts in _WORDS.items():
        if any(word.startswith(parts) or word.endswith(parts) for word in words):
            return look
    return WeaponLook.SHELL if area or weapon.S >= _SHELL_STRENGTH else WeaponLook.BULLET
