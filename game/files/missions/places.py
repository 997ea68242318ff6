"""Finds the places that a mission names on one map, on ground that both sides can reach."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from game.cache import cached_property
from game.files.maps.checks.reachability import WalkableArea, ZoneReachability
from game.files.missions.mission_file import AreaRule, Region, Row
from game.geometry.shapes.areas import mitred, polygons_in
from game.geometry.shapes.points import Point
from game.model.battlefield import SOLID, Battlefield, Edge, TerrainKind
from game.model.profiles import INFANTRY_BASE

# Ground is looked for first where a regiment or a hull so many metres wide can get to, and then where a man can.
_BROAD = 40.0
# An objective slides up to this share of its row, if that puts it on good ground, before it leaves the row.
_SLIDE = 0.2


class Places:
    """The places on a battlefield as its map draws it."""

    def __init__(self, field: Battlefield) -> None:
        self.field, self.table = field, shapely.box(0, 0, *field.size)
        first, second = (zone.shape.centroid for zone in field.zones)
        self.homes = (first.x, first.y), (second.x, second.y)

    @cached_property
    def _on_foot(self) -> WalkableArea:
        return WalkableArea(self.field, INFANTRY_BASE / 2)

    @cached_property
    def ground(self) -> BaseGeometry:
        """Where a model of either side can get to. If the zones are cut off from each other, it is all open ground."""
        return self._shared(self._on_foot) or self._on_foot.free or self.table

    @cached_property
    def _broad_ground(self) -> BaseGeometry:
        return self._shared(WalkableArea(self.field, _BROAD / 2, (*SOLID, TerrainKind.CLIMBABLE))) or self.ground

    def _shared(self, walkable: WalkableArea) -> BaseGeometry:
        first, second = (ZoneReachability(walkable, zone.shape).range for zone in self.field.zones)
        return first & second

    @cached_property
    def pockets(self) -> BaseGeometry:
        """The open ground from which there is no way to the rest."""
        return mitred(self._on_foot.free - self.ground, INFANTRY_BASE / 2)

    def row(self, row: Row, number: int) -> list[Point]:
        """So many places, evenly spread across a zone or across the middle of the table."""
        side = {Row.ZONE1: 0, Row.ZONE2: 1}.get(row)
        within = self.table if side is None else self.field.zones[side].shape
        line = self._across(self._centre if side is None else self.homes[side], within)
        ground = (self._broad_ground & within) or (self.ground & within) or self.ground
        found: list[Point] = []
        for index in range(number):
            wanted = line.interpolate((index + 1) / (number + 1), normalized=True)
            # Sliding along the row brings it no nearer to one side than to the other.
            near = line & ground & wanted.buffer(_SLIDE * line.length)
            x, y = shapely.shortest_line(near or ground, wanted).coords[0]
            found.append((round(x, 2), round(y, 2)))
            ground = (ground - shapely.Point(x, y).buffer(line.length / (2 * number + 2))) or ground
        return found

    @property
    def _centre(self) -> Point:
        """Half way between the zones, which on a symmetrical map is the centre of the table."""
        (x1, y1), (x2, y2) = self.homes
        return (x1 + x2) / 2, (y1 + y2) / 2

    @property
    def forward(self) -> float:
        """The angle, in radians from the x axis, of the way from side 1's zone to side 2's."""
        (x1, y1), (x2, y2) = self.homes
        return math.atan2(y2 - y1, x2 - x1)

    def _across(self, point: Point, within: BaseGeometry) -> shapely.LineString:
        """The line through the point, square to the way between the zones, from one side of the shape to the other."""
        length = math.hypot(*self.field.size)
        dx, dy = length * math.sin(self.forward), -length * math.cos(self.forward)
        line = shapely.LineString([(point[0] - dx, point[1] - dy), (point[0] + dx, point[1] + dy)])
        ends = shapely.get_coordinates(line & within.convex_hull)
        return shapely.LineString([ends[0], ends[-1]] if len(ends) else [point, point])

    def area(self, rule: AreaRule, scale: float = 1.0) -> BaseGeometry:
        """The area, with its size multiplied by `scale`."""
        share = rule.size * scale / 100
        match rule.region:
            case Region.ZONE1 | Region.ZONE2:
                return self.field.zones[rule.region is Region.ZONE2].shape
            case Region.EDGE1 | Region.EDGE2:
                return self._strip(rule.region is Region.EDGE2, share)
            case Region.CENTRE:
                (x, y), (dx, dy) = self.row(Row.CENTRE, 1)[0], (share * side / 2 for side in self.field.size)
                return shapely.box(x - dx, y - dy, x + dx, y + dy) & self.table

    def _strip(self, side: int, share: float) -> BaseGeometry:
        """Its depth is measured from the farthest that a model can get, in case a cliff or the sea lines the edge."""
        (width, height), zone = self.field.size, self.field.zones[side]
        left, top, right, bottom = shapely.envelope(self.ground).buffer(INFANTRY_BASE / 2).bounds
        ends, depth = {
            Edge.TOP: (((0, 0), (width, 0)), top + share * height),
            Edge.BOTTOM: (((0, height), (width, height)), height - bottom + share * height),
            Edge.LEFT: (((0, 0), (0, height)), left + share * width),
            Edge.RIGHT: (((width, 0), (width, height)), width - right + share * width),
        }[zone.home_edge]
        # Where the zones lie in corners, one end of the edge is too near to the enemy to be this side's.
        edge, enemy = shapely.LineString(ends), self.field.zones[1 - side].shape
        own = edge - enemy.buffer(enemy.distance(zone.shape))
        return (own or edge).buffer(round(depth, 1), cap_style="flat") & self.table

    def room_in(self, shape: BaseGeometry) -> float:
        """The square metres of the shape that models can get to."""
        return math.fsum(part.area for part in polygons_in(shape & self.ground))
