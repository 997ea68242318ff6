"""The campaign's map: the country, the road that has been travelled, and the places that are open."""

import math
from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.campaign.files.save_file import OVERVIEW, CampaignSave
from game.campaign.progress import PastBattle
from game.campaign.road import Waypoint
from game.campaign.roster import Outcome
from game.geometry.shapes.points import Point
from game.i18n import tr_name
from game.model.battlefield import Landscape
from game.ui.art.icons import icon
from game.ui.art.lettering import draw_labels, placed_labels
from game.ui.art.palettes import OUTLINE
from game.ui.art.saved_map import AnyMap, SavedMap
from game.ui.graphics.pixels import Colour
from game.ui.graphics.surface_cache import SurfaceCache
from game.ui.graphics.vector_shapes import VectorDrawing
from game.ui.menus.campaign.parts import OUTCOME_COLOURS
from game.ui.table.ground.ground_tiles import coarse_picture
from game.ui.widgets.painter import Painter, Pixel
from game.ui.widgets.theme import ACCENT, BACKGROUND, BORDER, DIM, PANEL, SMALL, STRONG, TEXT

_RENDERED_WIDTH = 1080
# Roads bow out by this share of their length, so that they look like roads and the two ways of a pair part.
_BOW, _BEND_POINTS = 0.1, 24
# Places keep so far from the edge, in layout units.
_MARGIN = 24


class _Way(Enum):
    POSSIBLE = auto()
    OPEN = auto()
    TRAVELLED = auto()


# Each kind of road's colour, width, opacity and length of dash.
_STROKES: dict[_Way, tuple[Colour, float, float, float]] = {
    _Way.POSSIBLE: (TEXT, 2, 0.6, 4),
    _Way.OPEN: (ACCENT, 4, 1, 10),
    _Way.TRAVELLED: (TEXT, 4, 1, 0),
}


class Journey(NamedTuple):
    """A campaign's places, the battles that have been fought, and the names of the places that are open."""

    country: AnyMap
    places: Sequence[Waypoint]
    past: Sequence[PastBattle]
    open: Collection[str]

    @classmethod
    def unbegun(cls, country: AnyMap, places: Sequence[Waypoint]) -> "Journey":
        return cls(country, places, (), [place.name for place in places if place.first])

    @classmethod
    def of_save(cls, save: CampaignSave, country: AnyMap | None = None) -> "Journey":
        """`country` is the save's own map, if that has been unpacked already."""
        country = country or SavedMap(save.campaign.map, save.scenery.get(OVERVIEW))
        return cls(country, save.campaign.places, save.progress.past, save.progress.open)

    def ways(self) -> dict[tuple[str, str], _Way]:
        ways = {(place.name, to): _Way.POSSIBLE for place in self.places for to in (*place.won, *place.lost)}
        ways |= {(last.place, to): _Way.OPEN for last in self.past[-1:] for to in self.open}
        return ways | dict.fromkeys(pairwise(battle.place for battle in self.past), _Way.TRAVELLED)


def draw_journey(
    painter: Painter, room: Rect, journey: Journey, chosen: str = "", choose: Callable[[str], object] | None = None
) -> None:
    """Draws the map as large as it fits in the room. With `choose`, its places can be clicked."""
    width, height = journey.country.field.size
    scale = min(room.width / width, room.height / height)
    rect = Rect(0, 0, max(1, round(width * scale)), max(1, round(height * scale))).move_to(center=room.center)
    spots = {place.name: _spot(rect, place) for place in journey.places}
    roads = tuple((spots[start], spots[end], way) for (start, end), way in journey.ways().items() if start != end)
    painter.box(rect.inflate(2, 2), BORDER, radius=1)
    painter.surface.blit(
        _country(journey.country, painter.pixels(rect).size, painter.scale, roads), painter.pixels(rect)
    )
    last = {battle.place: (number, battle.outcome) for number, battle in enumerate(journey.past, 1)}
    taken = [Rect(0, 0, 32, 32).move_to(center=(rect.left + x, rect.top + y)) for x, y in spots.values()]
    labels = _label_boxes(painter, rect, journey.country)
    for place, disc in zip(journey.places, taken[:], strict=True):
        is_open, lit = place.name in journey.open, place.name == chosen
        if choose:
            lit |= painter.spot(disc.inflate(8, 8), f"Place {place.name}", partial(choose, place.name))
        _draw_place(painter, disc, is_open, last.get(place.name), lit)
        known = is_open or place.name in last or lit
        taken.append(_draw_name(painter, rect, disc, tr_name(place.name), known, taken, labels))


