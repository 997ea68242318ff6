"""What would spoil a battle on a map that reads without error, and how far each side has to go."""

import math
from collections.abc import Iterator

import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.files.access import Access, Floor, TooRagged
from game.files.armies import load_army
from game.files.maps import Map
from game.files.problems import BadFile, Problem, Severity, quoted
from game.files.scenarios import field_for, strangers
from game.model.profiles import INFANTRY_BASE, Army

STANDARD_MODELS = 100
SKIRMISH_MODELS = 10
OPEN_A_WAY = f"Leave a gap wider than {INFANTRY_BASE:g} m in the impassable ground or the buildings round it."


class Review(Struct, frozen=True):
    """`distances` has, for each objective, what the cheapest way to it costs each side, or None if there is no way.

    On ground too ragged to search, they are only `straight` lines.
    """

    warnings: tuple[Problem, ...]
    distances: tuple[tuple[float | None, ...], ...]
    straight: bool


def review(map: Map, holding_range: float) -> Review:
    """A base holds an objective from within `holding_range`. Raises BadFile for a bad army, or a unit that it lacks."""
    armies = [load_army(name) if name else None for name in map.armies]
    if errors := strangers(map, armies, Severity.ERROR):
        raise BadFile(*errors)
    field = field_for(map.field, armies)
    map = replace(map, field=field)
    floor = Floor(field, INFANTRY_BASE / 2)
    sides = [Access(floor, zone.shape) for zone in field.zones]
    faults = [*_zones(map, armies, sides), *_units(map, armies, floor)]
    try:
        by_side, straight = [side.costs_to(field.objectives, holding_range) for side in sides], False
    except TooRagged:
        by_side, straight = [side.straight_to(field.objectives, holding_range) for side in sides], True
    distances = tuple(zip(*by_side, strict=True))
    for (x, y), place, costs in zip(field.objectives, map.objective_places, distances, strict=True):
        # A side with nowhere to stand has had its warning.
        if barred := [side for side, cost in enumerate(costs) if cost is None and not sides[side].start.is_empty]:
            who = "nobody can" if len(barred) == 2 else f"side {barred[0] + 1} cannot"
            cause = f"{who} reach the objective at {x:.0f},{y:.0f} m on foot"
            faults.append((place, cause, f"Move it, or leave a way to within {holding_range:g} m of it."))
    return Review(tuple(Problem.warning(map.path, *fault) for fault in faults), distances, straight)


def _zones(map: Map, armies: list[Army | None], sides: list[Access]) -> Iterator[tuple[str, str, str]]:
    for side, (access, place) in enumerate(zip(sides, map.zone_places, strict=True)):
        zone = f"the zone of side {side + 1}, round {_middle(map.field.zones[side].shape)},"
        needed, who = _needs(map, side, armies[side])
        # Widening a zone with thousands of holes is slow, and needless if the bases' centres alone have the room.
        if (room := access.start.area) < needed:
            room = (access.start.buffer(INFANTRY_BASE / 2, join_style="mitre") & map.field.zones[side].shape).area
        if round(room) < round(needed):
            cause = f"{zone} is too small: it has {room:,.0f} sq m to stand on, and {who} needs {needed:,.0f}"
            yield place, cause, "Make it larger, or move impassable ground and buildings out of it."
        enemy = sides[1 - side]
        if not enemy.start.is_empty and not (stranded := access.cut_off_from(enemy)).is_empty:
            if not access.meets(enemy):
                yield place, f"{zone} is cut off from the enemy", OPEN_A_WAY
            elif stranded.area >= INFANTRY_BASE**2:
                cause = f"a part of the zone of side {side + 1}, round {_middle(stranded)}, is cut off from the enemy"
                yield place, cause, OPEN_A_WAY


def _needs(map: Map, side: int, army: Army | None) -> tuple[float, str]:
    """The square metres that a side's models stand on, shoulder to shoulder, and who they are."""
    if army is None:
        models = SKIRMISH_MODELS if map.field.skirmish else STANDARD_MODELS
        return models * INFANTRY_BASE**2, f"an army of {models} infantry"
    placed = {placement.unit for placement in map.field.placements if placement.side == side}
    profiles = [profile for unit in army.units if unit.key not in placed for profile in unit.models]
    return sum(math.prod(profile.hull or (profile.base, profile.base)) for profile in profiles), quoted(army.name)


def _units(map: Map, armies: list[Army | None], floor: Floor) -> Iterator[tuple[str, str, str]]:
    seen: set[tuple[int, str]] = set()
    solid = shapely.STRtree(floor.solid)
    for unit, place in zip(map.field.placements, map.unit_places, strict=True):
        if solid.query(shapely.Point(unit.point), "intersects").size:
            yield place, "this unit stands in impassable ground or in a building", "Move it to open ground."
        if (unit.side, unit.unit) in seen:
            yield place, f"side {unit.side + 1} already has a place for this unit", "Delete one of the two."
        elif armies[unit.side] is None and all(side != unit.side for side, _ in seen):
            cause = f"the map places units for side {unit.side + 1}, but names no army to take them from"
            yield place, cause, f"Add the property army{unit.side + 1} to the map."
        seen.add((unit.side, unit.unit))


def _middle(shape: BaseGeometry) -> str:
    point = shape.representative_point()
    return f"{point.x:.0f},{point.y:.0f} m"
