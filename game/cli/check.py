"""Say what a map, an army or a save holds, and what is wrong with it."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

import shapely
from msgspec import Struct, to_builtins

from game.cli.messages import print_warnings
from game.cli.side_options import add_armies_option
from game.files.armies.army_draft import points_over
from game.files.armies.reader import ArmySource, built_in_armies, load_army_source
from game.files.disk import exists
from game.files.errors import BadFile, Problem, Severity, printable
from game.files.maps.loader import MAP_SUFFIXES, Map, built_in_maps, load_map
from game.files.maps.map_checks import check_map
from game.files.maps.terrain_polygons import terrain_polygons
from game.files.matchup import armies_for, field_for
from game.files.saves.save_file import SAVE_SUFFIX, Save, is_save, read_save
from game.files.spelling import key_of, suggestion
from game.geometry.shapes.points import Point
from game.model.battle import Battle
from game.model.battlefield import TerrainKind
from game.model.profiles import Army
from game.rules.deployment.deployment_phase import Misfit, set_up
from game.rules.missions.registry import mission_of
from game.text.events import result_text
from game.text.phrases import pluralised


class CheckReport(Struct, frozen=True):
    """The same findings twice: `facts` for scripts, and `lines` for people."""

    facts: dict[str, object]
    lines: list[str]
    warnings: tuple[Problem, ...] = ()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a map, an army or a save: its path, or a built-in name")
    add_armies_option(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    try:
        if args.armies and (is_save(args.file) or not _is_a_map(args.file)):
            print("--armies goes only with a map.", file=sys.stderr)
            return 2
        report = _report(args.file, args.armies)
    except BadFile as error:
        if args.json:
            _print_json(False, error.problems, {})
        raise
    if args.json:
        _print_json(True, report.warnings, report.facts)
        return 0
    for line in report.lines:
        print(printable(line))
    print_warnings(report.warnings)
    print(f"No errors, and {pluralised(len(report.warnings), 'warning')}." if report.warnings else "No problems.")
    return 0


def _report(file: str, armies: list[str] | None) -> CheckReport:
    if is_save(file):
        return _save_report(read_save(Path(file)))
    return _map_report(load_map(file), armies) if _is_a_map(file) else _army_report(load_army_source(file), file)


def _print_json(ok: bool, problems: tuple[Problem, ...], facts: dict[str, object]) -> None:
    listed = [to_builtins(problem) | {"message": str(problem)} for problem in problems]
    print(json.dumps({"ok": ok, "problems": listed, **facts}))


def _is_a_map(file: str) -> bool:
    suffix = Path(file).suffix.lower()
    if suffix in MAP_SUFFIXES or key_of(file) in map(key_of, built_in_maps()):
        return True
    if suffix == ".toml" or key_of(file) in map(key_of, built_in_armies()):
        return False
    cure = f"Give a Tiled map (.tmx, .tmj or .json), an army (.toml) or a save ({SAVE_SUFFIX})."
    if not suffix and not exists(Path(file)):
        cure = suggestion(file, [*built_in_maps(), *built_in_armies()], "Or give the path of a file.")
    raise BadFile.at(file, "", "this is not a map, an army or a save", cure)


def _deployment_problem(map: Map, armies: tuple[Army, Army], named: bool) -> Problem | None:
    """Why the battle would not start. Unless somebody has `named` an army, others may yet fit, so it only warns."""
    field = field_for(map.field, armies)
    if not isinstance(misfit := set_up(Battle.muster(field, armies)), Misfit):
        return None
    side, unit = misfit.unit.side, misfit.unit.name
    if misfit.placement:
        place = map.unit_places[field.placements.index(misfit.placement)]
        cause = f"there is no room here for {unit} of {armies[side].name}, so the battle cannot start"
        cure = "Move it to open ground, away from other units."
    else:
        place = map.largest_zone_part(side).place
        cause = f"{unit} of {armies[side].name} does not fit in the zone of side {side + 1}, so the battle cannot start"
        cure = f"Make the zone larger or clearer, or name a smaller army in the map's property army{side + 1}."
    return Problem(Severity.ERROR if named else Severity.WARNING, str(map.path), place, cause, cure)


def _map_report(map: Map, chosen: list[str] | None) -> CheckReport:
    field, armies = map.field, armies_for(map, chosen)
    found = check_map(map, mission_of(map.field).usual_radius, armies if chosen else None)
    misfit = _deployment_problem(map, armies, named=any(chosen or map.armies))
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


def _army_report(source: ArmySource, file: str) -> CheckReport:
    army, faults = source.army, []
    lines = [f"{army.name}: an army of {pluralised(army.points, 'point')} and {pluralised(army.models, 'model')}"]
    units = []
    for entry in army.units:
        models = ", ".join(f"{many} {name}" for name, many in Counter(model.name for model in entry.models).items())
        notes = [f"{entry.files} files" if entry.files else "", "the general" if entry.key == army.general else ""]
        lines.append(f"  {entry.name}: " + "; ".join(filter(None, [models, pluralised(entry.points, "point"), *notes])))
        profiles = Counter(model.key for model in entry.models)
        units.append(
            {"key": entry.key, "name": entry.name, "points": entry.points, "models": profiles, "files": entry.files}
        )
    facts = {"name": army.name, "points": army.points, "models": army.models, "general": army.general, "units": units}
    if all(model.flyer for entry in army.units for model in entry.models):
        cause, cure = "an army of only flyers loses as the battle starts", "Add a unit that stands on the ground."
        faults.append(Problem.warning(file, "units", cause, cure))
    if over := points_over(army, source.limit):
        cause = f"the army is {pluralised(over, 'point')} over its limit of {source.limit}"
        faults.append(Problem.warning(file, "limit", cause, "Remove some models, or raise the limit."))
    return CheckReport(facts, lines, tuple(faults))


def _save_report(save: Save) -> CheckReport:
    header, battle = save.header, save.record.battle()
    when = (
        result_text(battle, battle.result)
        if battle.result
        else f"Round {battle.round} of {header.rounds}, {battle.phase}."
    )
    lines = [
        f"{header.title}: a save in format {header.version}, after {pluralised(len(save.record.orders), 'order')}",
        f"  {when}",
    ]
    left = [sum(len(unit.models) for unit in battle.units if unit.side == side) for side in (0, 1)]
    for army, player, points, models in zip(battle.armies, header.players, battle.score, left, strict=True):
        lines.append(
            f"  {army.name} ({player}): {pluralised(points, 'point')}, "
            f"{models} of {pluralised(army.models, 'model')} left"
        )
    return CheckReport(to_builtins(header) | {"orders": len(save.record.orders), "models": left}, lines)
