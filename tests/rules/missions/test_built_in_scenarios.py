"""The six scenarios that ship with the game, played by the computer."""

import json

import pytest

from game.cli.main import main
from game.files.armies.reader import load_army_source
from game.files.armies.regularity import irregularities
from game.files.maps.loader import built_in_scenarios, load_map
from game.files.matchup import armies_for, field_for
from game.match.headless import play_headless
from game.players.registry import make_player
from game.rules.engine import Engine
from game.text.scenarios.goals import needs, standing
from tests.conftest import FULL
from tests.support.invariants.battle import InvariantChecker
from tests.support.scenarios import assert_survives_a_save
from tools.tuning.passive import Passive

PLAYED = built_in_scenarios() if FULL else ["rescue"]


def mustered(name):
    map = load_map(name)
    armies = armies_for(map, None)
    return field_for(map.field, armies), armies


@pytest.mark.parametrize("name", built_in_scenarios())
def test_a_scenario_has_no_problems_and_tells_each_side_what_to_do(name, capsys):
    assert main(["check", name.upper(), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["problems"] == [] and all(found["scenario"]["goals"]) and all(found["scenario"]["roles"])
    endings = [trigger for trigger in found["scenario"]["triggers"] if trigger["win"]]
    assert {trigger["win"] for trigger in endings} == {1, 2} and all(trigger["say"] for trigger in endings)


def test_each_pair_of_armies_meets_once_and_every_list_is_regular():
    pairs = [[load_army_source(army) for army in load_map(name).armies] for name in built_in_scenarios()]
    assert len({frozenset(source.army.art for source in pair) for pair in pairs}) == 6
    assert not any(irregularities(source.listed) for pair in pairs for source in pair)


@pytest.mark.parametrize("name", PLAYED)
def test_a_battle_keeps_every_invariant_and_survives_a_save(name):
    engine = Engine.start(*mustered(name), 1)
    players, checker = [make_player("normal", 1, side) for side in (0, 1)], InvariantChecker(engine)
    while engine.decision:
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
        checker.inspect()
        assert all(needs(engine.battle, side) and standing(engine.battle, side) for side in (0, 1))
    assert engine.battle.result.winner is not None
    assert_survives_a_save(engine)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("name", PLAYED)
def test_normal_beats_an_enemy_that_only_passes(name, side):
    players, seeds = (Passive, "normal") if side else ("normal", Passive), range(3)
    field, armies = mustered(name)
    assert sum(play_headless(field, armies, players, seed)[0].winning_side == side for seed in seeds) >= 2
