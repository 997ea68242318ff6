"""Choices that follow from a campaign's seed, so that loading never changes them."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def seed_for(seed: int, *purpose: object) -> int:
    """A seed for one purpose, which tells nothing about those for any other."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, (seed, *purpose))).encode()).digest()[:4])


def drawn(choices: Sequence[T], seed: int, *purpose: object) -> T:
    return choices[seed_for(seed, *purpose) % len(choices)]
