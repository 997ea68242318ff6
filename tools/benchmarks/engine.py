"""Battles with no window: their pace, the computer's thinking, and how both time and memory grow."""

import time
import tracemalloc

import numpy as np
from msgspec.structs import replace

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.match.headless import play_headless
from game.players.registry import make_player
from game.rules.engine import Engine
from tests.support.generators import random_battlefield
from tools.benchmarks.inputs import TEN_TIMES
from tools.benchmarks.measurements import GROWTH, Measurement, by_size, format_value

PACE = 6000


def rifles(squads, **changes):
    """Of five models each, with guns and no vehicles, like the peer's."""
    army = load_army("watch")
    entry = next(entry for entry in army.units if entry.key == "first-rifles")
    models = tuple(replace(profile, **changes) for profile in entry.models[-5:])
    units = tuple(replace(entry, key=str(n), models=models) for n in range(squads))
    return replace(army, units=units, general=None)


def twenty_five():
    return rifles(5)


def played(field, armies, seed):
    """Returns its rounds, and its seconds."""
    began, engine = time.process_time(), Engine.start(field, armies, seed)
    players = [make_player("grab", seed, side) for side in (0, 1)]
    while engine.decision:
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
    return engine.battle.round, time.process_time() - began


def pace(field, armies, seed, battles):
    """Model-rounds a second, for `grab` against `grab`, once a first battle has made the map's route tables."""
    rounds, seconds = np.sum([played(field, armies, seed + number) for number in range(battles + 1)][1:], axis=0)
    return sum(army.models for army in armies) * rounds / seconds


def model_rounds(seed, battles=10):
    return pace(random_battlefield(seed), (twenty_five(),) * 2, seed, battles)


def battles(inputs):
    paces = {"25 riflemen a side": model_rounds(inputs.seed, inputs.count(20))}
    for size in inputs.sizes:
        setup = inputs.setup(size, rounds=2 if size is TEN_TIMES else 6)
        field = replace(setup.map.field, rounds=setup.rounds)
        paces[size.name] = pace(field, setup.armies, inputs.seed, 1 if size is TEN_TIMES else inputs.count(5))
    for name, found in paces.items():
        ours = "Battles with no window: model-rounds a second", name, f"{found:,.0f}"
        peer = ("wargame_rl, 3,000 (stated)", f"≥ {PACE:,}", found >= PACE) if "riflemen" in name else ()
        yield Measurement(*ours, *peer)


def slowest_turns(inputs):
    for player, limit in (("normal", 0.5), ("hard", 3)):
        slowest = []
        for size in inputs.sizes:
            huge, turns = size is TEN_TIMES, []
            for number in range(1 if huge else inputs.count(2)):
                setup = inputs.setup(size, number=number)
                field = replace(setup.map.field, rounds=1 if huge else inputs.count(6))
                turns += play_headless(field, setup.armies, (player, player), setup.seed)[0].slowest_turn
            slowest.append(max(turns))
        yield from by_size(f"The slowest turn of `{player}`", inputs.sizes, slowest, limit, "s")


def costs(inputs, size, rounds, **changes):
    """The seconds, peak bytes and rounds of a first battle, each on a map of its own, so that nothing is cached."""

    def battle(number):
        field = replace(load_map(inputs.map(size, number)).field, rounds=rounds)
        return field, (rifles(size.models // 5, **changes),) * 2, inputs.seed

    # A small battle often ends early, so one or two would not tell what it costs.
    maps = inputs.count(5)
    lasted, seconds = np.mean([played(*battle(number)) for number in range(maps)], axis=0)
    last = battle(maps)
    tracemalloc.start()
    played(*last)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array((seconds, peak, lasted))


def scaling(inputs):
    size = inputs.standard._replace(models=5 if inputs.quick else 25)
    table = size._replace(table=inputs.standard.table if inputs.quick else TEN_TIMES.table)
    rounds = inputs.count(6)
    played(random_battlefield(inputs.seed, 0, rounds=1), (rifles(1),) * 2, inputs.seed)
    denser = size._replace(pieces=10 * size.pieces), table._replace(pieces=10 * table.pieces)
    cases = (
        ("models", (size, rounds), (size._replace(models=10 * size.models), rounds), 2 * size.models),
        ("terrain", (table, rounds), (denser[1], rounds), f"{table.pieces} pieces, on a large table"),
        ("terrain", (size, rounds), (denser[0], rounds), f"{size.pieces} pieces, on a standard table"),
        ("rounds", (size, rounds), (size, 10 * rounds), rounds),
    )
    for name, less, more, start in cases:
        # Ordinary troops would all be dead long before the sixtieth round.
        changes = {"T": 10, "Ld": 10} if name == "rounds" else {}
        before = costs(inputs, *less, **changes)
        seconds, memory, lasted = costs(inputs, *more, **changes) / before
        start = f"{before[2]:g} to {before[2] * lasted:g}" if name == "rounds" else start
        ours = f"{format_value(seconds, '×')} the time, {format_value(memory, '×')} the memory"
        yield Measurement(
            f"Ten times the {name}", f"from {start}", ours, "", f"≤ {GROWTH}×", max(seconds, memory) <= GROWTH
        )
