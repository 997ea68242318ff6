"""Bridges of stone and of wood, and the stumps that they leave."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.points import Floats
from game.model.battlefield import CLEARS, TerrainKind
from game.model.looks import look_of
from game.ui.art.terrain.patch import TerrainPatch
from game.ui.art.terrain.styles.plants import STONES
from game.ui.art.terrain.styles.walls import course, lay
from game.ui.graphics.pixels import LIGHT_DIRECTION, Colour, lit, ramp, shade
from game.ui.graphics.vector_shapes import rings_of

_STONE, _TIMBER, _CHARRED = (178, 170, 152), (148, 122, 90), (38, 32, 28)
_MOST_ROWS = 120


class _Span(NamedTuple):
    """A bridge's box, as a corner and the sides `along` and `across` it, and the edges that have a parapet."""

    corner: Floats
    along: Floats
    across: Floats
    sides: list[list[list[float]]]

    @property
    def length(self) -> float:
        return float(np.hypot(*self.along))

    @property
    def width(self) -> float:
        return float(np.hypot(*self.across))

    def block(self, start: float, end: float, left: float, right: float) -> tuple[tuple[float, float], ...]:
        """The corners of a part of the box, which is given in shares of its length and its width."""
        shares = np.array([(start, left), (end, left), (end, right), (start, right)])
        return tuple((x, y) for x, y in (self.corner + shares @ np.array([self.along, self.across])).tolist())


def _crossed(patch: TerrainPatch) -> BaseGeometry:
    """What the bridge crosses: the water or the chasm under it, or else the other ground that it clears."""
    kinds = CLEARS[TerrainKind.BRIDGE]
    under = [each for each in patch.field.terrain if each.kind in kinds and each.area.polygon.intersects(patch.polygon)]
    barriers = [each for each in under if each.kind is TerrainKind.IMPASSABLE or look_of(each) == "shallows"]
    return patch.outline_of(barriers or under)


def _span(patch: TerrainPatch) -> _Span:
    """Which way the bridge runs. Its sides lie over what it crosses, so it may be wider than it is long."""
    crossed = _crossed(patch)
    a, b, c, d = shapely.get_coordinates(shapely.oriented_envelope(patch.polygon))[:4]

    def sideness(edges: list[list[Floats]]) -> tuple[float, float]:
        lines = shapely.MultiLineString(edges)
        return round((lines & crossed).length / lines.length, 1), lines.length

    along, across = (b - a, d - a) if sideness([[a, b], [d, c]]) > sideness([[a, d], [b, c]]) else (d - a, b - a)
    edges = [[list(p), list(q)] for ring in rings_of(patch.polygon.simplify(0.5)) for p, q in pairwise(ring)]
    lengthwise = [
        edge
        for edge in edges
        if abs(np.subtract(edge[1], edge[0]) @ along) > 0.6 * LineString(edge).length * np.hypot(*along)
    ]
    return _Span(a, along, across, lengthwise)


def stone_bridge(patch: TerrainPatch) -> None:
    _bridge(patch, _stone_deck, _stone_parapets)


def wooden_bridge(patch: TerrainPatch) -> None:
    _bridge(patch, _planks, _rails)


def _bridge(
    patch: TerrainPatch, deck: Callable[[TerrainPatch, _Span], None], parapets: Callable[[TerrainPatch, _Span], None]
) -> None:
    span, fallen = _span(patch), patch.pieces[0].removed
    gap = _gap(patch, span) if fallen else Polygon()
    if fallen:
        _wreckage(patch, gap, wooden=deck is _planks)
    patch.rise(3 if fallen else 9, over=patch.polygon - gap, shading=_crossed(patch))
    deck(patch, span)
    patch.sketch.stroke(rings_of(gap), _CHARRED, 9, 0.25)
    patch.sketch.stroke(rings_of(gap), _CHARRED, 2.5, 0.6)
    patch.rise(3.5, over=patch.polygon - gap)
    parapets(patch, span)


def _gap(patch: TerrainPatch, span: _Span) -> BaseGeometry:
    """The part of a fallen bridge that has gone: all that was over the obstacle, but for a ragged end at each bank."""
    stump = min(0.25, 7 / span.length)
    middle = Polygon(span.block(stump, 1 - stump, -0.5, 1.5))
    gap = middle if (crossed := _crossed(patch)).is_empty else middle & crossed.buffer(-2)
    rings = rings_of(shapely.segmentize(gap, max(4.0, gap.length / 400)))
    torn = [Polygon(ring + patch.rng.normal(0, 1.3, (len(ring), 2))).buffer(0) for ring in rings]
    return shapely.union_all(torn)


