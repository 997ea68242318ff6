"""Who can ride in a vehicle, and getting into one."""

from game.geometry.bodies import Body, Crowd
from game.geometry.contact import against
from game.geometry.ground import Going
from game.geometry.lines import Lines
from game.geometry.points import EPSILON, Bools, Floats, box_of, box_round, box_round_boxes, none_by_row, within
from game.model.battle import Battle
from game.model.profiles import Tag
from game.model.refusals import Bar, Refusal
from game.model.units import Unit
from game.rules.spacing import blockers

EMBARKING_RANGE = 30.0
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
    if not within(gap := float(after.crowd.gaps(transport.crowd).max()), EMBARKING_RANGE):
        return Refusal(Bar.FAR_FROM_TRANSPORT, transport.name, gap - EMBARKING_RANGE)
    clear = nothing_between(battle, after, transport.models[0].body, after.crowd.centres).all()
    return None if clear else Refusal(Bar.CUT_OFF, transport.name)


def hull_of(battle: Battle, passengers: Unit) -> Body:
    assert passengers.aboard is not None
    return battle.units[passengers.aboard].models[0].body


def nothing_between(battle: Battle, unit: Unit, hull: Body, points: Floats) -> Bools:
    """Whether the shortest line from the hull to each point is clear of walls, cliffs, enemies and other vehicles.

    What a skimmer sits on is no wall.
    """
    box = box_round_boxes(box_round(points, EPSILON), box_of([hull.at], hull.extent + EPSILON))
    lines = Lines.between(edge := against(hull, points, 0.0), points)
    walls = battle.field.driving_ground.walls(0.0).near(box)
    others = Crowd(body for body in blockers(battle, unit, box).bodies if body != hull)
    unwalled = none_by_row(walls.areas_crossed(lines) & ~walls.areas_holding(edge))
    return unwalled & ~Going(battle.field.sky, 0.0, others, box).walls.obstruct(lines)
