"""Passengers scrambling out of a destroyed vehicle."""

import numpy as np

from game.geometry.bodies import Body, Crowd
from game.geometry.contact import against
from game.geometry.courses import ahead
from game.geometry.formations import arrange, honeycomb
from game.geometry.ground import Going
from game.geometry.outline import shape_of
from game.geometry.points import EPSILON, Bools, Floats, Point, as_array, as_point, box_round
from game.geometry.room import free_edges, packed
from game.model.battle import Battle
from game.model.events import Abandoned, Mishap
from game.model.units import Unit
from game.rules.disembarking import get_out
from game.rules.spacing import LINK, immobile, space
from game.rules.transports import nothing_between
from game.rules.umpire import Umpire

BAILING_RANGE = 45.0


def bail_out(umpire: Umpire, unit: Unit, hull: Body) -> None:
    places = _places(umpire.battle, unit, hull)
    if lost := tuple(model.id for model in unit.models if not places[model.id]):
        umpire.record(Abandoned(unit.id, lost, Mishap.NO_ROOM))
    if spots := [spot for model in unit.models if (spot := places[model.id])]:
        starts = map(as_point, against(hull, as_array(spots), 0.0))
        get_out(umpire, unit.id, hull, list(zip(starts, spots, strict=True)))


def _places(battle: Battle, unit: Unit, hull: Body) -> dict[int, Point | None]:
    """By model: in one chain on the side toward home if they fit so, and otherwise wherever there is room."""
    field, radii = battle.field, unit.crowd.radii
    farthest = BAILING_RANGE + 2 * float(radii.max())
    free = space(battle, unit, box_round(as_array(hull.corners), farthest))

    def allowed(points: Floats, radius: float) -> Bools:
        gaps = Crowd([hull]).from_points(points).ravel()
        fine: Bools = (gaps >= radius) & (gaps - radius <= BAILING_RANGE + EPSILON)
        fine[fine] = free.free(points[fine], radius)
        if len(left := points[fine]):
            room = Going(field.ground, radius, box=box_round(left)).room_at(left)
            fine[fine] = room & nothing_between(battle, unit, hull, left)
        return fine

    homeward = ahead((*hull.at, field.zones[unit.side].home_edge.inward), -hull.base.length)[:2]
    going, search = Going(field.ground, float(radii.min())), 2 * BAILING_RANGE + hull.base.length
    if (spots := arrange(going, radii, immobile(unit), homeward, allowed, LINK, field.cover[0], search)) is not None:
        return {model.id: as_point(spot) for model, spot in zip(unit.models, spots, strict=True)}
    tried = [honeycomb(hull.at, 1.0, hull.extent + farthest)]
    for radius in sorted(set(radii.tolist())):
        band = shape_of(hull, BAILING_RANGE + radius).difference(shape_of(hull, 1.01 * radius))
        tried.append(free_edges(field.ground, free, radius, band, 0.25))
    # If there is no room for all, the last in the list are lost, and characters last of all.
    order = sorted(unit.models, key=lambda model: (not model.character, model.id))
    found = packed(np.concatenate(tried), [model.body.base.radius for model in order], allowed)
    return {model.id: spot for model, spot in zip(order, found, strict=True)}
