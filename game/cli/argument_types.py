"""Types for argparse. Each turns an argument's text into its value, or says what is wrong with it."""

import argparse
import math
import sys

from game.files import validators
from game.files.errors import BadValue
from game.geometry.shapes.points import Point
from game.i18n import tr

# No weapon reaches so far, and `odds` must lay a table that is wider still.
_MAX_METRES = 1e6


def positive_int(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(tr("{text} is not a whole number of 1 or more", text=repr(text)))
    return int(text)


def metres(text: str) -> float:
    try:
        return validators.metres(0, _MAX_METRES)(text)
    except BadValue:
        raise argparse.ArgumentTypeError(
            tr("{text} is not a distance: write it in metres, such as 120 or 45.5", text=repr(text))
        ) from None


def cover_save(text: str) -> int:
    try:
        return validators.save_roll(text)
    except BadValue:
        raise argparse.ArgumentTypeError(
            tr("{text} is not a cover save: write 2, 3, 4, 5 or 6", text=repr(text))
        ) from None


def secret_word(text: str) -> str:
    """A dash stands for a line of standard input, which other users cannot see as they can a command."""
    return sys.stdin.readline() if text == "-" else text


def point(text: str) -> Point:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        x = y = math.nan
    if not math.isfinite(x + y):
        raise argparse.ArgumentTypeError(
            tr("{text} is not a point: write it in metres as X,Y, such as 120,45.5", text=repr(text))
        )
    return x, y


def point_argument(point: Point) -> str:
    """A point as a command takes it, which is the same in every language."""
    return "{:g},{:g}".format(*point)
