"""Which figure or vehicle stands for a profile."""

import re
from functools import cache

from game.geometry.shapes.bodies import Base
from game.model.profiles import Profile, WeaponType
from game.rules.special.model_types import HeavyChariot, LargeTarget, Monster
from game.rules.special.shooting import AntiAir
from game.rules.special.vehicle_types import Fast, Flyer, Heavy, OpenTopped, Skimmer, Tank, Walker
from game.ui.graphics.svg_assets import svg_assets

_MOUNTED_BASE = 20.0
_FAST = 120.0
_LONG_RANGE = 500.0


@cache
def figure_sources() -> dict[str, str]:
    """What is inside each figure's <svg> element, by name. A base is 100 units across, with its centre at 0, 0."""
    return {name: drawing.markup() for name, drawing in svg_assets("figures").items()}


def figure_for(profile: Profile, base: Base) -> str:
    """The name of the figure that the profile's `art` asks for, or else of one that suits its rules and weapons."""
    named = _named(profile)
    return named if named in figure_sources() else _stock_figure(profile, base)


def vehicle_for(profile: Profile) -> str:
    """The name of the vehicle that the profile's `art` asks for, or else of one that suits its rules and weapons."""
    named = _named(profile)
    return named if named in svg_assets("vehicles") else _stock_vehicle(profile)


def _named(profile: Profile) -> str:
    return re.sub(r"[ _]", "-", (profile.art or "").strip().lower())


def _stock_vehicle(profile: Profile) -> str:
    rules = profile.rules
    if Flyer.name in rules:
        return "buzzard" if OpenTopped.name in rules else "interceptor"
    if Walker.name in rules:
        return "stomper" if any(weapon.type is WeaponType.MELEE for weapon in profile.weapons) else "strider"
    if Skimmer.name in rules:
        return "skiff"
    if Heavy.name in rules:
        return "siege-tank"
    if profile.capacity:
        return "war-truck" if OpenTopped.name in rules else "carrier"
    if any(AntiAir.name in weapon.rules for weapon in profile.weapons):
        return "flak-wagon"
    if Tank.name in rules:
        return "ram-tank" if OpenTopped.name in rules else "battle-tank"
    return "war-truck" if OpenTopped.name in rules or Fast.name in rules else "carrier"


def _stock_figure(profile: Profile, base: Base) -> str:
    types = [weapon.type for weapon in profile.weapons]
    names = " ".join(weapon.name.lower() for weapon in profile.weapons)
    archer = "bow" in names
    modern = not archer and any(weapon.shoots for weapon in profile.weapons)
    if HeavyChariot.name in profile.rules:
        return "war-wagon"
    if Monster.name in profile.rules or LargeTarget.name in profile.rules:
        return "brute" if modern else "giant"
    if base.width >= _MOUNTED_BASE:
        if profile.move >= _FAST and not modern:
            return "outrider" if archer else "knight"
        return "brute"
    if profile.character:
        return "captain" if modern else "marshal"
    if archer:
        return "crossbowman" if "crossbow" in names else "archer"
    if "sling" in names:
        return "slinger"
    if modern:
        return _shooter(profile, types)
    if not types and profile.move >= _FAST:
        return "hound"
    arms = {"halberd": "halberdier", "spear": "spearman", "pike": "pikeman", "axe": "axeman", "great": "guardsman"}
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
