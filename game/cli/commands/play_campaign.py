"""`steadfast play` for a campaign: starts one, or goes on with its save."""

import argparse
import sys
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.campaign.files.loader import armies_on_offer, load_campaign
from game.campaign.files.reader import is_campaign, read_campaign
from game.campaign.files.save_file import is_campaign_save, read_campaign_save
from game.cli.messages import print_warnings
from game.i18n import tr
from game.match.seats import FALLBACK_PLAYER
from game.players.registry import COMPUTERS, HUMAN
from game.rules.dice import fresh_seed
from game.ui.art.saved_map import scenery_png
from game.ui.launch import launch
from game.ui.menus.campaign.campaign_list import CampaignListScreen
from game.ui.menus.campaign.screen import open_campaign


def is_meant(name: str) -> bool:
    return is_campaign(name) or is_campaign_save(name)


def run(args: argparse.Namespace) -> int:
    saved = is_campaign_save(args.map)
    if args.armies or args.mission or args.watch or (saved and args.seed is not None):
        print(tr("Only --players goes with a campaign, and --seed with a new one."), file=sys.stderr)
        return 2
    person, level = args.players or (HUMAN, None)
    if person != HUMAN or level not in (None, *COMPUTERS):
        print(tr("A campaign is played by a person against the computer, as in --players human hard."), file=sys.stderr)
        return 2
    if saved:
        save = read_campaign_save(path := Path(args.map))
        save = replace(save, progress=replace(save.progress, level=level or save.progress.level))
        return launch(partial(open_campaign, save=save, path=path))
    written, seed = read_campaign(args.map), fresh_seed() if args.seed is None else args.seed
    loaded = load_campaign(written, seed, level or FALLBACK_PLAYER)
    print_warnings(written.warnings)
    if len(armies_on_offer(written)) > 1:
        return launch(
            lambda window: window.push(CampaignListScreen(window, args.map, loaded.save.progress.level, seed))
        )
    return launch(lambda window: open_campaign(window, loaded.with_scenery(scenery_png)))
