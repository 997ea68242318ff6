"""How many models a blast or a flame can expect to hit, in a unit that stands as units usually do."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from game.geometry.formations.squad_formation import BASE_SPACING, hex_grid
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import as_point
from game.geometry.shapes.templates import FlameWedge, circles_touch
from game.rules.areas.templates import scatters
from game.rules.special.weapon_area import area_of
from game.rules.wounds.attacks import Attack

# A unit counts as the largest of these sizes that it reaches, so that a loss seldom needs a new table.
_SIZES = (1, 2, 4, 7, 12, 20)
# A flame's target has its middle at this share of the flame's range.
_FLAME_REACH = 0.75


class Crowding(NamedTuple):
    """Roughly how many models a unit has, how wide their bases are, and how far apart their centres."""

    models: int
    base: float
    pitch: float


def crowding_of(count: int, base: float, in_ranks: bool) -> Crowding:
    return Crowding(_SIZES[max(bisect_right(_SIZES, count), 1) - 1], base, base if in_ranks else base + BASE_SPACING)


def models_per_hit(attack: Attack, crowding: Crowding) -> float:
    """The models that an attack hits for each shot that is on target. A blast's misses add to them."""
    if attack.counts or not attack.weapon or not (area := area_of(attack.weapon)):
        return 1.0
    if area.flame:
        return _under_wedge(attack.weapon.range, crowding)
    (on_target, astray), hit = _under_circle(area.radius, crowding), attack.to_hit.chance
    return on_target + astray * (1 - hit) / hit if hit else 0.0


def _bases(crowding: Crowding) -> BodyGroup:
    spots = hex_grid((0.0, 0.0), crowding.pitch, 3 * crowding.pitch)[: crowding.models]
    return BodyGroup(Body(Base.circle(crowding.base), as_point(spot)) for spot in spots)


@lru_cache(maxsize=512)
def _under_circle(radius: float, crowding: Crowding) -> tuple[float, float]:
    """The models under a circle on the unit's middle, and on average under one that has missed."""
    counts = circles_touch(scatters(False), radius, _bases(crowding)).sum(axis=1)
    return float(counts[0]), float(counts[1:].mean())


@lru_cache(maxsize=512)
def _under_wedge(length: float, crowding: Crowding) -> float:
    return float(FlameWedge((0.0, _FLAME_REACH * length), 0.0, length).touches(_bases(crowding)).sum())
