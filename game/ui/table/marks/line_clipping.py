"""Cuts a line where models stand on it, so that it can be drawn after them and still pass beneath them."""

import math
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Point, heading, lerp
from game.model.units import Unit

LinePart: TypeAlias = tuple[Point, Point]

_SHORTEST = 0.5  # Metres.


def between_bases(line: LinePart, units: Iterable[Unit]) -> list[LinePart]:
    """The parts of the line that are under no base."""
    (a, b), metres = line, math.dist(*line)
    if metres < _SHORTEST:
        return []
    way = (b[0] - a[0]) / metres, (b[1] - a[1]) / metres
    parts, start = [], 0.0
    for enters, leaves in (*sorted(_hidden(a, way, units)), (metres, metres)):
        if (end := min(enters, metres)) - start >= _SHORTEST:
            parts.append((lerp(a, b, start / metres), lerp(a, b, end / metres)))
        start = max(start, leaves)
    return parts


def _hidden(start: Point, way: Point, units: Iterable[Unit]) -> Iterator[tuple[float, float]]:
    """How far along an endless line each base begins and ends."""
    (x, y), (dx, dy) = start, way
    for unit in units:
        left, top, right, bottom = unit.bases.box
        aside = abs((left + right - 2 * x) * dy - (top + bottom - 2 * y) * dx)
        if aside > (right - left) * abs(dy) + (bottom - top) * abs(dx):
            continue
        for body in unit.bases.bodies:
            offset = body.at[0] - x, body.at[1] - y
            enters, leaves = (_in_circle if body.base.round else _in_rectangle)(body, offset, way)
            if enters < leaves:
                yield enters, leaves


def _in_circle(body: Body, offset: Point, way: Point) -> tuple[float, float]:
    along, aside = offset[0] * way[0] + offset[1] * way[1], offset[0] * way[1] - offset[1] * way[0]
    half = math.sqrt(max(0.0, body.base.radius**2 - aside**2))
    return along - half, along + half


def _in_rectangle(body: Body, offset: Point, way: Point) -> tuple[float, float]:
    (x, y), enters, leaves = heading(body.facing), -math.inf, math.inf
    for axis, side in (((x, y), body.base.length), ((-y, x), body.base.width)):
        # A line that runs along a side is given the least slant.
        rate = way[0] * axis[0] + way[1] * axis[1] or 1e-12
        middle, half = (offset[0] * axis[0] + offset[1] * axis[1]) / rate, side / 2 / abs(rate)
        enters, leaves = max(enters, middle - half), min(leaves, middle + half)
    return enters, leaves
