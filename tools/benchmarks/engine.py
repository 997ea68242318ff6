"""Battles with no window: how long they take, how that grows with their size, and the computer's slowest turn."""

import time
from itertools import cycle, islice, permutations

import numpy as np
from msgspec.structs import replace

from game.files.armies.reader import load_army
from game.files.maps.loader import built_in_maps, load_map
from game.files.matchup import field_for
from game.match.headless import play_headless
from game.players.registry import make_player
from game.rules.engine import Engine
from tests.support.generators import ARMIES, random_battlefield
from tools.benchmarks.measurements import Measurement, against_limit

MODEL_ROUNDS_A_SECOND = 12_000


def shipped_matchups(inputs):
    """Every ordered pair of shipped armies with a field, going round the built-in maps that are not skirmishes."""
    fields = (load_map(name).field for name in built_in_maps())
    matchups = zip(cycle(field for field in fields if not field.skirmish), permutations(ARMIES, 2))
    for field, names in islice(matchups, inputs.count(12)):
        armies = tuple(map(load_army, names))
        yield replace(field_for(field, armies), rounds=inputs.count(field.rounds)), armies


def standard_battle(inputs):
    seconds = []
    for number, (field, armies) in enumerate(shipped_matchups(inputs)):
        result, _ = play_headless(field, armies, ("normal", "normal"), inputs.seed + number)
        seconds.append(result.seconds)
    yield against_limit("A whole battle, `normal` against `normal`", "shipped armies", np.mean(seconds), 0.7, "s")


def play_grab(field, armies, seed):
    """Plays `grab` against `grab`, and returns the rounds that the battle lasted and its seconds."""
    began, engine = time.process_time(), Engine.start(field, armies, seed)
    players = [make_player("grab", seed, side) for side in (0, 1)]
    while engine.decision:
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
    return engine.battle.round, time.process_time() - began


def twenty_five_riflemen():
    """Returns an army of five squads of five, with guns and no vehicles, like the peer's."""
    army = load_army("watch")
    entry = next(entry for entry in army.units if entry.key == "first-rifles")
    units = tuple(replace(entry, key=str(number), models=entry.models[-5:]) for number in range(5))
    return replace(army, units=units, general=None)


def riflemen(inputs):
    field, army = random_battlefield(inputs.seed), twenty_five_riflemen()
    # The first battle makes the map's route tables, and is not counted.
    _, *battles = (play_grab(field, (army, army), inputs.seed + number) for number in range(1 + inputs.count(20)))
    rounds, seconds = np.sum(battles, axis=0)
    pace = 2 * army.models * rounds / seconds
    yield Measurement(
        "Model-rounds a second, `grab` against `grab`",
        "25 riflemen a side",
        f"{pace:,.0f}",
        "wargame_rl, 3,000 (stated)",
        f"≥ {MODEL_ROUNDS_A_SECOND:,}",
        pace >= MODEL_ROUNDS_A_SECOND,
    )


def ten_times(inputs):
    def ten_battles(size):
        setup = inputs.setup(size)
        field = replace(setup.map.field, rounds=inputs.count(6))
        return sum(play_grab(field, setup.armies, inputs.seed + number)[1] for number in range(inputs.count(10)))

    # Work that a process does only once would otherwise slow the smaller size, and flatter the ratio.
    warm_up = inputs.setup(inputs.standard, number=1)
    play_grab(warm_up.map.field, warm_up.armies, inputs.seed)
    usual = ten_battles(inputs.standard)
    larger = ten_battles(inputs.standard.tenfold())
    yield against_limit("Ten battles in a row, against the standard size", "ten times", larger / usual, 12, "×")


def slowest_turns(inputs):
    for player, limit in (("normal", 0.5), ("hard", 1)):
        turns = []
        for number in range(inputs.count(2)):
            setup = inputs.setup(inputs.standard, number=number)
            field = replace(setup.map.field, rounds=inputs.count(6))
            result, _ = play_headless(field, setup.armies, (player, player), setup.seed)
            turns += result.slowest_turn
        yield against_limit(f"The slowest turn of `{player}`", inputs.standard.name, max(turns), limit, "s")
