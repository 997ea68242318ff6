"""Lines of sight."""

import numpy as np

from game.geometry.lines import Lines
from game.geometry.points import EPSILON, Bools, Floats, box_round
from game.geometry.rings import Rings


def clear_lines(blockers: Rings, eyes: Floats, targets: Floats) -> Bools:
    """Whether the line from each eye (rows) to each target (columns) crosses nothing. It may graze an edge."""
    near = blockers.near(box_round(np.concatenate((eyes, targets))))
    if not len(near):
        return np.ones((len(eyes), len(targets)), dtype=np.bool_)
    return near.inside(Lines.joining(eyes, targets)).reshape(len(eyes), -1) <= EPSILON
