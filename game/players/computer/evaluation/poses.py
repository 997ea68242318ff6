"""Poses of a unit's centre, by which the computer compares places without planning the moves to them."""

import numpy as np

from game.geometry.paths.courses import pose_ahead
from game.geometry.shapes.points import Floats, Pose, as_point
from game.model.units import Unit
from game.rules.movement.spacing import placed_at


def pose_of(unit: Unit) -> tuple[float, float, float]:
    """The unit's centre and its facing."""
    return (*unit.centre, unit.outline.facing)


def at_pose(unit: Unit, pose: Pose) -> Unit:
    """The unit as it would stand with its centre at this pose."""
    if block := unit.block:
        return unit.formed(block.posed(pose_ahead(pose, block.ranks * block.size / 2)))
    spots = unit.bases.centres + np.subtract(pose[:2], unit.centre)
    return placed_at(unit, [as_point(spot) for spot in spots], pose[2])


def contact_poses(start: Floats, targets: Floats, depths: Floats, share: float) -> Floats:
    """Where a charge from `start` would end against each target, facing it.

    `depths` are the two units' depths added together, and their centres end this `share` of that apart.
    """
    back = start - targets
    back /= np.maximum(np.hypot(*back.T), 1.0)[:, None]
    return np.column_stack((targets + back * depths[:, None] * share, np.degrees(np.arctan2(-back[:, 0], back[:, 1]))))
