"""Undo, copies, and going on from a record."""

from functools import cache

import msgspec
import numpy as np
import pytest

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.model import events as ev
from game.model.decisions import GoToGround, Overwatch
from game.model.orders import Accept, Charge, Decline, EndPhase, Move, Run, Shoot
from game.model.record import Record
from game.players.registry import make_player
from game.rules.engine import Engine, Refused
from game.rules.movement import movement_phase
from game.rules.replay_verification import verify_record
from tests.conftest import FULL
from tests.support.builders import CARBINE, Table, squad, weapon

BATTLES = [("ford", "watch", "horde"), ("heath", "march", "thorn"), ("steading", "march-skirmish", "thorn-skirmish")]


@cache
def played(number):
    """A whole battle, with the battle and the decision at each pause."""
    name, *armies = BATTLES[number % len(BATTLES)]
    engine = Engine.start(load_map(name).field, tuple(map(load_army, armies)), number)
    players, states = [make_player(name, number, side) for side, name in enumerate(("normal", "random"))], []
    while True:
        states.append((engine.battle, engine.decision))
        if not engine.decision:
            return engine.record(), states
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))


def stored(record):
    return msgspec.json.decode(msgspec.json.encode(record), type=Record)


@pytest.mark.parametrize("number", range(6) if FULL else [2])
def test_saving_and_loading_at_every_decision_gives_the_same_battle(number):
    record, states = played(number)
    engine = Engine.start(record.field, record.armies, record.seed)
    for order, state in zip((*record.orders, None), states, strict=True):
        engine = Engine.resume(stored(engine.record()))
        assert (engine.battle, engine.decision) == state
        if order:
            engine.give(order)
    assert engine.record() == record


@pytest.mark.parametrize("number", range(3))
def test_a_battle_can_be_taken_over_at_any_pause(number):
    record, states = played(number)
    record = stored(record)
    for pause in range(0, len(states), 1 if FULL else 17):
        engine = Engine.resume(record.up_to(pause))
        assert (engine.battle, engine.decision) == states[pause]


@pytest.mark.parametrize("number", range(3))
def test_undo_gives_back_the_exact_state_and_changes_no_dice(number):
    record, states = played(number)
    engine, undone = Engine.start(record.field, record.armies, record.seed), 0
    for order, before in zip(record.orders, states, strict=False):
        side = engine.decision.side
        engine.give(order)
        if engine.can_undo(side):
            engine.undo(side)
            assert (engine.battle, engine.decision) == before
            engine.redo(side)
            undone += 1
    assert undone > 10
    assert engine.record() == record


def two_squads(phase):
    blue = [squad(2, (100, 100), weapons=[CARBINE]), squad(2, (200, 100))]
    return Table(blue, squad(9, (100, 200), weapons=[CARBINE]), phase=phase)


def test_undo_goes_back_through_several_orders_and_a_new_order_forgets_the_redo():
    table = two_squads("movement")
    engine = table.give(table.shift(0, (0, 10)), table.shift(1, (0, 10))).engine
    engine.undo(0)
    engine.undo(0)
    assert engine.battle == table.opening and not engine.can_undo(0)
    engine.give(EndPhase())
    assert not engine.can_redo(0)


def test_nothing_is_undone_past_a_die_or_the_other_players_choice():
    assert not two_squads("shooting").give(Run(0)).engine.can_undo(0)
    table = two_squads("shooting").give(Shoot(0, 2))
    assert table.engine.can_undo(0) and not table.engine.can_undo(1)
    with pytest.raises(Refused, match="cannot be undone"):
        table.give(Decline()).engine.undo(0)


def test_a_copy_has_fresh_dice_and_leaves_the_original_alone():
    table = Table(
        squad(1, (100, 100), weapons=[weapon("assault", range=500, S=1, shots=30)]),
        squad(1, (100, 400), T=9),
        phase="shooting",
    )
    assert isinstance(table.give(Shoot(0, 1)).decision, GoToGround)

    def shots(engine):
        return next(event.roll.dice for event in engine.give(Decline()) if isinstance(event, ev.HitRolled))

    copies = [shots(table.engine.copy(seed)) for seed in (5, 5, 6, None, None)]
    assert copies[0] == copies[1]
    assert len({*copies, shots(table.engine)}) == 5


def test_a_copy_in_the_middle_of_a_procedure_keeps_the_dice_already_rolled():
    table = two_squads("shooting").give(Run(0))
    assert all(table.engine.copy().decision == table.decision for _ in range(20))
    table = two_squads("charge").give(Charge(1, 2))
    assert isinstance(table.engine.copy().decision, Overwatch)
    assert table.engine.copy().give(Accept())


def test_an_audit_finds_where_a_rule_has_changed_and_the_record_still_opens(monkeypatch):
    record, states = played(2)
    assert verify_record(record) is None
    monkeypatch.setattr(movement_phase, "allowances", lambda unit, rolled=None: [1.0] * len(unit.models))
    assert verify_record(record).refusal or verify_record(record).recorded
    assert record.battle() == states[-1][0]
    assert Engine.resume(record.up_to(30)).decision


def test_an_order_with_numpy_numbers_can_be_stored():
    table = two_squads("movement")
    table.give(Move(np.int64(0), table.shift(0, (np.float64(0), np.float64(10))).paths))
    assert stored(table.engine.record()).orders[0].paths[0] == ((100, 100), (100, 110))
