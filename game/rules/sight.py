"""Who sees whom, and what cover they have."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from game.geometry.lines import Lines
from game.geometry.points import Bools, Floats, Point, as_array, between, box_of, none_by_row
from game.geometry.sight import clear_lines
from game.model.battlefield import Battlefield
from game.model.rolls import Reason, Why
from game.model.units import Effect, Unit

NO_COVER = 7
JINK = 4
_Truth = TypeVar("_Truth", bool, Bools)


def sight(field: Battlefield, unit: Unit, target: Unit) -> Bools:
    """Whether each model of the unit (rows) sees each model of the target (columns)."""
    if target.flyer:
        return np.ones((len(unit.models), len(target.models)), dtype=np.bool_)
    seen = sight_of(field, unit, _eyes(target))
    return ~none_by_row(seen)[:, None] if target.vehicle else seen


def sight_of(field: Battlefield, unit: Unit, points: Floats) -> Bools:
    """Whether each model of the unit (rows) sees each point (columns). Passengers see what their transport sees."""
    if unit.flyer:
        return np.ones((1, len(points)), dtype=np.bool_)
    seen = clear_lines(field.sight_blockers, _eyes(unit), points)
    return np.tile(seen.any(axis=0), (len(unit.models), 1)) if unit.vehicle or unit.aboard is not None else seen


def _eyes(unit: Unit) -> Floats:
    """Each model's centre, or a vehicle's centre and its corners. A walker's corners are on the rim of its base."""
    if not unit.vehicle and unit.aboard is None:
        return unit.crowd.centres
    body = unit.models[0].body
    corners = [between(body.at, corner, math.sqrt(0.5) if body.base.round else 1.0) for corner in body.corners]
    return as_array((body.at, *corners))


def _covered(firer_in: _Truth, crossed: _Truth, target_in: _Truth) -> _Truth:
    """An area covers a target that is in it, or that is shot at through it from outside."""
    return target_in | (crossed > firer_in)


def cover_from(field: Battlefield, firers: Floats, targets: Floats) -> list[int]:
    """The cover save of a model at each target, when it is shot from the matching firer's place."""
    areas, saves = field.cover
    if not saves:
        return [NO_COVER] * len(targets)
    firer_in, crossed, target_in = areas.areas_met(Lines.between(firers, targets))
    covered = _covered(firer_in, crossed, target_in)
    best: list[int] = np.where(covered, saves, NO_COVER).min(axis=1).tolist()
    return best


def unit_cover(field: Battlefield, firers: Sequence[Point], visible: Sequence[Point], target: Unit) -> Reason | None:
    """The best cover save that at least half of the visible models have. Fire from the air has no `firers`."""
    areas, values = field.cover
    if target.flyer or not (areas := areas.near(box_of((*firers, *visible)))):
        return improved(NO_COVER, target)
    saves = []
    for point in visible:
        best, nearest = NO_COVER, min(firers or [point], key=partial(math.dist, point))
        for area, firer_in, crossed, target_in in areas.met(nearest, point):
            if values[area] < best and _covered(firer_in, crossed, target_in):
                best = values[area]
        saves.append(best)
    saves.sort()
    return improved(saves[(len(saves) - 1) // 2], target)


def improved(save: int, target: Unit) -> Reason | None:
    """The cover save of a unit whose ground gives it this one, if it has gone to ground or is jinking."""
    if target.suffers(Effect.JINKING) and save >= JINK:
        return Reason(Why.JINK, (JINK,))
    if target.grounded:
        return Reason(Why.GROUNDED, (max(save - 1, 2),))
    return None if save == NO_COVER else Reason(Why.COVER, (save,))
