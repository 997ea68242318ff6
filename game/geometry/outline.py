"""The outline of everywhere that a squad can stop."""

import numpy as np
import pymunk
import shapely
from pymunk.autogeometry import march_soft
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from game.geometry.areas import Area, polygons_in
from game.geometry.bodies import Body
from game.geometry.points import Floats, box_round
from game.geometry.reach import Reach
from game.geometry.squads import Squad

_SAMPLES = 72


def shape_of(body: Body, margin: float = 0.0) -> Polygon:
    if body.base.round:
        return shapely.Point(body.at).buffer(body.base.radius + margin, quad_segs=8)
    return Polygon(body.corners).buffer(margin, quad_segs=8) if margin else Polygon(body.corners)


def outline(squad: Squad) -> list[Area]:
    """Where the centre of any of its models can end."""
    parts = []
    for (radius, models), reach in zip(squad.sizes, squad.reaches, strict=True):
        if not squad.allowances[models].any():
            continue
        region = _affordable(reach, squad.allowances[models])
        width, height = squad.ground.size
        solid = [area for area in squad.ground.solid if area.dwithin(region, radius)]
        others = zip(squad.space.crowd.bodies, squad.space.margins.tolist(), strict=True)
        taken = [area.buffer(radius) for area in solid] + [shape_of(body, margin + radius) for body, margin in others]
        table = shapely.box(radius, radius, width - radius, height - radius)
        parts.append(region.intersection(table).difference(shapely.union_all(taken)))
    return [Area.of(part) for part in polygons_in(shapely.union_all(parts)) if part.area > 1.0]


def contour(values: Floats, left: float, top: float, step: float) -> BaseGeometry:
    """Where values that were sampled on a grid, by rows, are above zero."""
    rows = np.pad(values, 1, constant_values=-1e9).tolist()
    height, width = len(rows), len(rows[0])
    box = pymunk.BB(0, 0, width - 1, height - 1)
    lines = march_soft(box, width, height, 0.0, lambda at: rows[round(at[1])][round(at[0])])
    rings = [Polygon((np.array(line) - 1) * step + (left, top)).buffer(0) for line in lines if len(line) > 3]
    region: BaseGeometry = Polygon()
    for ring in rings:
        region = region.symmetric_difference(ring)
    return region


def _affordable(reach: Reach, allowances: Floats) -> BaseGeometry:
    left, top, right, bottom = box_round(reach.sources, float(allowances.max()) + 1)
    step = max(right - left, bottom - top) / _SAMPLES
    x, y = np.meshgrid(np.arange(left, right + step, step), np.arange(top, bottom + step, step))
    points = np.column_stack((x.ravel(), y.ravel()))
    room = reach.going.room_at(points)
    spare = np.full(len(points), -np.inf)
    spare[room] = reach.spare(points[room], allowances, overdraft=3 * step)
    grid, blocked = spare.reshape(x.shape), ~room.reshape(x.shape)
    # Values run on a little way into obstacles, whose exact shapes are cut out afterwards.
    padded = np.pad(grid, 1, constant_values=-np.inf)
    shifts = [(row, column) for row in range(3) for column in range(3)]
    beside = np.max([padded[row : row + x.shape[0], column : column + x.shape[1]] for row, column in shifts], axis=0)
    return contour(np.maximum(np.where(blocked, beside - step, grid), -3 * step), left, top, step)
