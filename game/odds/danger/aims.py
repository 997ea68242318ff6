"""Places that are worth aiming a move at, and quick guesses about them that put the likeliest first."""

from collections.abc import Iterable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.formations.squad_formation import hex_grid
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.reach_field import ReachField
from game.geometry.shapes.arcs import quarter_by_corners
from game.geometry.shapes.areas import Area, polygons_in
from game.geometry.shapes.bodies import shape_of
from game.geometry.shapes.points import Bools, Floats, expand_box
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.high_ground import model_levels
from game.rules.melee.charge_path import LONGEST_CHARGE
from game.rules.movement.spacing import TOUCH, obstacles
from game.rules.movement.unit_ground import ground_for
from game.rules.shooting.sight_and_cover import lines_of_sight

# Metres between the points along an outline, and between those inside it.
_ALONG, _WITHIN = 8.0, 20.0
# An outline is only so exact, and a point just inside it is sure to be in reach.
_INSET = 0.5
BEYOND_A_CHARGE = LONGEST_CHARGE + 10.0


def points_round(shape: BaseGeometry, apart: float = _ALONG) -> Floats:
    """Evenly spaced points on the edges of a shape."""
    rings = shapely.get_rings(polygons_in(shape)) if not shape.is_empty else ()
    points = [shapely.line_interpolate_point(ring, np.arange(0.0, ring.length, apart)) for ring in rings]
    return shapely.get_coordinates(np.concatenate(points)) if points else np.empty((0, 2))


def points_in(areas: Iterable[Area], within: float = _WITHIN) -> Floats:
    """Points all over these areas, and closer together round their edges."""
    if (shape := shapely.union_all([area.polygon for area in areas]).buffer(-_INSET)).is_empty:
        return np.empty((0, 2))
    left, top, right, bottom = shape.bounds
    grid = hex_grid(((left + right) / 2, (top + bottom) / 2), within, max(right - left, bottom - top))
    return np.concatenate((points_round(shape), grid[shapely.contains_xy(shape, *grid.T)]))


def in_sight_from(battle: Battle, points: Floats, target: Unit) -> Bools:
    """Whether a model at each point would see the centre of any of the target's."""
    seen, levels = target.bases.centres, (battle.field.relief.levels_at(points), model_levels(battle, target))
    return np.asarray(lines_of_sight(battle, points, seen, (points, seen), levels).any(axis=1))


class CostToContact:
    """About what it would cost one of a unit's models to reach the target, from any point within a charge of it."""

    def __init__(self, battle: Battle, unit: Unit, target: Unit) -> None:
        radius = float(unit.bases.radii.min())
        self._box = expand_box(target.footprint.box, BEYOND_A_CHARGE + radius)
        costs = MovementCosts(ground_for(battle, unit), radius, obstacles(battle, unit), self._box)
        ring = points_round(shapely.union_all([shape_of(body, radius + TOUCH) for body in target.footprint.bodies]))
        ring = ring[costs.room_at(ring)]
        self._field = ReachField(costs, ring, np.full(len(ring), BEYOND_A_CHARGE)) if len(ring) else None

    def at(self, points: Floats) -> Floats:
        """The cost from each point. It is infinite where no model could stand, and where it is far too great."""
        costs = np.full(len(points), np.inf)
        near = ((points >= self._box[:2]) & (points <= self._box[2:])).all(axis=1)
        if self._field and near.any():
            costs[near] = BEYOND_A_CHARGE - self._field.at(points[near], -BEYOND_A_CHARGE)
        return np.where(costs < BEYOND_A_CHARGE, costs, np.inf)


def quarters_at(target: Unit, centres: Floats) -> list[int]:
    """The quarter of the target in which each point lies. Only a regiment has more than one."""
    quarters: list[int] = quarter_by_corners(target.outline, centres).tolist() if target.block else [0] * len(centres)
    return quarters
