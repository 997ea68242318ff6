"""Lines of sight."""

import math

import numpy as np

from game.geometry.lines import Lines
from game.geometry.points import EPSILON, Bools, Floats, between, box_of, box_round
from game.geometry.rings import Rings


def clear_lines(blockers: Rings, eyes: Floats, targets: Floats) -> Bools:
    """Whether the line from each eye (rows) to each target (columns) crosses nothing. It may graze an edge."""
    ours, theirs = box_round(eyes), box_round(targets)
    near = blockers.near(box_of((ours[:2], ours[2:], theirs[:2], theirs[2:])))
    if near:
        spread = max(math.dist(box[:2], box[2:]) for box in (ours, theirs)) / 2
        near = near.beside(between(ours[:2], ours[2:], 0.5), between(theirs[:2], theirs[2:], 0.5), spread)
    if not near:
        return np.ones((len(eyes), len(targets)), dtype=np.bool_)
    return near.inside(Lines.joining(eyes, targets)).reshape(len(eyes), -1) <= EPSILON
