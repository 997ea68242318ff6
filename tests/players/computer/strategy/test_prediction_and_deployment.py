"""What `hard` expects of the enemy, and how it shares out its army."""

import math

import numpy as np
from msgspec.structs import replace

from game.model.battle import Battle
from game.model.events import Deployed
from game.model.orders import Run
from game.players.computer.computer_player import ComputerPlayer
from game.players.computer.evaluation.situation import AttackIntent, Situation
from game.players.computer.evaluation.threat_table import ThreatTable
from game.players.computer.levels import Hard
from game.players.computer.planning.search import plan_battle
from game.players.computer.strategy.deployment import next_to_deploy
from game.players.computer.strategy.enemy_prediction import after_predicted_moves, predict_moves
from game.players.computer.styles import HARD
from game.rules.dice import Dice
from game.rules.engine import Engine
from tests.support.builders import CARBINE, Table, army, field, regiment, squad, terrain

FIERCE = {"WS": 5, "S": 5, "A": 2, "Sv": 4}
FEEBLE = {"WS": 2, "S": 2, "weapons": [CARBINE]}


def test_it_leaves_a_safe_objective_to_its_weakest_unit_and_deploys_the_strong_for_the_fight():
    safe, contested = (200.0, 200.0), (880.0, 360.0)
    blue = army("blue", [regiment(20, (0, 0), points=8, **FIERCE), squad(5, (0, 0), points=6, **FEEBLE)])
    armies = blue, army("orange", [regiment(20, (0, 0), points=8)])
    engine, player = Engine(Battle.muster(field(objectives=(safe, contested)), armies), Dice(1)), Hard()
    while sum(isinstance(event, Deployed) for event in engine.events) < 3:
        engine.give(player.decide(engine.battle, engine.decision))
    strong, weak = (min((safe, contested), key=lambda at: math.dist(at, u.centre)) for u in engine.battle.army(0))
    assert (strong, weak) == (contested, safe)


def test_it_expects_the_enemy_to_move_and_run_for_an_objective():
    table = Table(squad(3, (100, 50)), squad(5, (800, 650)), phase="movement", objectives=((840, 300),))
    (reply,) = predict_moves(Situation(table.battle, 0, HARD, plan=plan_battle(table.battle, 0, HARD))).values()
    assert 90 < 650 - reply.moved.centre[1] <= 90 + 6 * 15 and not reply.charging


def threatened():
    blue = [squad(5, (400, 300), **FEEBLE), squad(5, (900, 50))]
    return Table(blue, squad(8, (380, 440), **FIERCE), phase="movement").battle


def test_it_expects_a_charge_on_a_friend_and_leaves_out_one_on_the_unit_that_is_choosing():
    situation = Situation(battle := threatened(), 0, HARD)
    victim, helper = (
        after_predicted_moves(situation, unit, predict_moves(situation)).enemies[0] for unit in battle.army(0)
    )
    assert helper.foes == (0,) and not victim.locked
    assert math.dist(helper.centre, battle.units[0].centre) < math.dist(victim.centre, battle.units[0].centre)


def test_it_expects_no_move_of_an_enemy_that_it_means_to_pin():
    assert not predict_moves(Situation(threatened(), 0, HARD, {0: AttackIntent(charge=2, chance=0.9)}))


def test_it_deploys_a_regiment_before_a_dearer_squad():
    blue = army("blue", [squad(10, (0, 0), points=30, **FIERCE), regiment(10, (0, 0), points=5)])
    battle = Battle.muster(field(), (blue, army("orange", [squad(10, (0, 0))])))
    assert next_to_deploy(battle, (0, 1), by_worth=True).id == 1


def test_it_runs_for_the_objective_when_the_charge_that_looks_near_is_all_through_woods():
    # A gap of 100 m costs 200 m there, and no charge goes beyond 180 m.
    woods, prey = terrain("woods", 300, 250, 700, 500), squad(1, (400, 415), points=90, WS=1, T=1)
    table = Table(squad(8, (400, 300), **FIERCE), prey, woods, phase="shooting", objectives=((470, 220),))
    battle = replace(table.battle, round=3)
    assert isinstance(Hard().decide(battle, table.decision), Run)
    unmeasured = ComputerPlayer(style=replace(HARD, measures_charges=False))
    assert not isinstance(unmeasured.decide(battle, table.decision), Run)


def test_it_fears_a_charge_only_for_what_a_flank_adds_to_it():
    def threats(style):
        table = Table(regiment(20, (400, 300)), regiment(15, (400, 450), facing=0, **FIERCE), phase="movement")
        poses = np.array([(400.0, 300.0, 180.0), (400.0, 300.0, 90.0)])
        return ThreatTable(Situation(table.battle, 0, style), table.unit(0), poses).threats[1][:, 0]

    weights = replace(HARD.weights, outflanking=0)
    (front, flank), dreaded = (threats(replace(HARD, weights=replace(weights, fear_of_flanks=n))) for n in (0, 1))
    assert dreaded[0] == front and dreaded[1] > flank > front
