"""Finds each unit's label a place near it that hides nothing. All places are in pixels from the table's corner."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from pygame import Rect

from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Point, bounds_of, lerp
from game.model.units import Unit
from game.ui.widgets.painter import Pixel

# The ways in which a label may lie from its unit, best first.
_WAYS = [
    (math.sin(math.radians(degrees)), -math.cos(math.radians(degrees)))
    for degrees in (0, 180, 90, 270, 45, 315, 135, 225, 20, 340, 160, 200, 70, 290, 110, 250)
]
# Each way, with where the label's middle then lies from the end of its line, in halves of its width and height.
_SLANTS = [(way, max(-1.0, min(2.6 * x, 1.0)), max(-1.0, min(2.6 * y, 1.0))) for way, (x, y) in enumerate(_WAYS)]
_SLANTS += [(way, slide, _WAYS[way][1]) for way in (0, 1) for slide in (-0.7, 0.7, -0.35, 0.35)]
# The lengths of a label's line, in layout units, and how far inside its unit the line ends, in pixels.
_GAPS, _PIN_DEPTH = (8, 15, 24, 35, 49, 66, 88, 112), 2
# What each fault of a place costs, as a length of line.
_HIDES_LABEL, _HIDES_MODEL, _HIDES_LINE, _HIDES_LETTERS = 10_000, 150, 70, 12
_CROSSES_MODEL, _BESIDE_ANOTHER = 30, 8
# So many of the labels whose places cost more than this try to change places with those in their way.
_MOST_CHANGES, _POOR = 4, 45


class Footing(NamedTuple):
    """The room that a unit's models take, and for each of the `_WAYS` the point of it that lies farthest that way."""

    bases: tuple[Rect, ...]
    box: Rect
    edges: tuple[Point, ...]


class LabelPlace(NamedTuple):
    """A label's rectangle, and the line from its edge to its unit. `cost` says how poor a place it is."""

    rect: Rect
    start: Point
    end: Point
    cost: float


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
            # A line to a hull ends on the middle of a side, or some way in from a corner.
            middles = (lerp(a, b, 0.5) for a, b in zip(body.corners, (*body.corners[1:], body.corners[0]), strict=True))
            discs += [(*at, 0.0) for at in (*middles, *(lerp(at, body.at, 0.35) for at in body.corners))]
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
    finder = _PlaceFinder(footings, sizes, table, markers, lettering, scale)
    places: dict[int, LabelPlace] = {}
    for id in sorted(footings, key=lambda id: -crowds[id]):
        places[id] = finder.best(id, places.values())
    for id in sorted(places, key=lambda id: -places[id].cost)[:_MOST_CHANGES]:
        if places[id].cost > _POOR:
            places = min(places, finder.with_first_choice(id, places), key=_total_cost)
    return places


def _total_cost(places: Mapping[int, LabelPlace]) -> float:
    return math.fsum(place.cost for place in places.values())


def _clash(one: LabelPlace, other: LabelPlace) -> bool:
    lines = one.rect.clipline(other.start, other.end) or other.rect.clipline(one.start, one.end)
    return bool(lines or one.rect.inflate(4, 4).colliderect(other.rect))


@dataclass
class _PlaceFinder:
    footings: Mapping[int, Footing]
    sizes: Mapping[int, Pixel]
    table: Rect
    markers: Sequence[Rect]
    lettering: Sequence[Rect]
    scale: float

    def with_first_choice(self, id: int, places: Mapping[int, LabelPlace]) -> dict[int, LabelPlace]:
        """The places if this label had chosen before those that are in its way."""
        first = self.best(id, ())
        changed = {key: place for key, place in places.items() if not _clash(first, place)} | {id: first}
        for key in places:
            if key not in changed:
                changed[key] = self.best(key, changed.values())
        return changed

    def best(self, id: int, taken: Collection[LabelPlace]) -> LabelPlace:
        footing, (width, height), scale = self.footings[id], self.sizes[id], self.scale
        reach = footing.box.inflate(2 * (width + _GAPS[-1] * scale), 2 * (height + _GAPS[-1] * scale))
        near = (other for other in self.footings.values() if other is not footing and reach.colliderect(other.box))
        others = [base for other in near for base in other.bases]
        models, labels = [*footing.bases, *others, *self.markers], [place.rect.inflate(4, 4) for place in taken]
        best = LabelPlace(reach, (0, 0), (0, 0), math.inf)
        for gap, (way, across, down) in product(_GAPS, _SLANTS):
            if best.cost <= gap:
                break
            (dx, dy), end = _WAYS[way], footing.edges[way]
            x, y = end[0] + dx * gap * scale, end[1] + dy * gap * scale
            rect = Rect(x + (across - 1) * width / 2, y + (down - 1) * height / 2, width, height).clamp(self.table)
            cost = gap + _HIDES_LABEL * (rect.collidelist(labels) >= 0)
            if cost >= best.cost or (cost := cost + _HIDES_MODEL * len(rect.collidelistall(models))) >= best.cost:
                continue
            start = min(max(x, rect.left + 4), rect.right - 4), min(max(y, rect.top + 2), rect.bottom - 2)
            span = Rect(end, (1, 1)).union(Rect(start, (1, 1)))
            crossed = (others[index].inflate(-4, -4) for index in span.collidelistall(others))
            cost += _CROSSES_MODEL * sum(1 for base in crossed if base.clipline(start, end))
            cost += _HIDES_LINE * sum(1 for index in span.collidelistall(labels) if labels[index].clipline(start, end))
            cost += _HIDES_LETTERS * (rect.collidelist(self.lettering) >= 0)
            cost += _BESIDE_ANOTHER * (rect.inflate(10 * scale, 10 * scale).collidelist(others) >= 0)
            if cost < best.cost:
                cost += _HIDES_LINE * sum(1 for place in taken if rect.clipline(place.start, place.end))
            if cost < best.cost:
                best = LabelPlace(rect, start, end, cost)
        return best
