"""What `check` says about a map."""

import math
from collections.abc import Iterator
from itertools import pairwise

import shapely

from game.cli.argument_types import point_argument
from game.cli.checks.army_fit import deployment_problem
from game.cli.checks.report import CheckReport
from game.files.errors import BadFile, Severity, quoted
from game.files.maps.checks.map_checks import MapCheck, check_map
from game.files.maps.loader import Map
from game.files.matchup import armies_for
from game.geometry.shapes.areas import SMALLEST_AREA, joined
from game.i18n import tr, tr_context, tr_name, tr_plural, translatable
from game.model.battlefield import GREATEST_HEIGHT, Battlefield, Edge, TerrainKind
from game.rules.missions.mission import mission_of
from game.text.lists import join_with_commas
from game.text.scenario_words import label_text

# For each kind of terrain that a map has: its separate areas, as they are drawn.
_TerrainAreas = dict[TerrainKind, shapely.MultiPolygon]

_ZONE_LINES = {
    Edge.TOP: translatable("side {side} deploys in {area:,.0f} sq m, and falls back to the top"),
    Edge.BOTTOM: translatable("side {side} deploys in {area:,.0f} sq m, and falls back to the bottom"),
    Edge.LEFT: translatable("side {side} deploys in {area:,.0f} sq m, and falls back to the left"),
    Edge.RIGHT: translatable("side {side} deploys in {area:,.0f} sq m, and falls back to the right"),
}


def map_report(map: Map, chosen: list[str] | None) -> CheckReport:
    """Checks a map with the armies that were chosen, or else its own. Raises BadFile if they cannot fight on it."""
    armies = armies_for(map, chosen)
    found = check_map(map, mission_of(map.field).usual_radius, armies if chosen else None)
    warnings = [*map.warnings, *found.warnings]
    if misfit := deployment_problem(map, armies, named=any(chosen or map.armies)):
        if misfit.severity is Severity.ERROR:
            raise BadFile(misfit)
        warnings.append(misfit)
    drawn = {kind: [piece.area.polygon for piece in map.field.terrain if piece.kind is kind] for kind in TerrainKind}
    terrain = {kind: shapely.multipolygons(joined(polygons)) for kind, polygons in drawn.items() if polygons}
    lines = [_title_line(map.field), *(f"  {line}" for line in _detail_lines(map, terrain, found))]
    return CheckReport(_facts(map, terrain, found, starts=not misfit), lines, tuple(warnings))


def _facts(map: Map, terrain: _TerrainAreas, found: MapCheck, starts: bool) -> dict[str, object]:
    field = map.field
    return {
        "title": field.title,
        "size": field.size,
        "mission": field.scenario.mission or None,
        "rounds": field.rounds,
        "skirmish": field.skirmish,
        "objectives": field.objectives,
        "distances": [[cost and round(cost, 1) for cost in costs] for costs in found.distances],
        "straight": found.straight,
        "landscape": field.landscape,
        "terrain": {
            kind.value: {"area": round(areas.area, 4), "bounds": [round(edge, 4) for edge in areas.bounds]}
            for kind, areas in terrain.items()
        },
        "levels": [round(area, 4) for area in _level_areas(field)],
        "labels": [{"words": label.words, "at": label.at} for label in field.labels],
        "zones": [
            {"side": side, "area": zone.shape.area, "bounds": zone.shape.bounds, "home_edge": zone.home_edge}
            for side, zone in enumerate(field.zones, 1)
        ],
        "armies": map.armies,
        "starts": starts,
        "units": [
            {"unit": placed.unit, "side": placed.side + 1, "at": placed.point, "facing": placed.facing}
            for placed in field.placements
        ],
        "unknown_classes": map.unknown_classes,
    }


def _title_line(field: Battlefield) -> str:
    size = tr(
        "{title}: a map of {width:g} by {height:g} m",
        title=tr_name(field.title),
        width=field.size[0],
        height=field.size[1],
    )
    rounds = tr_plural("{count} round", "{count} rounds", field.rounds)
    kind = tr_context("kind of battle, in a list", "skirmish") if field.skirmish else ""
    mission = tr("with the mission {name}", name=field.scenario.mission) if field.scenario.mission else ""
    return join_with_commas((size, rounds, kind, mission))


def _detail_lines(map: Map, terrain: _TerrainAreas, found: MapCheck) -> Iterator[str]:
    for kind, areas in terrain.items():
        amount = tr_plural(
            "{area:>9,.0f} sq m in {count} area",
            "{area:>9,.0f} sq m in {count} areas",
            len(areas.geoms),
            area=areas.area,
        )
        # A kind is shown as the class that its author types in Tiled, which is the same in every language.
        yield f"{kind.value:<11} {amount}"
    yield from _ground_lines(map.field)
    for side, zone in enumerate(map.field.zones, 1):
        yield tr(_ZONE_LINES[zone.home_edge], side=side, area=zone.shape.area)
    for side, army in enumerate(map.armies, 1):
        if army:
            yield tr("side {side} fields {army}", side=side, army=army)
    for point, costs in zip(map.field.objectives, found.distances, strict=True):
        distances = join_with_commas(_distance_text(side, cost) for side, cost in enumerate(costs, 1))
        yield tr("objective at {point}: {distances}", point=point_argument(point), distances=distances)
    if found.straight:
        yield tr("those are straight lines: the terrain has too many corners to search for the real ways")
    for placed in map.field.placements:
        fields = {"side": placed.side + 1, "unit": placed.unit, "point": point_argument(placed.point)}
        if placed.arrives_later:
            yield tr("side {side} brings {unit} on later, at {point}", **fields)
        else:
            yield tr("side {side} has {unit} at {point}", **fields)
    if map.unknown_classes:
        yield tr("classes that are only scenery: {classes}", classes=join_with_commas(map.unknown_classes))


def _level_areas(field: Battlefield) -> list[float]:
    """How much ground is at each level above 0, up to the highest that there is."""
    above = [math.fsum(area.area for area in field.relief.above(level)) for level in range(GREATEST_HEIGHT + 1)]
    return [area - higher for area, higher in pairwise(above) if area]


def _ground_lines(field: Battlefield) -> Iterator[str]:
    for level, area in enumerate(_level_areas(field), 1):
        if area > SMALLEST_AREA:
            yield tr("{area:,.0f} sq m is at level {level}", area=area, level=level)
    for piece in field.terrain:
        if piece.kind is TerrainKind.BRIDGE and piece.destructible:
            x, y = piece.area.middle
            yield tr(
                "the bridge at {x:.0f},{y:.0f} can be shot down: it has armour {armour} and {hp} HP",
                x=x,
                y=y,
                armour=piece.armour,
                hp=piece.hp,
            )
    if field.labels:
        yield tr("labels: {labels}", labels=join_with_commas(quoted(label_text(label)) for label in field.labels))


def _distance_text(side: int, cost: float | None) -> str:
    if cost is None:
        return tr("no way from side {side}", side=side)
    return tr("{metres:,.0f} m from side {side}", metres=cost, side=side)
