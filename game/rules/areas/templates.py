"""A circle or a wedge as its firer has placed it, and where a blast that misses may land."""

import math
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from game.geometry.shapes.points import Floats, Point, as_array, heading
from game.geometry.shapes.templates import Circle, FlameWedge
from game.model.rolls import DIE_FACES, Reason, ReasonCode, TargetNumber
from game.rules.dice import PIP
from game.rules.wounds.target_numbers import to_hit_shooting

HOURS = 12
FARTHEST_SCATTER = 6 * PIP


class Template(Struct, frozen=True):
    """One model's circle or wedge. `firer` is where it stands, and it is `blind` if it has no sight of its target."""

    shape: Circle | FlameWedge
    firer: Point
    blind: bool = False


class Placement(NamedTuple):
    """A template and the range to it. For indirect fire with no sight, `unsighted` says whether a friend has any."""

    template: Template
    metres: float
    unsighted: ReasonCode | None = None
    cover: Reason | None = None  # The target's.


class Landing(NamedTuple):
    at: Point
    chance: float


def to_land(BS: int, unsighted: ReasonCode | None) -> tuple[TargetNumber, TargetNumber | None]:
    """What a blast needs to land on its mark, and from BS 6 up what a miss needs when it is rolled again."""
    if unsighted is ReasonCode.UNSEEN:
        return TargetNumber(6, (Reason(unsighted),)), None
    if not unsighted:
        return to_hit_shooting(BS)
    first, second = to_hit_shooting(max(BS - 1, 1))
    return TargetNumber(first.value, (Reason(unsighted, (BS,)),)), second


def scatter(die: int, hour: int, blind: bool) -> Point:
    """How far a miss lands to the right of its mark, and below it: d3 pips, or d6 if the firer has no sight."""
    metres, (dx, dy) = (die if blind else (die + 1) // 2) * PIP, heading(hour * 360 / HOURS)
    return dx * metres, dy * metres


def scatter_range(blind: bool) -> tuple[float, float]:
    """The least and the most metres by which a blast may miss."""
    least, most = (math.hypot(*scatter(die, HOURS, blind)) for die in (DIE_FACES[0], DIE_FACES[-1]))
    return least, most


@lru_cache(maxsize=2)
def scatters(blind: bool) -> Floats:
    """No scatter at all, for a hit, and then each that a miss may have. The misses are equally likely."""
    misses = (scatter(die, hour, blind) for die, hour in product(DIE_FACES, range(1, HOURS + 1)))
    return as_array(((0.0, 0.0), *dict.fromkeys(misses)))


def scatter_chances(hit: float, blind: bool) -> list[float]:
    """The chance of each of the `scatters`, given the chance to hit."""
    misses = len(scatters(blind)) - 1
    return [hit, *[(1 - hit) / misses] * misses]


def landings(template: Template, hit: float) -> list[Landing]:
    """Each place where a blast may land, with its mark first, given its chance to hit."""
    assert isinstance(template.shape, Circle)
    places = (scatters(template.blind) + template.shape.at).tolist()
    return [
        Landing((x, y), chance) for (x, y), chance in zip(places, scatter_chances(hit, template.blind), strict=True)
    ]
