"""Passengers scrambling out of a destroyed vehicle, and a garrison out of its building."""

import numpy as np

from game.geometry.formations.enclosures import Enclosure
from game.geometry.formations.squad_formation import arrange_squad, hex_grid
from game.geometry.formations.tight_packing import edges_of_free_space, pack_bases
from game.geometry.paths.courses import pose_ahead
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.points import EPSILON, Bools, Floats, Point, as_array, as_point, bounds_of_array, expand_box
from game.model.battle import Battle
from game.model.events import LossCause, ModelsLost
from game.model.units import Unit
from game.rules.garrisons import away_from_enemy
from game.rules.movement.spacing import LINK, free_space, immobile
from game.rules.umpire import Umpire
from game.rules.vehicles.disembarking import get_out
from game.rules.vehicles.embarking import hull_of, nothing_between

BAILING_RANGE = 45.0


def clear_fallen_buildings(umpire: Umpire) -> list[int]:
    """Gets out each garrison whose building no longer stands, and returns their ids."""
    garrisons = [unit for unit in umpire.battle.units if unit.holds and unit.models]
    homeless = [unit for unit in garrisons if unit.holds and not umpire.unit(unit.holds.id).models]
    for unit in homeless:
        bail_out(umpire, unit, hull_of(umpire.battle, unit))
    return [unit.id for unit in homeless]


def leave_by_far_side(umpire: Umpire, garrison: Unit) -> None:
    bail_out(umpire, garrison, hull_of(umpire.battle, garrison), away_from_enemy(umpire.battle, garrison))


def bail_out(umpire: Umpire, unit: Unit, hull: Enclosure, way: float | None = None) -> None:
    """`way` is the bearing of the side that they get out on, if that is not toward their home edge."""
    homeward = umpire.battle.field.zones[unit.side].home_edge.inward + 180
    places = _places(umpire.battle, unit, hull, homeward if way is None else way)
    if lost := tuple(model.id for model in unit.models if not places[model.id]):
        umpire.record(ModelsLost(unit.id, lost, LossCause.NO_ROOM))
    if spots := [spot for model in unit.models if (spot := places[model.id])]:
        starts = map(as_point, hull.touching(as_array(spots), 0.0))
        get_out(umpire, unit.id, hull, list(zip(starts, spots, strict=True)))


def _places(battle: Battle, unit: Unit, hull: Enclosure, way: float) -> dict[int, Point | None]:
    """A spot, or None, for each model: in one chain on that side if they fit so, or else wherever there is room."""
    field, radii = battle.field, unit.bases.radii
    farthest = BAILING_RANGE + 2 * float(radii.max())
    free = free_space(battle, unit, expand_box(hull.box, farthest))

    def allowed(points: Floats, radius: float) -> Bools:
        gaps = hull.distances(points)
        fine: Bools = (gaps >= radius) & (gaps - radius <= BAILING_RANGE + EPSILON)
        fine[fine] = free.free(points[fine], radius)
        if len(left := points[fine]):
            room = MovementCosts(field.ground, radius, box=bounds_of_array(left)).room_at(left)
            fine[fine] = room & nothing_between(battle, unit, hull, left)
        return fine

    goal = pose_ahead((*hull.at, way), hull.length)[:2]
    movement_costs, search = MovementCosts(field.ground, float(radii.min())), 2 * BAILING_RANGE + hull.length
    if (
        spots := arrange_squad(movement_costs, radii, immobile(unit), goal, allowed, LINK, field.cover[0], search)
    ) is not None:
        return {model.id: as_point(spot) for model, spot in zip(unit.models, spots, strict=True)}
    tried = [hex_grid(hull.at, 1.0, hull.extent + farthest)]
    for radius in sorted(set(radii.tolist())):
        band = hull.shape(BAILING_RANGE + radius).difference(hull.shape(1.01 * radius))
        tried.append(edges_of_free_space(field.ground, free, radius, band, 0.25))
    # If there is no room for all, the last in the list are lost, and characters last of all.
    order = sorted(unit.models, key=lambda model: (not model.character, model.id))
    found = pack_bases(np.concatenate(tried), [model.body.base.radius for model in order], allowed)
    return {model.id: spot for model, spot in zip(order, found, strict=True)}
