"""Makes sure that every unit still to deploy will find room, so that deployment can always be finished."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.cache import cached
from game.geometry.paths.ground import Ground
from game.geometry.shapes.areas import mitred
from game.geometry.shapes.bodies import Body
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.minkowski import centres_within, minkowski_sum
from game.geometry.shapes.points import EPSILON, Floats, as_array, as_point, expand_box
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.orders import Deploy
from game.model.profiles import Army, Profile
from game.model.units import Unit
from game.rules.deployment import zone_placement
from game.rules.movement.move_checks import in_the_way
from game.rules.movement.spacing import STAND_OFF, margin
from game.rules.movement.unit_ground import ground_for

_EFFORT = 60_000
# The metres left between things that must not overlap, so that no rounding decides it.
_HAIR = 1e-3
# Spare places are found for this many more armies, and each is given up after so many tries.
_SPARE_ARMIES, _SPARE_TRIES = 2, 20

# Units of one kind can stand in one another's places.
_Kind = tuple[tuple[Profile, ...], int | None]
# An order, and a stand-in for the unit as that order stands it.
_Place = tuple[Deploy, Unit]


class _Places:
    """Places that were found for one side on the empty table. They leave room for one another."""

    def __init__(self, found: Iterable[_Place]) -> None:
        self.all = list(found)
        self._by_kind: dict[_Kind, list[int]] = {}
        for number, (_, unit) in enumerate(self.all):
            self._by_kind.setdefault(_kind(unit), []).append(number)
        self._boxes = np.array([expand_box(unit.box, STAND_OFF) for _, unit in self.all]).reshape(-1, 4).T

    def free(self, battle: Battle, kind: _Kind) -> list[_Place]:
        spoilt = {number for unit in battle.standing() for number in _spoilt(unit, self)}
        return [self.all[number] for number in self._by_kind.get(kind, ()) if number not in spoilt]

    def near(self, unit: Unit) -> list[int]:
        (left, top, right, bottom), b = self._boxes, unit.box
        near: list[int] = np.flatnonzero((left <= b[2]) & (right >= b[0]) & (top <= b[3]) & (bottom >= b[1])).tolist()
        return near


# Every order asks this of every unit on the table.
@cached
def _spoilt(unit: Unit, places: _Places) -> list[int]:
    return [number for number in places.near(unit) if in_the_way(places.all[number][1], unit)]


def first_place_that_fits(battle: Battle, unit: Unit) -> Deploy | None:
    """An order for the first place where the unit fits. A regiment or a hull faces the enemy, at its usual frontage."""
    if _area(unit) > battle.field.zones[unit.side].shape.area + EPSILON:
        return None
    if _is_rigid(unit):
        return _first_fit(battle, unit, _nooks(battle, unit))
    # One try for a huge squad is slow, and searches so wide that a few cover the zone.
    tries = 2 + _EFFORT // len(unit.models) ** 2 if unit.squad else None
    # Places near other units come last, as it seldom fits there.
    return _first_fit(battle, unit, np.concatenate(_clear_and_taken(battle, unit))[:tries])


def _is_rigid(unit: Unit) -> bool:
    return bool(unit.entry.files or unit.hull)


def _nooks(battle: Battle, unit: Unit) -> Floats:
    """The corners of the space that a regiment's or a hull's centre has, in order from one end of its zone."""
    unit = zone_placement.as_deployed(battle, Deploy(unit.id, ((0.0, 0.0),)))
    shape, outline = battle.field.zones[unit.side].shape, replace(unit.outline, at=(0.0, 0.0))
    others = [other for other in battle.standing() if other.id != unit.id]
    taken = shapely.union_all([_barred_by(other, outline, margin(unit, other)) for other in others])
    points = shapely.get_coordinates(_open_to(ground_for(battle, unit, on_foot=True), shape, outline) - taken)
    left, top, right, bottom = shape.bounds
    return np.asarray(points[np.lexsort(points.round(2).T[:: -1 if right - left >= bottom - top else 1])])


@cached
def _open_to(ground: Ground, shape: BaseGeometry, outline: Body) -> BaseGeometry:
    """The centres that keep the outline in the shape, on the table and off solid ground. It may touch the edges."""
    solid = [mitred(area, _HAIR) for area in ground.solid if area.intersects(shape)]
    bare = (shape & shapely.box(0, 0, *ground.size)) - shapely.disjoint_subset_union_all(solid)
    return centres_within(bare, as_array(outline.corners) * zone_placement.SNUG)


@cached
def _barred_by(unit: Unit, outline: Body, metres: float) -> BaseGeometry:
    """The centres that would bring the outline nearer to the unit than this."""
    bodies = unit.footprint.bodies
    cores = np.array([(body.at,) * 4 if body.base.round else body.corners for body in bodies])
    radii = np.array([body.base.radius if body.base.round else 0.0 for body in bodies]) + metres
    # The straight sides that stand for a curve cut inside it.
    return shapely.union_all(
        shapely.buffer(minkowski_sum(cores, as_array(outline.corners)), 1.02 * radii + _HAIR, quad_segs=4)
    )


def _area(unit: Unit) -> float:
    bases = (model.body.base for model in unit.models)
    return math.fsum(math.pi * base.radius**2 if base.round else base.width * base.length for base in bases)


def _clear_and_taken(battle: Battle, unit: Unit) -> tuple[Floats, Floats]:
    grid, room = (unit.side, *zone_placement.grid_for(unit)), float(np.sqrt((unit.bases.extents**2).sum()))
    points, others = (
        zone_placement.all_places(battle.field, unit),
        (other for other in battle.standing() if other.id != unit.id),
    )
    taken = np.zeros(len(points), dtype=np.bool_)
    taken[[row for other in others for row in _taken(other, battle.field, grid, room + margin(unit, other))]] = True
    return points[~taken], points[taken]


# Each unit that is packed asks this of all that went before it.
@cached
def _taken(unit: Unit, field: Battlefield, grid: tuple[int, float, float], metres: float) -> list[int]:
    """The places of a grid that are nearer to the unit than this."""
    rows: list[int] = np.flatnonzero(
        ~FreeSpace([(unit.footprint, 0.0)]).free(zone_placement.grid(field, *grid), metres)
    ).tolist()
    return rows


def _first_fit(battle: Battle, unit: Unit, points: Floats) -> Deploy | None:
    shape = battle.field.zones[unit.side].shape
    return next(
        filter(None, (zone_placement.place_near(battle, unit, as_point(point), shape) for point in points)), None
    )


def places_for_waiting_units(battle: Battle) -> dict[int, Deploy | None]:
    """A place, if there is one, for each waiting unit.

    Units take the places that were found on the empty table while any are free, so that few are packed afresh.
    """
    places: dict[int, Deploy | None] = {}
    for side in (0, 1):
        free: dict[_Kind, Iterator[_Place]] = {}
        units = list(battle.units)
        for unit in battle.waiting(side):
            if place := next(free.setdefault(_kind(unit), _free_places(battle, unit)), None):
                places[unit.id], units[unit.id] = replace(place[0], unit=unit.id), place[1]
        battle = replace(battle, units=tuple(units))
    return places | _pack(battle, [unit for side in (0, 1) for unit in battle.waiting(side)])


def unit_that_does_not_fit(battle: Battle) -> Unit | None:
    return next((battle.units[id] for id, order in places_for_waiting_units(battle).items() if not order), None)


def _kind(unit: Unit) -> _Kind:
    return unit.entry.models, unit.entry.files


def _free_places(battle: Battle, unit: Unit) -> Iterator[_Place]:
    for found in (_usual_places, _spare_places):
        yield from found(battle.field, battle.armies, unit.side).free(battle, _kind(unit))


@cached
def _usual_places(field: Battlefield, armies: tuple[Army, Army], side: int) -> _Places:
    """Where the army is packed on the empty table."""
    battle = Battle.muster(field, armies)
    orders = filter(None, _pack(battle, battle.waiting(side)).values())
    return _Places((order, _stand_in(battle, order)) for order in orders)


@cached
def _spare_places(field: Battlefield, armies: tuple[Army, Army], side: int) -> _Places:
    """Where more of the same units would easily fit beside those."""
    battle, usual = Battle.muster(field, armies), tuple(unit for _, unit in _usual_places(field, armies, side).all)
    units = _largest_first(battle.waiting(side)) * _SPARE_ARMIES
    battle = replace(battle, units=battle.units + usual)
    places: list[_Place] = []
    fitting = set(map(_kind, usual))
    for unit in (unit for unit in units if _kind(unit) in fitting):
        tries = min(_SPARE_TRIES, _EFFORT // len(unit.models) ** 2)
        points = _nooks(battle, unit) if _is_rigid(unit) else _clear_and_taken(battle, unit)[0]
        if order := _first_fit(battle, unit, points[:tries]):
            places.append((order, stand_in := _stand_in(battle, order)))
            battle = replace(battle, units=(*battle.units, stand_in))
        else:
            fitting.remove(_kind(unit))
    return _Places(places)


def _stand_in(battle: Battle, order: Deploy) -> Unit:
    """The unit as placed, with an id that no waiting unit has, since a unit never gets in its own way."""
    unit = _stood(battle, order)
    return replace(unit, id=-1 - unit.side)


def _largest_first(units: list[Unit]) -> list[Unit]:
    """The units in the order to pack them in, since the largest are the hardest to fit."""
    return sorted(units, key=lambda unit: -float((unit.bases.extents**2).sum()))


def _stood(battle: Battle, order: Deploy) -> Unit:
    return replace(zone_placement.as_deployed(battle, order), deployed=True)


def _pack(battle: Battle, units: list[Unit]) -> dict[int, Deploy | None]:
    places: dict[int, Deploy | None] = {}
    for unit in _largest_first(units):
        places[unit.id] = order = first_place_that_fits(battle, unit)
        if not order:
            break
        battle = battle.with_unit(_stood(battle, order))
    return places
