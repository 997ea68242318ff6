"""The table: its terrain, deployment zones and objectives."""

import math
from enum import StrEnum

import shapely
from msgspec import Struct
from shapely import MultiPolygon, Polygon

from game.cache import cached_property
from game.geometry.paths.ground import Ground
from game.geometry.shapes.areas import Area, merge_polygons
from game.geometry.shapes.line_of_sight import SightBlockers
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import Box, Point
from game.model.scenario import Scenario

STANDARD_ROUNDS = 6
# How far a model sees through a piece that it stands in.
SIGHT_INSIDE = 45.0
# The `name` of the terrain that a wrecked vehicle leaves. It is a key, which `terrain_name` puts into words.
WRECK = "wreck"


class TerrainKind(StrEnum):
    DIFFICULT = "difficult"
    DANGEROUS = "dangerous"
    IMPASSABLE = "impassable"
    CLIMBABLE = "climbable"
    WOODS = "woods"
    RUINS = "ruins"
    COVER = "cover"
    BUILDING = "building"


ROUGH = (TerrainKind.DIFFICULT, TerrainKind.DANGEROUS, TerrainKind.WOODS, TerrainKind.RUINS)
SLOW = (*ROUGH, TerrainKind.CLIMBABLE)
SOLID = (TerrainKind.IMPASSABLE, TerrainKind.BUILDING)
USUAL_COVER = {TerrainKind.WOODS: 5, TerrainKind.RUINS: 4, TerrainKind.COVER: 5}


class Terrain(Struct, frozen=True, kw_only=True, cache_hash=True):
    """One piece of terrain. `paint` says whether the game draws it. `armour` and `hp` matter only to a building.

    A piece that has been `removed` keeps its place in the list, so that ids do not change, and affects nothing.
    """

    kind: TerrainKind
    area: Area
    cover: int | None = None
    blocks_sight: bool = False
    paint: bool = True
    name: str = ""
    armour: int = 12
    hp: int = 3
    removed: bool = False

    @classmethod
    def usual(cls, kind: TerrainKind, area: Area) -> "Terrain":
        """A piece with the cover and the effect on sight that its kind has by default."""
        return cls(kind=kind, area=area, cover=USUAL_COVER.get(kind), blocks_sight=kind is TerrainKind.BUILDING)

    def taken_away(self) -> "Terrain":
        return Terrain(kind=TerrainKind.COVER, area=self.area, paint=self.paint, removed=True)


