"""Whole battles, inspected after every order."""

import hashlib
import os
import subprocess
import sys
from functools import cache

import msgspec
import pytest

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.model.apply import apply
from game.players.registry import make_player
from game.rules.engine import Engine
from game.text.log.events import describe_event
from game.text.prompts import prompt
from tests.conftest import FULL
from tests.support.generators import random_battlefield
from tests.support.invariants.battle import InvariantChecker

ford = cache(lambda: load_map("ford").field)
army = cache(load_army)


def play(field, armies, names, seed):
    engine = Engine.start(field, tuple(map(army, armies)), seed)
    players, checker = [make_player(name, seed, side) for side, name in enumerate(names)], InvariantChecker(engine)
    while engine.decision:
        assert prompt(engine.battle, engine.decision)
        # The engine raises if whoever must decide cannot find a legal order.
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
        checker.inspect()
    battle = engine.opening
    for event in engine.events:
        assert describe_event(event, battle).text
        battle = apply(battle, event)
    return engine


def test_normal_beats_random_in_95_battles_of_100():
    seeds, wins = range(200 if FULL else 4), 0
    for seed in seeds:
        names = ("normal", "random")[:: 1 if seed % 2 else -1]
        armies = ("watch", "horde")[:: 1 if seed % 4 < 2 else -1]
        wins += play(ford(), armies, names, seed).battle.result.winner == names.index("normal")
    assert wins >= 0.95 * len(seeds)


@pytest.mark.parametrize("seed", range(60 if FULL else 6))
def test_battles_on_generated_ground_keep_every_invariant(seed):
    names = [("normal", "normal"), ("random", "normal"), ("random", "random")][seed % 3]
    assert play(random_battlefield(seed), ("watch", "horde"), names, seed).battle.result


def fingerprint(seed):
    engine = play(ford(), ("watch", "horde"), ("normal", "random"), seed)
    return hashlib.sha256(msgspec.json.encode(engine.events)).hexdigest()


def test_one_seed_gives_one_battle_in_any_process():
    other = fingerprint(4)
    script = "from tests.players.test_whole_battles import fingerprint; print(fingerprint(5))"
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    elsewhere = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    assert elsewhere.stdout.strip() == fingerprint(5) != other
