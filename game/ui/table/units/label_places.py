"""Finds each unit's label a place near it that hides nothing. All places are in pixels from the table's corner."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pygame import Rect

from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Point, bounds_of, lerp
from game.model.units import Unit
from game.ui.widgets.painter import Pixel

# The ways in which a label may lie from its unit, best first, and how far, in layout units.
_WAYS = [
    (math.sin(math.radians(degrees)), -math.cos(math.radians(degrees)))
    for degrees in (0, 180, 90, 270, 20, 340, 160, 200, 55, 305, 125, 235)
]
_GAPS = (8, 15, 24, 35, 49, 66, 88, 112)
# How far inside a unit its label's line ends, in pixels.
_PIN_DEPTH = 2
# What a fault is worth, in layout units of distance.
_HIDES_MODEL, _HIDES_LABEL, _HIDES_LINE, _HIDES_LETTERS, _CROSSES, _BESIDE_ANOTHER = 150, 1000, 60, 12, 40, 8


class Footing(NamedTuple):
    """The room that a unit's models take, and for each of the `_WAYS` the point of it that lies farthest that way."""

    bases: tuple[Rect, ...]
    box: Rect
    edges: tuple[Point, ...]


class LabelPlace(NamedTuple):
    """A label's rectangle, and the line from its edge to its unit."""

    rect: Rect
    start: Point
    end: Point


def footing_of(unit: Unit, zoom: float) -> Footing:
    return _footing(unit.outer_bodies.bodies, not unit.block, zoom)


@lru_cache(maxsize=512)
def _footing(bodies: tuple[Body, ...], cornered: bool, zoom: float) -> Footing:
    """The small squares of a block are not `cornered`, and count as discs."""
    bases, discs = [], []
    for body in bodies:
        if body.base.round or not cornered:
            left, top, right, bottom = bounds_of([body.at], body.base.width / 2)
            discs.append((*body.at, body.base.width / 2))
        else:
            left, top, right, bottom = bounds_of(body.corners)
            # The middles of its sides are there so that a line to a hull need not end on a corner.
            middles = (lerp(a, b, 0.5) for a, b in zip(body.corners, (*body.corners[1:], body.corners[0]), strict=True))
            discs += [(*at, 0.0) for at in (*middles, *(lerp(at, body.at, 0.15) for at in body.corners))]
        bases.append(Rect(left * zoom, top * zoom, (right - left) * zoom, (bottom - top) * zoom).inflate(4, 4))
    scaled, ways = np.array(discs) * zoom, np.array(_WAYS)
    farthest = scaled[(scaled[:, :2] @ ways.T + scaled[:, 2:]).argmax(axis=0)]
    edges = (farthest[:, :2] + (farthest[:, 2:] - _PIN_DEPTH) * ways).tolist()
    return Footing(tuple(bases), bases[0].unionall(bases[1:]), tuple((x, y) for x, y in edges))


def place_labels(
    footings: Mapping[int, Footing],
    sizes: Mapping[int, Pixel],
    table: Rect,
    markers: Sequence[Rect],
    lettering: Sequence[Rect],
    scale: float,
) -> dict[int, LabelPlace]:
    """A place for every label, by the id of its unit. The units in the thickest crowd choose first."""
    boxes = [footing.box for footing in footings.values()]
    crowds = {id: len(each.box.inflate(80 * scale, 50 * scale).collidelistall(boxes)) for id, each in footings.items()}
    places: dict[int, LabelPlace] = {}
    labels: list[Rect] = []
    lines: list[Rect] = []
    for id in sorted(footings, key=lambda id: -crowds[id]):
        footing, (width, height) = footings[id], sizes[id]
        reach = footing.box.inflate(2 * (width + _GAPS[-1] * scale), 2 * (height + _GAPS[-1] * scale))
        others = [
            b for key, other in footings.items() if key != id and reach.colliderect(other.box) for b in other.bases
        ]
        obstacles = _Obstacles([*footing.bases, *others, *markers], others, labels, lines, lettering)
        place = places[id] = _best_place(footing, sizes[id], table, obstacles, scale)
        labels.append(place.rect.inflate(4, 4))
        steps = int(math.dist(place.start, place.end) / (8 * scale)) + 1
        lines += [Rect(lerp(place.end, place.start, step / steps), (2, 2)) for step in range(steps)]
    return places


class _Obstacles(NamedTuple):
    models: list[Rect]
    others: list[Rect]  # The models of other units.
    labels: list[Rect]
    lines: list[Rect]
    letters: Sequence[Rect]


def _best_place(footing: Footing, size: Pixel, table: Rect, obstacles: _Obstacles, scale: float) -> LabelPlace:
    models, others, labels, lines, letters = obstacles
    (width, height), best, least = size, None, math.inf
    for gap in _GAPS:
        for (dx, dy), end in zip(_WAYS, footing.edges, strict=True):
            if least <= gap:
                break
            x, y = end[0] + dx * gap * scale, end[1] + dy * gap * scale
            # Straight above or below, the line meets the label's middle. Otherwise it meets it nearer one end.
            across, down = max(-1.0, min(2.4 * dx, 1.0)), max(-1.0, min(1.2 * dy, 1.0))
            rect = Rect(x + (across - 1) * width / 2, y + (down - 1) * height / 2, width, height).clamp(table)
            cost = gap + _HIDES_LABEL * (rect.collidelist(labels) >= 0)
            if cost >= least or (cost := cost + _HIDES_MODEL * len(rect.collidelistall(models))) >= least:
                continue
            start = min(max(end[0], rect.left + height / 2), rect.right - height / 2), float(rect.centery)
            span = Rect(end, (x - end[0], y - end[1]))
            span.normalize()
            near = span.inflate(2, 2).collideobjectsall([*others, *labels])
            cost += _CROSSES * sum(1 for each in near if each.inflate(-4, -4).clipline(end, (x, y)))
            cost += _HIDES_LINE * (rect.collidelist(lines) >= 0)
            cost += _HIDES_LETTERS * (rect.collidelist(letters) >= 0)
            cost += _BESIDE_ANOTHER * (rect.inflate(10 * scale, 10 * scale).collidelist(others) >= 0)
            if cost < least:
                best, least = LabelPlace(rect, (x, y) if rect.inflate(4, 4).collidepoint(x, y) else start, end), cost
    assert best
    return best