class Edge(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"

    @property
    def inward(self) -> float:
        """The facing that looks from this edge across the table."""
        return {Edge.TOP: 180.0, Edge.BOTTOM: 0.0, Edge.LEFT: 90.0, Edge.RIGHT: 270.0}[self]


class Zone(Struct, frozen=True, dict=True):
    """A side's deployment zone, and the edge that its units flee toward."""

    areas: tuple[Area, ...]
    home_edge: Edge

    @cached_property
    def shape(self) -> MultiPolygon:
        return MultiPolygon(merge_polygons(area.polygon for area in self.areas))


class Landscape(StrEnum):
    """How open ground looks. It changes no rule."""

    GRASS = "grass"
    SNOW = "snow"
    ASH = "ash"
    TOWN = "town"


class Placement(Struct, frozen=True):
    """Where a scenario stands the unit with this key, if the army of `side` has one.

    With a `round`, or triggers that it comes `after`, the unit starts off the table and arrives here.
    """

    unit: str
    side: int
    point: Point
    facing: float
    round: int | None = None
    after: tuple[str, ...] = ()

    @property
    def arrives_later(self) -> bool:
        return self.round is not None or bool(self.after)


class Battlefield(Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """The table that a battle is fought on. Sides are 0 and 1 in the code, and 1 and 2 wherever people see them."""

    size: Point
    zones: tuple[Zone, Zone]
    terrain: tuple[Terrain, ...] = ()
    placements: tuple[Placement, ...] = ()
    title: str = ""
    briefing: str = ""
    rounds: int = STANDARD_ROUNDS
    skirmish: bool = False
    landscape: Landscape = Landscape.GRASS
    scenario: Scenario = Scenario()

    @cached_property
    def objectives(self) -> tuple[Point, ...]:
        """Where each objective starts. The scenario has the rest about them."""
        return tuple(objective.at for objective in self.scenario.objectives)

    def areas(self, *kinds: TerrainKind) -> list[Polygon]:
        """The separate areas of these kinds: pieces that touch are one."""
        return merge_polygons(piece.area.polygon for piece in self.terrain if piece.kind in kinds)

    @cached_property
    def ground(self) -> Ground:
        """The terrain as it affects squads and walkers."""
        risky = self.areas(TerrainKind.DANGEROUS, TerrainKind.CLIMBABLE)
        return Ground(self.size, solid=self.areas(*SOLID), slow=self.areas(*SLOW), risky=risky)

    @cached_property
    def pathfinding_ground(self) -> Ground:
        """The terrain as it affects squads and walkers that nothing slows, and that climb with no test."""
        return Ground(self.size, self.ground.solid, (), self.marching_ground.risky)

    @cached_property
    def open_ground(self) -> Ground:
        """The terrain with every difficult area solid, which leaves the places that are safe to land on."""
        return Ground(self.size, self.areas(*SOLID, *SLOW))

    @cached_property
    def marching_ground(self) -> Ground:
        """The terrain as it affects a regiment's block, which cannot climb."""
        return Ground(
            self.size, self.areas(*SOLID, TerrainKind.CLIMBABLE), self.ground.slow, self.areas(TerrainKind.DANGEROUS)
        )

    @cached_property
    def driving_ground(self) -> Ground:
        """The terrain as it affects a hull: nothing slows it, and every difficult area is a risk."""
        return Ground(self.size, self.marching_ground.solid, (), self.areas(*ROUGH))

    @cached_property
    def sky(self) -> Ground:
        """The table with no terrain, as flyers, skimmers and units that jump cross it."""
        return Ground(self.size)

    @cached_property
    def rough(self) -> OutlineArrays:
        """The areas in which a vehicle takes a terrain test."""
        return OutlineArrays.of([area for kind in ROUGH for area in self.areas(kind)])

    @cached_property
    def dangerous(self) -> OutlineArrays:
        return OutlineArrays.of(self.areas(TerrainKind.DANGEROUS))

    @cached_property
    def climbable(self) -> OutlineArrays:
        return OutlineArrays.of(self.areas(TerrainKind.CLIMBABLE))

    @cached_property
    def sight_blockers(self) -> SightBlockers:
        """The pieces that block sight. Each building is separate, and does not hinder a skimmer that stands on it."""
        kinds: dict[TerrainKind, list[Polygon]] = {}
        for piece in self.terrain:
            if piece.blocks_sight:
                kinds.setdefault(piece.kind, []).append(piece.area.polygon)
        buildings = [(polygon, math.inf) for polygon in kinds.pop(TerrainKind.BUILDING, [])]
        return SightBlockers(
            buildings + [(area, SIGHT_INSIDE) for polygons in kinds.values() for area in merge_polygons(polygons)]
        )

    @cached_property
    def cover(self) -> tuple[OutlineArrays, tuple[int, ...]]:
        """The areas that give cover, and the save of each."""
        return OutlineArrays.of([area for area, _ in self._cover_areas]), tuple(save for _, save in self._cover_areas)

    def cover_near(self, box: Box) -> OutlineArrays:
        """The areas of cover that may reach into the box. On a huge map this is far quicker than outlining them all."""
        found = sorted(self._cover_index.query(shapely.box(*box)).tolist())
        return OutlineArrays.of([self._cover_areas[index][0] for index in found])

    @cached_property
    def _cover_index(self) -> shapely.STRtree:
        return shapely.STRtree([area for area, _ in self._cover_areas])

    @cached_property
    def _cover_areas(self) -> list[tuple[Polygon, int]]:
        pieces: dict[tuple[TerrainKind, int], list[Polygon]] = {}
        for piece in self.terrain:
            if piece.cover:
                pieces.setdefault((piece.kind, piece.cover), []).append(piece.area.polygon)
        return [(area, save) for (_, save), polygons in pieces.items() for area in merge_polygons(polygons)]
