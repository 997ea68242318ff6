"""Lines of sight, on the flat and over hills."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from shapely import Polygon

from game.geometry.shapes.areas import merge_polygons
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import EPSILON, Bools, Floats, Ints, bounds_of, bounds_of_array, lerp
from game.geometry.shapes.relief import Relief


class Blocker(NamedTuple):
    """A piece that blocks sight. A model that stands in it sees through `depth` metres of it.

    It rises `height` above the ground, or above the ground at its centre if it is `rigid`. It hides any lower model
    that is within `shadow` metres behind it, even from those who see over it.
    """

    polygon: Polygon
    depth: float
    height: int
    shadow: float = 0.0
    rigid: bool = False


class _Screen:
    """The parts of blockers that stand above one level. Only the first `reach` metres of a line are tested."""

    def __init__(self, parts: Sequence[tuple[Polygon, Blocker]], reach: float = math.inf) -> None:
        polygons, self._reach = [polygon for polygon, _ in parts], reach
        self._parts, self._whole = OutlineArrays.of(polygons), OutlineArrays.of(merge_polygons(polygons))
        # A model may stand in a blocker, and yet in none of its parts that are high enough to count.
        self._cut = any(polygon is not blocker.polygon for polygon, blocker in parts)
        self._blockers = OutlineArrays.of([blocker.polygon for _, blocker in parts]) if self._cut else self._parts
        self._depths = np.array([blocker.depth for _, blocker in parts])

    def _depths_at(self, places: Floats) -> Floats:
        """How far a model at each place (rows) sees through each part (columns)."""
        return np.where(self._blockers.areas_holding(places), self._depths, 0.0)

    def clear(self, eyes: Floats, targets: Floats, places: Sequence[Floats]) -> Bools:
        if not (near := outlines_between(self._whole, eyes, targets)):
            return np.ones((len(eyes), len(targets)), dtype=np.bool_)
        lines = Lines.joining(eyes, targets)
        tested = lines.lengths if math.isinf(self._reach) else np.minimum(lines.lengths, self._reach)
        line, _, at, sign = near.crossings(lines)
        count, ends = len(tested), tested[line]
        # Each way out adds the length up to it and each way in takes it off, so only the stretches inside remain.
        inside = np.bincount(line, sign * np.minimum(np.maximum(at, 0.0), ends), count)
        # If a line starts or ends in a piece, there are more ways out than in beyond that end.
        if self._cut or sign @ (at > 0.0) or sign @ (at > ends):
            ours, theirs = map(self._depths_at, places)
            parts = outlines_between(self._parts, eyes, targets)
            line, edge, at, sign = parts.crossings(lines)
            area, ends = parts.area[edge], tested[line]
            first = np.minimum(ours[line // len(targets), area], ends)
            last = (lines.lengths[line] - theirs[line % len(targets), area]).clip(first, ends)
            # A line along the seam between two pieces is inside neither, but it is inside the whole.
            seams = inside - np.bincount(line, sign * at.clip(0.0, ends), count)
            inside = np.maximum(np.bincount(line, sign * at.clip(first, last), count), seams)
        return inside.reshape(len(eyes), -1) <= EPSILON


class SightBlockers:
    """The hills and the pieces that block sight."""

    def __init__(self, relief: Relief, pieces: Sequence[Blocker]) -> None:
        self.relief, self._pieces = relief, pieces
        self._screens: dict[int, _Screen] = {}
        self._shadows: dict[int, list[_Screen]] = {}

    def above(self, level: int) -> _Screen:
        """What blocks a line between two models, the higher of which is at this level."""
        if level not in self._screens:
            hills = [(hill, Blocker(hill, 0.0, level + 1)) for hill in self.relief.above(level)]
            self._screens[level] = _Screen([*hills, *self._parts_above(level, self._pieces)])
        return self._screens[level]

    def shadows_over(self, level: int) -> list[_Screen]:
        """What hides a model at this level that is close behind it, for lines that start from that model."""
        if level not in self._shadows:
            self._shadows[level] = [
                _Screen(self._parts_above(level, [piece for piece in self._pieces if piece.shadow == reach]), reach)
                for reach in {piece.shadow for piece in self._pieces} - {0.0}
            ]
        return self._shadows[level]

    def _parts_above(self, level: int, pieces: Sequence[Blocker]) -> list[tuple[Polygon, Blocker]]:
        parts = []
        for piece in pieces:
            if (ground := level - piece.height) < 0:
                parts.append((piece.polygon, piece))
            elif not piece.rigid:
                parts += [(part, piece) for part in self.relief.parts_above(ground, piece.polygon)]
            elif self.relief.level_under(piece.polygon) > ground:
                parts.append((piece.polygon, piece))
        return parts


def outlines_between(rings: OutlineArrays, starts: Floats, ends: Floats) -> OutlineArrays:
    """The outlines that a line from any start to any end could meet."""
    ours, theirs = bounds_of_array(starts), bounds_of_array(ends)
    if not (near := rings.near(bounds_of((ours[:2], ours[2:], theirs[:2], theirs[2:])))):
        return near
    spread = max(math.dist(box[:2], box[2:]) for box in (ours, theirs)) / 2
    return near.beside(lerp(ours[:2], ours[2:], 0.5), lerp(theirs[:2], theirs[2:], 0.5), spread)


def clear_lines(
    blockers: SightBlockers, eyes: Floats, targets: Floats, places: Sequence[Floats] = (), levels: Sequence[Ints] = ()
) -> Bools:
    """Whether the line from each eye (rows) to each target (columns) is clear. It may graze an edge.

    `places` gives the centre of the model that each eye and target belongs to, where that is not the point itself.
    `levels` gives the level of each of those models, where that is known or is not the level of the ground.
    """
    ours, theirs = places = places or (eyes, targets)
    if not levels and blockers.relief.flat:
        return blockers.above(0).clear(eyes, targets, places)
    our_levels, their_levels = map(_by_level, levels or map(blockers.relief.levels_at, places))
    clear = np.empty((len(eyes), len(targets)), dtype=np.bool_)
    for our_level, rows in our_levels:
        for their_level, columns in their_levels:
            starts, ends, centres = eyes[rows], targets[columns], (ours[rows], theirs[columns])
            found = blockers.above(max(our_level, their_level)).clear(starts, ends, centres)
            if our_level != their_level and found.any():
                for shadow in blockers.shadows_over(min(our_level, their_level)):
                    if our_level < their_level:
                        found &= shadow.clear(starts, ends, centres)
                    else:
                        found &= shadow.clear(ends, starts, centres[::-1]).T
            clear[rows[:, None], columns] = found
    return clear


def _by_level(levels: Ints) -> list[tuple[int, Ints]]:
    """Each level that occurs, with the indices at which it does."""
    return [(level, (levels == level).nonzero()[0]) for level in set(levels.tolist())]
