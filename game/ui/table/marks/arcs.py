"""The rules' geometry drawn on the table: arcs, sides, lanes and handles."""

import math
from collections.abc import Collection
from functools import lru_cache

import shapely

from game.geometry.paths.courses import pose_ahead
from game.geometry.shapes.arcs import Quarter
from game.geometry.shapes.areas import Area, buffered, polygons_in
from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Point, lerp
from game.geometry.shapes.templates import Circle, FlameWedge
from game.model.profiles import Arc
from game.model.units import Face, Unit
from game.rules.wounds.target_numbers import armour_on
from game.text.value_labels import label, stat_label
from game.ui.graphics.pixels import Colour
from game.ui.table.canvas import TableCanvas
from game.ui.widgets.theme import ACCENT, BACKGROUND, TEXT

# Degrees from straight ahead.
_ARCS = {Arc.FRONT: (-45, 45), Arc.RIGHT: (0, 180), Arc.REAR: (135, 225), Arc.LEFT: (180, 360), None: (0, 360)}
_SIDE_ARC = 70.0


def _out(point: Point, facing: float, metres: float) -> Point:
    return pose_ahead((*point, facing), metres)[:2]


def _side(body: Body, quarter: int) -> tuple[Point, Point]:
    return body.corners[quarter], body.corners[(quarter + 1) % 4]


@lru_cache(maxsize=32)
def block_arc(outline: Body, quarter: Quarter, metres: float) -> list[Area]:
    """The ground within so far of one side of a block, between the lines from its corners."""
    (a, b), facing = _side(outline, quarter), outline.facing + 90 * quarter
    left = [_out(a, facing + degrees, metres) for degrees in range(-45, 1, 5)]
    right = [_out(b, facing + degrees, metres) for degrees in range(0, 46, 5)]
    return [Area.of(shapely.Polygon([a, *left, *right, b]))]


@lru_cache(maxsize=32)
def weapon_arc(body: Body, arc: Arc | None, metres: float) -> list[Area]:
    """The ground that a weapon with this arc and range can reach."""
    first, last = _ARCS[arc]
    hull = shapely.Point(body.at).buffer(body.base.radius) if body.base.round else shapely.Polygon(body.corners)
    far = 2 * (metres + body.base.length)
    wedge = shapely.Polygon([body.at, *(_out(body.at, body.facing + d, far) for d in range(first, last + 1, 15))])
    reach = hull.buffer(metres, quad_segs=16)
    return [Area.of(part) for part in polygons_in(reach.intersection(wedge) if arc else reach)]


@lru_cache(maxsize=64)
def template_area(shape: Circle | FlameWedge) -> Area:
    """The ground that a blast's circle or a flame's wedge covers."""
    if isinstance(shape, FlameWedge):
        return Area(shape.corners)
    return Area.of(buffered(shapely.Point(shape.at), shape.radius, 16))


def middle_of_arc(body: Body, arc: Arc) -> Point:
    """A point in the middle of a weapon's arc, for its name."""
    return _out(body.at, body.facing + sum(_ARCS[arc]) / 2, body.base.length + 60)


def draw_edge(canvas: TableCanvas, body: Body, quarter: int, colour: Colour) -> None:
    canvas.line(_side(body, quarter), BACKGROUND, 6)
    canvas.line(_side(body, quarter), colour, 3.5)


def _beside(canvas: TableCanvas, body: Body, quarter: int, units: float) -> Point:
    """The point so many layout units out from the middle of a side."""
    metres = units * canvas.camera.scale / canvas.camera.zoom
    return _out(lerp(*_side(body, quarter), 0.5), body.facing + 90 * quarter, metres)


def draw_block_arcs(canvas: TableCanvas, outline: Body, lit: Quarter) -> None:
    """Draws all four arcs of a regiment, with the one that would be hit picked out."""
    canvas.tint(block_arc(outline, lit, _SIDE_ARC), ACCENT, 84, 1)
    for quarter, corner in enumerate(outline.corners):
        canvas.dashes(corner, _out(corner, outline.facing + 90 * quarter - 45, 1.6 * _SIDE_ARC), TEXT, 1.5)


def mark_side(canvas: TableCanvas, outline: Body, lit: Quarter) -> None:
    """Lights one side of a regiment, and names it."""
    draw_edge(canvas, outline, lit, ACCENT)
    facing, corner = outline.facing + 90 * lit, outline.corners[lit]
    canvas.label(label(Face.of(lit)), _out(corner, facing - 22, 0.7 * _SIDE_ARC), ACCENT)


def draw_armour(canvas: TableCanvas, vehicle: Unit, struck: Collection[int]) -> None:
    """Draws the hull's diagonals, with the armour of each side that would be hit."""
    body, armour = vehicle.models[0].body, vehicle.models[0].profile.armour
    assert armour
    for quarter, corner in enumerate(body.corners):
        canvas.dashes(corner, lerp(body.at, corner, 1 + 40 / math.dist(body.at, corner)), TEXT, 1, dash=4)
        if quarter in struck:
            draw_edge(canvas, body, quarter, ACCENT)
    for quarter in sorted(set(struck)):
        face = Face.of(quarter)
        name = stat_label("side" if face is Face.FLANK else face.value)
        canvas.label(f"{name} {armour_on(armour, face)}", _beside(canvas, body, quarter, 26), ACCENT)


def draw_front(canvas: TableCanvas, body: Body, colour: Colour, size: float = 10) -> None:
    """Draws a chevron ahead of a block or a hull, to show which way it faces."""
    tip, size = _beside(canvas, body, Quarter.FRONT, size + 2), size * canvas.camera.scale / canvas.camera.zoom
    chevron = _out(tip, body.facing - 130, size), tip, _out(tip, body.facing + 130, size)
    canvas.line(chevron, BACKGROUND, 5)
    canvas.line(chevron, colour, 2.5)


def draw_facing(canvas: TableCanvas, unit: Unit, colour: Colour) -> None:
    """Draws the chevron of a block or a vehicle. Other units have no facing."""
    if not unit.loose:
        draw_front(canvas, unit.outline, colour)


def draw_handle(canvas: TableCanvas, at: Point) -> None:
    canvas.pin(at, ACCENT, 5.5)
    canvas.dot(at, BACKGROUND, 2)
