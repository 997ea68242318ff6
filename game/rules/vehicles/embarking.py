"""Who can ride in a vehicle or hold a building, and getting into one."""

from game.geometry.formations.enclosures import Enclosure, HullEnclosure, WalledEnclosure
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Floats,
    Point,
    bounds_of,
    bounds_of_array,
    bounds_of_boxes,
    none_by_row,
    within,
)
from game.geometry.shapes.walls import walls_of
from game.model.battle import Battle
from game.model.events import Embarked
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.garrisons import building_at, check_vacant
from game.rules.movement.spacing import blockers
from game.rules.special.registry import rules_in

EMBARKING_RANGE = 30.0


def check_room(battle: Battle, unit: Unit, transport: Unit) -> Refusal | None:
    """Checks that the transport, which may be a building, can take this unit."""
    if not unit.squad:
        return Refusal(RefusalCode.ONLY_SQUADS, unit.name)
    if unit.carries:
        return Refusal(RefusalCode.BEARER_CANNOT_EMBARK, unit.name)
    if not (capacity := transport.models[0].profile.capacity):
        return Refusal(RefusalCode.NOT_A_TRANSPORT, transport.name)
    if battle.building(transport.id) and (refusal := check_vacant(battle, unit, transport)):
        return refusal
    too_big = any(rule.too_big_to_embark for rule in rules_in(unit))
    full = battle.passengers(transport) or len(unit.models) > capacity or too_big
    return Refusal(RefusalCode.TRANSPORT_FULL, transport.name) if full else None


def check_embark(battle: Battle, after: Unit, transport: Unit) -> Refusal | None:
    """Checks that a squad can get in. `after` is the squad at the end of its move."""
    if refusal := check_room(battle, after, transport):
        return refusal
    hull = enclosure(battle, transport)
    if not within(gap := float(gaps_from(hull, after).max()), EMBARKING_RANGE):
        return Refusal(RefusalCode.FAR_FROM_TRANSPORT, transport.name, gap - EMBARKING_RANGE)
    clear = nothing_between(battle, after, hull, after.bases.centres).all()
    return None if clear else Refusal(RefusalCode.CUT_OFF, transport.name)


def placed_inside(battle: Battle, unit: Unit, point: Point) -> Embarked | None:
    """The event for a unit that a map places at this point, if a building there can take it."""
    building = building_at(battle, point)
    return Embarked(unit.id, building.id) if building and not check_room(battle, unit, building) else None


def enclosure(battle: Battle, transport: Unit) -> Enclosure:
    """A vehicle's hull, or a building's walls."""
    piece = battle.building(transport.id)
    return WalledEnclosure(walls_of(piece.area)) if piece else HullEnclosure(transport.models[0].body)


def hull_of(battle: Battle, passengers: Unit) -> Enclosure:
    """The `enclosure` that the squad is in."""
    assert passengers.inside is not None
    return enclosure(battle, battle.target(passengers.inside))


def gaps_from(hull: Enclosure, squad: Unit) -> Floats:
    return hull.distances(squad.bases.centres) - squad.bases.radii


def nothing_between(battle: Battle, unit: Unit, hull: Enclosure, points: Floats) -> Bools:
    """Whether the shortest line from the hull to each point is clear of walls, cliffs, enemies and other vehicles.

    What a skimmer sits on is no wall.
    """
    box = bounds_of_boxes(bounds_of_array(points, EPSILON), bounds_of([hull.at], hull.extent + EPSILON))
    lines = Lines.between(edge := hull.touching(points, 0.0), points)
    walls = battle.field.driving_ground.walls(0.0).near(box)
    others = BodyGroup(body for body in blockers(battle, unit, box).bodies if body not in hull.bodies)
    unwalled = none_by_row(walls.areas_crossed(lines) & ~walls.areas_holding(edge))
    return unwalled & ~MovementCosts(battle.field.sky, 0.0, others, box).walls.obstruct(lines)
