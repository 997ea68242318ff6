"""The table: its terrain, deployment zones and objectives."""

import math
from enum import StrEnum

import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely import MultiPolygon, Polygon

from game.cache import cached_property
from game.geometry.paths.ground import Ground
from game.geometry.shapes.areas import Area, merge_polygons, without
from game.geometry.shapes.line_of_sight import Blocker, SightBlockers
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import Box, Point
from game.geometry.shapes.relief import Relief
from game.model.scenario import Scenario

STANDARD_ROUNDS = 6
# How far a model sees through a piece that it stands in.
SIGHT_INSIDE = 45.0
# How far behind them woods and buildings hide a lower model from one who sees over them.
HIDES_BEHIND = 45.0
# The `name` of the terrain that a wrecked vehicle leaves. It is a key, which `terrain_name` puts into words.
WRECK = "wreck"
GREATEST_HEIGHT = 3


class TerrainKind(StrEnum):
    DIFFICULT = "difficult"
    DANGEROUS = "dangerous"
    IMPASSABLE = "impassable"
    CLIMBABLE = "climbable"
    WOODS = "woods"
    RUINS = "ruins"
    COVER = "cover"
    BUILDING = "building"
    ROAD = "road"
    BRIDGE = "bridge"
    HILL = "hill"


ROUGH = (TerrainKind.DIFFICULT, TerrainKind.DANGEROUS, TerrainKind.WOODS, TerrainKind.RUINS)
SLOW = (*ROUGH, TerrainKind.CLIMBABLE)
SOLID = (TerrainKind.IMPASSABLE, TerrainKind.BUILDING)
USUAL_COVER = {TerrainKind.WOODS: 5, TerrainKind.RUINS: 4, TerrainKind.COVER: 5}
# The kinds of ground that a road and a bridge turn into open ground.
CLEARS = {TerrainKind.ROAD: SLOW, TerrainKind.BRIDGE: (*SLOW, TerrainKind.IMPASSABLE)}


class Terrain(Struct, frozen=True, kw_only=True, cache_hash=True):
    """One piece of terrain. `paint` says whether the game draws it.

    `armour` and `hp` matter only to a building or a bridge, and `height` to a hill or a piece that blocks sight.
    `capacity` and `fire_points` are a building's. `debris` fell during the battle, so it lies on top of any road.
    A piece that has been `removed` keeps its place in the list, so that ids do not change, and affects nothing.
    It holds what it `was`, so that a bridge can be painted as its stumps.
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
    height: int = 1
    look: str = ""
    capacity: int = 0
    fire_points: int = 0
    debris: bool = False
    was: "Terrain | None" = None

    @classmethod
    def usual(cls, kind: TerrainKind, area: Area) -> "Terrain":
        """A piece with the values that its kind has by default."""
        if kind is TerrainKind.BUILDING:
            return cls(kind=kind, area=area, blocks_sight=True, height=2)
        if kind is TerrainKind.BRIDGE:
            return cls(kind=kind, area=area, hp=0)
        return cls(kind=kind, area=area, cover=USUAL_COVER.get(kind))

    @property
    def destructible(self) -> bool:
        """Whether it can be attacked: a building, or a bridge that has HP."""
        return self.kind in (TerrainKind.BUILDING, TerrainKind.BRIDGE) and self.hp > 0

    def fallen(self) -> "Terrain":
        """What is left when it has lost all its HP: ruins of a building, and nothing of a bridge."""
        if self.kind is TerrainKind.BRIDGE:
            return self.taken_away()
        return replace(Terrain.usual(TerrainKind.RUINS, self.area), debris=True)

    def taken_away(self) -> "Terrain":
        return Terrain(kind=TerrainKind.COVER, area=self.area, paint=self.paint, removed=True, was=self)


class Label(Struct, frozen=True):
    """Words written on the table, centred `at` a point and turned clockwise by `rotation` degrees.

    `paint` is false for a text object, which is part of the map's own art.
    """

    words: str
    at: Point
    rotation: float = 0.0
    paint: bool = True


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
    labels: tuple[Label, ...] = ()

    @cached_property
    def objectives(self) -> tuple[Point, ...]:
        """Where each objective starts. The scenario has the rest about them."""
        return tuple(objective.at for objective in self.scenario.objectives)

    @cached_property
    def holdable(self) -> tuple[int, ...]:
        """The indices of the buildings that have a capacity."""
        return tuple(index for index, piece in enumerate(self.terrain) if piece.capacity)

    @cached_property
    def effective_terrain(self) -> tuple[Terrain, ...]:
        """The terrain that the rules see: what is left of each piece beside the roads and bridges that clear it."""
        pieces = [piece for piece in self.terrain if not piece.removed]
        for way, kinds in CLEARS.items():
            if ways := [piece.area.polygon for piece in pieces if piece.kind is way]:
                index = shapely.STRtree(ways)
                pieces = [part for piece in pieces for part in _cleared(piece, index, kinds)]
        return tuple(pieces)

    def areas(self, *kinds: TerrainKind) -> list[Polygon]:
        """The separate areas of these kinds: pieces that touch are one."""
        return merge_polygons(piece.area.polygon for piece in self.effective_terrain if piece.kind in kinds)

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
        """What blocks sight. Each building is separate, and does not hinder a skimmer that stands on it."""
        buildings, alike = [], dict[tuple[TerrainKind, int], list[Polygon]]()
        for piece in self.effective_terrain:
            if piece.blocks_sight and piece.kind is TerrainKind.BUILDING:
                buildings.append(Blocker(piece.area.polygon, math.inf, piece.height, HIDES_BEHIND, rigid=True))
            elif piece.blocks_sight and piece.kind is not TerrainKind.HILL:
                alike.setdefault((piece.kind, piece.height), []).append(piece.area.polygon)
        others = [
            Blocker(area, SIGHT_INSIDE, height, HIDES_BEHIND if kind is TerrainKind.WOODS else 0.0)
            for (kind, height), polygons in alike.items()
            for area in merge_polygons(polygons)
        ]
        return SightBlockers(self.relief, buildings + others)

    @cached_property
    def relief(self) -> Relief:
        return Relief([(piece.area.polygon, piece.height) for piece in self.terrain if piece.kind is TerrainKind.HILL])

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
        for piece in self.effective_terrain:
            if piece.cover:
                pieces.setdefault((piece.kind, piece.cover), []).append(piece.area.polygon)
        return [(area, save) for (_, save), polygons in pieces.items() for area in merge_polygons(polygons)]


def _cleared(piece: Terrain, ways: shapely.STRtree, kinds: tuple[TerrainKind, ...]) -> list[Terrain]:
    if piece.kind not in kinds or piece.debris:
        return [piece]
    return [replace(piece, area=area) for area in without(piece.area, ways)]
