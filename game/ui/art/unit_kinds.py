"""The kinds of unit that a player tells apart at a glance, and the sign of each. They change no rule."""

from enum import StrEnum
from functools import lru_cache

from pygame import Surface

from game.model.profiles import Profile, UnitEntry, WeaponType, rank_and_file
from game.rules.special.melee_weapons import Reach
from game.rules.special.model_types import HeavyChariot, Monster
from game.rules.special.registry import rules_of
from game.rules.special.terrain import Jump
from game.rules.special.vehicle_types import Skimmer
from game.rules.special.weapon_area import area_of
from game.ui.art.icons import icon
from game.ui.art.weapon_looks import WeaponLook, look_of
from game.ui.graphics.pixels import Colour

# Widths of bases, and a move, in metres.
_MOUNTED, _LARGE, _FAST = 20.0, 24.0, 135.0


class UnitKind(StrEnum):
    SWORDS = "swords"
    SPEARS = "spears"
    BOWS = "bows"
    GUNS = "guns"
    HEAVY_GUNS = "heavy guns"
    JUMPERS = "jumpers"
    CAVALRY = "cavalry"
    BIKES = "bikes"
    BEASTS = "beasts"
    MONSTERS = "monsters"
    CHARIOTS = "chariots"
    ARTILLERY = "artillery"
    TANKS = "tanks"
    TRANSPORTS = "transports"
    WALKERS = "walkers"
    SKIMMERS = "skimmers"
    FLYERS = "flyers"


def kind_icon(kind: UnitKind, pixels: int, colour: Colour) -> Surface:
    return icon(f"kind {kind}", pixels, colour)


@lru_cache(maxsize=256)
def kind_of(entry: UnitEntry) -> UnitKind:
    """The kind of a unit's rank and file."""
    return kind_of_model(rank_and_file(entry.models))


def kind_of_model(profile: Profile) -> UnitKind:
    if profile.armour:
        return _vehicle_kind(profile)
    guns = [weapon for weapon in profile.weapons if weapon.shoots]
    firearms = [gun for gun in guns if look_of(gun) not in (WeaponLook.ARROW, WeaponLook.STONE)]
    if HeavyChariot.name in profile.rules:
        return UnitKind.CHARIOTS
    if Monster.name in profile.rules:
        return UnitKind.MONSTERS
    if Jump.name in profile.rules:
        return UnitKind.JUMPERS
    if profile.move >= _FAST:
        return UnitKind.BEASTS if profile.base < _MOUNTED else UnitKind.BIKES if firearms else UnitKind.CAVALRY
    if profile.base >= _LARGE:
        return UnitKind.ARTILLERY if any(gun.type is WeaponType.HEAVY for gun in guns) else UnitKind.MONSTERS
    if any(gun.type is WeaponType.HEAVY for gun in firearms):
        return UnitKind.HEAVY_GUNS
    blades = [weapon for weapon in profile.weapons if weapon.type is WeaponType.MELEE]
    # A pistol beside a blade is only a sidearm.
    if any(gun.type is not WeaponType.PISTOL or not blades for gun in guns):
        return UnitKind.GUNS if firearms else UnitKind.BOWS
    reaches = any(isinstance(rule, Reach) for blade in blades for rule in rules_of(blade))
    return UnitKind.SPEARS if reaches else UnitKind.SWORDS


def _vehicle_kind(profile: Profile) -> UnitKind:
    if profile.flyer:
        return UnitKind.FLYERS
    if profile.walker:
        return UnitKind.WALKERS
    if Skimmer.name in profile.rules:
        return UnitKind.SKIMMERS
    if profile.capacity:
        return UnitKind.TRANSPORTS
    lobs = any((area := area_of(weapon)) and area.indirect for weapon in profile.weapons)
    return UnitKind.ARTILLERY if lobs else UnitKind.TANKS
