"""What every special rule is made of: its name, its words, where it may stand, and what it can change."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from game.i18n import tr
from game.model.blows import Blows, Circumstances
from game.model.events import KindOfTest
from game.model.rolls import Attempt, Reason, ReasonCode, RollLimit, WoundPool


class Bearer(Enum):
    """What a special rule may be written on."""

    MODEL = auto()
    VEHICLE = auto()
    WEAPON = auto()


@dataclass(frozen=True)
class SpecialRule:
    """A subclass is one rule. An instance is that rule as an army file wrote it, with its number if it takes one.

    A rule overrides the attributes and hooks that concern it. A hook is pure: it is given a roll as a value, and
    returns the roll to make instead. The dice, the odds, the cards and the computer all use what it returns.
    """

    number: int | None = None

    name: ClassVar[str]  # As army files and saves write it.
    title: ClassVar[str]  # This and the sentence are marked for translation, and may show {number}.
    sentence: ClassVar[str]
    bearers: ClassVar[tuple[Bearer, ...]]
    numbers: ClassVar[range | None] = None  # The numbers that it may take, if it takes one.
    section: ClassVar[str] = ""  # Where the rulebook says more about it, if anywhere.
    excludes: ClassVar[tuple[str, ...]] = ()  # The names of rules that its bearer cannot also have.

    uses_hit_locations: ClassVar[bool] = False  # Even outside a skirmish.
    disrupts: ClassVar[bool] = False  # From a regiment's flank or rear, even with no ranks.
    too_big_to_embark: ClassVar[bool] = False
    never_goes_to_ground: ClassVar[bool] = False
    never_retreats: ClassVar[bool] = False  # Its unit cannot flee a charge or withdraw.
    hits_and_runs: ClassVar[bool] = False  # Its unit may leave a fight after a round.
    extra_dice: ClassVar[int] = 0  # Rolled to charge, fall back or pursue. As many of the lowest are dropped.
    move_after_reform: ClassVar[float] = 0.0  # The share of its move that a regiment has left after a reform.
    one_is_enough: ClassVar[bool] = False  # Its `leadership_test` holds for a unit in which any model has it.
    causes_fear: ClassVar[bool] = False
    lost_on_defeat: ClassVar[bool] = False  # It stops working when its unit loses a round of a fight.
    is_banner: ClassVar[bool] = False
    steadies_within: ClassVar[float] = 0.0  # Friends within so many metres roll failed Leadership tests again.
    usually_alone: ClassVar[bool] = False  # The army builder starts a unit of these with one model.
    hits_flyers: ClassVar[bool] = False  # At full BS.
    fires_as_if_stationary: ClassVar[bool] = False
    can_jink: ClassVar[bool] = False
    ram_bonus: ClassVar[int] = 0
    jumps: ClassVar[bool] = False  # Over terrain and models.
    finds_paths: ClassVar[bool] = False  # Difficult ground does not slow it, and it climbs with no test.
    scouts: ClassVar[bool] = False  # It may move before the first turn.
    drops: ClassVar[bool] = False  # From reserve, it may land anywhere that is far enough from the enemy.
    rolls_again: ClassVar[bool] = False  # Its hooks run last, to repeat a roll as the other rules have left it.
    ignores_cover: ClassVar[bool] = False
    pins: ClassVar[bool] = False
    picks_out_models: ClassVar[bool] = False  # It may aim at a model that has no hit locations.
    aiming_bonus: ClassVar[int] = 0  # What it takes off the cost of aiming at a part of the body.
    one_use: ClassVar[bool] = False
    steady_on_the_move: ClassVar[bool] = False  # Moving does not spoil its heavy weapons, nor firing its charge.
    cover_bonus: ClassVar[int] = 0
    damage_table_AP: ClassVar[int | None] = None  # The worst AP that it counts as on the damage table.

    def __str__(self) -> str:
        return self.name if self.number is None else f"{self.name} {self.number}"

    @property
    def label(self) -> str:
        """Its title in the player's language. With no number given, N stands for it."""
        return tr(self.title, number="N" if self.number is None else self.number)

    @property
    def description(self) -> str:
        """Its sentence in the player's language."""
        return tr(self.sentence, number="N" if self.number is None else self.number)

    @property
    def reason(self) -> Reason:
        """What a hook adds to a roll that it changes, so that the log and the cards name the rule."""
        return Reason(ReasonCode.SPECIAL_RULE, rule=str(self))

    def to_hit(self, attempt: Attempt) -> Attempt:
        """A hook of a weapon or its bearer: the roll to hit."""
        return attempt

    def to_wound(self, attempt: Attempt) -> Attempt:
        """A hook of a weapon or its bearer: the roll to wound troops."""
        return attempt

    def against_armour(self, attempt: Attempt) -> Attempt:
        """A hook of a weapon or its bearer: the roll to get through the armour of a vehicle or a building."""
        return attempt

    def damage(self, W: int) -> int:
        """A hook of a weapon or its bearer: the W that an unsaved wound takes from troops."""
        return W

    def wound_pools(self, pools: tuple[WoundPool, ...]) -> tuple[WoundPool, ...]:
        """A weapon's hook: the pools that its wounds on troops fall into, in the order in which they are taken."""
        return pools

    def to_save(self, attempt: Attempt) -> Attempt:
        """A model's or a vehicle's hook: its save, when it has one to take."""
        return attempt

    def unit_feel_no_pain(self) -> int | None:
        """A model's hook: the Feel No Pain that its whole unit has while it lives."""
        return None

    def regenerates_on(self) -> int | None:
        """A model's hook: what it needs in its Rally phase to regain 1 W or mend a limb."""
        return None

    def blows(self, blows: Blows, when: Circumstances) -> Blows:
        """A model's or a weapon's hook: the blows that are struck in a round of a fight."""
        return blows

    def supporting_ranks(self) -> int:
        """A melee weapon's hook: how many more ranks than usual can strike with it to a regiment's front."""
        return 0

    def impact_hits(self) -> int:
        """A model's hook: the hits that it makes before any blow, in the round in which it charged."""
        return 0

    def leadership_test(self, test: RollLimit, kind: KindOfTest) -> RollLimit:
        """A unit's hook: any Leadership test that it takes, after the modifiers."""
        return test

    def damage_bonuses(self, bonuses: tuple[Reason, ...]) -> tuple[Reason, ...]:
        """A vehicle's hook: what is added to a roll on the damage table against it."""
        return bonuses
