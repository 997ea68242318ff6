"""Plays a campaign's save on to its end, as a process to be killed. It says when each aftermath is near."""

import sys
from pathlib import Path

from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.save_file import CampaignWriter, read_campaign_save
from game.campaign.headless import take_step
from game.campaign.progress import Stage
from game.players.registry import make_player
from game.rules.engine import Engine


def play_on(match, before_aftermath=bool):
    """Each order comes from a new player, so that play is the same wherever it was cut off."""
    while match.stage is not Stage.ENDED:
        if match.stage is not Stage.BATTLE:
            take_step(match, "rush", "rush")
            continue
        engine = Engine.resume(match.save.record)
        while decision := engine.decision:
            engine.give(make_player("rush", 1, decision.side).decide(engine.battle, decision))
            if not engine.decision:
                before_aftermath()
            match.follow(engine.record())


if __name__ == "__main__":
    path = Path(sys.argv[1])
    match = CampaignMatch(read_campaign_save(path), CampaignWriter(path).write)
    print("ready", flush=True)
    play_on(match, lambda: print("aftermath", flush=True))
