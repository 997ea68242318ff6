"""`steadfast check`: says what a map, a campaign, an army, a mission or a save holds, and what is wrong with it."""

import argparse
import json
import sys
from pathlib import Path

from msgspec import to_builtins

from game.campaign.files.reader import built_in_campaigns, is_campaign
from game.campaign.files.save_file import is_campaign_save
from game.cli.checks.army_report import army_report
from game.cli.checks.campaign_report import campaign_report, campaign_save_report
from game.cli.checks.map_report import map_report
from game.cli.checks.mission_report import mission_report
from game.cli.checks.report import CheckReport
from game.cli.checks.save_report import save_report
from game.cli.checks.scenario_report import scenario_report
from game.cli.messages import print_warnings
from game.cli.side_options import add_armies_option, add_map_seed_option, add_mission_option
from game.files.armies.reader import built_in_armies, load_army, load_army_source
from game.files.disk import exists
from game.files.errors import BadFile, Problem, printable
from game.files.maps.generator.recipe import ONE_WORD_NAMES, RANDOM_MAP, recipe_named
from game.files.maps.loader import MAP_SUFFIXES, built_in_maps, built_in_scenarios, load_map
from game.files.missions.reader import built_in_missions, is_mission_file
from game.files.saves.save_file import SAVE_SUFFIX, is_save, read_save
from game.files.spelling import matching_name, suggestion
from game.i18n import tr, tr_plural


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help=tr("a map, a campaign, an army, a mission or a save: its path, or a built-in name")
    )
    add_armies_option(parser)
    add_mission_option(parser)
    add_map_seed_option(parser)
    parser.add_argument("--json", action="store_true", help=tr("print the result as JSON"))


def run(args: argparse.Namespace) -> int:
    try:
        if (args.armies or args.mission) and (is_save(args.file) or is_campaign(args.file) or not _is_a_map(args.file)):
            why = tr("--armies goes only with a map.") if args.armies else tr("--mission goes only with a map.")
            print(why, file=sys.stderr)
            return 2
        report = _report(args.file, args.armies, args.mission, args.seed)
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
    if report.warnings:
        print(tr_plural("No errors, and {count} warning.", "No errors, and {count} warnings.", len(report.warnings)))
    else:
        print(tr("No problems."))
    return 0


def _report(file: str, armies: list[str] | None, mission: str | None, seed: int) -> CheckReport:
    if is_campaign_save(file):
        return campaign_save_report(Path(file))
    if is_campaign(file):
        return campaign_report(file, seed)
    if is_save(file):
        return save_report(read_save(Path(file)))
    if _is_a_map(file):
        map = load_map(file, mission, seed)
        named = [load_army(name) if name else None for name in armies or map.armies]
        return map_report(map, armies).followed_by(scenario_report(map, named))
    if matching_name(file, built_in_missions()) or is_mission_file(Path(file)):
        return mission_report(file)
    return army_report(load_army_source(file), file)


def _print_json(ok: bool, problems: tuple[Problem, ...], facts: dict[str, object]) -> None:
    listed = [to_builtins(problem) | {"message": str(problem)} for problem in problems]
    print(json.dumps({"ok": ok, "problems": listed, **facts}))


def _is_a_map(file: str) -> bool:
    """True for a map and False for an army or a mission. Raises BadFile if the name and the suffix are unknown."""
    suffix, maps = Path(file).suffix.lower(), [*built_in_maps(), *built_in_scenarios()]
    if suffix in MAP_SUFFIXES or matching_name(file, maps) or recipe_named(file, 1):
        return True
    if suffix == ".toml" or matching_name(file, [*built_in_armies(), *built_in_missions()]):
        return False
    cure = tr("Give a Tiled map (.tmx, .tmj or .json), an army (.toml) or a save ({suffix}).", suffix=SAVE_SUFFIX)
    if not suffix and not exists(Path(file)):
        cure = suggestion(
            file,
            [*maps, RANDOM_MAP, *ONE_WORD_NAMES, *built_in_armies(), *built_in_missions(), *built_in_campaigns()],
            tr("Or give the path of a file."),
        )
    raise BadFile.at(file, "", tr("this is not a map, an army or a save"), cure)
