"""The seven missions, played: whole battles, and what wins each with the words that say so."""

import json

import pytest

from game.bots import new_game
from game.cli.main import main
from game.files.maps.loader import built_in_maps, load_map
from game.files.matchup import armies_for, field_for
from game.files.missions.layout import laid_out
from game.files.missions.reader import built_in_missions, load_mission
from game.files.saves.save_file import read_save
from game.model.orders import Shoot
from game.players.registry import make_player
from game.rules.engine import Engine
from game.text.scenarios.goals import needs, standing
from game.text.scenarios.results import result_text
from tests.conftest import FULL
from tests.support.builders import squad
from tests.support.invariants.battle import InvariantChecker
from tests.support.scenarios import Staged, assert_survives_a_save, gunner

BATTLES = [(map, mission) for map in (built_in_maps() if FULL else ["steading"]) for mission in built_in_missions()]
ON_RANDOM_MAPS = [(f"random-{seed}", mission) for seed in range(50) for mission in built_in_missions()]
BATTLES += ON_RANDOM_MAPS if FULL else ON_RANDOM_MAPS[:1]
# The quick players take most of the battles on random maps.
QUICK = [("grab", "random"), ("camp", "grab"), ("grab", "grab"), ("rush", "grab"), ("normal", "grab")]


@pytest.mark.parametrize(("name", "mission"), BATTLES)
def test_every_mission_keeps_every_invariant_and_ends_with_a_result(name, mission):
    map, seed = load_map(name, mission), BATTLES.index((name, mission))
    armies = armies_for(map, None)
    engine = Engine.start(field_for(map.field, armies), armies, seed)
    names = QUICK[seed % len(QUICK)] if (name, mission) in ON_RANDOM_MAPS else ("normal", "random")
    players = [make_player(names[(seed + side) % 2], seed, side) for side in (0, 1)]
    checker = InvariantChecker(engine)
    while engine.decision:
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
        checker.inspect()
        assert all(needs(engine.battle, side) and standing(engine.battle, side) for side in (0, 1))
    assert engine.battle.result and result_text(engine.battle, engine.battle.result)
    assert_survives_a_save(engine)


def staged(mission, blue, orange, rounds=3):
    """Blue attacks from the top edge, and plays first."""
    table = Staged(blue, orange, rounds=rounds)
    table.field = laid_out(load_mission(mission), table.field, own=True)
    return table


def shoot(table, firer, target):
    return table.skip_to("shooting").unopposed(Shoot(firer, target))


def outcome(table):
    battle = table.play_out().battle
    return battle.result.winner, result_text(battle, battle.result)


def test_annihilation_is_won_by_the_points_destroyed():
    table = shoot(staged("annihilation", gunner((500, 100)), [squad(2, (500, 600)), squad(9, (100, 600))]), 0, 1)
    assert [standing(table.battle, side) for side in (0, 1)] == [["20 points destroyed"], ["0 points destroyed"]]
    assert outcome(table) == (0, "blue wins on points destroyed, 20 to 0.")


@pytest.mark.parametrize(("left_behind", "winner"), [(6, 0), (7, 1)])
def test_a_breakthrough_takes_a_third_of_the_points(left_behind, winner):
    table = staged("breakthrough", [squad(3, (500, 630)), squad(left_behind, (100, 100))], squad(1, (900, 600)))
    table.skip_to("movement").move(0, 0, 55)
    if winner:
        assert standing(table.battle, 0) == ["30 of 33 points off the table"] and "3 rounds left" in standing(
            table.battle, 1
        )
    why = (
        "blue wins. A third of the attacking army has broken through.",
        "orange wins. Time is up, and the line has held.",
    )
    assert outcome(table) == (winner, why[winner])


@pytest.mark.parametrize(("attackers", "winner"), [([270], 1), ([270, 540], 0)])
def test_an_assault_must_hold_more_strongpoints_than_the_defender(attackers, winner):
    table = staged("assault", [squad(1, (x, 630)) for x in attackers], squad(1, (810, 630)))
    assert standing(table.battle, 0) == [f"holds {len(attackers)} of 3"]
    won, why = outcome(table)
    assert won == winner and why.endswith(("it holds 2 objectives, and the enemy 1.", "goes to the defender.")[winner])


def test_the_relic_wins_at_home_or_in_hand_at_the_end():
    def picked_up(rounds):
        table = staged("relic", squad(1, (540, 300)), squad(1, (900, 600)), rounds)
        assert standing(table.battle, 0) == ["nobody has it; 60 m away"]
        return table.skip_to("movement").move(0, 0, 40)

    table = picked_up(2)
    assert [standing(table.battle, side) for side in (0, 1)] == [["blue0 has it; 268 m to go"], ["the enemy has it"]]
    assert outcome(table) == (0, "blue wins, 1 to 0. blue0 has the relic at the end.")
    table = picked_up(6)
    for round in (2, 3, 4):
        table.skip_to("movement", round=round).move(0, 0, -90)
    assert table.battle.round == 4 and outcome(table) == (0, "blue wins. The relic has been carried home.")


def test_a_general_outweighs_other_characters_and_points():
    hunted = [squad(1, (500, 600), rules=["character"]).that(general=True), squad(1, (800, 600), rules=["character"])]
    table = staged("headhunt", [gunner((500, 100)), gunner((800, 100))], [*hunted, squad(5, (100, 600))])
    assert standing(table.battle, 0) == ["their general has 1 wound left", "0 characters slain"]
    assert shoot(table, 1, 3).battle.score == (1, 0)
    assert outcome(shoot(table, 0, 2)) == (0, "blue wins, 11 to 0. orange has lost its general.")


def test_a_last_stand_outlasts_attackers_who_come_back():
    table = staged("last-stand", squad(2, (500, 60)), gunner((540, 360)), rounds=6)
    table.skip_to("shooting", side=1).unopposed(Shoot(1, 0))
    table.skip_to("movement", round=4)
    assert table.battle.destroyed_by(1) == 20 and table.unit(0).in_reserve and len(table.unit(0).models) == 2
    assert outcome(table) == (1, "orange wins. The defenders have outlasted every wave.")


def test_a_defender_who_leaves_the_middle_is_overrun():
    table = staged("last-stand", squad(2, (530, 360)), squad(5, (100, 650)), rounds=6)
    assert outcome(table) == (0, "blue wins. The middle has been overrun.") and table.battle.round == 3


def test_a_bot_can_start_a_mission():
    assert new_game("steading", mission="relic").battle.field.objectives == ((240, 180),)


@pytest.mark.parametrize(("map", "second_army"), [("steading", "Thorn"), ("town", "Border Watch")])
def test_simulate_counts_wins_by_side_and_leaves_placed_armies_where_they_are(tmp_path, capsys, map, second_army):
    (mission := tmp_path / "walkover.toml").write_text("[[trigger]]\nwhen = 'start'\nwin = 2")
    options = "--players", "rush", "grab", "--games", "2", "--jobs", "1", "--save", str(tmp_path), "--json"
    assert main(["simulate", map, "--mission", str(mission), *options]) == 0
    report, header = json.loads(capsys.readouterr().out), read_save(tmp_path / "battle-2.steadfast").header
    assert (report["side_wins"], report["wins"]) == ([0, 2], [1, 1])
    assert (header.mission, header.players) == ("Walkover", ("grab", "rush")) and second_army in header.armies[0]
