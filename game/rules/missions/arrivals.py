"""Units that the map holds back until a round or a trigger, and then stands at their places."""

import shapely

from game.geometry.formations.squad_formation import hex_grid
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.points import Point, as_point, bounds_of_array, expand_box
from game.model.battle import Battle
from game.model.battlefield import Placement
from game.model.events import Reinforced
from game.model.orders import Deploy
from game.model.units import Absence, Unit
from game.rules.deployment import zone_placement
from game.rules.missions.conditions import have_fired, may_yet_fire
from game.rules.movement.spacing import free_space
from game.rules.umpire import Umpire
from game.rules.vehicles.embarking import placed_inside

# Where its own place is taken, a unit tries places so many metres apart, out to so many metres, and at most so many.
_PITCH, _FARTHEST, _MOST_TRIES = 60.0, 1500.0, 80


def placement_of(battle: Battle, unit: Unit) -> Placement:
    """Where and when an awaited unit arrives."""
    return next(each for each in battle.field.placements if (each.side, each.unit) == (unit.side, unit.entry.key))


def may_yet_arrive(battle: Battle, unit: Unit) -> bool:
    placement = placement_of(battle, unit)
    return (placement.round or 1) <= battle.field.rounds and may_yet_fire(battle, placement.after)


def _is_due(battle: Battle, placement: Placement) -> bool:
    if placement.round is None:
        return have_fired(battle, placement.after)
    its_turn = 2 * (placement.round - 1) + (placement.side != battle.first)
    return bool(battle.round) and battle.turn >= its_turn and have_fired(battle, placement.after)


def bring_on_arrivals(umpire: Umpire) -> None:
    """Stands each unit that is due. One that finds no room waits, and tries again as the next turn begins."""
    for unit in umpire.battle.units:
        if unit.absence is not Absence.AWAITED or not _is_due(umpire.battle, placement_of(umpire.battle, unit)):
            continue
        if entered := placed_inside(umpire.battle, unit, placement_of(umpire.battle, unit).point):
            umpire.record(entered)
        elif order := _nearest_room(umpire.battle, unit):
            placed = zone_placement.deployed(umpire.battle, order)
            umpire.record(Reinforced(unit.id, placed.spots, placed.facing, placed.block))


def _nearest_room(battle: Battle, unit: Unit) -> Deploy | None:
    placement, table = placement_of(battle, unit), shapely.box(0, 0, *battle.field.size)
    for point in (placement.point, *_open_places(battle, unit, placement.point)):
        order = zone_placement.place_near(battle, unit, point, table, placement.facing)
        if order and not zone_placement.check_place(battle, zone_placement.as_deployed(battle, order)):
            return order
    return None


def _open_places(battle: Battle, unit: Unit, near: Point) -> list[Point]:
    """Places where one of the unit's models would have room, the nearest first."""
    points, radius = hex_grid(near, _PITCH, _FARTHEST), float(unit.bases.radii.min())
    points = points[MovementCosts(battle.field.ground, radius).room_at(points)]
    if len(points):
        points = points[free_space(battle, unit, expand_box(bounds_of_array(points), radius)).free(points, radius)]
    return [as_point(point) for point in points[:_MOST_TRIES]]
