"""What makes a unit or an army illegal. The army reader and the army builder both ask here."""

from enum import Enum, auto

from game.files.armies.schema import MAX_DICE, MAX_MODELS, MAX_MODELS_IN_A_UNIT, MAX_UNITS
from game.model.profiles import Army, UnitEntry, Weapon


class UnitFault(Enum):
    VEHICLE_NOT_ALONE = auto()
    MIXED_BASES = auto()
    TOO_MANY_MODELS = auto()
    TOO_MANY_DICE = auto()


def unit_fault(entry: UnitEntry) -> UnitFault | None:
    """The first thing that makes a unit illegal, or None if it is legal."""
    if any(profile.armour for profile in entry.models) and (len(entry.models) > 1 or entry.files):
        return UnitFault.VEHICLE_NOT_ALONE
    if entry.files and len({profile.base for profile in entry.models}) > 1:
        return UnitFault.MIXED_BASES
    if len(entry.models) > MAX_MODELS_IN_A_UNIT:
        return UnitFault.TOO_MANY_MODELS
    if dice_count(entry) > MAX_DICE:
        return UnitFault.TOO_MANY_DICE
    return None


def points_over(army: Army, limit: int | None) -> int:
    """How many points an army is over its limit, or 0."""
    return max(0, army.points - limit) if limit else 0


def is_too_large(units: int, models: int) -> bool:
    """Whether an army of so many units and models is more than the game allows."""
    return units > MAX_UNITS or models > MAX_MODELS


def dice_count(entry: UnitEntry) -> int:
    """The most dice that a unit rolls at once: the shots of all its guns, or all its attacks if those are more."""
    shots = sum(_most_shots(weapon) for profile in entry.models for weapon in profile.weapons if weapon.shoots)
    return max(shots, sum(profile.A for profile in entry.models))


def _most_shots(weapon: Weapon) -> int:
    return rolled.dice * rolled.shots_for(6) if (rolled := weapon.shot_dice) else weapon.shots
