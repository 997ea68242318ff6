"""Many whole battles of every army. STEADFAST_FULL=1 plays the full counts."""

import math
import random
from functools import cache
from itertools import product
from pathlib import Path
from typing import get_args

import msgspec
import pytest
import shapely
from msgspec.structs import replace

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.saves.save_checks import check_record
from game.model import events as ev
from game.model.battle import Phase
from game.model.profiles import Army
from game.model.record import Record
from game.players.registry import make_player
from game.rules.engine import Engine
from game.rules.replay_verification import verify_record
from game.text.log.transcript import transcript
from tests.conftest import FULL
from tests.support.generators import ARMIES, crowded_battle, random_battlefield, village_battle, with_relief
from tests.support.invariants.battle import SOLID, InvariantChecker, ground
from tests.support.scenarios import varied_battle

MAPS = "ford", "heath", "town", "snowfield", "waste"
PAIRINGS = list(product(ARMIES, repeat=2))
PLAYERS = ("normal", "normal"), ("random", "normal"), ("normal", "random"), ("random", "random")
army, field = cache(load_army), cache(lambda name: load_map(name).field)


def play(table, armies, names, seed, inspect=True):
    engine = Engine.start(table, armies, seed)
    players, checker = [make_player(name, seed, side) for side, name in enumerate(names)], InvariantChecker(engine)
    while engine.decision:
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
        if inspect:
            checker.inspect()
    return engine


def told(engine):
    """Whether the log has words for all of it, down to the result."""
    *_, ending = transcript(engine.record())
    return " wins " in ending or ending.startswith("A draw")


@pytest.mark.parametrize("seed", range(300 if FULL else 4))
def test_battles_that_mix_all_four_armies_keep_every_invariant(seed):
    chance = random.Random(seed)
    table = random_battlefield(seed) if seed % 2 else field(chance.choice(MAPS))
    # Steps of 7 reach all 16 pairings, and every army within the first few.
    armies = tuple(map(army, PAIRINGS[7 * seed % len(PAIRINGS)]))
    assert told(play(table, armies, chance.choice(PLAYERS), seed))


def warband(name, chance):
    """Five models, each a unit, or a few small squads."""
    models = [model for entry in army(name).units for model in entry.models if not model.armour]
    sizes = chance.choice(((1, 1, 1, 1, 1), (1, 2, 2), (1, 4)))
    entry = army(name).units[0]
    units = (
        replace(entry, key=str(key), name="Band", files=None, models=tuple(chance.sample(models, size)))
        for key, size in enumerate(sizes)
    )
    return Army(name=name, units=tuple(units), general="0")


@pytest.mark.parametrize("seed", range(200 if FULL else 6))
def test_skirmishes_keep_every_invariant(seed):
    chance = random.Random(seed)
    if seed % 3:
        table = replace(crowded_battle(seed)[0], skirmish=True) if seed % 2 else field("steading")
        armies = tuple(warband(chance.choice(ARMIES), chance) for _ in range(2))
    else:
        table, armies = field("steading"), (army("march-skirmish"), army("thorn-skirmish"))
    assert table.skirmish
    assert told(play(table, armies, chance.choice(PLAYERS), seed))


@pytest.mark.parametrize("seed", range(300 if FULL else 5))
def test_battles_for_a_village_keep_every_invariant_and_replay_from_their_saves(seed):
    names = (*PLAYERS, ("grab", "hard"))[seed % 5]
    engine = play(*village_battle(seed), names, seed)
    record = msgspec.json.decode(msgspec.json.encode(engine.record()), type=Record)
    check_record(Path("village"), record)
    assert told(engine) and verify_record(record) is None


def kinds(event):
    """Its class, and each named outcome that it holds."""
    named = (getattr(event, name) for name in event.__struct_fields__)
    return {type(event), *((type(value), value) for value in named if isinstance(value, OUTCOMES))}


OUTCOMES = ev.MoveKind, ev.KindOfTest, ev.DamageResult, ev.DestructionCause, ev.LossCause
# It takes a tank or a wreck in a dead end, or a unit that is surrounded, so the tests of the rules set these up.
FREAKS = {(ev.LossCause, ev.LossCause.NO_ROOM), (ev.DestructionCause, ev.DestructionCause.TRAPPED)}


def test_real_play_produces_every_kind_of_event():
    """At the full count, every kind of move, test, damage and loss too. The small sample may miss the rarest events."""
    unseen = set(get_args(ev.Event)) | {(kind, value) for kind in OUTCOMES for value in kind if FULL} - FREAKS
    unseen -= {ev.Conceded, ev.AnsweredUnasked}  # Only people's seats give rise to these.
    for seed in range(600 if FULL else 25):
        names = PLAYERS[seed % 4] if FULL else ("random", "random")
        table, armies = varied_battle(seed)
        if seed % 8 in (3, 4):
            table = with_relief(random.Random(seed), table)
        for event in play(table, armies, names, seed, inspect=FULL).events:
            unseen -= kinds(event)
        if not unseen:
            break
    assert len(unseen) <= (0 if FULL else 12), unseen


def stuck(engine):
    """Regiments that had four turns free to march, got nowhere and did nothing, and stand against a wall."""
    record, found = engine.record(), []
    turns = [
        battle
        for event, battle in zip(record.events, record.battles(), strict=False)
        if event == ev.PhaseBegan(Phase.MOVEMENT)
    ]
    busy = {
        event.unit for event in record.events if isinstance(event, ev.OpenedFire | ev.HitRolled | ev.ChargeDeclared)
    }
    walls = ground(record.field, (*SOLID, "climbable"))
    for unit in engine.battle.standing():
        free = [battle.units[unit.id] for battle in turns if battle.side == unit.side][-4:]
        if unit.id in busy or len(free) < 4 or not all(then.block and not then.locked for then in (*free, unit)):
            continue
        holding = any(math.dist(unit.centre, at) < 120 for at in record.field.objectives)
        walled = walls.dwithin(shapely.Polygon(unit.block.outline.corners), 30)
        if walled and not holding and all(math.dist(then.centre, unit.centre) < 30 for then in free):
            found.append(unit.name)
    return found


@pytest.mark.parametrize("seed", range(100 if FULL else 2))
def test_no_regiment_of_the_normal_player_is_stuck_behind_terrain(seed):
    table = random_battlefield(seed) if seed % 2 else field(MAPS[seed // 2 % len(MAPS)])
    assert not stuck(play(table, (army("march"), army("thorn")), ("normal", "normal"), seed, inspect=False))
