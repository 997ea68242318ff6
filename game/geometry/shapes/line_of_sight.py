"""Lines of sight."""

import math
from collections.abc import Sequence

import numpy as np
from shapely import Polygon

from game.geometry.shapes.areas import merge_polygons
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import EPSILON, Bools, Floats, bounds_of, bounds_of_array, lerp


class SightBlockers:
    """The pieces that block sight, each with the metres of it that a model standing inside can see through."""

    def __init__(self, pieces: Sequence[tuple[Polygon, float]]) -> None:
        polygons = [polygon for polygon, _ in pieces]
        self.pieces, self.whole = OutlineArrays.of(polygons), OutlineArrays.of(merge_polygons(polygons))
        self._depths = np.array([depth for _, depth in pieces])

    def depths_at(self, places: Floats) -> Floats:
        """How far a model at each place (rows) sees through each piece (columns)."""
        return np.where(self.pieces.areas_holding(places), self._depths, 0.0)


def outlines_between(rings: OutlineArrays, starts: Floats, ends: Floats) -> OutlineArrays:
    """The outlines that a line from any start to any end could meet."""
    ours, theirs = bounds_of_array(starts), bounds_of_array(ends)
    if not (near := rings.near(bounds_of((ours[:2], ours[2:], theirs[:2], theirs[2:])))):
        return near
    spread = max(math.dist(box[:2], box[2:]) for box in (ours, theirs)) / 2
    return near.beside(lerp(ours[:2], ours[2:], 0.5), lerp(theirs[:2], theirs[2:], 0.5), spread)


def clear_lines(blockers: SightBlockers, eyes: Floats, targets: Floats, places: Sequence[Floats] = ()) -> Bools:
    """Whether the line from each eye (rows) to each target (columns) is clear. It may graze an edge.

    `places` gives the centre of the model that each eye and target belongs to, where that is not the point itself.
    """
    if not (near := outlines_between(blockers.whole, eyes, targets)):
        return np.ones((len(eyes), len(targets)), dtype=np.bool_)
    lines = Lines.joining(eyes, targets)
    line, _, at, sign = near.crossings(lines)
    count, lengths = len(lines.lengths), lines.lengths[line]
    # Each way out adds the length up to it and each way in takes it off, so only the stretches inside remain.
    inside = np.bincount(line, sign * np.minimum(np.maximum(at, 0.0), lengths), count)
    # If a line starts or ends in a piece, there are more ways out than in beyond that end.
    if sign @ (at > 0.0) or sign @ (at > lengths):
        ours, theirs = map(blockers.depths_at, places or (eyes, targets))
        pieces = outlines_between(blockers.pieces, eyes, targets)
        line, edge, at, sign = pieces.crossings(lines)
        area, lengths = pieces.area[edge], lines.lengths[line]
        first = np.minimum(ours[line // len(targets), area], lengths)
        last = np.maximum(lengths - theirs[line % len(targets), area], first)
        # A line along the seam between two pieces is inside neither, but it is inside the whole.
        seams = inside - np.bincount(line, sign * at.clip(0.0, lengths), count)
        inside = np.maximum(np.bincount(line, sign * at.clip(first, last), count), seams)
    return inside.reshape(len(eyes), -1) <= EPSILON
