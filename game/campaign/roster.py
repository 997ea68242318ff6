"""The roster: the player's units and characters, what they have been through, and the dead."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.files.armies.army_list import ListedUnit
from game.files.armies.wargear import Option, equipped
from game.model.profiles import Army, BodyPart, Profile

Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]

# The experience at which each level is reached.
LEVELS = (4, 10, 18)


class Outcome(StrEnum):
    """How a battle ended for the player."""

    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    CONCEDED = "conceded"


class Fate(StrEnum):
    """What becomes of a character who fell."""

    DEAD = "dead"
    MAIMED = "maimed"
    LAID_UP = "laid up"
    SCARRED = "scarred"
    MIRACLE = "miracle"


class HistoryLine(Struct, frozen=True, kw_only=True):
    """One battle of a unit or a character. `kills` are the whole unit's, and `dead` those of it who did not return."""

    place: str
    outcome: Outcome
    experience: Count = 0
    kills: Count = 0
    dead: Count = 0
    fate: Fate | None = None
    limbs: tuple[BodyPart, ...] = ()
    wrecked: bool = False


class Career(Struct, frozen=True, kw_only=True):
    """What a unit or a character has learnt. `offer` has the gains to pick from, while a level waits for its own."""

    background: str = ""
    experience: Count = 0
    gains: tuple[Option, ...] = ()
    offer: tuple[Option, ...] = ()
    history: tuple[HistoryLine, ...] = ()

    @property
    def level(self) -> int:
        return sum(self.experience >= needed for needed in LEVELS)


class Scar(Struct, frozen=True):
    part: BodyPart
    place: str


class Soldier(Struct, frozen=True, kw_only=True):
    """One model, which may be a vehicle. One that has a `name` is a character between battles, with its own `career`.

    `profile` is as the army list has it. A limb is either `lost` or `artificial`, and never both.
    """

    id: int
    profile: Profile
    wargear: tuple[Option, ...] = ()
    name: str = ""
    career: Career = Career()
    lost: tuple[BodyPart, ...] = ()
    artificial: tuple[BodyPart, ...] = ()
    scars: tuple[Scar, ...] = ()
    hatred: bool = False
    laid_up: bool = False
    wrecked: bool = False

    @property
    def fit(self) -> bool:
        """Whether it can fight in the next battle."""
        return not self.laid_up and not self.wrecked

    @property
    def armed(self) -> Profile:
        """Its profile with its wargear, before any gain or injury."""
        return equipped(self.profile, self.wargear)

    @property
    def points(self) -> int:
        return self.armed.points

    @property
    def title(self) -> str:
        """Its name, or else what it is."""
        return self.name or self.profile.name


class RosterUnit(Struct, frozen=True, kw_only=True):
    """A unit. `vacancies` are its dead rank and file, whose places replacements can take.

    `key` is what a scenario's map knows it by.
    """

    id: int
    key: str
    name: str
    soldiers: tuple[Soldier, ...]
    files: int | None = None
    vacancies: tuple[Soldier, ...] = ()
    career: Career = Career()

    @property
    def fit(self) -> list[Soldier]:
        return [soldier for soldier in self.soldiers if soldier.fit]

    @property
    def characters(self) -> list[Soldier]:
        return [soldier for soldier in self.soldiers if soldier.name]

    @property
    def ranks(self) -> list[Soldier]:
        """The models that have no name, and share the unit's career."""
        return [soldier for soldier in self.soldiers if not soldier.name]

    @property
    def lone_character(self) -> Soldier | None:
        """The character, if the unit never had anybody else."""
        alone = len(self.soldiers) == 1 and not self.vacancies and self.soldiers[0].name
        return self.soldiers[0] if alone else None

    @property
    def title(self) -> str:
        return alone.name if (alone := self.lone_character) else self.name

    @property
    def level(self) -> int:
        """Its own level, or its best character's if it has nobody else."""
        return self.career.level if self.ranks else max(soldier.career.level for soldier in self.soldiers)

    @property
    def points(self) -> int:
        """What it costs to field: the price of those who are fit."""
        return sum(soldier.points for soldier in self.fit)

    @property
    def listed(self) -> ListedUnit:
        """The unit at full strength as an army list would have it, for asking about a list's limits."""
        everyone = (*self.soldiers, *self.vacancies)
        options = Counter(option for soldier in everyone for option in soldier.wargear)
        models = tuple(soldier.profile for soldier in everyone)
        return ListedUnit(key=self.key, name=self.name, models=models, options=tuple(options.items()), files=self.files)


class Memorial(Struct, frozen=True, kw_only=True):
    """An entry in the roll of the dead: a character, a whole unit, or `count` of the rank and file of a unit."""

    name: str
    profile: Profile
    place: str
    count: Count = 0
    career: Career = Career()


class Faction(Struct, frozen=True, kw_only=True):
    """What an army can recruit. `army` is its own list, which also gives the roster its name and its colours."""

    army: Army
    profiles: tuple[Profile, ...]
    options: tuple[Option, ...]
    names: Annotated[tuple[str, ...], Meta(min_length=1)]
    unit_names: tuple[str, ...] = ()


class Roster(Struct, frozen=True, kw_only=True):
    """All that the player has. Units and soldiers take their ids from one count, and `general` is a soldier's.

    In a `skirmish` every model is a character. A warband has at `most` so many.
    """

    faction: Faction
    seed: int
    units: tuple[RosterUnit, ...] = ()
    general: int | None = None
    supplies: Count = 0
    dead: tuple[Memorial, ...] = ()
    skirmish: bool = False
    most: int | None = None
    next_id: int = 0

    @property
    def soldiers(self) -> list[Soldier]:
        return [soldier for unit in self.units for soldier in unit.soldiers]

    @property
    def points(self) -> int:
        """What all who are fit would cost to field."""
        return sum(unit.points for unit in self.units)

    def unit_of(self, id: int) -> RosterUnit:
        """The unit that has this id, or that the soldier with this id is in."""
        return next(unit for unit in self.units if id in (unit.id, *(soldier.id for soldier in unit.soldiers)))

    def member(self, id: int) -> RosterUnit | Soldier:
        """The unit or the soldier with this id."""
        unit = self.unit_of(id)
        return next((soldier for soldier in unit.soldiers if soldier.id == id), unit)

    def veterans(self) -> Iterator[RosterUnit | Soldier]:
        """All who have a career: each character, and each unit that has rank and file."""
        for unit in self.units:
            yield from unit.characters
            if unit.ranks:
                yield unit

    def with_member(self, changed: RosterUnit | Soldier) -> "Roster":
        """A copy in which this unit or soldier replaces the one that has its id."""
        unit = self.unit_of(changed.id)
        if isinstance(changed, Soldier):
            soldiers = tuple(changed if each.id == changed.id else each for each in unit.soldiers)
            changed = replace(unit, soldiers=soldiers)
        return replace(self, units=tuple(changed if each is unit else each for each in self.units))
