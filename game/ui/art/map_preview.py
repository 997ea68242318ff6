"""A map at a glance: the painted table with its zones, objectives and marked areas, and a scale bar."""

import pygame
import shapely

from game.files.maps.loader import Map
from game.geometry.shapes.areas import Area
from game.model.battlefield import Battlefield
from game.rules.missions.mission import mission_of
from game.text.quantities import metres_text
from game.text.scenarios.goals import role_name
from game.ui.art.lettering import draw_labels
from game.ui.art.marked_areas import marked_areas
from game.ui.art.markers import marker_for
from game.ui.art.palettes import BRASS, OUTLINE, SIDE_COLOURS
from game.ui.art.saved_map import AnyMap, scenery_of
from game.ui.art.terrain.table_picture import paint_table, table_pixels
from game.ui.art.tiled.text_objects import draw_captions
from game.ui.graphics.surface_cache import interface_cache
from game.ui.graphics.typeface import Typeface
from game.ui.graphics.vector_shapes import VectorDrawing, rings_of

_CHALK = (241, 234, 214)
_LEGIBLE_WIDTH = 480
_TALLEST = 4096
_BAR_METRES = (1, 3, 15, 30, 45, 90, 180, 450, 900, 1800)


def map_preview(map: AnyMap, width: int) -> pygame.Surface:
    """Paints the map so many pixels wide, unless that is absurdly tall. A thumbnail has no words or scale bar."""
    field = map.field
    scale = min(width / field.size[0], _TALLEST / field.size[1])
    width = max(1, round(field.size[0] * scale))
    # Small things vanish when they are painted at less than a pixel, but survive being scaled down.
    finer = 2 if width < _LEGIBLE_WIDTH else 1
    picture = paint_table(field, scale * finer, scenery_of(map, scale * finer))
    # A save's picture has its captions already.
    if isinstance(map, Map):
        draw_captions(picture, map.scenery)
    if finer > 1:
        picture = pygame.transform.smoothscale(picture, table_pixels(field, scale))
    unit = max(max(picture.size) / 1080, 0.55)
    picture.blit(_markings(field, unit / scale).render(picture.get_rect(), scale))
    for objective in field.scenario.objectives:
        marker, (x, y) = marker_for(objective, None, round(26 * unit)), objective.at
        picture.blit(marker, marker.get_rect(center=(round(x * scale), round(y * scale))))
    if width >= _LEGIBLE_WIDTH:
        draw_labels(picture, field, max(unit, 0.8))
        taken = [marker.get_rect(center=(x * scale, y * scale)) for x, y in field.objectives]
        for text, areas in _titles(field):
            centre = max((area.polygon for area in areas), key=lambda part: part.area).representative_point()
            label = _label(text.upper(), max(unit, 0.9))
            place = label.get_rect(center=(round(centre.x * scale), round(centre.y * scale))).clamp(picture.get_rect())
            step = place.height // 4 * (1 if place.centery < picture.height / 2 else -1)
            while place.inflate(0, 4).collidelist(taken) >= 0:
                place.y += step
            taken.append(picture.blit(label, place))
        scale_bar(picture, scale, unit)
    return picture


def _titles(field: Battlefield) -> list[tuple[str, tuple[Area, ...]]]:
    """What to write on the marked areas and on the zones."""
    marked = [(mark.title, mark.areas) for mark in marked_areas(field.scenario.triggers)]
    zones = [(role_name(field, side), zone.areas) for side, zone in enumerate(field.zones)]
    return [(text, areas) for text, areas in (*marked, *zones) if text and areas]


def _markings(field: Battlefield, line: float) -> VectorDrawing:
    sketch = VectorDrawing()
    for side, zone in enumerate(field.zones):
        shape = shapely.union_all([area.polygon for area in zone.areas])
        sketch.shape(shape, SIDE_COLOURS[side], 0.07)
        sketch.stroke(rings_of(shape.buffer(-4 * line)), SIDE_COLOURS[side], 8 * line, 0.14)
        # Like the rims of its bases, the second side's line is broken.
        sketch.stroke(rings_of(shape.buffer(-line)), SIDE_COLOURS[side], 2 * line, 0.9, dash=12 * line * side)
    for mark in marked_areas(field.scenario.triggers):
        colour = BRASS if mark.side is None else SIDE_COLOURS[mark.side]
        shape = shapely.union_all([area.polygon for area in mark.areas])
        sketch.shape(shape, colour, 0.2)
        sketch.stroke(rings_of(shape.buffer(-line)), colour, 2 * line, 0.95)
    for objective in mission_of(field).objectives:
        ring = shapely.Point(objective.at).buffer(objective.radius)
        sketch.shape(ring, BRASS, 0.1)
        sketch.stroke(rings_of(ring), OUTLINE, 3 * line, 0.3)
        sketch.stroke(rings_of(ring), BRASS, 1.4 * line, 0.95)
    return sketch


def _label(text: str, unit: float) -> pygame.Surface:
    words = _lettering(text, round(12 * unit))
    plate = pygame.Surface((words.width + round(16 * unit), words.height + round(6 * unit)), pygame.SRCALPHA)
    pygame.draw.rect(plate, (*OUTLINE, 170), plate.get_rect(), border_radius=round(4 * unit))
    plate.blit(words, words.get_rect(center=plate.get_rect().center))
    return plate


@interface_cache
def _lettering(text: str, size: int) -> pygame.Surface:
    pygame.font.init()
    return Typeface(size, bold=True).render(text, _CHALK)


def scale_bar(picture: pygame.Surface, scale: float, unit: float) -> None:
    """Draws a bar of a round number of metres in the picture's corner. `scale` is in pixels to a metre."""
    metres = max((metres for metres in _BAR_METRES if metres * scale <= picture.width / 8), default=1)
    label = _label(metres_text(metres), max(unit, 0.9))
    bar = pygame.Rect(round(20 * unit), picture.height - round(24 * unit), round(metres * scale), round(5 * unit))
    picture.blit(label, label.get_rect(bottomleft=(bar.left - round(unit), bar.top - round(4 * unit))))
    picture.fill(OUTLINE, bar.inflate(2 * round(unit), 2 * round(unit)))
    picture.fill(_CHALK, bar)
    picture.fill(OUTLINE, bar.inflate(-2 * bar.width // 3, 0))
