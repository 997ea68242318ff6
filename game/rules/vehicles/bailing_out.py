"""Passengers scrambling out of a destroyed vehicle."""

import numpy as np

from game.geometry.formations.contact_paths import touching_points
from game.geometry.formations.squad_formation import arrange_squad, hex_grid
from game.geometry.formations.tight_packing import edges_of_free_space, pack_bases
from game.geometry.paths.courses import pose_ahead
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.bodies import Body, BodyGroup, shape_of
from game.geometry.shapes.points import EPSILON, Bools, Floats, Point, as_array, as_point, bounds_of_array
from game.model.battle import Battle
from game.model.events import LossCause, ModelsLost
from game.model.units import Unit
from game.rules.movement.spacing import LINK, free_space, immobile
from game.rules.umpire import Umpire
from game.rules.vehicles.disembarking import get_out
from game.rules.vehicles.embarking import nothing_between

BAILING_RANGE = 45.0


def bail_out(umpire: Umpire, unit: Unit, hull: Body) -> None:
    places = _places(umpire.battle, unit, hull)
    if lost := tuple(model.id for model in unit.models if not places[model.id]):
        umpire.record(ModelsLost(unit.id, lost, LossCause.NO_ROOM))
    if spots := [spot for model in unit.models if (spot := places[model.id])]:
        starts = map(as_point, touching_points(hull, as_array(spots), 0.0))
        get_out(umpire, unit.id, hull, list(zip(starts, spots, strict=True)))


def _places(battle: Battle, unit: Unit, hull: Body) -> dict[int, Point | None]:
    """A spot, or None, for each model: in one chain on the home side if they fit so, and otherwise wherever there is
    room.
    """
    field, radii = battle.field, unit.bases.radii
    farthest = BAILING_RANGE + 2 * float(radii.max())
    free = free_space(battle, unit, bounds_of_array(as_array(hull.corners), farthest))

    def allowed(points: Floats, radius: float) -> Bools:
        gaps = BodyGroup([hull]).from_points(points).ravel()
        fine: Bools = (gaps >= radius) & (gaps - radius <= BAILING_RANGE + EPSILON)
        fine[fine] = free.free(points[fine], radius)
        if len(left := points[fine]):
            room = MovementCosts(field.ground, radius, box=bounds_of_array(left)).room_at(left)
            fine[fine] = room & nothing_between(battle, unit, hull, left)
        return fine

    homeward = pose_ahead((*hull.at, field.zones[unit.side].home_edge.inward), -hull.base.length)[:2]
    movement_costs, search = MovementCosts(field.ground, float(radii.min())), 2 * BAILING_RANGE + hull.base.length
    if (
        spots := arrange_squad(movement_costs, radii, immobile(unit), homeward, allowed, LINK, field.cover[0], search)
    ) is not None:
        return {model.id: as_point(spot) for model, spot in zip(unit.models, spots, strict=True)}
    tried = [hex_grid(hull.at, 1.0, hull.extent + farthest)]
    for radius in sorted(set(radii.tolist())):
        band = shape_of(hull, BAILING_RANGE + radius).difference(shape_of(hull, 1.01 * radius))
        tried.append(edges_of_free_space(field.ground, free, radius, band, 0.25))
    # If there is no room for all, the last in the list are lost, and characters last of all.
    order = sorted(unit.models, key=lambda model: (not model.character, model.id))
    found = pack_bases(np.concatenate(tried), [model.body.base.radius for model in order], allowed)
    return {model.id: spot for model, spot in zip(order, found, strict=True)}
