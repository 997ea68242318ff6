"""Battles on generated maps and armies, inspected after every order, and each played again from its save.

python -m tools.soak [COUNT [FIRST_SEED]] [--jobs N]
"""

import argparse
import multiprocessing
import os
import random
import sys
import traceback
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import msgspec
from rich.progress import Progress

from game.files.saves.save_checks import check_record
from game.geometry.shapes.areas import Area
from game.model.battlefield import Battlefield, Edge, TerrainKind, Zone
from game.model.profiles import Arc, Armour, Army, UnitEntry
from game.model.record import Record
from game.model.refusals import RefusalCode
from game.model.scenario import Scenario
from game.players.registry import COMPUTERS, make_player
from game.rules.engine import Engine, Refused
from game.rules.replay_verification import verify_record
from game.rules.special.shooting import AntiAir
from game.text.log.transcript import transcript
from tests.support.builders import profile, weapon
from tests.support.generators import random_terrain
from tests.support.invariants.battle import InvariantChecker
from tests.support.scenarios import with_random_scenario

MAX_ORDERS = 5000
WITH_SCENARIO = 0.3
WITH_HARD = 0.01
VEHICLES = [
    "",
    "tank",
    "tank heavy",
    "tank fast",
    "skimmer tank",
    "skimmer fast open-topped",
    "open-topped",
    "flyer",
    "walker",
]


def random_table(chance):
    width, height = chance.choice(((480.0, 420.0), (660.0, 480.0), (1080.0, 720.0), (500.0, 900.0)))
    if chance.random() < 0.3:
        boxes = ((0, 0, width / 3, height), Edge.LEFT), ((2 * width / 3, 0, width, height), Edge.RIGHT)
    else:
        boxes = ((0, 0, width, height / 3), Edge.TOP), ((0, 2 * height / 3, width, height), Edge.BOTTOM)

    def anywhere():
        return chance.uniform(0, width), chance.uniform(0, height)

    def piece():
        made = random_terrain(chance, chance.choice(list(TerrainKind)), *anywhere())
        if made.kind is not TerrainKind.BUILDING:
            return made
        return msgspec.structs.replace(made, capacity=chance.choice((0, 10, 30)), fire_points=chance.randint(0, 10))

    pieces = round(chance.uniform(0, width * height / 20_000))
    return Battlefield(
        size=(width, height),
        zones=tuple(Zone((Area.rectangle(*box),), edge) for box, edge in boxes),
        terrain=tuple(piece() for _ in range(pieces)),
        scenario=Scenario.holding(*(anywhere() for _ in range(chance.randint(0, 4)))),
        rounds=chance.randint(1, 7),
        skirmish=chance.random() < 0.25,
    )


def random_weapons(chance):
    def one(number):
        type = chance.choice(("rapid fire", "assault", "pistol", "heavy", "melee", "grenade"))
        return weapon(
            type,
            f"{type} {number}",
            range=0.0 if type in ("melee", "grenade") else float(chance.choice((60, 183, 366, 700))),
            S=chance.randint(0, 3) if type == "melee" else chance.randint(1, 10),
            AP=chance.choice((None, None, 1, 2, 4, 6)),
            shots=chance.randint(1, 4) if type in ("assault", "heavy") else 1,
            arc=chance.choice((None, None, *Arc)),
            rules=(AntiAir.name,) if chance.random() < 0.2 else (),
        )

    return [one(number) for number in range(8)]


def random_profile(chance, key, armoury, base):
    def sometimes():
        return chance.choice((None, None, chance.randint(2, 6)))

    return profile(
        key,
        **{stat: chance.randint(0, 8) for stat in ("WS", "BS")},
        **{stat: chance.randint(1, 7) for stat in ("S", "T", "I")},
        W=chance.choice((1, 1, 1, 2, 4)),
        A=chance.randint(0, 3),
        Ld=chance.randint(3, 10),
        Sv=sometimes(),
        invulnerable=sometimes(),
        feel_no_pain=sometimes(),
        move=float(chance.choice((90, 90, 90, 90, 0, 45, 180))),
        base=base,
        weapons=chance.choices(armoury, k=chance.randint(0, 3)),
        rules=chance.choice(((), (), (), ("character",), ("monster", "large target"), ("heavy chariot",))),
        points=chance.choice((0, 5, 30)),
    )


