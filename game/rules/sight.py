"""Who sees whom, and what cover they have."""

import numpy as np

from game.geometry.points import Bools, Floats, distances
from game.geometry.rings import Lines
from game.geometry.sight import clear_lines
from game.model.battlefield import Battlefield
from game.model.rolls import Reason, Why
from game.model.units import Unit

NO_COVER = 7


def sight(field: Battlefield, unit: Unit, target: Unit) -> Bools:
    """Whether each model of the unit (rows) sees each model of the target (columns)."""
    return clear_lines(field.sight_blockers, unit.crowd.centres, target.crowd.centres)


def sees(field: Battlefield, unit: Unit, target: Unit) -> bool:
    return bool(sight(field, unit, target).any())


def cover_from(field: Battlefield, firers: Floats, targets: Floats) -> list[int]:
    """The cover save of a model at each target, when it is shot from the matching firer's place."""
    areas, saves = field.cover
    if not saves:
        return [NO_COVER] * len(targets)
    holding = areas.areas_holding(np.concatenate((targets, firers)))
    covered = holding[: len(targets)] | (areas.areas_crossed(Lines.between(firers, targets)) & ~holding[len(targets) :])
    best: list[int] = np.where(covered, saves, NO_COVER).min(axis=1).tolist()
    return best


def unit_cover(field: Battlefield, firers: Floats, visible: Floats, grounded: bool) -> Reason | None:
    """The best cover save that at least half of the visible models have, and one better for a unit gone to ground."""
    saves = sorted(cover_from(field, firers[distances(visible, firers).argmin(axis=1)], visible))
    save = saves[(len(saves) - 1) // 2]
    if grounded:
        return Reason(Why.GROUNDED, (max(save - 1, 2),))
    return None if save == NO_COVER else Reason(Why.COVER, (save,))