def journey_picture(journey: Journey, long_side: int) -> Surface:
    """The map by itself, with so many pixels along its longer side."""
    pygame.font.init()
    width, height = journey.country.field.size
    scale = long_side / max(width, height)
    painter = Painter(
        Surface((max(1, round(width * scale)), max(1, round(height * scale)))), long_side / _RENDERED_WIDTH
    )
    draw_journey(painter, painter.area, journey)
    return painter.surface


def _spot(rect: Rect, place: Waypoint) -> Point:
    x, y = (min(max(share * side, _MARGIN), side - _MARGIN) for share, side in zip(place.at, rect.size, strict=True))
    return round(x), round(y)


def _label_boxes(painter: Painter, rect: Rect, country: AnyMap) -> list[Rect]:
    """Where the country's own lettering is, in layout units."""
    placed = placed_labels(painter.pixels(rect).size, country.field, painter.scale)
    return [Rect([side / painter.scale for side in box]).move(rect.topleft) for _, box in placed]


@SurfaceCache(pictures=2)
def _country(map: AnyMap, size: Pixel, scale: float, roads: tuple[tuple[Point, Point, _Way], ...]) -> Surface:
    picture = pygame.transform.smoothscale(coarse_picture(map), size)
    # A little darker than a table, so that the road carries the colour.
    picture.fill((206, 202, 196), special_flags=pygame.BLEND_RGB_MULT)
    draw_labels(picture, map.field, scale)
    sketch = VectorDrawing()
    for way, (colour, width, opacity, dash) in _STROKES.items():
        lines = [_bowed(start, end) for start, end, each in roads if each is way]
        # Thin pale dashes would be lost on snow.
        dark = way is _Way.POSSIBLE and map.field.landscape is Landscape.SNOW
        sketch.stroke(lines, colour if dark else OUTLINE, width + 3, 0.5 * opacity, dash)
        sketch.stroke(lines, OUTLINE if dark else colour, width, opacity, dash)
    if sketch:
        picture.blit(sketch.render(picture.get_rect(), scale))
    return picture


def _bowed(start: Point, end: Point) -> list[Point]:
    across, down = end[0] - start[0], end[1] - start[1]
    shares = (step / _BEND_POINTS for step in range(_BEND_POINTS + 1))
    bows = ((share, _BOW * math.sin(math.pi * share)) for share in shares)
    return [(start[0] + across * share + down * bow, start[1] + down * share - across * bow) for share, bow in bows]


def _draw_place(painter: Painter, disc: Rect, is_open: bool, fought: tuple[int, Outcome] | None, lit: bool) -> None:
    """An open place has crossed swords, and one that was fought has its number: solid for a win, hollow otherwise."""
    if not is_open and not fought:
        disc = disc.inflate(-16, -16)
    elif not is_open:
        disc = disc.inflate(-4, -4)
    if lit:
        painter.box(disc.inflate(8, 8), BACKGROUND, TEXT, disc.width // 2 + 4)
    if is_open:
        painter.box(disc, ACCENT, BACKGROUND, disc.width // 2)
        painter.image(icon("kind-swords", round(20 * painter.scale), BACKGROUND), *disc.center)
    elif fought:
        number, colour, won = fought[0], OUTCOME_COLOURS[fought[1]], fought[1] is Outcome.WON
        painter.box(disc, colour if won else BACKGROUND, BACKGROUND if won else colour, disc.width // 2)
        painter.text(str(number), *disc.center, STRONG, BACKGROUND if won else colour, "centre")
    else:
        painter.box(disc, PANEL, DIM, disc.width // 2)


def _draw_name(
    painter: Painter, rect: Rect, disc: Rect, name: str, known: bool, taken: list[Rect], labels: list[Rect]
) -> Rect:
    """Writes a place's name on whichever side of it is free, and returns where. It would rather hide a label."""
    style = STRONG if known else SMALL
    plate = Rect(0, 0, painter.width(name, style) + 16, style.leading + 4)
    around = disc.inflate(12, 12) if known else disc
    sides = (
        plate.move_to(midtop=around.midbottom),
        plate.move_to(midbottom=around.midtop),
        plate.move_to(midleft=around.midright),
        plate.move_to(midright=around.midleft),
    )
    plate = min(
        (side.clamp(rect) for side in sides),
        key=lambda side: (len(side.collidelistall(taken)), len(side.collidelistall(labels))),
    )
    painter.box(plate, BACKGROUND, radius=6)
    painter.text(name, *plate.center, style, TEXT if known else DIM, "centre")
    return plate
