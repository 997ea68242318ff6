"""Places in which a block stands with its front against another body."""

import math
from collections.abc import Iterator

import numpy as np

from game.geometry.formations.blocks import Block
from game.geometry.paths.courses import offset
from game.geometry.shapes.arcs import Quarter, local_coordinates
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import as_array, as_point, bearing, distances, first_minimum


def flush_with_side(block: Block, target: Body, quarter: Quarter) -> Iterator[Block]:
    """The block's places against one side of a rectangle: most frontage in contact first, then least sidestep."""
    along, out = target.base.width, target.base.length
    if quarter in (Quarter.LEFT, Quarter.RIGHT):
        along, out = out, along
    facing = (target.facing + 90 * quarter + 180) % 360
    middle = (*offset((*target.at, facing), 0, -out / 2), facing)
    came_from = float(local_coordinates(Body(target.base, middle[:2], facing), as_array([block.at]))[0][0])
    span = (along + block.width) / 2
    steps = np.arange(block.size, 2 * span - 1e-6, block.size)
    shifts = {0.0, *(steps - span).round(9).tolist(), *(span - steps).round(9).tolist()}

    def merit(shift: float) -> tuple[float, float, float]:
        return -round(min(span - abs(shift), along, block.width), 3), round(abs(shift - came_from), 6), shift

    for shift in sorted(shifts, key=merit):
        yield block.posed((*offset(middle, shift), facing))


def flush_with_walls(block: Block, walls: BodyGroup) -> Iterator[Block]:
    """The block's places against the walls that face it, the nearest wall first."""
    start = as_array([block.at])
    for index in np.argsort(walls.from_points(start)[0].round(6), kind="stable").tolist():
        if local_coordinates(wall := walls.bodies[index], start)[1][0] >= 0:
            yield from flush_with_side(block, wall, Quarter.FRONT)


def flush_with_round_bases(block: Block, targets: BodyGroup) -> Iterator[Block]:
    """The block's places against the nearest round base: square on first, then at a slant or to one side."""
    nearest = as_point(targets.centres[first_minimum(distances(as_array([block.at]), targets.centres))])
    square_on = bearing(block.outline.at, nearest)
    shifts = sorted(np.arange(-block.width / 2, block.width / 2 + 1e-6, block.size / 2).tolist(), key=abs)[::2]
    for facing in (square_on, block.facing, *(square_on + slant for slant in (25, -25, 50, -50))):
        right, forward = local_coordinates(Body(Base.circle(0), nearest, facing), targets.centres)
        for shift in shifts:
            beyond = np.maximum(np.abs(right - shift) - block.width / 2, 0)
            met = beyond < targets.radii
            if met.any():
                front = (forward[met] - np.sqrt(targets.radii[met] ** 2 - beyond[met] ** 2)).min()
                yield block.posed((*offset((*nearest, facing), shift, float(front)), math.fmod(facing + 360, 360)))
