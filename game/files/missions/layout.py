"""Lays a mission out on a battlefield: its zones, objectives, barricades and triggers."""

import math

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.files.maps import limits
from game.files.maps.terrain_polygons import terrain_polygons
from game.files.missions.mission_file import MissionFile, ObjectiveRule, Row, ZoneRule
from game.files.missions.places import Places
from game.files.scenario_keys import make_objective
from game.geometry.shapes.areas import Area, mitred, polygons_in
from game.i18n import translatable_name
from game.model.battlefield import SOLID, Battlefield, Placement, Terrain, TerrainKind, Zone
from game.model.scenario import Objective, Scenario, same_name

# A new zone grows in so many steps. It need never have more than this share of the table's open ground.
_STEPS, _AMPLE = 10, 0.2
# A barricade is an arc of so many degrees and so many metres thick, at this share of its objective's radius.
_ARC, _THICKNESS, _RING = 200, 9.0, 0.8
# Parts of a zone or a barricade with fewer square metres are left out.
_SLIVER = 60.0
_BARRICADE = translatable_name("barricade")


def laid_out(mission: MissionFile, field: Battlefield, own: bool) -> Battlefield:
    """The battlefield with the mission on it. Unless it is the map's `own`, the map's triggers and arrivals are off."""
    places, drawn = Places(field), field.scenario
    objectives, barricades = list[Objective](), list[Terrain]()
    for rule in mission.objectives:
        placed = _objectives(rule, places, own)
        objectives += placed
        if rule.cover:
            barricades += [piece for each in placed for piece in _barricade(each, rule.cover, places)]
    triggers = tuple(
        replace(rule.trigger, areas=_areas(places.area(rule.area), 0)) if rule.area else rule.trigger
        for rule in mission.triggers
    )
    scenario = mission.scenario
    if own:
        # The map's own triggers may wait for what it has to carry.
        taken = {each.at for each in objectives}
        objectives += [each for each in drawn.objectives if each.carried and each.at not in taken]
        scenario, triggers = _overridden(scenario, drawn), drawn.triggers + triggers
    # A map's briefing is about its own way to win.
    unchanged = own or (tuple(objectives), triggers) == (drawn.objectives, drawn.triggers)
    return replace(
        field,
        briefing=field.briefing if unchanged else "",
        zones=_zones(mission, places, scenario),
        terrain=(*field.terrain, *barricades),
        placements=tuple(each for each in field.placements if keeps(mission, each, own)),
        scenario=replace(scenario, objectives=tuple(objectives[: limits.OBJECTIVES]), triggers=triggers),
    )


def keeps(mission: MissionFile, placement: Placement, own: bool) -> bool:
    """Whether a unit stays where the map places it. One that does not is deployed like any other."""
    return own or not (placement.arrives_later or mission.zones)


def _overridden(scenario: Scenario, drawn: Scenario) -> Scenario:
    """The mission's scenario, but for whatever the map itself has set."""
    usual, changes = Scenario(), {}
    for key in ("first_turn", "head_start", "tie_break"):
        if getattr(drawn, key) != getattr(usual, key):
            changes[key] = getattr(drawn, key)
    for key in ("goals", "roles", "reserves", "strength", "tempers"):
        sides = zip(getattr(drawn, key), getattr(usual, key), getattr(scenario, key), strict=True)
        changes[key] = tuple(missions if maps == unset else maps for maps, unset, missions in sides)
    return replace(scenario, **changes)


def _objectives(rule: ObjectiveRule, places: Places, own: bool) -> list[Objective]:
    drawn = places.field.scenario.objectives
    if rule.at is not Row.MAP:
        drawn = tuple(each for each in drawn if own and _stands_for(each, rule))
    if drawn:
        return [replace(each, **rule.values) for each in drawn]
    return [make_objective(at, rule.name, rule.values) for at in places.row(rule.at, rule.number)]


def _stands_for(objective: Objective, rule: ObjectiveRule) -> bool:
    """Whether a map's objective says where one of its own mission's goes: it has the same name, or both are carried."""
    return bool(
        (rule.name and same_name(objective.name, rule.name)) or (objective.carried and rule.values.get("carried"))
    )


def _barricade(objective: Objective, save: int, places: Places) -> list[Terrain]:
    """An arc of cover in front of the objective, which faces the farther zone."""
    first, second = (math.dist(objective.at, home) for home in places.homes)
    facing = places.forward + (math.pi if second < first else 0)
    (x, y), radius = objective.at, _RING * objective.radius
    angles = (facing + math.radians(degrees) for degrees in range(-_ARC // 2, _ARC // 2 + 1, _ARC // 5))
    arc = shapely.LineString([(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles])
    strip = mitred(arc, _THICKNESS / 2) & places.table
    clear = strip - shapely.union_all(terrain_polygons(places.field, *SOLID))
    return [Terrain(kind=TerrainKind.COVER, area=area, cover=save, name=_BARRICADE) for area in _areas(clear, _SLIVER)]


def _zones(mission: MissionFile, places: Places, scenario: Scenario) -> tuple[Zone, Zone]:
    """The zone that keeps a gap is laid last, so that it keeps it from the other's new zone."""
    zones = list(places.field.zones)
    pending = {rule.side for rule in mission.zones}
    for rule in sorted(mission.zones, key=lambda rule: rule.gap):
        pending.remove(rule.side)
        enemy = shapely.Polygon() if pending else zones[1 - rule.side].shape
        if areas := _areas(_roomy_zone(rule, places, enemy, scenario.strength[rule.side]), _SLIVER):
            zones[rule.side] = Zone(areas, zones[rule.side].home_edge)
    return zones[0], zones[1]


def _roomy_zone(rule: ZoneRule, places: Places, enemy: BaseGeometry, strength: int) -> BaseGeometry:
    """The zone grows, and its gap shrinks, until the army has as much room for its size as the map gave it."""
    usual = min(places.room_in(places.field.zones[rule.side].shape), _AMPLE * places.ground.area)
    for step in range(_STEPS + 1):
        gap = rule.gap / 100 * min(places.field.size) * (1 - step / _STEPS)
        shape = places.area(rule.area, 1 + step / _STEPS) - enemy.buffer(gap, quad_segs=3) - places.pockets
        if places.room_in(shape) >= usual * strength / 100:
            break
    return shape


def _areas(shape: BaseGeometry, least: float) -> tuple[Area, ...]:
    return tuple(Area.of(part) for part in polygons_in(shapely.set_precision(shape, 0.01)) if part.area > least)
