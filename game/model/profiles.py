"""What an army is made of, before it stands on a table."""

from enum import StrEnum

from msgspec import Struct

INFANTRY_MOVE = 90.0
INFANTRY_BASE = 15.0


class WeaponType(StrEnum):
    RAPID_FIRE = "rapid fire"
    ASSAULT = "assault"
    PISTOL = "pistol"
    HEAVY = "heavy"
    MELEE = "melee"
    GRENADE = "grenade"


class Tag(StrEnum):
    """A special rule of a profile or a weapon."""

    CHARACTER = "character"
    MONSTER = "monster"
    LARGE_TARGET = "large target"
    HEAVY_CHARIOT = "heavy chariot"
    ANTI_AIR = "anti-air"


class Weapon(Struct, frozen=True, kw_only=True):
    """For a melee weapon, S is the bonus to the wielder's. `shots` is the N of Assault N and Heavy N."""

    key: str
    name: str
    type: WeaponType
    range: float = 0.0
    S: int = 0
    AP: int | None = None
    shots: int = 1
    rules: tuple[Tag, ...] = ()
    art: str | None = None

    @property
    def shoots(self) -> bool:
        return self.type not in (WeaponType.MELEE, WeaponType.GRENADE)


class Profile(Struct, frozen=True, kw_only=True):
    """`move` and `base` (its width) are in metres."""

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
    rules: tuple[Tag, ...] = ()
    points: int = 0
    art: str | None = None


class Entry(Struct, frozen=True, kw_only=True):
    """One unit of an army list, with a profile for each model. A frontage in `files` makes it a regiment."""

    key: str
    name: str
    models: tuple[Profile, ...]
    files: int | None = None
    art: str | None = None

    @property
    def points(self) -> int:
        return sum(profile.points for profile in self.models)


class Army(Struct, frozen=True, kw_only=True):
    """`general` is the key of the unit that the general is in."""

    name: str
    units: tuple[Entry, ...]
    general: str | None = None
    art: str | None = None

    @property
    def points(self) -> int:
        return sum(entry.points for entry in self.units)

    @property
    def models(self) -> int:
        return sum(len(entry.models) for entry in self.units)
