"""Target numbers, the reasons for them, and the dice that were rolled against them."""

from enum import StrEnum

from msgspec import Struct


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
    COVER = "cover"  # the save
    GROUNDED = "gone to ground"  # the save
    INVULNERABLE = "invulnerable"  # the save
    FEEL_NO_PAIN = "feel no pain"  # the roll
    DANGEROUS = "dangerous ground"
    LEADERSHIP = "leadership"  # Ld
    INSPIRING_PRESENCE = "inspiring presence"  # the general's Ld
    LOST_BY = "lost by"  # the difference in score
    LOWEST_INITIATIVE = "lowest initiative"  # I
    SLAIN = "slain"  # models
    AIMED = "aimed"  # BS, what aiming takes off it
    TOUGHNESS = "toughness"  # T
    OWN_STRENGTH = "own strength"  # S
    SUPPORTING = "supporting"
    RANKS = "ranks"  # the bonus
    FLANK = "flank"  # the bonus
    REAR = "rear"  # the bonus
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


class Reason(Struct, frozen=True):
    why: ReasonCode
    values: tuple[int, ...] = ()


class TargetNumber(Struct, frozen=True):
    """The least that a d6 must show. With 1 no die is rolled; with None nothing succeeds."""

    value: int | None
    reasons: tuple[Reason, ...] = ()


class Roll(Struct, frozen=True):
    """`tries` attempts at one target number. `dice` is empty where there was nothing to roll for."""

    needs: TargetNumber
    tries: int
    dice: tuple[int, ...]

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
    """The most that the dice of a test may total."""

    value: int
    reasons: tuple[Reason, ...] = ()
