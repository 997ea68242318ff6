"""Each unit's label, which gives its side, kind, name, strength and state, and far out whom it fights."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.geometry.shapes.points import Point
from game.i18n import current_catalog, tr_name
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.missions.carrying import objective_positions
from game.ui.art.icons import icon
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.art.unit_kinds import UnitKind, kind_icon, kind_of
from game.ui.graphics.pixels import Colour, hex_of
from game.ui.graphics.surface_cache import interface_cache
from game.ui.graphics.svg_assets import picture_of
from game.ui.table.camera import Camera
from game.ui.table.status_icons import StatusIcon, status_icons, strength_text
from game.ui.table.units.label_places import LabelPlace, footing_of, place_labels
from game.ui.widgets.painter import Pixel
from game.ui.widgets.panel_cache import Lag
from game.ui.widgets.theme import BACKGROUND, BAD, DIM, GOOD, TEXT, TINY, mixed, render_text

_GHOST = 12  # Metres across.
# In layout units. The head of a label is the end that holds the sign of the unit's kind.
_OBJECTIVE, _HEIGHT, _ROW, _HEAD, _LONGEST_NAME = 14, 18, 13, 22, 200
_SIGNS_BESIDE_NAME = 2
_LINE_COLOURS = tuple(mixed(colour, TEXT, 0.35) for colour in SIDE_COLOURS)


class UnitLabels:
    """Places and draws the labels, and adds the pixels of each to `drawn`.

    Places are kept in pixels from the table's corner, so that panning costs nothing. `lettering` gives the places of
    the words on the table, which a label covers only if it would otherwise be far from its unit.
    """

    def __init__(self, camera: Camera, drawn: list[Rect], lettering: Callable[[], list[Rect]]) -> None:
        self._camera, self._drawn, self._lettering = camera, drawn, lettering
        self._pictures: dict[int, Surface] = {}
        self._places: dict[int, LabelPlace] = {}
        self.shown = self._places
        self._state: object = None
        self._lag = Lag()
        self._given: object = None
        self._zoom: float | None = None

    def unit_at(self, pixel: Pixel) -> int | None:
        x, y = pixel[0] - self._camera.origin[0], pixel[1] - self._camera.origin[1]
        return next((id for id, place in self.shown.items() if place.rect.collidepoint(x, y)), None)

    def draw(
        self,
        surface: Surface,
        battle: Battle,
        ready: Collection[int] | None,
        moving: Collection[int],
        ghosts: Iterable[Point],
        lag: int = 0,
    ) -> None:
        """Draws the labels of the units that are not `moving`, except where they would hide a planned position.

        `ready` holds the units that may still act, while a player is choosing. A change may show `lag` frames late.
        """
        camera = self._camera
        state = battle.units, battle.side, ready, camera.scale, camera.far, current_catalog()
        if state != self._state and self._lag.is_over(lag if camera.zoom == self._zoom else 0):
            self._state, self._zoom = state, None
            self._pictures = {unit.id: _picture_of(battle, unit, ready, camera) for unit in battle.standing()}
        if camera.zoom != self._zoom:
            self._zoom = camera.zoom
            self._lay_out(battle)
        marks = [Rect(x * camera.zoom, y * camera.zoom, 0, 0).inflate([_GHOST * camera.zoom] * 2) for x, y in ghosts]
        self.shown = {
            id: place for id, place in self._places.items() if id not in moving and place.rect.collidelist(marks) < 0
        }
        (left, top), scale, pin = camera.origin, camera.scale, _pin(camera.scale)
        pictures: list[tuple[Surface, Rect]] = []
        for id, (rect, (x0, y0), (x1, y1), _) in self.shown.items():
            colour, start, end = _LINE_COLOURS[battle.units[id].side], (left + x0, top + y0), (left + x1, top + y1)
            pygame.draw.line(surface, BACKGROUND, start, end, round(2 * scale) + 2)
            pygame.draw.aaline(surface, colour, start, end, round(1.6 * scale))
            self._drawn.append(rect.move(left, top))
            pictures += [(pin, pin.get_rect(center=end)), (self._pictures[id], self._drawn[-1])]
        surface.fblits(pictures)

    def _lay_out(self, battle: Battle) -> None:
        zoom, scale = self._camera.zoom, self._camera.scale
        markers = [
            Rect(x * zoom, y * zoom, 0, 0).inflate([2 * _OBJECTIVE * scale] * 2) for x, y in objective_positions(battle)
        ]
        footings = {unit.id: footing_of(unit, zoom) for unit in battle.standing()}
        sizes = {id: picture.size for id, picture in self._pictures.items()}
        # Most events move nothing.
        if (
            given := (footings, sizes, Rect((0, 0), self._camera.table.size), markers, self._lettering())
        ) != self._given:
            self._given, self._places = given, place_labels(*given, scale)


class _Words(NamedTuple):
    """What a label says. `foes` are the names of the units that it is fighting."""

    kind: UnitKind
    name: str
    strength: str
    signs: tuple[StatusIcon, ...]
    foes: tuple[str, ...]


def _picture_of(battle: Battle, unit: Unit, ready: Collection[int] | None, camera: Camera) -> Surface:
    lit = ready is not None and unit.id in ready
    done = ready is not None and not lit and unit.side == battle.side and bool(unit.turn_flags)
    strength = strength_text(unit) if unit.vehicle or len(unit.entry.models) > 1 else ""
    foes = tuple(tr_name(battle.units[id].name) for id in unit.foes) if camera.far else ()
    signs = tuple(sign for sign in status_icons(battle, unit) if not (foes and sign.name == "locked"))
    signs += (StatusIcon("done", "", GOOD),) if done else ()
    words = _Words(kind_of(unit.entry), tr_name(unit.name), strength, signs, foes)
    return _label(unit.side, words, lit, DIM if done else TEXT, camera.scale)


@interface_cache
def _label(side: int, words: _Words, lit: bool, ink: Colour, scale: float) -> Surface:
    def text(words: str, colour: Colour) -> list[Surface]:
        return [render_text(words, TINY, colour, scale, _LONGEST_NAME)] if words else []

    pixels = round(12 * scale)
    signs = [icon(sign.name, pixels, sign.colour) for sign in words.signs]
    rows = [text(words.name, ink) + text(words.strength, _LINE_COLOURS[side])]
    if len(signs) > _SIGNS_BESIDE_NAME:
        rows.append(signs)
    else:
        rows[0] += signs
    rows += [[icon("locked", pixels, BAD), *text(foe, _LINE_COLOURS[1 - side])] for foe in words.foes]
    gap = round(3 * scale)
    start = round(_HEAD * scale) + gap
    width = start + max(sum(part.width + gap for part in row) for row in rows) + round(scale)
    picture = _cloth(side, (width, round((_HEIGHT + _ROW * (len(rows) - 1)) * scale)), lit, scale).copy()
    sign = kind_icon(words.kind, round(14 * scale), BACKGROUND)
    picture.blit(sign, sign.get_rect(center=(round((_HEAD / 2 + 2) * scale), picture.height // 2)))
    for index, row in enumerate(rows):
        left, middle = start, (_HEIGHT / 2 + _ROW * index) * scale
        for part in row:
            picture.blit(part, (left, int(middle - part.height / 2)))
            left += part.width + gap
    return picture


@interface_cache
def _cloth(side: int, size: Pixel, lit: bool, scale: float) -> Surface:
    """A label with nothing on it. The first side's head is round and the second's is pointed, like their marks."""
    right, foot, colour = size[0] / scale - 0.5, size[1] / scale - 0.5, SIDE_COLOURS[side]
    pointed = f"L6.5,{foot} L0.5,{foot / 2} L6.5,0.5Z"
    head = pointed if side else f"H9 Q0.5,{foot} 0.5,{foot - 8.5} V9 Q0.5,0.5 9,0.5Z"
    whole = f"M{_HEAD},0.5 H{right - 2} L{right},2.5 V{foot - 2} L{right - 2},{foot} {head}"
    edge = TEXT if lit else mixed(BACKGROUND, colour, 0.6)
    svg = (
        f'<path d="{whole}" fill="{hex_of(mixed(BACKGROUND, colour, 0.16))}"/>'
        f'<path d="M{_HEAD},0.5 V{foot} {head}" fill="{hex_of(mixed(colour, TEXT, 0.18))}"/>'
        f'<path d="{whole}" fill="none" stroke="{hex_of(edge)}"/>'
    )
    return picture_of(svg, size, scale)


@interface_cache
def _pin(scale: float) -> Surface:
    """The dot at the unit's end of a label's line."""
    svg = f'<circle cx="4" cy="4" r="2.8" fill="{hex_of(TEXT)}" stroke="{hex_of(BACKGROUND)}" stroke-width="1.4"/>'
    return picture_of(svg, (round(8 * scale),) * 2, scale)
