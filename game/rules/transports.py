"""Getting into and out of vehicles."""

from collections.abc import Sequence

from game.geometry.bodies import Body, Crowd
from game.geometry.chains import slack
from game.geometry.contact import against
from game.geometry.formations import arrange
from game.geometry.ground import Going
from game.geometry.lines import Lines
from game.geometry.memory import remembered
from game.geometry.points import (
    EPSILON,
    Bools,
    Box,
    Floats,
    Path,
    Point,
    as_array,
    as_point,
    bearing,
    box_of,
    box_round,
    box_round_boxes,
    none_by_row,
    within,
)
from game.model.battle import Battle
from game.model.events import Disembarked, Step
from game.model.orders import Disembark
from game.model.profiles import Tag
from game.model.refusals import Bar, Refusal
from game.model.units import Deed, Unit
from game.rules.spacing import LINK, blockers, check_footing, check_standing, immobile, looseness, placed, space
from game.rules.speeds import COMBAT_SPEED
from game.rules.travel import test_danger
from game.rules.umpire import Umpire

EMBARKING_RANGE = 30.0
DISEMBARKING_RANGE = 90.0
BAILING_RANGE = 45.0
_TOO_BIG = Tag.MONSTER, Tag.LARGE_TARGET, Tag.HEAVY_CHARIOT


def check_room(battle: Battle, unit: Unit, transport: Unit) -> Refusal | None:
    if not unit.squad:
        return Refusal(Bar.ONLY_SQUADS, unit.name)
    if not (capacity := transport.models[0].profile.capacity):
        return Refusal(Bar.NOT_A_TRANSPORT, transport.name)
    full = battle.passengers(transport) or len(unit.models) > capacity or any(map(unit.has, _TOO_BIG))
    return Refusal(Bar.TRANSPORT_FULL, transport.name) if full else None


def check_embark(battle: Battle, after: Unit, transport: Unit) -> Refusal | None:
    """`after` is the squad at the end of its move."""
    if refusal := check_room(battle, after, transport):
        return refusal
    if not within(gap := after.gap_to(transport), EMBARKING_RANGE):
        return Refusal(Bar.FAR_FROM_TRANSPORT, transport.name, gap - EMBARKING_RANGE)
    # Those that cannot move are carried aboard, so here they are part of the chain.
    return Refusal(Bar.CHAIN, after.name, loose) if (loose := slack(after.crowd, LINK)) else None


def cannot_disembark(battle: Battle, unit: Unit) -> Refusal | None:
    if unit.aboard is None:
        return Refusal(Bar.NOT_ABOARD, unit.name)
    if Deed.EMBARKED in unit.deeds:
        return Refusal(Bar.EMBARKED, unit.name)
    transport = battle.units[unit.aboard]
    return None if within(transport.metres, COMBAT_SPEED) else Refusal(Bar.TRANSPORT_TOO_FAST, transport.name)


def hull_of(battle: Battle, passengers: Unit) -> Body:
    assert passengers.aboard is not None
    return battle.units[passengers.aboard].models[0].body


def ways_out(hull: Body, spots: Sequence[Point]) -> list[Path]:
    """Each model's path: straight from the nearest point of the hull."""
    return list(zip(map(as_point, against(hull, as_array(spots), 0.0)), spots, strict=True))


def _box_between(hull: Body, points: Floats) -> Box:
    return box_round_boxes(box_round(points, EPSILON), box_of([hull.at], hull.extent + EPSILON))


def _unwalled(battle: Battle, hull: Body, points: Floats) -> Bools:
    """With no wall or cliff between each and the hull. What a skimmer sits on is no wall."""
    doors = against(hull, points, 0.0)
    walls = battle.field.driving_ground.walls(0.0).near(_box_between(hull, points))
    walled = walls.areas_crossed(Lines.between(doors, points)) & ~walls.areas_holding(doors)
    return none_by_row(walled)


def _bodies_between(battle: Battle, unit: Unit, hull: Body, points: Floats) -> Bools:
    """Whether an enemy or another vehicle stands in the way from the hull to each point."""
    box = _box_between(hull, points)
    others = Crowd(body for body in blockers(battle, unit, box).bodies if body != hull)
    walls = Going(battle.field.sky, 0.0, others, box).walls
    return walls.obstruct(Lines.between(against(hull, points, 0.0), points))


@remembered
def check_disembark(battle: Battle, order: Disembark) -> Refusal | None:
    unit = battle.units[order.unit]
    if refusal := cannot_disembark(battle, unit):
        return refusal
    if len(order.spots) != len(unit.models):
        return Refusal(Bar.WRONG_COUNT, unit.name)
    after, hull = placed(unit, order.spots), hull_of(battle, unit)
    if (over := float(after.crowd.gaps(Crowd([hull])).max()) - DISEMBARKING_RANGE) > EPSILON:
        return Refusal(Bar.FAR_FROM_TRANSPORT, battle.units[unit.aboard or 0].name, over)
    if not _unwalled(battle, hull, after.crowd.centres).all():
        return Refusal(Bar.IMPASSABLE, unit.name)
    if loose := looseness(after):
        return Refusal(Bar.CHAIN, unit.name, loose)
    if refusal := check_footing(battle, after) or check_standing(battle, after):
        return refusal
    barred = _bodies_between(battle, unit, hull, after.crowd.centres).any()
    return Refusal(Bar.THROUGH_ENEMY, unit.name) if barred else None


def spots_near(
    battle: Battle, unit: Unit, hull: Body, point: Point, metres: float, link: float = LINK
) -> list[Point] | None:
    """Places for the unit's models within so far of the hull, about the point or as near to it as they may be."""
    field, radii, aim = battle.field, unit.crowd.radii, as_array([point])
    if Crowd([hull]).from_points(aim)[0, 0] > 0.85 * metres:
        aim = against(hull, aim, 0.85 * metres)
    free = space(battle, unit, box_round(as_array(hull.corners), metres + 2 * radii.max()))

    def allowed(points: Floats, radius: float) -> Bools:
        gaps = Crowd([hull]).from_points(points).ravel()
        fine: Bools = (gaps >= radius) & (gaps - radius <= metres + EPSILON)
        fine[fine] = free.free(points[fine], radius)
        if len(left := points[fine]):
            room = Going(field.ground, radius, box=box_round(left)).room_at(left)
            fine[fine] = room & _unwalled(battle, hull, left) & ~_bodies_between(battle, unit, hull, left)
        return fine

    going, search = Going(field.ground, float(radii.min())), 2 * metres + hull.base.length
    spots = arrange(going, radii, immobile(unit), as_point(aim[0]), allowed, link, field.cover[0], search)
    return None if spots is None else list(map(as_point, spots))


def get_out(umpire: Umpire, id: int, hull: Body, spots: Sequence[Point]) -> None:
    unit = umpire.unit(id)
    assert unit.aboard is not None
    may_charge = Tag.OPEN_TOPPED in umpire.unit(unit.aboard).entry.models[0].rules
    facing = bearing(hull.at, placed(unit, spots).centre)
    umpire.record(Disembarked(id, unit.aboard, tuple(spots), facing, may_charge))
    paths = zip(unit.models, ways_out(hull, spots), strict=True)
    test_danger(umpire, id, [Step(model.id, path, facing, 0.0, 0.0) for model, path in paths])
