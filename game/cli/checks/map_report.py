"""What `check` says about a map."""

import shapely

from game.cli.checks.army_fit import deployment_problem
from game.cli.checks.report import CheckReport
from game.files.errors import BadFile, Severity
from game.files.maps.loader import Map
from game.files.maps.map_checks import check_map
from game.files.maps.terrain_polygons import terrain_polygons
from game.files.matchup import armies_for
from game.geometry.shapes.points import Point
from game.model.battlefield import TerrainKind
from game.rules.missions.registry import mission_of
from game.text.phrases import pluralised


def map_report(map: Map, chosen: list[str] | None) -> CheckReport:
    field, armies = map.field, armies_for(map, chosen)
    found = check_map(map, mission_of(map.field).usual_radius, armies if chosen else None)
    misfit = deployment_problem(map, armies, named=any(chosen or map.armies))
    if misfit and misfit.severity is Severity.ERROR:
        raise BadFile(misfit)
    rounds = pluralised(field.rounds, "round") + (", skirmish" if field.skirmish else "")
    lines = [f"{field.title}: a map of {field.size[0]:g} by {field.size[1]:g} m, {rounds}"]
    terrain = {}
    for kind in TerrainKind:
        if areas := terrain_polygons(field, kind):
            whole = shapely.multipolygons(areas)
            terrain[kind.value] = {"area": round(whole.area, 4), "bounds": [round(edge, 4) for edge in whole.bounds]}
            lines.append(f"  {kind.value:<11} {whole.area:>9,.0f} sq m in {pluralised(len(areas), 'area')}")
    zones = []
    for side, zone in enumerate(field.zones, 1):
        whole = zone.shape
        zones.append({"side": side, "area": whole.area, "bounds": whole.bounds, "home_edge": zone.home_edge})
        lines.append(f"  side {side} deploys in {whole.area:,.0f} sq m, and falls back to the {zone.home_edge}")
    lines += [f"  side {side} fields {army}" for side, army in enumerate(map.armies, 1) if army]
    lines += [_objective_line(*each) for each in zip(field.objectives, found.distances, strict=True)]
    if found.straight:
        lines.append("  those are straight lines: the terrain has too many corners to search for the real ways")
    lines += [f"  side {u.side + 1} has {u.unit} at {u.point[0]:g},{u.point[1]:g}" for u in map.field.placements]
    if map.unknown_classes:
        lines.append(f"  classes that are only scenery: {', '.join(map.unknown_classes)}")
    facts: dict[str, object] = {
        "title": field.title,
        "size": field.size,
        "rounds": field.rounds,
        "skirmish": field.skirmish,
        "objectives": field.objectives,
        "distances": [[cost and round(cost, 1) for cost in costs] for costs in found.distances],
        "straight": found.straight,
        "landscape": field.landscape,
        "terrain": terrain,
        "zones": zones,
        "armies": map.armies,
        "starts": not misfit,
        "units": [
            {"unit": u.unit, "side": u.side + 1, "at": u.point, "facing": u.facing} for u in map.field.placements
        ],
        "unknown_classes": map.unknown_classes,
    }
    return CheckReport(facts, lines, (*map.warnings, *found.warnings, *([misfit] if misfit else [])))


def _objective_line(point: Point, costs: tuple[float | None, ...]) -> str:
    ways = ("no way" if cost is None else f"{cost:,.0f} m" for cost in costs)
    sides = ", ".join(f"{way} from side {side}" for side, way in enumerate(ways, 1))
    return f"  objective at {point[0]:g},{point[1]:g}: {sides}"
