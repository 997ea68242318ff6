"""`steadfast odds shoot` with blasts, flames and grenades."""

import json

import pytest

from game.cli.main import main

STATS = "WS = 3\nBS = 3\nS = 3\nT = 3\nW = 1\nI = 3\nA = 1\nLd = 7"
ARMY = f"""
name = "Test"
general = "one"
[weapons]
shell = {{ type = "heavy", range = 600, S = 3, rules = ["blast 20"] }}
flamer = {{ type = "assault", range = 120, S = 3, rules = ["flame"] }}
frag = {{ type = "grenade", range = 120, S = 3, rules = ["blast 20"] }}
carbine = {{ type = "rapid fire", range = 366, S = 3 }}
[profiles.gunner]
{STATS}
weapons = ["shell"]
[profiles.flamer]
{STATS}
weapons = ["flamer"]
[profiles.trooper]
{STATS}
weapons = ["carbine", "frag"]
[profiles.giant]
{STATS}
base = 30
[units]
gun = {{ models = {{ gunner = 1 }} }}
flamer = {{ models = {{ flamer = 1, giant = 1 }} }}
one = {{ models = {{ trooper = 1 }} }}
squad = {{ models = {{ trooper = 19 }} }}
block = {{ models = {{ trooper = 25 }}, files = 5 }}
column = {{ models = {{ trooper = 20 }}, files = 4 }}
"""


@pytest.fixture
def shoot(tmp_path, capsys):
    army = tmp_path / "army.toml"
    army.write_text(ARMY, encoding="utf-8")

    def run(*arguments, status=0):
        assert main(["odds", "shoot", *arguments, "--armies", str(army), str(army), "--json"]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return run


def most(figures):
    return max(lost for lost, chance in enumerate(figures["lost"]) if chance)


@pytest.mark.parametrize("firer", [("gun", "one"), ("one", "one", "--grenade")])
def test_a_blast_20_kills_a_lone_model_a_third_of_the_time(shoot, firer):
    assert shoot(*firer)["lost"][1] == pytest.approx(2 / 3 * 1 / 2)


def test_a_squad_stands_spread_out_as_the_game_would_place_it(shoot):
    # Its bases are 18 m apart, so a circle of 20 m touches one and the six round it, or a few more if it scatters.
    assert 7 <= most(shoot("gun", "squad", "--range", "300")) <= 10


@pytest.mark.parametrize("target", ["block", "column"])
def test_a_regiment_stands_in_its_block_with_its_front_rank_at_the_range(shoot, target):
    assert most(shoot("gun", target, "--range", "600")) < 16
    assert most(shoot("gun", target, "--range", "600.1")) == 0


def test_a_flame_hits_with_no_roll_and_no_cover_and_its_own_unit_is_not_in_the_way(shoot):
    assert shoot("flamer", "one", "--range", "60", "--cover", "2")["lost"][1] == pytest.approx(1 / 2)


def test_the_trials_agree(shoot):
    figures = shoot("gun", "block", "--range", "300", "--trials", "600")
    assert figures["observed"]["lost"] == pytest.approx(figures["lost"], abs=0.07)


def test_a_unit_with_no_grenade_cannot_throw_one(shoot):
    assert "has no grenade" in shoot("gun", "one", "--grenade", status=2)