def random_unit(chance, key, armoury):
    def base():
        return float(chance.choice((15, 15, 15, 8, 22, 40)))

    kind = chance.choice(("squad", "squad", "regiment", "vehicle"))
    if kind == "vehicle":
        types = chance.choice(VEHICLES).split()
        vehicle = msgspec.structs.replace(
            random_profile(chance, key, armoury, 30.0),
            armour=Armour(*(chance.randint(8, 14) for _ in range(3))),
            hull=None if "walker" in types else (float(chance.randint(25, 90)), float(chance.randint(20, 55))),
            rules=tuple(types),
            capacity=0 if "flyer" in types else chance.choice((0, 5, 12)),
            fire_points=chance.randint(0, 2),
            **{"Sv": None, "feel_no_pain": None, "move": 90.0, "T": 0, "Ld": 0, "W": chance.randint(1, 4)},
        )
        return UnitEntry(key=key, name=key, models=(vehicle,))
    size = base()
    leader = random_profile(chance, f"{key} leader", armoury, size if kind == "regiment" else base())
    rest = (random_profile(chance, key, armoury, size),) * chance.randint(
        0, round((330 if kind == "regiment" else 150) / max(size, 15))
    )
    return UnitEntry(
        key=key, name=key, models=(leader, *rest), files=chance.randint(3, 6) if kind == "regiment" else None
    )


def with_ways_to_move(chance, entry):
    """The unit, now and then with rules that change how it arrives or crosses the ground."""
    rules = tuple(rule for rule in ("drop", "scout", "jump", "pathfinder") if chance.random() < 0.15)
    models = tuple(msgspec.structs.replace(model, rules=model.rules + rules) for model in entry.models)
    return entry if entry.models[0].flyer else msgspec.structs.replace(entry, models=models)


def random_army(chance, name):
    armoury = random_weapons(chance)
    units = tuple(random_unit(chance, f"{name}{number}", armoury) for number in range(chance.randint(1, 5)))
    units = tuple(with_ways_to_move(chance, unit) for unit in units)
    return Army(name=name, units=units, general=chance.choice((None, units[0].key)))


def play_and_check(seed, with_scenario=WITH_SCENARIO):
    """Raises if anything is wrong. Returns False if the armies did not fit the table."""
    chance = random.Random(seed)
    field, armies = random_table(chance), (random_army(chance, "a"), random_army(chance, "b"))
    quick = [name for name in COMPUTERS if name not in ("hard", "expert")]
    names = chance.choices(quick, k=2)
    if chance.random() < WITH_HARD:
        names[chance.randrange(2)] = "hard"
    if chance.random() < with_scenario:
        field = with_random_scenario(chance, field, armies)
    try:
        engine = Engine.start(field, armies, seed)
    except Refused as refused:
        assert refused.refusal.code is RefusalCode.NO_ROOM
        return False
    players, checker = [make_player(name, seed, side) for side, name in enumerate(names)], InvariantChecker(engine)
    for _ in range(MAX_ORDERS):
        if not engine.decision:
            break
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
        checker.inspect()
    assert not engine.decision, "the battle never ends"
    record = msgspec.json.decode(msgspec.json.encode(engine.record()), type=Record)
    assert record.battle() == engine.battle and list(transcript(record))
    check_record(Path(f"seed {seed}"), record)
    assert verify_record(record) is None
    return True


def _outcome(seed):
    try:
        return play_and_check(seed)
    except Exception:
        return f"Seed {seed}: {traceback.format_exc(-4)}"


def main(count=10_000, first=0, jobs=None):
    """Plays until so many battles have fitted their tables. Returns whether any was faulty."""
    sound = unfit = faulty = 0
    with multiprocessing.get_context("spawn").Pool(jobs) as pool, Progress() as progress:
        task = progress.add_task("Soaking", total=count)
        while wanted := count - sound - faulty:
            begun = first + sound + unfit + faulty
            for outcome in pool.imap_unordered(_outcome, range(begun, begun + wanted)):
                if isinstance(outcome, str):
                    faulty += 1
                    print(outcome, flush=True)
                sound, unfit = sound + (outcome is True), unfit + (outcome is False)
                progress.update(task, completed=sound + faulty)
                if outcome and (sound + faulty) % 500 == 0:
                    print(f"{sound + faulty} played, {faulty} faulty", flush=True)
    print(f"Seeds {first} to {first + count + unfit - 1}: {sound} sound, {faulty} faulty, {unfit} more did not fit")
    return bool(faulty)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", type=int, nargs="?", default=10_000, help="how many battles to play")
    parser.add_argument("first", type=int, nargs="?", default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="how many processes to use (default: one for each core)")
    sys.exit(main(**vars(parser.parse_args())))
