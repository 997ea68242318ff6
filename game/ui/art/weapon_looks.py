"""What a weapon's shots look and sound like."""

import re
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


# What a weapon's name may hold.
_WORDS = {
    WeaponLook.ARROW: r"bows?\b|javelin|\bdart|blowpipe|harpoon",
    WeaponLook.STONE: r"sling|stone|boulder|\brocks?\b",
    WeaponLook.ROCKET: r"rocket|missile",
    WeaponLook.BEAM: r"\b(las|beam|ray|plasma|fusion|lance|hex)",
}


@lru_cache(maxsize=256)
def look_of(weapon: Weapon) -> WeaponLook:
    """The look that the weapon's `art` names, or else one that is guessed from its rules, its name and its S."""
    if (named := (weapon.art or "").strip().lower()) in tuple(WeaponLook):
        return WeaponLook(named)
    if (area := area_of(weapon)) and area.flame:
        return WeaponLook.FLAME
    for look, words in _WORDS.items():
        if re.search(words, f"{weapon.key} {weapon.name}", re.IGNORECASE):
            return look
    return WeaponLook.SHELL if area or weapon.S >= _SHELL_STRENGTH else WeaponLook.BULLET
