"""`steadfast list`: shows the built-in maps, scenarios, campaigns, missions, armies and players."""

import argparse
import json

from game.campaign.files.reader import built_in_campaigns, read_campaign
from game.files.armies.reader import built_in_armies, load_army
from game.files.maps.generator.recipe import RANDOM_MAP, RANDOM_SKIRMISH_MAP
from game.files.maps.loader import built_in_maps, built_in_scenarios, load_map
from game.files.missions.reader import built_in_missions, load_mission
from game.i18n import tr, tr_context, tr_name, tr_plural
from game.players.registry import PLAYER_NAMES
from game.text.lists import join_with_commas
from game.text.quantities import models_text, points_text
from game.text.scenario_words import scenario_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=tr("print the lists as JSON"))


def run(args: argparse.Namespace) -> int:
    fields = {name: load_map(name).field for name in built_in_maps()}
    scenarios = {name: load_map(name).field for name in built_in_scenarios()}
    campaigns = {name: read_campaign(name) for name in built_in_campaigns()}
    armies = {name: load_army(name) for name in built_in_armies()}
    missions = {name: load_mission(name).scenario for name in built_in_missions()}
    if args.json:
        lists = {
            "maps": [
                {
                    "name": name,
                    "title": field.title,
                    "size": field.size,
                    "skirmish": field.skirmish,
                    "scenario": name in scenarios,
                }
                for name, field in (fields | scenarios).items()
            ],
            "campaigns": [
                {"name": name, "title": each.map.field.title, "battles": len(each.battles)}
                for name, each in campaigns.items()
            ],
            "missions": [
                {"name": name, "title": mission.title, "goals": mission.goals} for name, mission in missions.items()
            ],
            "armies": [
                {"name": name, "title": army.name, "points": army.points, "models": army.models}
                for name, army in armies.items()
            ],
            "players": list(PLAYER_NAMES),
        }
        print(json.dumps(lists))
        return 0

    width = max(len(name) for name in (*fields, *scenarios, *campaigns, RANDOM_SKIRMISH_MAP, *missions, *armies))
    print(tr("Maps"))
    for name, field in fields.items():
        size = tr("{width:g} by {height:g} m", width=field.size[0], height=field.size[1])
        kind = tr_context("kind of battle, in a list", "skirmish") if field.skirmish else ""
        print(f"  {name:<{width}}  {join_with_commas((tr_name(field.title), size, kind))}")
    large, small = tr("a new battlefield for each seed"), tr("a new skirmish table for each seed")
    print(f"  {RANDOM_MAP:<{width}}  {large}")
    print(f"  {RANDOM_SKIRMISH_MAP:<{width}}  {small}")
    print(tr("Scenarios"))
    for name, field in scenarios.items():
        print(f"  {name:<{width}}  {tr_name(field.title)}: {scenario_text(field.scenario.goals[0])}")
    print(tr("Campaigns"))
    for name, campaign in campaigns.items():
        battles = tr_plural("{count} possible battle", "{count} possible battles", len(campaign.battles))
        print(f"  {name:<{width}}  {join_with_commas((tr_name(campaign.map.field.title), battles))}")
    print(tr("Missions"))
    for name, mission in missions.items():
        print(f"  {name:<{width}}  {tr_name(mission.title)}: {scenario_text(mission.goals[0])}")
    print(tr("Armies"))
    for name, army in armies.items():
        about = join_with_commas((tr_name(army.name), points_text(army.points), models_text(army.models)))
        print(f"  {name:<{width}}  {about}")
    print(tr("Players"))
    print(f"  {join_with_commas(PLAYER_NAMES)}")
    return 0
