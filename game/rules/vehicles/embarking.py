"""Who can ride in a vehicle, and getting into one."""

from game.geometry.formations.contact_paths import touching_points
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Floats,
    bounds_of,
    bounds_of_array,
    bounds_of_boxes,
    none_by_row,
    within,
)
from game.model.battle import Battle
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.movement.spacing import blockers
from game.rules.special.registry import rules_in

EMBARKING_RANGE = 30.0


def check_room(battle: Battle, unit: Unit, transport: Unit) -> Refusal | None:
    """Checks that the transport can carry this unit."""
    if not unit.squad:
        return Refusal(RefusalCode.ONLY_SQUADS, unit.name)
    if unit.carries:
        return Refusal(RefusalCode.BEARER_CANNOT_EMBARK, unit.name)
    if not (capacity := transport.models[0].profile.capacity):
        return Refusal(RefusalCode.NOT_A_TRANSPORT, transport.name)
    too_big = any(rule.too_big_to_embark for rule in rules_in(unit))
    full = battle.passengers(transport) or len(unit.models) > capacity or too_big
    return Refusal(RefusalCode.TRANSPORT_FULL, transport.name) if full else None


def check_embark(battle: Battle, after: Unit, transport: Unit) -> Refusal | None:
    """Checks that a squad can get in. `after` is the squad at the end of its move."""
    if refusal := check_room(battle, after, transport):
        return refusal
    if not within(gap := float(after.bases.gaps(transport.bases).max()), EMBARKING_RANGE):
        return Refusal(RefusalCode.FAR_FROM_TRANSPORT, transport.name, gap - EMBARKING_RANGE)
    clear = nothing_between(battle, after, transport.models[0].body, after.bases.centres).all()
    return None if clear else Refusal(RefusalCode.CUT_OFF, transport.name)


def hull_of(battle: Battle, passengers: Unit) -> Body:
    assert passengers.aboard is not None
    return battle.units[passengers.aboard].models[0].body


def nothing_between(battle: Battle, unit: Unit, hull: Body, points: Floats) -> Bools:
    """Whether the shortest line from the hull to each point is clear of walls, cliffs, enemies and other vehicles.

    What a skimmer sits on is no wall.
    """
    box = bounds_of_boxes(bounds_of_array(points, EPSILON), bounds_of([hull.at], hull.extent + EPSILON))
    lines = Lines.between(edge := touching_points(hull, points, 0.0), points)
    walls = battle.field.driving_ground.walls(0.0).near(box)
    others = BodyGroup(body for body in blockers(battle, unit, box).bodies if body != hull)
    unwalled = none_by_row(walls.areas_crossed(lines) & ~walls.areas_holding(edge))
    return unwalled & ~MovementCosts(battle.field.sky, 0.0, others, box).walls.obstruct(lines)
