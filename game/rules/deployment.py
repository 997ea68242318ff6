"""The roll-off, deployment, and the choice of who plays first."""

import math
from collections.abc import Iterator
from itertools import zip_longest

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.areas import polygons_in
from game.geometry.chains import slack
from game.geometry.formations import arrange, footprint
from game.geometry.ground import Going
from game.geometry.points import EPSILON, Bools, Floats, Point, as_array, as_point
from game.geometry.squads import Space
from game.model.apply import apply
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.decisions import Deployment, PlayFirst
from game.model.events import Deployed, FirstChosen, RolledOff
from game.model.orders import Accept, Deploy
from game.model.refusals import Bar, Refusal
from game.model.units import Unit
from game.rules.dice import Purpose
from game.rules.spacing import LINK, STAND_OFF, check_standing, placed
from game.rules.umpire import Procedure, Umpire

# A zone this many times the size of an army cannot be spoilt by deploying badly.
_AMPLE = 8


def step(umpire: Umpire) -> Procedure[bool]:
    """One order. Returns whether the battle can begin."""
    if umpire.battle.roll_off_winner is None:
        _roll_off(umpire)
    battle = umpire.battle
    if waiting := battle.waiting(battle.side):
        order = yield Deployment(battle.side, tuple(unit.id for unit in waiting))
        assert isinstance(order, Deploy)
        umpire.record(deployed(battle, order))
        return False
    chooser = battle.roll_off_winner or 0
    first = isinstance((yield PlayFirst(chooser)), Accept)
    umpire.record(FirstChosen(chooser, chooser if first else 1 - chooser))
    return True


def _roll_off(umpire: Umpire) -> None:
    rolls: list[tuple[int, int]] = []
    while not rolls or rolls[-1][0] == rolls[-1][1]:
        first, second = umpire.dice.roll(2, Purpose.ROLL_OFF)
        rolls.append((first, second))
    umpire.record(RolledOff(tuple(rolls), winner=int(rolls[-1][1] > rolls[-1][0])))


def deployed(battle: Battle, order: Deploy) -> Deployed:
    return Deployed(order.unit, order.spots, battle.field.zones[battle.units[order.unit].side].home_edge.inward)


def _in_zone(field: Battlefield, side: int, points: Floats, radius: float) -> Bools:
    shape = field.zones[side].shape
    inside = np.asarray(shapely.contains_xy(shape, points[:, 0], points[:, 1]))
    inside[inside] = shapely.distance(shape.boundary, shapely.points(points[inside])) >= radius - EPSILON
    return inside


def room(field: Battlefield, side: int, radius: float) -> BaseGeometry:
    """Where in a side's zone the centre of a base can be, on the bare table."""
    shape = field.zones[side].shape.intersection(shapely.box(0, 0, *field.size))
    solid = [area for area in field.ground.solid if area.intersects(shape)]
    return shape.difference(shapely.union_all(solid)).buffer(EPSILON / 4 - radius, join_style="mitre")


def check(battle: Battle, order: Deploy) -> Refusal | None:
    unit, field = battle.units[order.unit], battle.field
    if unit.deployed:
        return Refusal(Bar.ALREADY_DEPLOYED, unit.name)
    if len(order.spots) != len(unit.models) or not np.isfinite(order.spots).all():
        return Refusal(Bar.WRONG_COUNT, unit.name)
    unit = placed(unit, order.spots)
    for radius in sorted(set(unit.crowd.radii.tolist())):
        points = unit.crowd.centres[unit.crowd.radii == radius]
        if not (_in_zone(field, unit.side, points, radius) & field.ground.on_table(points, radius)).all():
            return Refusal(Bar.OUTSIDE_ZONE, unit.name)
        if not field.ground.walls(radius).leave_room(points).all():
            return Refusal(Bar.IMPASSABLE, unit.name)
    if refusal := check_standing(battle, unit, [True] * len(unit.models)):
        return refusal
    if loose := slack(unit.crowd, LINK):
        return Refusal(Bar.CHAIN, unit.name, loose)
    if crowded_out := left_out(apply(battle, deployed(battle, order))):
        return Refusal(Bar.NO_ROOM_LEFT, crowded_out.name)
    return None


def near(battle: Battle, unit: Unit, point: Point) -> Deploy | None:
    """The unit stood about the nearest place in its zone to the point, or None if there is no room there."""
    field, radii = battle.field, unit.crowd.radii
    zone = room(field, unit.side, float(radii.max()))
    if zone.is_empty:
        return None
    aim = as_point(shapely.get_coordinates(shapely.shortest_line(zone, shapely.Point(point)))[0])
    space = Space(
        (body, 0.0 if other.side == unit.side else STAND_OFF)
        for other in battle.standing()
        for body in other.crowd.bodies
    )

    def allowed(points: Floats, radius: float) -> Bools:
        fine = _in_zone(field, unit.side, points, radius)
        fine[fine] = Going(field.ground, radius).room_at(points[fine]) & space.free(points[fine], radius)
        return fine

    spots = arrange(Going(field.ground, float(radii.min())), radii, aim, allowed, LINK, field.cover[0])
    return None if spots is None else Deploy(unit.id, tuple(map(as_point, spots)))


def places(battle: Battle, unit: Unit) -> Iterator[Point]:
    """Points all over the unit's zone, working from one end to the other."""
    pitch = footprint(unit.crowd.radii) / 2
    for part in polygons_in(room(battle.field, unit.side, float(unit.crowd.radii.max()))):
        left, top, right, bottom = part.bounds
        xs, ys = np.arange(left, right + pitch, pitch).tolist(), np.arange(top, bottom + pitch, pitch).tolist()
        grid = [(x, y) for x in xs for y in ys] if len(xs) >= len(ys) else [(x, y) for y in ys for x in xs]
        close = np.asarray(shapely.dwithin(part, shapely.points(as_array(grid)), pitch))
        yield from (point for point, kept in zip(grid, close.tolist(), strict=True) if kept)


def packed(battle: Battle, unit: Unit) -> Deploy | None:
    """The unit in the first place where it fits."""
    return next(filter(None, (near(battle, unit, point) for point in places(battle, unit))), None)


def _ample(battle: Battle, side: int) -> bool:
    radii = [profile.base / 2 for entry in battle.armies[side].units for profile in entry.models]
    own = room(battle.field, side, max(radii)).difference(battle.field.zones[1 - side].shape.buffer(2 * STAND_OFF))
    largest = max((part.area for part in polygons_in(own)), default=0.0)
    return largest >= _AMPLE * sum(math.pi * radius**2 for radius in radii)


def left_out(battle: Battle) -> Unit | None:
    """A unit for which no room could be found if the rest were now packed in, turn about."""
    waiting = [[] if _ample(battle, side) else battle.waiting(side) for side in (battle.side, 1 - battle.side)]
    for unit in (unit for pair in zip_longest(*waiting) for unit in pair if unit):
        if not (order := packed(battle, unit)):
            return unit
        battle = apply(battle, deployed(battle, order))
    return None
