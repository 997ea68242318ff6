"""Arriving from reserve by a drop."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from game.cache import cached
from game.geometry.shapes.points import EPSILON, Point, as_array
from game.model.battle import Battle
from game.model.events import Arrived
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.movement.climbing_and_danger import SAFE_LANDING, landing_tests, roll_for_danger
from game.rules.reserves.waiting import can_drop
from game.rules.umpire import Umpire
from game.rules.vehicles.driving import roll_landing_test, tests_on_landing

DROP_DISTANCE = 135.0
_SEGMENTS = 12
# The straight sides that stand for a curve cut inside it, unless it is drawn so much wider.
_WIDER = 1 / math.cos(math.pi / (2 * _SEGMENTS))


def _enemies_on_the_ground(battle: Battle, side: int) -> list[Unit]:
    return [enemy for enemy in battle.standing(1 - side) if not enemy.flyer]


def check_drop(battle: Battle, after: Unit) -> Refusal | None:
    """Checks that the unit can drop, and that `after`, which stands where it lands, is far enough from the enemy."""
    if not can_drop(after):
        return Refusal(RefusalCode.CANNOT_DROP, after.name)
    nearest = min(_enemies_on_the_ground(battle, after.side), key=after.gap_to, default=None)
    if nearest and (short := DROP_DISTANCE - after.gap_to(nearest)) > EPSILON:
        return Refusal(RefusalCode.DROP_TOO_NEAR, nearest.name, short)
    return None


def enemy_too_near(battle: Battle, side: int, point: Point) -> Unit | None:
    """The nearest enemy, if it forbids the side to drop on this point."""
    gaps = [
        (float(each.bases.from_points(as_array([point])).min()), each.id)
        for each in _enemies_on_the_ground(battle, side)
    ]
    gap, id = min(gaps, default=(math.inf, 0))
    return battle.units[id] if gap < DROP_DISTANCE else None


@cached
def drop_zone(battle: Battle, side: int) -> BaseGeometry:
    """The part of the table that is far enough from the side's enemies. It errs by a metre or so, on the safe side."""
    bodies = [body for enemy in _enemies_on_the_ground(battle, side) for body in enemy.footprint.bodies]
    cores = [shapely.Point(body.at) if body.base.round else shapely.Polygon(body.corners) for body in bodies]
    radii = [_WIDER * (DROP_DISTANCE + body.base.radius * body.base.round) for body in bodies]
    near = shapely.union_all([core.buffer(radius, _SEGMENTS) for core, radius in zip(cores, radii, strict=True)])
    return shapely.box(0, 0, *battle.field.size).difference(near)


def drop_tests(battle: Battle, after: Unit) -> list[int]:
    """How many terrain tests each model takes for landing where it stands."""
    if after.hull:
        return [tests_on_landing(battle, after)]
    return landing_tests(battle.field, [model.at for model in after.models])


def drop(umpire: Umpire, after: Unit) -> None:
    """Lands the unit as `after` stands, which is known to be legal."""
    tests, spots = drop_tests(umpire.battle, after), tuple(model.at for model in after.models)
    umpire.record(Arrived(after.id, spots, after.models[0].body.facing, after.block, dropped=True))
    if after.hull and any(tests):
        roll_landing_test(umpire, after.id)
    elif models := tuple(model.id for model, count in zip(after.models, tests, strict=True) if count):
        roll_for_danger(umpire, after.id, models, SAFE_LANDING)
