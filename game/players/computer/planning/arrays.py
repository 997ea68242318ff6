"""Arithmetic for many rough battles at once. The last axis of an array is always the battle.

They use single precision for speed, and only operations that round alike on every processor.
"""

import math
import random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
TINY = 1e-6


def single(values: ArrayLike) -> Array:
    return np.array(values, np.float32)


def column(values: ArrayLike) -> Array:
    """Values that are the same in every battle."""
    return single(values)[..., None]


def saturate(values: Array) -> Array:
    """Clamps to the range from 0 to 1."""
    clamped: Array = np.minimum(np.maximum(values, 0), 1)
    return clamped


def length(ways: Array) -> Array:
    """The lengths of vectors whose first axis is x and y."""
    lengths: Array = np.sqrt(ways[0] * ways[0] + ways[1] * ways[1])
    return lengths


def soft_sign(values: Array, doubt: Array | float) -> Array:
    """From -1 to 1, and near to neither while a value is within `doubt` of 0."""
    signs: Array = values / np.sqrt(values * values + doubt * doubt + TINY)
    return signs


def favouring(appeal: Array) -> Array:
    """Shares out each row's attention among the columns, with most of it for the most appealing."""
    weights = appeal / (appeal.max(axis=1, keepdims=True) + TINY * TINY)
    weights *= weights
    weights *= weights
    shares: Array = weights / (weights.sum(axis=1, keepdims=True) + TINY)
    return shares


def uniform(chance: random.Random, *shape: int) -> Array:
    """Numbers between 0 and 1. Unlike numpy's own generators, this gives the same ones in every version."""
    numbers: Array = (np.frombuffer(chance.randbytes(2 * math.prod(shape)), "<u2") + 0.5) / 2**16
    return numbers.reshape(shape)