def _wreckage(patch: TerrainPatch, gap: BaseGeometry, wooden: bool) -> None:
    """What fell from the stumps. The middle stays clear, so that nobody takes it for a way across."""
    spots = patch.clumps(patch.scatter(4.5, 1.2, 3.4), 0.55)
    spots = spots[shapely.dwithin(patch.polygon - gap, shapely.points(spots[:, :2]), 9)]
    if wooden:
        halves = patch.rng.normal(0, 1.3, (len(spots), 2)) * spots[:, 2:]
        beams = np.stack((spots[:, :2] - halves, spots[:, :2] + halves), axis=1).tolist()
        patch.sketch.stroke(beams, _CHARRED, 2.2, 0.6)
        patch.sketch.stroke(beams, shade(_TIMBER, 0.8), 1.4)
    else:
        patch.add_decals(spots, *STONES)


def _rows(span: _Span, metres: float) -> list[tuple[float, float]]:
    """Where each row of the deck starts and ends, in shares of the bridge's length."""
    return list(pairwise(np.linspace(0, 1, min(_MOST_ROWS, max(1, round(span.length / metres))) + 1).tolist()))


def _stone_deck(patch: TerrainPatch, span: _Span) -> None:
    colour, columns = shade(_STONE, 0.9), min(_MOST_ROWS // 4, max(1, round(span.width / 7)))
    flags = [
        span.block(start, end, (column - row % 2 / 2) / columns, (column + 1 - row % 2 / 2) / columns)
        for row, (start, end) in enumerate(_rows(span, 4.5))
        for column in range(columns + 1)
    ]
    _boards(patch, flags, colour, 0.4)
    _arch(patch, span)


def _planks(patch: TerrainPatch, span: _Span) -> None:
    _boards(patch, [span.block(start, end, 0, 1) for start, end in _rows(span, 3.2)], _TIMBER, 0.75)
    wheel_marks = [span.block(0, 1, left, left + 0.13) for left in (0.27, 0.6)]
    patch.sketch.fill(wheel_marks, shade(_TIMBER, 0.6), 0.18)
    patch.roughen()


def _boards(patch: TerrainPatch, boards: list[tuple[tuple[float, float], ...]], colour: Colour, joints: float) -> None:
    patch.sketch.shape(patch.polygon, colour)
    tones = patch.rng.integers(3, size=len(boards)).tolist()
    for tone, brightness in enumerate((0.91, 1.08)):
        chosen = (board for board, own in zip(boards, tones, strict=True) if own == tone)
        patch.sketch.fill(chosen, shade(colour, brightness))
    patch.sketch.stroke(boards, shade(colour, 0.4), 0.45, joints)


def _arch(patch: TerrainPatch, span: _Span) -> None:
    """Lights the ramp that faces the lamp, and shades the other."""
    grid, (dx, dy) = patch.grid, span.along / span.length
    share = ((grid.xs - span.corner[0]) * dx + (grid.ys[:, None] - span.corner[1]) * dy) / span.length
    light = (2 * share - 1) * (dx * LIGHT_DIRECTION[0] + dy * LIGHT_DIRECTION[1])
    patch.tint(lit((255, 246, 220), ramp(light, -0.01, 0.01)), 0.36 * np.abs(light), rough=False)
    patch.roughen()


def _stone_parapets(patch: TerrainPatch, span: _Span) -> None:
    depth = min(5.0, span.width / 10)
    lay(patch, [block for side in span.sides for block in course(side, max(7, span.length / 200), depth)], _STONE)
    lay(patch, _posts(span, 26, depth * 1.5), shade(_STONE, 1.12))


def _rails(patch: TerrainPatch, span: _Span) -> None:
    depth = min(2.4, span.width / 9)
    lay(patch, [rail for side in span.sides for rail in course(side, span.length, depth)], shade(_TIMBER, 0.85))
    lay(patch, _posts(span, 15, depth * 1.8), shade(_TIMBER, 0.7))


def _posts(span: _Span, spacing: float, size: float) -> list[tuple[tuple[float, float], ...]]:
    """Square posts along each side, with one at either end."""
    posts = []
    for line in (LineString(side) for side in span.sides):
        if line.length > 2 * size:
            for start in np.linspace(0, line.length - size, min(_MOST_ROWS, round(line.length / spacing) + 1)):
                foot = shapely.get_coordinates(shapely.line_interpolate_point(line, [start, start + size]))
                posts += course(foot.tolist(), size, size)
    return posts
