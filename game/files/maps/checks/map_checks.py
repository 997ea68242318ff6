"""What would spoil a battle on a map that reads without error, and how far each side has to go."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import TypeAlias

import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.files.armies.reader import load_army
from game.files.armies.schema import DEFAULT_HULL
from game.files.errors import BadFile, Problem, Severity
from game.files.maps.checks.reachability import TerrainTooComplex, WalkableArea, ZoneReachability
from game.files.maps.loader import Map
from game.files.matchup import field_for, unknown_placed_units
from game.geometry.shapes.areas import mitred, polygons_in
from game.i18n import tr
from game.model.battlefield import SOLID, TerrainKind
from game.model.profiles import INFANTRY_BASE, Army
from game.rules.special.vehicle_types import Flyer, Skimmer

STANDARD_MODELS = 100
SKIRMISH_MODELS = 10
# A place, a cause and a cure.
_Fault: TypeAlias = tuple[str, str, str]


class MapCheck(Struct, frozen=True):
    """What check_map finds.

    `distances` has, for each objective, what the cheapest way to it costs each side, or None if there is no way. On
    ground too ragged to search, they are only `straight` lines.
    """

    warnings: tuple[Problem, ...]
    distances: tuple[tuple[float | None, ...], ...]
    straight: bool


def check_map(map: Map, holding_range: float, chosen: Sequence[Army] | None = None) -> MapCheck:
    """Checks a map with the armies that were chosen, or else with its own.

    A base holds an objective from within `holding_range`. Raises BadFile for a bad army, or for a placed unit that the
    map's own army lacks.
    """
    armies: Sequence[Army | None] = chosen or [load_army(name) if name else None for name in map.armies]
    if (missing := unknown_placed_units(map, armies, Severity.WARNING if chosen else Severity.ERROR)) and not chosen:
        raise BadFile(*missing)
    field = field_for(map.field, armies)
    map = replace(map, field=field)
    walkable = WalkableArea(field, INFANTRY_BASE / 2)
    sides = [ZoneReachability(walkable, zone.shape) for zone in field.zones]
    faults = [
        *_small_zones(map, armies, sides),
        *_cut_off_zones(map, armies, sides),
        *_badly_placed_units(map, armies, walkable),
    ]
    try:
        by_side, straight = [side.costs_to(field.objectives, holding_range) for side in sides], False
    except TerrainTooComplex:
        by_side, straight = [side.straight_to(field.objectives, holding_range) for side in sides], True
    distances = tuple(zip(*by_side, strict=True))
    for (x, y), place, costs in zip(field.objectives, map.objective_places, distances, strict=True):
        # A side with nowhere to stand has had its warning.
        if barred := [side for side, cost in enumerate(costs) if cost is None and not sides[side].start.is_empty]:
            if len(barred) == 2:
                cause = tr("nobody can reach the objective at {x:.0f},{y:.0f} m on foot", x=x, y=y)
            else:
                cause = tr(
                    "side {side} cannot reach the objective at {x:.0f},{y:.0f} m on foot", side=barred[0] + 1, x=x, y=y
                )
            cure = tr("Move it, or leave a way to within {metres:g} m of it.", metres=holding_range)
            faults.append((place, cause, cure))
    return MapCheck((*missing, *(Problem.warning(map.path, *fault) for fault in faults)), distances, straight)


def _small_zones(map: Map, armies: Sequence[Army | None], sides: list[ZoneReachability]) -> Iterator[_Fault]:
    """Zones too small for a usual army, where the army is not known. The rules say whether a known one fits."""
    models = SKIRMISH_MODELS if map.field.skirmish else STANDARD_MODELS
    needed = models * INFANTRY_BASE**2
    for side, access in enumerate(sides):
        # Widening a zone with thousands of holes is slow, and needless if the bases' centres alone have the room.
        if armies[side] or access.start.area >= needed:
            continue
        zone = map.field.zones[side].shape
        room = (mitred(access.start, INFANTRY_BASE / 2) & zone).area
        if round(room) < round(needed):
            place, middle = _locate(map, side, zone)
            cause = tr(
                "the zone of side {side}, round {point}, is too small: it has {room:,.0f} sq m to stand on, "
                "and an army of {models} infantry needs {needed:,.0f}",
                side=side + 1,
                point=middle,
                room=room,
                models=models,
                needed=needed,
            )
            yield place, cause, tr("Make it larger, or move impassable ground and buildings out of it.")


def _cut_off_zones(map: Map, armies: Sequence[Army | None], sides: list[ZoneReachability]) -> Iterator[_Fault]:
    cure = tr(
        "Leave a gap wider than {metres:g} m in the impassable ground or the buildings round it.", metres=INFANTRY_BASE
    )
    for side, (access, enemy) in enumerate(zip(sides, sides[::-1], strict=True)):
        if access.start.is_empty or enemy.start.is_empty:
            continue
        if not access.meets(enemy):
            place, middle = _locate(map, side, access.start)
            cause = tr("the zone of side {side}, round {point}, is cut off from the enemy", side=side + 1, point=middle)
            yield place, cause, cure
        elif (stranded := access.cut_off_from(enemy)).area >= INFANTRY_BASE**2:
            place, middle = _locate(map, side, stranded)
            cause = tr(
                "a part of the zone of side {side}, round {point}, is cut off from the enemy",
                side=side + 1,
                point=middle,
            )
            yield place, cause, cure
        else:
            yield from _narrow_gates(map, side, armies[side])


def _narrow_gates(map: Map, side: int, army: Army | None) -> Iterator[_Fault]:
    """Places where a hull could deploy and then never leave its zone. A regiment can break ranks and file out."""
    if not (width := _widest_hull(army, map.field.skirmish)):
        return
    zone = map.field.zones[side].shape
    near = shapely.dwithin(zone, [piece.area.polygon for piece in map.field.effective_terrain], width)
    field = replace(map.field, terrain=tuple(compress(map.field.effective_terrain, near)))
    access = ZoneReachability(WalkableArea(field, width / 2, (*SOLID, TerrainKind.CLIMBABLE)), zone)
    shut_in = shapely.MultiPolygon([part for part in polygons_in(access.range) if zone.covers(part)])
    if shut_in.area >= INFANTRY_BASE**2:
        place, middle = _locate(map, side, shut_in)
        cause = tr(
            "a vehicle {width:g} m wide that deploys round {point} can never leave the zone of side {side}",
            width=width,
            point=middle,
            side=side + 1,
        )
        cure = tr(
            "Leave a gap wider than {width:g} m in the walls, buildings or impassable ground round it.", width=width
        )
        yield place, cause, cure


def _widest_hull(army: Army | None, skirmish: bool) -> float:
    """The width of the army's widest hull that stays on the ground, or 0.

    An unknown army is taken to have one, except in a skirmish.
    """
    if army is None:
        return 0.0 if skirmish else DEFAULT_HULL[1]
    profiles = (unit.models[0] for unit in army.units)
    hulls = (each.hull for each in profiles if each.hull and not {Skimmer.name, Flyer.name} & set(each.rules))
    return max((min(hull) for hull in hulls), default=0.0)


def _badly_placed_units(map: Map, armies: Sequence[Army | None], walkable: WalkableArea) -> Iterator[_Fault]:
    seen: set[tuple[int, str]] = set()
    solid = shapely.STRtree(walkable.solid)
    for unit, place in zip(map.field.placements, map.unit_places, strict=True):
        houses = (map.field.terrain[index].area for index in map.field.holdable)
        indoors = any(area.contains(unit.point) for area in houses)
        if not indoors and solid.query(shapely.Point(unit.point), "intersects").size:
            yield place, tr("this unit stands in impassable ground or in a building"), tr("Move it to open ground.")
        if (unit.side, unit.unit) in seen:
            cause = tr("side {side} already has a place for this unit", side=unit.side + 1)
            yield place, cause, tr("Delete one of the two.")
        elif armies[unit.side] is None and all(side != unit.side for side, _ in seen):
            cause = tr("the map places units for side {side}, but names no army to take them from", side=unit.side + 1)
            yield place, cause, tr("Add the property army{side} to the map.", side=unit.side + 1)
        seen.add((unit.side, unit.unit))


def _locate(map: Map, side: int, ground: BaseGeometry) -> tuple[str, str]:
    """The place in the file of the part of a zone that holds most of this ground, and a point on both."""
    part = max((part for part in map.zone_parts if part.side == side), key=lambda part: (part.shape & ground).area)
    point = (part.shape & ground).representative_point()
    return part.place, tr("{x:.0f},{y:.0f} m", x=point.x, y=point.y)
