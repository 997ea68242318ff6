"""Target numbers, the reasons for them, and the dice that were rolled against them."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

DIE_FACES = (1, 2, 3, 4, 5, 6)
# The AP of a wound that allows no armour save, whatever its weapon's own AP.
IGNORES_ARMOUR = 0


class ReasonCode(StrEnum):
    """A reason for a number. The comments name the values that go with it."""

    BALLISTIC_SKILL = "ballistic skill"  # BS
    SECOND_CHANCE = "second chance"  # BS
    SNAP_MOVED = "snap: moved"
    SNAP_GROUNDED = "snap: gone to ground"
    SNAP_RALLIED = "snap: rallied"
    SNAP_OUT_OF_RANKS = "snap: out of ranks"
    SNAP_OVERWATCH = "snap: overwatch"
    WEAPON_SKILL = "weapon skill"  # the striker's WS, the target's
    CHARGING = "charging"
    TWO_WEAPONS = "two weapons"
    STRENGTH = "strength"  # S, T
    ARMOUR = "armour"  # Sv
    PIERCED = "pierced"  # Sv, AP
    NO_ARMOUR = "no armour"
    ARMOUR_IGNORED = "armour ignored"  # Sv
    COVER = "cover"  # the save
    GROUNDED = "gone to ground"  # the save
    INVULNERABLE = "invulnerable"  # the save
    FEEL_NO_PAIN = "feel no pain"  # the roll
    LANDING = "landing"
    DANGEROUS = "dangerous ground"
    LEADERSHIP = "leadership"  # Ld
    INSPIRING_PRESENCE = "inspiring presence"  # the general's Ld
    LOST_BY = "lost by"  # the difference in score
    LOWEST_INITIATIVE = "lowest initiative"  # I
    SLAIN = "slain"  # models
    SPOTTED = "spotted"  # BS
    UNSEEN = "unseen"
    AIMED = "aimed"  # BS, what aiming takes off it
    TOUGHNESS = "toughness"  # T
    OWN_STRENGTH = "own strength"  # S
    SUPPORTING = "supporting"
    RANKS = "ranks"  # the bonus
    FLANK = "flank"  # the bonus
    REAR = "rear"  # the bonus
    BANNER = "banner"  # the bonus
    HIGH_GROUND = "high ground"  # the bonus
    AFRAID = "afraid"
    STEADFAST = "steadfast"  # its counting ranks, the winner's
    DISRUPTED = "disrupted"  # its counting ranks, the winner's
    SNAP_SHAKEN = "snap: shaken"
    SNAP_STUNNED = "snap: stunned"
    SNAP_JINKED = "snap: jinked"
    SNAP_SPEED = "snap: speed"
    SNAP_FLYER = "snap: at a flyer"
    JINK = "jink"  # the save
    FRONT_ARMOUR = "front armour"  # S, armour
    SIDE_ARMOUR = "side armour"  # S, armour
    REAR_ARMOUR = "rear armour"  # S, armour
    WALLS = "walls"  # S, armour
    ARMOUR_PIERCING = "armour piercing"  # the bonus, AP
    OPEN_TOPPED = "open-topped"  # the bonus
    CANNOT_EXPLODE = "cannot explode"
    HAMMER_OF_WRATH = "hammer of wrath"
    RAM = "ram"
    BLAST = "blast"
    DEATH_OR_GLORY = "death or glory"
    ROUGH_GOING = "rough going"
    CRASH = "crash"
    POWER = "power"
    POWER_AT_FLYER = "power: at a flyer"
    SPECIAL_RULE = "special rule"  # the rule is named in `Reason.rule`


class Reason(Struct, frozen=True):
    """Why a number is what it is. `rule` is a special rule as it is written, and is stored only if there is one."""

    why: ReasonCode
    values: tuple[int, ...] = ()
    rule: str | UnsetType = UNSET


class TargetNumber(Struct, frozen=True):
    """The least that a d6 must show. With 1 no die is rolled; with None nothing succeeds.

    With `best_of`, so many dice are rolled for each try, and the highest is kept. It is stored only if it is set.
    """

    value: int | None
    reasons: tuple[Reason, ...] = ()
    best_of: int | UnsetType = UNSET

    @property
    def chance(self) -> float:
        """The chance that one try passes."""
        one = 0.0 if self.value is None else min(max(7 - self.value, 0), 6) / 6
        return 1 - (1 - one) ** self.best_of if self.best_of else one


class Attempt(NamedTuple):
    """One roll of an attack: what a die `needs`, and what a die that fails needs if it is rolled `again`."""

    needs: TargetNumber
    again: TargetNumber | None = None

    @property
    def chance(self) -> float:
        first = self.needs.chance
        return first + (1 - first) * self.again.chance if self.again else first

    def rolled_again(self, reason: Reason) -> "Attempt":
        """With failures rolled again on the same number, unless they already are on a better one."""
        if self.needs.chance in (0, 1) or (self.again and self.again.chance >= self.needs.chance):
            return self
        return Attempt(self.needs, replace(self.needs, reasons=(reason,)))

    def at_worst(self, value: int, reason: Reason) -> "Attempt":
        """Passing on `value`, unless it passes on less already."""
        if self.needs.value is not None and self.needs.value <= value:
            return self
        return self._replace(needs=replace(self.needs, value=value, reasons=(*self.needs.reasons, reason)))

    def chance_to_pass_with(self, least: int) -> float:
        """The chance that it passes with a die that shows `least` or more."""
        first, again = (
            TargetNumber(max(each.value, least)).chance if each and each.value is not None else 0.0 for each in self
        )
        return first + (1 - self.needs.chance) * again


class WoundPool(NamedTuple):
    """The wounds of an attack that were rolled with `least` or more and are in no earlier pool, and their AP."""

    least: int
    AP: int | None
    reasons: tuple[Reason, ...] = ()


class Roll(Struct, frozen=True):
    """`tries` attempts at one target number. `dice` is empty where there was nothing to roll for.

    Where each try keeps the best of several dice, the others are `dropped`. They are stored only if there are any.
    """

    needs: TargetNumber
    tries: int
    dice: tuple[int, ...]
    dropped: tuple[int, ...] | UnsetType = UNSET

    @property
    def passes(self) -> int:
        value = self.needs.value
        if value is None:
            return 0
        return self.tries if value <= 1 else sum(die >= value for die in self.dice)

    @property
    def failures(self) -> int:
        return self.tries - self.passes


class RollLimit(Struct, frozen=True):
    """A Leadership or characteristic test: the most that its dice may total. With None it passes without a roll.

    `again` is the reason for which a Leadership test that fails is rolled once more, if it is.
    """

    value: int | None
    reasons: tuple[Reason, ...] = ()
    again: Reason | None = None
