"""Which figure stands for a profile."""

import re
from functools import cache

from game.files.bundled import bundled
from game.geometry.bodies import Base
from game.model.profiles import Profile, Tag, WeaponType

_MOUNTED_BASE = 20.0
_FAST = 120.0
_LONG_RANGE = 500.0


@cache
def figure_sources() -> dict[str, str]:
    """What is inside each figure's <svg> element, by name. A base is 100 units across, with its centre at 0, 0."""
    files = sorted((bundled("assets") / "figures").glob("*.svg"))
    return {file.stem: re.sub(r"<\?xml.*?\?>|</?svg\b[^>]*>", "", file.read_text(encoding="utf-8")) for file in files}


def figure_for(profile: Profile, base: Base) -> str:
    named = re.sub(r"[ _]", "-", (profile.art or "").strip().lower())
    return named if named in figure_sources() else _understudy(profile, base)


def _understudy(profile: Profile, base: Base) -> str:
    types = [weapon.type for weapon in profile.weapons]
    names = " ".join(weapon.name.lower() for weapon in profile.weapons)
    archer = "bow" in names
    modern = not archer and any(weapon.shoots for weapon in profile.weapons)
    if Tag.HEAVY_CHARIOT in profile.rules:
        return "war-wagon"
    if Tag.MONSTER in profile.rules or Tag.LARGE_TARGET in profile.rules:
        return "brute" if modern else "giant"
    if base.width >= _MOUNTED_BASE:
        return "knight" if profile.move >= _FAST and not modern else "brute"
    if Tag.CHARACTER in profile.rules:
        return "captain" if modern else "marshal"
    if archer:
        return "archer"
    if modern:
        return _shooter(profile, types)
    if not types and profile.move >= _FAST:
        return "hound"
    arms = {"halberd": "halberdier", "spear": "spearman", "pike": "spearman", "axe": "axeman"}
    return next((figure for word, figure in arms.items() if word in names), "swordsman")


def _shooter(profile: Profile, types: list[WeaponType]) -> str:
    if WeaponType.HEAVY in types:
        light = all(weapon.S <= 5 and weapon.shots == 1 for weapon in profile.weapons)
        return "marksman" if light else "gunner"
    if WeaponType.RAPID_FIRE in types:
        return "marksman" if any(weapon.range >= _LONG_RANGE for weapon in profile.weapons) else "trooper"
    if WeaponType.ASSAULT in types:
        return "stormer"
    return "pistolier" if types.count(WeaponType.PISTOL) > 1 else "sergeant"
