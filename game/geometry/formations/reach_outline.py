"""The outline of everywhere that a squad can stop."""

from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from game.cache import cached
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.contours import region_above_zero
from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.paths.landing_space import LandingSpace
from game.geometry.paths.reach_field import ReachField
from game.geometry.shapes.areas import Area, buffered, polygons_in
from game.geometry.shapes.bodies import shape_of
from game.geometry.shapes.points import bounds_of_array

# Metres between bends on slow ground. A planner slides each crossing to its best place, and an outline cannot.
_SPACING = 6.0
# As a share of the allowance.
_TOLERANCE = 0.01
# Fewer metres than this, such as rounding leaves of a whole move, are too few to draw.
_LEAST = 0.5


@lru_cache(maxsize=4)
def _closely(ground: Ground) -> Ground:
    return ground.in_detail(ground.detail._replace(spacing=_SPACING))


@cached
def _walled(ground: Ground, radius: float) -> NDArray[np.object_]:
    """The separate areas that the centre of a base cannot enter."""
    return shapely.get_parts(shapely.union_all([buffered(area, radius) for area in ground.solid]))


def reach_outline(squad: SquadMover) -> list[Area]:
    """The areas in which the centre of any of the squad's models can end its move."""
    parts, ground = [], _closely(squad.ground)
    for radius, models in squad.sizes:
        sources, allowances = squad.bases.centres[models], squad.allowances[models]
        if (most := float(allowances.max())) < _LEAST:
            continue
        box = bounds_of_array(sources, 1.02 * most)
        reach_field = ReachField(MovementCosts(ground, radius, squad.blockers, box), sources, allowances)
        # The values run on a little way into obstacles, whose exact shapes are cut out afterwards.
        region = region_above_zero(reach_field.at, box, _TOLERANCE * most).simplify(
            _TOLERANCE * most / 25, preserve_topology=False
        )
        if not ground.has_on_it(box, radius):
            region = region.intersection(shapely.box(radius, radius, ground.size[0] - radius, ground.size[1] - radius))
        if others := [shape_of(body, margin + radius) for body, margin in squad.space.pairs]:
            region = region.difference(shapely.union_all(others))
        walls = _walled(squad.space.ground if isinstance(squad.space, LandingSpace) else ground, radius)
        near = walls[shapely.intersects(walls, region.envelope)]
        parts.append(region.difference(shapely.MultiPolygon(near.tolist())) if len(near) else region)
    whole = parts[0] if len(parts) == 1 else shapely.union_all(parts)
    return [Area.of(part) for part in polygons_in(whole) if part.area > 1.0]
