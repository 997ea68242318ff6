"""Models and units as they stand in a battle."""

from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from game.geometry.bodies import Body, Crowd
from game.geometry.points import Point, centre_of
from game.model.profiles import Entry, Profile, Tag


class Model(Struct, frozen=True):
    """`id` is its place in the unit's entry. `profile` is its own, as it is now: W is what it has left."""

    id: int
    profile: Profile
    body: Body
    general: bool = False

    @property
    def at(self) -> Point:
        return self.body.at

    @property
    def character(self) -> bool:
        return Tag.CHARACTER in self.profile.rules


class Grounded(StrEnum):
    """How a unit went to ground, which decides when it gets up."""

    DROPPED = "dropped"  # By choice, under fire: until the end of its next turn.
    PINNED = "pinned"  # By overwatch: until its next Rally phase.


class Deed(StrEnum):
    """Something that a unit has done in this turn."""

    RALLIED = "rallied"
    MOVED = "moved"
    RAN = "ran"
    FIRED = "fired"
    FIRED_UNWIELDY = "fired unwieldy"  # A weapon that forbids a charge.
    DECLARED = "declared"
    CHARGED = "charged"
    OVERWATCH = "overwatch"


class Unit(Struct, frozen=True, kw_only=True, dict=True):
    """`models` holds the living. `foes` are the enemy units that it is locked with."""

    id: int
    side: int
    name: str
    entry: Entry
    models: tuple[Model, ...]
    deployed: bool = False
    fleeing: bool = False
    grounded: Grounded | None = None
    foes: tuple[int, ...] = ()
    deeds: tuple[Deed, ...] = ()
    movers: tuple[int, ...] = ()  # The models that have moved in this turn.
    lost_this_phase: int = 0

    @property
    def on_table(self) -> bool:
        return self.deployed and bool(self.models)

    @property
    def locked(self) -> bool:
        return bool(self.foes)

    @property
    def points(self) -> int:
        """What its living models are worth."""
        return sum(model.profile.points for model in self.models)

    @cached_property
    def crowd(self) -> Crowd:
        return Crowd(model.body for model in self.models)

    @cached_property
    def centre(self) -> Point:
        return centre_of(model.at for model in self.models)

    def model(self, id: int) -> Model:
        return next(model for model in self.models if model.id == id)

    def has_lost_wounds(self, model: Model) -> bool:
        return self.entry.models[model.id].W > model.profile.W

    def gap_to(self, other: "Unit") -> float:
        """Between the nearest edges of their bases."""
        return float(self.crowd.gaps(other.crowd).min())
