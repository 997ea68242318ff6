"""The whole state of a battle, as one immutable value."""

from bisect import bisect_left
from collections import Counter
from enum import StrEnum
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.shapes.bodies import Base, Body
from game.geometry.shapes.points import Box
from game.geometry.shapes.templates import Circle
from game.geometry.shapes.walls import spots_within
from game.i18n import translatable_name
from game.model.battlefield import Battlefield, Terrain, TerrainKind
from game.model.handicap import fielded
from game.model.profiles import Armour, Army, Profile, UnitEntry
from game.model.scenario import Progress
from game.model.units import Absence, HeldBuilding, Injuries, Model, Unit

# The side of a building.
NEUTRAL = 2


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
    TRIGGER = "trigger"
    CONCEDED = "conceded"


class Result(Struct, frozen=True):
    """How a battle ended. `winner` is None for a draw. `trigger` is the index of the one that ended it, if one did."""

    winner: int | None
    verdict: Verdict
    trigger: int | None = None


class Cloud(Struct, frozen=True):
    """Smoke, which blocks sight until the next turn of the side that fired it."""

    circle: Circle
    side: int


class Battle(Struct, frozen=True, kw_only=True, dict=True):
    """Everything about a battle at one moment. It is the turn of `side`.

    `units` is indexed by id, lists the first side's units first, and keeps those that are destroyed.
    """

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
    wrecks: tuple[tuple[int, Body], ...] = ()  # Which unit each was, and where it lies. They are terrain too.
    breaches: tuple[int, ...] = ()  # A building's id, once for each HP that it has lost.
    smoke: tuple[Cloud, ...] = ()
    progress: Progress = Progress()

    @classmethod
    def muster(cls, field: Battlefield, armies: tuple[Army, Army]) -> "Battle":
        """Both armies, waiting to deploy or to arrive. Units that a handicap leaves out are not in the battle."""
        units: list[Unit] = []
        for side, army in enumerate(armies):
            placed = {each.unit: each for each in reversed(field.placements) if each.side == side}
            named = {key for each in field.scenario.triggers if each.side in (None, side) for key in each.units}
            entries = fielded(army, field.scenario.strength[side], placed.keys() | named)
            namesakes, seen = Counter(entry.name for entry in entries), Counter[str]()
            for entry in entries:
                seen[entry.name] += 1
                name = f"{entry.name} {seen[entry.name]}" if namesakes[entry.name] > 1 else entry.name
                unit = fresh_unit(len(units), side, name, entry, army)
                if entry.key in placed and placed[entry.key].arrives_later and not unit.flyer:
                    unit = replace(unit, deployed=True, away=True, absence=Absence.AWAITED)
                units.append(unit)
        return cls(field=field, armies=armies, units=tuple(units))

    def with_unit(self, unit: Unit) -> "Battle":
        """A copy of the battle in which this unit replaces the one that has its id."""
        if unit is self.units[unit.id]:
            return self
        units = list(self.units)
        units[unit.id] = unit
        return replace(self, units=tuple(units))

    def army(self, side: int) -> tuple[Unit, ...]:
        """All of a side's units, wherever they are."""
        split = bisect_left(self.units, 1, key=attrgetter("side"))
        return self.units[split:] if side else self.units[:split]

    def standing(self, side: int | None = None) -> list[Unit]:
        """The units on the table: those of one side, or all."""
        if side is None:
            return [unit for unit in self.units if unit.on_table]
        return [unit for unit in self.army(side) if unit.on_table]

    def about(self, box: Box) -> list[Unit]:
        """The units on the table that could reach into the box."""
        left, top, right, bottom = box
        return [
            unit
            for unit in self.units
            if (b := unit.box)[0] <= right and b[2] >= left and b[1] <= bottom and b[3] >= top
        ]

    @property
    def turn(self) -> int:
        """The number of the turn, counting both sides' turns from 0."""
        return 2 * (self.round - 1) + (self.side != self.first)

    def next_turn_of(self, side: int) -> int:
        return self.turn + (2 if side == self.side else 1)

    def carrier_of(self, unit: Unit) -> Unit:
        """The transport that the unit is in, or else the unit itself."""
        return unit if unit.aboard is None else self.units[unit.aboard]

    def transport_of(self, unit: Unit) -> Unit | None:
        """The transport that the unit is in, or the building that it holds, which is then given as a vehicle."""
        return None if unit.inside is None else self.target(unit.inside)

    def garrison(self, building: int) -> Unit | None:
        """The squad that holds the building with this id."""
        return self._riders.get(building) if self.building(building) else None

    def as_garrison(self, unit: Unit, building: int) -> Unit:
        """A copy of the squad that holds the building with this id."""
        area = self.field.terrain[building - len(self.units)].area
        spots = spots_within(area, len(unit.models), unit.bases.extent)
        unit = unit.stood(spots, self.field.zones[unit.side].home_edge.inward)
        return replace(unit, holds=HeldBuilding(building, area), deployed=True, away=False, absence=None)

    def passengers(self, transport: Unit) -> Unit | None:
        return self._riders.get(transport.id) if transport.vehicle else None

    @cached_property
    def _riders(self) -> dict[int, Unit]:
        return {id: unit for unit in self.units if unit.models and (id := unit.inside) is not None}

    def buildings(self) -> list[Unit]:
        """The buildings, and the bridges with HP, that still stand, as targets."""
        pieces = enumerate(self.field.terrain, len(self.units))
        return [self.target(id) for id, piece in pieces if piece.destructible]

    def building(self, id: int) -> Terrain | None:
        """The piece of terrain with this id, or None if the id is a unit's. Terrain ids follow the units' ids."""
        return self.field.terrain[id - len(self.units)] if id >= len(self.units) else None

    def is_bridge(self, id: int) -> bool:
        return (piece := self.building(id)) is not None and piece.kind is TerrainKind.BRIDGE

    def target(self, id: int) -> Unit:
        """The unit with this id.

        A building or a bridge is given as a vehicle of neither side, so that it can be attacked like one.
        """
        if id < len(self.units):
            return self.units[id]
        piece = self.field.terrain[id - len(self.units)]
        kind = translatable_name("Bridge") if self.is_bridge(id) else translatable_name("Building")
        name = piece.name[:1].upper() + piece.name[1:] or kind
        armour, left = Armour(piece.armour, piece.armour, piece.armour), piece.hp - self.breaches.count(id)
        profile = Profile(key="building", name=name, WS=0, BS=0, S=0, T=0, W=left, I=0, A=0, Ld=0, armour=armour)
        profile = replace(profile, capacity=piece.capacity, fire_points=piece.fire_points)
        models = (Model(0, profile, Body(Base.circle(1.0), piece.area.inside)),) * piece.destructible
        entry = UnitEntry(key="building", name=name, models=(replace(profile, W=piece.hp),))
        return Unit(id=id, side=NEUTRAL, name=name, entry=entry, models=models, deployed=True)

    def enemies(self, unit: Unit) -> list[Unit]:
        return self.standing(1 - unit.side)

    def waiting(self, side: int) -> list[Unit]:
        """The units that a side has still to deploy."""
        return [unit for unit in self.army(side) if not unit.deployed]

    def destroyed_by(self, side: int) -> int:
        """The points' worth of models that the other side has lost, though they may have come back since."""
        return sum(unit.points_lost for unit in self.army(1 - side))

    def points_fielded(self, side: int) -> int:
        """What a side's units were worth at the start. A handicap makes it less than its army's points."""
        return sum(unit.entry.points for unit in self.army(side))


def fresh_unit(id: int, side: int, name: str, entry: UnitEntry, army: Army) -> Unit:
    """A unit at full strength that has still to deploy, or a flyer that has still to come on."""
    models, flyer = _models(entry, leads=entry.key == army.general), entry.models[0].flyer
    return Unit(id=id, side=side, name=name, entry=entry, models=models, deployed=flyer, away=flyer)


def _models(entry: UnitEntry, leads: bool) -> tuple[Model, ...]:
    profiles = entry.models
    leader = max(range(len(profiles)), key=lambda id: (profiles[id].character, profiles[id].Ld))
    # Characters take the first places of a block, which are the middle of its front rank.
    places = sorted(range(len(profiles)), key=lambda id: (not profiles[id].character, id))
    return tuple(
        Model(
            id,
            profile,
            Body(profile.stands_on, (0.0, 0.0)),
            general=leads and id == leader,
            place=places.index(id),
            injuries=Injuries.at_the_start(profile),
        )
        for id, profile in enumerate(profiles)
    )
