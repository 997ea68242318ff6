"""What an army is made of, before it stands on a table."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from game.cache import cached_property
from game.geometry.shapes.bodies import Base

INFANTRY_MOVE = 90.0
INFANTRY_BASE = 15.0
# The special rules that decide what a model is. The others matter only to `game.rules`, which defines them all.
CHARACTER, FLYER, WALKER = "character", "flyer", "walker"


class WeaponType(StrEnum):
    RAPID_FIRE = "rapid fire"
    ASSAULT = "assault"
    PISTOL = "pistol"
    HEAVY = "heavy"
    MELEE = "melee"
    GRENADE = "grenade"


class Arc(StrEnum):
    """Where a vehicle's weapon can point: a quarter circle ahead or behind, or a half circle to one side."""

    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    REAR = "rear"


class ShotDice(StrEnum):
    """The dice that are rolled for a weapon's number of shots."""

    D3 = "d3"
    D6 = "d6"
    TWO_D6 = "2d6"

    @property
    def dice(self) -> int:
        return 2 if self is ShotDice.TWO_D6 else 1

    def shots_for(self, die: int) -> int:
        """The shots that one of its dice gives. A d3 is half a d6, rounded up."""
        return (die + 1) // 2 if self is ShotDice.D3 else die

    def times(self, weapons: int) -> str:
        """What so many weapons roll between them, such as "3d6"."""
        dice, sides = weapons * self.dice, self.shots_for(6)
        return f"{dice}d{sides}" if dice > 1 else f"d{sides}"


class Armour(Struct, frozen=True):
    front: int
    side: int
    rear: int


class Weapon(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A kind of weapon. For a melee weapon, S is the bonus to the wielder's.

    `shots` is the N of Assault N and Heavy N, unless it has `shot_dice` to roll. `rules` are its special rules as they
    are written, such as "anti-air".
    """

    key: str
    name: str
    type: WeaponType
    range: float = 0.0
    S: int = 0
    AP: int | None = None
    shots: int = 1
    shot_dice: ShotDice | None = None
    min_range: float = 0.0
    arc: Arc | None = None
    rules: tuple[str, ...] = ()
    art: str | None = None

    @property
    def shoots(self) -> bool:
        return self.type not in (WeaponType.MELEE, WeaponType.GRENADE)

    @property
    def thrown(self) -> bool:
        """Whether it is a grenade that one model of a unit may throw, in place of its gun."""
        return self.type is WeaponType.GRENADE and self.range > 0


class PowerTarget(StrEnum):
    FRIEND = "friend"
    ENEMY = "enemy"


class Power(Struct, frozen=True, kw_only=True, cache_hash=True):
    """An officer's order, a spell or a war cry. `cast` is the least that two dice need, or None for a Leadership test.

    `stats` are what it adds to the target's values, such as ("T", 1), and `grants` are the special rules that it gives.
    """

    key: str
    name: str
    cast: int | None
    range: float
    target: PowerTarget
    stats: tuple[tuple[str, int], ...] = ()
    grants: tuple[str, ...] = ()
    weapon: Weapon | None = None
    move: float = 0.0
    heal: int = 0
    rally: bool = False
    art: str | None = None

    @property
    def reach(self) -> float:
        """Its range, or its weapon's if that is shorter."""
        return min(self.range, self.weapon.range) if self.weapon else self.range


class BodyPart(StrEnum):
    """A hit location, in the order of the die's faces."""

    LEFT_LEG = "left-leg"
    RIGHT_LEG = "right-leg"
    LEFT_ARM = "left-arm"
    RIGHT_ARM = "right-arm"
    BODY = "body"
    HEAD = "head"


class Profile(Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """A kind of model. `move`, `base` (its width) and `hull` (length and width) are in metres.

    A vehicle has `armour`, and its W is its HP. A walker stands on a round base, and has no `hull`.
    `size`, `most` and `files` concern only army lists: the fewest and most models in a unit of it, how many a list may
    have for each 1,000 points, and the frontage with which a new unit starts.
    `missing` are limbs that were lost earlier in a campaign, which WS and BS already allow for.
    """

    key: str
    name: str
    WS: int
    BS: int
    S: int
    T: int
    W: int
    I: int
    A: int
    Ld: int
    Sv: int | None = None
    invulnerable: int | None = None
    feel_no_pain: int | None = None
    move: float = INFANTRY_MOVE
    base: float = INFANTRY_BASE
    weapons: tuple[Weapon, ...] = ()
    rules: tuple[str, ...] = ()
    powers: tuple[Power, ...] = ()
    points: int = 0
    art: str | None = None
    armour: Armour | None = None
    hull: tuple[float, float] | None = None
    capacity: int = 0
    fire_points: int = 0
    size: tuple[int, int] | None = None
    most: int | None = None
    files: int | None = None
    missing: tuple[BodyPart, ...] = ()

    @property
    def character(self) -> bool:
        return CHARACTER in self.rules

    @property
    def flyer(self) -> bool:
        return FLYER in self.rules

    @property
    def walker(self) -> bool:
        return WALKER in self.rules

    @cached_property
    def guns(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.shoots or weapon.thrown)

    @cached_property
    def stands_on(self) -> Base:
        return Base(self.hull[1], self.hull[0], round=False) if self.hull else Base.circle(self.base)


def rank_and_file(profiles: Iterable[Profile]) -> Profile:
    """The most numerous profile. A tie goes to one that is not a character, and then to the last listed."""
    counts = Counter(profiles)
    return max(reversed(counts), key=lambda profile: (counts[profile], not profile.character))


class UnitEntry(Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """One unit of an army list, with a profile for each model. A frontage in `files` makes it a regiment."""

    key: str
    name: str
    models: tuple[Profile, ...]
    files: int | None = None
    art: str | None = None

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        """Its models' weapons by key, in the order in which they are listed."""
        return {weapon.key: weapon for profile in self.models for weapon in profile.weapons}

    @cached_property
    def has_powers(self) -> bool:
        return any(profile.powers for profile in self.models)

    @property
    def points(self) -> int:
        return sum(profile.points for profile in self.models)


class Picture(Struct, frozen=True, cache_hash=True):
    """A player's own figure, as a PNG or an SVG. A profile asks for it by having its `key` as its `art`."""

    key: str
    content: bytes


class Army(Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """An army list. `general` is the key of the general's unit, and `player` names who leads it in a battle.

    `colours` pairs parts of its figures with their paint, such as ("cloth", "#be303e").
    """

    name: str
    units: tuple[UnitEntry, ...]
    general: str | None = None
    art: str | None = None
    player: str = ""
    colours: tuple[tuple[str, str], ...] = ()
    pictures: tuple[Picture, ...] = ()

    @property
    def points(self) -> int:
        return sum(entry.points for entry in self.units)

    @property
    def models(self) -> int:
        return sum(len(entry.models) for entry in self.units)
