"""Each unit's label, with its strength and its state, placed where it hides no model and no other label."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain

import pygame
from pygame import Rect, Surface

from game.geometry.shapes.points import Point, lerp
from game.i18n import current_catalog
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.missions.carrying import objective_positions
from game.ui.art.icons import icon
from game.ui.graphics.surface_cache import interface_cache
from game.ui.table.camera import Camera
from game.ui.table.status_icons import StatusIcon, status_icons, strength_text
from game.ui.widgets.painter import Pixel, rounded_rect
from game.ui.widgets.side_marks import side_icon
from game.ui.widgets.theme import ACCENT, BACKGROUND, BORDER, DIM, GOOD, TEXT, TINY, render_text

_NAMES_FROM = 1.3  # Layout units to a metre.
_OBJECTIVE = 16
_GHOST = 12  # Metres across.


class UnitLabels:
    """Places and draws the labels, and adds the pixels of each to `drawn`.

    Places are kept in pixels from the table's corner, so that panning costs nothing. `lettering` gives the places of
    the words on the table, which a label covers only if it has nowhere else to go.
    """

    def __init__(self, camera: Camera, drawn: list[Rect], lettering: Callable[[], list[Rect]]) -> None:
        self._camera, self._drawn, self._lettering = camera, drawn, lettering
        self._placed: dict[int, tuple[Surface, Rect]] = {}
        self._shown = self._placed
        self._leader_lines: dict[int, tuple[Point, Point]] = {}
        self._state: object = None

    def unit_at(self, pixel: Pixel) -> int | None:
        x, y = pixel[0] - self._camera.origin[0], pixel[1] - self._camera.origin[1]
        return next((id for id, (_, place) in self._shown.items() if place.collidepoint(x, y)), None)

    def draw(
        self,
        surface: Surface,
        battle: Battle,
        ready: Collection[int] | None,
        moving: Collection[int],
        ghosts: Iterable[Point],
    ) -> None:
        """Draws the labels of the units that are not `moving`, except where they would hide a planned position.

        `ready` holds the units that may still act, while a player is choosing.
        """
        camera = self._camera
        if (state := (battle.units, battle.side, ready, camera.zoom, camera.scale, current_catalog())) != self._state:
            self._state = state
            self._lay_out(battle, ready)
        marks = [Rect(x * camera.zoom, y * camera.zoom, 0, 0).inflate([_GHOST * camera.zoom] * 2) for x, y in ghosts]
        self._shown = {
            id: label for id, label in self._placed.items() if id not in moving and label[1].collidelist(marks) < 0
        }
        (left, top), width = camera.origin, round(2 * camera.scale)
        for id in self._shown:
            (x0, y0), (x1, y1) = self._leader_lines[id]
            pygame.draw.aaline(surface, BACKGROUND, (left + x0, top + y0), (left + x1, top + y1), width)
        placed = [(picture, place.move(left, top)) for picture, place in self._shown.values()]
        self._drawn += [place for _, place in placed]
        surface.fblits(placed)

    def _lay_out(self, battle: Battle, ready: Collection[int] | None) -> None:
        zoom, scale = self._camera.zoom, self._camera.scale
        bases = {unit.id: _bases(unit, zoom) for unit in battle.standing()}
        taken = [base for own in bases.values() for base in own]
        taken += [
            Rect(x * zoom, y * zoom, 0, 0).inflate([2 * _OBJECTIVE * scale] * 2) for x, y in objective_positions(battle)
        ]
        table = Rect((0, 0), self._camera.table.size)
        self._placed, lettering = {}, self._lettering()
        for unit in battle.standing():
            lit = ready is not None and unit.id in ready
            done = ready is not None and not lit and unit.side == battle.side and bool(unit.turn_flags)
            name = unit.name if zoom >= _NAMES_FROM * scale else ""
            picture = _label_picture(unit.side, strength_text(unit), name, status_icons(battle, unit), lit, done, scale)
            places = _places(picture.get_rect(), bases[unit.id], scale)
            free = (each for each in places if table.contains(each) and each.collidelist(taken) < 0)
            if place := _clear_of(lettering, free):
                self._placed[unit.id] = picture, place
                self._leader_lines[unit.id] = _leader_line(place, bases[unit.id])
                taken.append(place.inflate(4, 4))


def _clear_of(lettering: list[Rect], places: Iterator[Rect]) -> Rect | None:
    """The first of the places that covers no lettering, or else the first of all."""
    first = next(places, None)
    return first and next((each for each in chain([first], places) if each.collidelist(lettering) < 0), first)


def _bases(unit: Unit, zoom: float) -> list[Rect]:
    if unit.hull or unit.holds:
        left, top, right, bottom = (edge * zoom for edge in unit.bases.box)
        return [Rect(left, top, right - left, bottom - top)]
    pairs = zip((unit.bases.centres * zoom).tolist(), (unit.bases.extents * zoom + 1).tolist(), strict=True)
    return [Rect(x - reach, y - reach, 2 * reach, 2 * reach) for (x, y), reach in pairs]


def _leader_line(label: Rect, bases: list[Rect]) -> tuple[Point, Point]:
    """The line from a label to the edge of its nearest base, so that in a crowd it is plain whose it is."""
    base = min(bases, key=lambda each: math.dist(each.center, label.center))
    return label.center, lerp(base.center, label.center, min(base.size) / 2 / math.dist(base.center, label.center))


def _places(label: Rect, bases: list[Rect], scale: float) -> Iterator[Rect]:
    """The places round a unit where its label might go, nearest first."""
    box = bases[0].unionall(bases[1:])
    for ring in range(12):
        gap = (2 + 8 * ring) * scale
        for degrees in (0, 180, 90, 270, 30, 330, 150, 210, 60, 300, 120, 240):
            x, y = math.sin(math.radians(degrees)), -math.cos(math.radians(degrees))
            centre = (
                box.centerx + x * ((box.width + label.width) / 2 + gap),
                box.centery + y * ((box.height + label.height) / 2 + gap),
            )
            yield label.move_to(center=centre)


@interface_cache
def _label_picture(
    side: int, strength: str, name: str, shown: tuple[StatusIcon, ...], lit: bool, done: bool, scale: float
) -> Surface:
    texts = (strength, DIM if done else TEXT), (name, DIM)
    parts = [side_icon(side, round(10 * scale))]
    parts += [render_text(text, TINY, colour, scale, 128) for text, colour in texts if text]
    parts += [icon(sign.name, round(13 * scale), sign.colour) for sign in shown]
    if done:
        parts.append(icon("done", round(13 * scale), GOOD))
    gap, height = round(4 * scale), round(17 * scale)
    size = sum(part.width + gap for part in parts) + gap + 1, height
    picture = rounded_rect(size, BACKGROUND, ACCENT if lit else BORDER, gap, max(1, round(scale))).copy()
    left = gap
    for part in parts:
        picture.blit(part, (left, (height - part.height) // 2))
        left += part.width + gap
    return picture
