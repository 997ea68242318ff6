"""Whole campaigns played with no window, and their results as text and as JSON."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import lru_cache
from typing import NamedTuple

from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.loader import load_campaign
from game.campaign.files.reader import CampaignFile, read_campaign
from game.campaign.files.save_file import CampaignWriter
from game.campaign.headless import play_through
from game.campaign.roster import Outcome
from game.files.errors import printable
from game.files.saves.save_folder import new_save_path
from game.i18n import tr, tr_name, tr_plural
from game.match.seats import FALLBACK_PLAYER
from game.players.registry import COMPUTERS
from game.text.quantities import percent


class CampaignRun(NamedTuple):
    """One playing of a campaign. `battles` has each one's place, and whether it was won."""

    number: int
    completed: bool
    battles: list[tuple[str, bool]]
    roster: list[dict[str, object]]


@lru_cache(maxsize=1)
def campaign_file(name: str) -> CampaignFile:
    """Reads a campaign once in each process."""
    return read_campaign(name)


def play_run(args: argparse.Namespace, number: int) -> CampaignRun:
    seed, (player, enemy) = args.seed + number, args.players
    loaded = load_campaign(campaign_file(args.map), seed, enemy if enemy in COMPUTERS else FALLBACK_PLAYER)
    if args.save:
        # It brings in pygame, which nothing else here needs.
        from game.ui.art.saved_map import scenery_png

        writer = CampaignWriter(new_save_path(args.save, f"campaign-{seed}"))
        match = CampaignMatch(loaded.with_scenery(scenery_png), writer.write)
    else:
        match = CampaignMatch(loaded.save)
    # What a bot prints must not get into the results.
    with redirect_stdout(sys.stderr):
        play_through(match, player, enemy)
    roster: list[dict[str, object]] = [
        {
            "name": unit.title,
            "models": len(unit.soldiers),
            "level": unit.level,
            "injuries": [limb for soldier in unit.soldiers for limb in soldier.lost],
        }
        for unit in match.roster.units
    ]
    battles = [(battle.place, battle.outcome is Outcome.WON) for battle in match.progress.past]
    return CampaignRun(number, match.completed, battles, roster)


def runs_as_json(runs: Sequence[CampaignRun]) -> dict[str, object]:
    return {
        "games": len(runs),
        "completed": sum(run.completed for run in runs),
        "runs": [
            {"battles": [{"name": name, "won": won} for name, won in run.battles], "roster": run.roster}
            for run in sorted(runs, key=lambda run: run.number)
        ],
    }


def runs_as_text(runs: Sequence[CampaignRun], written: CampaignFile) -> str:
    completed, tally = sum(run.completed for run in runs), Counter(battle for run in runs for battle in run.battles)
    lines = [
        tr_plural(
            "{title}: completed in {completed} of {count} run ({share}).",
            "{title}: completed in {completed} of {count} runs ({share}).",
            len(runs),
            title=tr_name(written.map.field.title),
            completed=completed,
            share=percent(completed / len(runs)),
        )
    ]
    width = max(len(tr_name(place.name)) for place in written.waypoints)
    for place in written.waypoints:
        won, fought = tally[place.name, True], tally[place.name, True] + tally[place.name, False]
        record = tr("won {won} of {fought}", won=won, fought=fought) if fought else tr("never reached")
        lines.append(f"  {tr_name(place.name):<{width}}  {record}")
    return "\n".join(map(printable, lines))
