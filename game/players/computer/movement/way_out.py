"""The parts of a deployment zone that a unit could not march out of."""

import numpy as np
import shapely
from shapely import Polygon

from game.cache import cached
from game.geometry.paths.ground import Ground
from game.geometry.shapes.areas import polygons_in
from game.geometry.shapes.points import Bools, Floats
from game.model.battle import Battle
from game.model.battlefield import Zone
from game.model.units import Unit
from game.rules.movement.unit_ground import ground_for

# Ground is a yard if it leads to less than this share of the room outside the zone that the best ground leads to.
_SMALL = 0.25
# The metres that a unit needs to spare, to count on getting through a gate.
_SPARE = 1.0


@cached
def _regions(ground: Ground, zone: Zone, width: float) -> tuple[list[Polygon], Bools]:
    """The separate regions in which the centre of a body so wide can move, and whether each is shut in."""
    room = shapely.box(0, 0, *ground.size).buffer(-width / 2) - ground.solid_shape.buffer(width / 2, quad_segs=3)
    regions = [region for region in polygons_in(room) if region.intersects(zone.shape)]
    outside = np.array([(region - zone.shape).area for region in regions])
    return regions, outside < _SMALL * outside.max(initial=0.0)


def shut_in(battle: Battle, unit: Unit, points: Floats) -> Bools:
    """Whether each point of the unit's zone is in a yard with no gate that is wide enough for it as it stands."""
    width = unit.block.width if unit.block else max(model.body.base.width for model in unit.models)
    ground, zone = ground_for(battle, unit), battle.field.zones[unit.side]
    regions, shut = _regions(ground, zone, width + _SPARE)
    if not shut.any():
        return np.zeros(len(points), dtype=np.bool_)
    # A point beside a wall is in no region, and belongs to the nearest.
    return np.asarray(shut[shapely.distance(np.asarray(shapely.points(points))[:, None], regions).argmin(axis=1)])
