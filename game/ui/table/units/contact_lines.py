"""The bright line where two units that are locked in a fight meet."""

import math
from collections.abc import Collection
from functools import lru_cache, partial

import shapely
from pygame import Surface
from shapely.geometry.base import BaseGeometry

from game.model.battle import Battle
from game.model.units import Unit
from game.ui.art.markers import clash_marker
from game.ui.graphics.pixels import Colour
from game.ui.graphics.surface_cache import sprite_cache
from game.ui.graphics.vector_shapes import VectorDrawing
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from game.ui.table.layers import TableLayer
from game.ui.table.units.shapes import ground_under, layer_of, window
from game.ui.widgets.theme import BACKGROUND

_GLOW: Colour = (236, 44, 48)
_CORE: Colour = (255, 246, 226)
# The line runs on for as long as the two units are within so many metres of their least gap.
_NEAR = 7.0
_MARKER = 17  # Layout units across.


def add_contact_lines(canvas: TableCanvas, battle: Battle, moving: Collection[int]) -> None:
    for unit in battle.standing():
        for foe in (battle.units[id] for id in unit.foes if id > unit.id):
            if foe.on_table and unit.id not in moving and foe.id not in moving:
                line = contact_line(unit, foe)
                canvas.add_layer(("contact", id(line)), partial(_layer, canvas.camera, line))


def contact_line(unit: Unit, foe: Unit) -> BaseGeometry:
    """The line between two units, along the part of them that is nearest. It joins them if they stand apart."""
    # The line follows the first one's edge, so it would hook round a corner if it ran far.
    one, other = (unit, foe) if unit.loose else (foe, unit)
    return _between(ground_under(one), ground_under(other), _NEAR if one.loose else _NEAR / 3)


@lru_cache(maxsize=64)
def _between(one: BaseGeometry, other: BaseGeometry, near: float) -> BaseGeometry:
    gap = one.distance(other)
    if gap > _NEAR:
        return shapely.shortest_line(one, other)
    line = shapely.line_merge(one.buffer(gap / 2 + 0.5).boundary.intersection(other.buffer(gap / 2 + near)))
    return shapely.shortest_line(one.centroid, other.centroid) if line.is_empty else line


def _layer(camera: Camera, line: BaseGeometry) -> TableLayer:
    return layer_of(camera, line, lambda line, zoom, scale: _picture(line, zoom, scale, camera.far))


@sprite_cache
def _picture(line: BaseGeometry, zoom: float, scale: float, far: bool) -> Surface:
    """Far out a long line bears crossed swords. On any other they would hide too much."""
    parts, place, drawing = shapely.get_parts(line), window(line, zoom, scale), VectorDrawing()
    lines = [shapely.get_coordinates(part).tolist() for part in parts]
    for colour, width, opacity in ((BACKGROUND, 7.0, 0.7), (_GLOW, 5.0, 1.0), (_CORE, 1.8, 1.0)):
        drawing.stroke(lines, colour, width * scale / zoom, opacity)
    picture = drawing.render(place, zoom)
    longest = max(parts, key=shapely.length)
    if far and math.dist(longest.bounds[:2], longest.bounds[2:]) * zoom > 2.2 * _MARKER * scale:
        middle, marker = longest.interpolate(0.5, normalized=True), clash_marker(round(_MARKER * scale))
        picture.blit(marker, marker.get_rect(center=(middle.x * zoom - place.left, middle.y * zoom - place.top)))
    return picture
