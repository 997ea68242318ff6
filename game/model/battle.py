"""The whole state of a battle, as one immutable value."""

from collections import Counter
from enum import StrEnum

from msgspec import Struct

from game.geometry.bodies import Base, Body
from game.model.battlefield import Battlefield
from game.model.profiles import Army, Entry, Tag
from game.model.units import Model, Unit


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    RALLY = "rally"
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    CHARGE = "charge"
    FIGHT = "fight"


TURN = (Phase.RALLY, Phase.MOVEMENT, Phase.SHOOTING, Phase.CHARGE, Phase.FIGHT)


class Verdict(StrEnum):
    """What decided a battle."""

    OBJECTIVES = "objectives"
    DESTRUCTION = "destruction"
    WIPED_OUT = "wiped out"
    LEVEL = "level"


class Result(Struct, frozen=True):
    """`winner` is None for a draw."""

    winner: int | None
    verdict: Verdict


class Battle(Struct, frozen=True, kw_only=True):
    """`units` is indexed by unit id and keeps the destroyed. `side` is the one whose turn it is."""

    field: Battlefield
    armies: tuple[Army, Army]
    units: tuple[Unit, ...]
    round: int = 0
    side: int = 0
    phase: Phase = Phase.DEPLOYMENT
    roll_off_winner: int | None = None
    first: int = 0
    score: tuple[int, int] = (0, 0)
    result: Result | None = None

    @classmethod
    def muster(cls, field: Battlefield, armies: tuple[Army, Army]) -> "Battle":
        """Both armies, waiting to deploy."""
        units: list[Unit] = []
        for side, army in enumerate(armies):
            namesakes, seen = Counter(entry.name for entry in army.units), Counter[str]()
            for entry in army.units:
                seen[entry.name] += 1
                name = f"{entry.name} {seen[entry.name]}" if namesakes[entry.name] > 1 else entry.name
                models = _models(entry, leads=entry.key == army.general)
                units.append(Unit(id=len(units), side=side, name=name, entry=entry, models=models))
        return cls(field=field, armies=armies, units=tuple(units))

    def standing(self, side: int | None = None) -> list[Unit]:
        """The units on the table: those of one side, or all."""
        return [unit for unit in self.units if unit.deployed and unit.models and side in (None, unit.side)]

    def enemies(self, unit: Unit) -> list[Unit]:
        return self.standing(1 - unit.side)

    def waiting(self, side: int) -> list[Unit]:
        """The units that a side has still to deploy."""
        return [unit for unit in self.units if unit.side == side and not unit.deployed]

    def destroyed_by(self, side: int) -> int:
        """The points' worth of models that the other side has lost."""
        return sum(unit.entry.points - unit.points for unit in self.units if unit.side != side)


def _models(entry: Entry, leads: bool) -> tuple[Model, ...]:
    profiles = entry.models
    leader = max(range(len(profiles)), key=lambda id: (Tag.CHARACTER in profiles[id].rules, profiles[id].Ld))
    return tuple(
        Model(id, profile, Body(Base.circle(profile.base), (0.0, 0.0)), general=leads and id == leader)
        for id, profile in enumerate(profiles)
    )
