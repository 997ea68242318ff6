"""The rulebook's tables: what a die needs to hit, to wound and to save, and which dice pass a test."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from game.cache import cached
from game.model.profiles import Armour, Profile
from game.model.rolls import IGNORES_ARMOUR, Reason, ReasonCode, TargetNumber
from game.model.units import Face, Model

_table = lru_cache(maxsize=1024, typed=True)
_SIDES = {Face.FRONT: ReasonCode.FRONT_ARMOUR, Face.FLANK: ReasonCode.SIDE_ARMOUR, Face.REAR: ReasonCode.REAR_ARMOUR}
_ARMOURS = frozenset((*_SIDES.values(), ReasonCode.WALLS))


def most_common(values: Iterable[int]) -> int:
    """The value that occurs most often, and the higher on a tie."""
    listed = list(values)
    return max([(listed.count(value), value) for value in set(listed)])[1]


@_table
def to_hit_shooting(
    BS: int, snap: ReasonCode | None = None, aiming: int = 0
) -> tuple[TargetNumber, TargetNumber | None]:
    """What a shot needs to hit, and from BS 6 up what a miss needs when it is rolled again.

    `snap` is the reason for a snap shot, and `aiming` is what an aimed shot takes off BS.
    """
    if snap:
        return TargetNumber(6, (Reason(snap),)), None
    reason = Reason(ReasonCode.AIMED, (BS, aiming)) if aiming else Reason(ReasonCode.BALLISTIC_SKILL, (BS,))
    BS -= aiming
    first = TargetNumber(max(7 - BS, 2), (reason,))
    return first, TargetNumber(max(12 - BS, 2), (Reason(ReasonCode.SECOND_CHANCE, (BS,)),)) if BS >= 6 else None


@_table
def to_hit_melee(WS: int, target_WS: int) -> TargetNumber:
    value = 1 if target_WS == 0 else 3 if target_WS < WS else 4 if target_WS <= 2 * WS else 5
    return TargetNumber(value, (Reason(ReasonCode.WEAPON_SKILL, (WS, target_WS)),))


@_table
def to_wound(S: int, T: int) -> TargetNumber:
    return TargetNumber(None if S - T <= -4 else min(max(4 - (S - T), 2), 6), (Reason(ReasonCode.STRENGTH, (S, T)),))


def armour_on(armour: Armour, face: Face) -> int:
    return {Face.FRONT: armour.front, Face.FLANK: armour.side, Face.REAR: armour.rear}[face]


def to_glance(S: int, armour: Armour, face: Face | None) -> TargetNumber:
    """The die that glances, which may be less than 1: any higher one penetrates. A building has no `face`."""
    why, value = _SIDES[face] if face else ReasonCode.WALLS, armour_on(armour, face or Face.FRONT)
    return TargetNumber(None if value - S > 6 else value - S, (Reason(why, (S, value)),))


def is_against_armour(needs: TargetNumber) -> bool:
    """Whether what `to_harm` gave is the die that glances, and not one that wounds."""
    return any(reason.why in _ARMOURS for reason in needs.reasons)


def to_harm(S: int, victims: Sequence[Model], face: Face | None) -> TargetNumber:
    """What a hit needs to wound a unit on its most common T, or to glance a vehicle's armour."""
    if armour := victims[0].profile.armour:
        return to_glance(S, armour, face)
    return to_wound(S, most_common([model.profile.T for model in victims]))


@cached
def to_save(profile: Profile, AP: int | None, cover: Reason | None) -> TargetNumber:
    """The best of a model's armour, cover and invulnerable saves, before any special rule."""
    saves, denied = [], []
    if profile.Sv is not None and AP == IGNORES_ARMOUR:
        denied.append(Reason(ReasonCode.ARMOUR_IGNORED, (profile.Sv,)))
    elif profile.Sv is not None and AP is not None and profile.Sv >= AP:
        denied.append(Reason(ReasonCode.PIERCED, (profile.Sv, AP)))
    elif profile.Sv is not None:
        saves.append(Reason(ReasonCode.ARMOUR, (profile.Sv,)))
    if cover:
        saves.append(cover)
    if profile.invulnerable is not None:
        saves.append(Reason(ReasonCode.INVULNERABLE, (profile.invulnerable,)))
    if not saves:
        return TargetNumber(None, tuple(denied) or (Reason(ReasonCode.NO_ARMOUR),))
    best = min(saves, key=lambda save: save.values[0])
    return TargetNumber(max(best.values[0], 2), (best, *denied))


def passes_leadership(dice: tuple[int, ...], limit: int | None) -> bool:
    """Whether two dice pass a Leadership test. A double 1 always does."""
    return limit is None or dice == (1, 1) or sum(dice) <= limit


def passes_characteristic(die: int, limit: int | None) -> bool:
    """Whether a die passes a Strength, Toughness or Initiative test."""
    return limit is None or die == 1 or (die != 6 and die <= limit)
