"""The map that Tiled 1.8 saved at the end of docs/first-scenario.md."""

import shutil
from pathlib import Path

import pytest

from game import bots
from game.cli.main import main
from game.model.battle import Verdict
from game.model.decisions import Act
from game.model.events import Reinforced
from game.model.orders import EndPhase
from tools.message_extractors import extract_map

PAGE = Path(__file__).parents[3] / "docs" / "first-scenario.md"


@pytest.fixture
def finished(tmp_path):
    assert main(["new-map", str(tmp_path)]) == 0
    return shutil.copy(Path(__file__).with_name("data") / "hold-the-ford.tmx", tmp_path)


def test_check_says_what_the_page_shows(finished, capsys):
    assert main(["check", finished]) == 0
    shown = PAGE.read_text(encoding="utf-8").split("```text\n")[1].split("```")[0].splitlines()
    added_in_step_6 = ["  Only 65% of the points of side 2 take the field.", "  The first turn goes to side 1."]
    said = capsys.readouterr().out.splitlines()
    assert said[said.index(shown[0]) :] == [shown[0], *added_in_step_6, *shown[1:]]


def test_if_nobody_takes_the_ford_the_relief_comes_in_round_4_and_the_watch_wins(finished):
    game, deployer, arrived = bots.new_game(finished), bots.player("rush"), []
    while decision := game.decision:
        order = EndPhase() if isinstance(decision, Act) else deployer.decide(game.battle, decision)
        if game.check(order):
            order = deployer.decide(game.battle, decision)
        events = [event for event in game.give(order) if isinstance(event, Reinforced)]
        arrived += [(game.battle.units[event.unit].entry.key, game.battle.round) for event in events]
    assert arrived == [("tank", 4), ("strider", 4)]
    assert (game.battle.round, game.battle.result.winner, game.battle.result.verdict) == (5, 0, Verdict.TRIGGER)


def test_its_goals_and_messages_are_extracted_for_translation(finished):
    with Path(finished).open("rb") as file:
        messages = {arguments[0] for _, _, arguments, _ in extract_map(file)}
    assert {"Hold the ford for two rounds running.", "The ford has fallen.", "The ford is safe."} < messages
