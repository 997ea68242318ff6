"""Saves that a release wrote. Every later version must open them whole, so they are never written again."""

import json
import zipfile
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.files.saves.save_file import Save, SaveHeader, read_save, write_save
from game.model.decisions import Overwatch
from game.model.events import ObjectivesScored, TurnBegan
from game.model.orders import Accept, Move
from game.players.registry import make_player
from game.rules.engine import Engine
from game.text.log.transcript import transcript
from tests.conftest import FULL

RELEASED = Path(__file__).parent / "released"
each_save = pytest.mark.parametrize("name", sorted(path.stem.removeprefix("format-1-") for path in RELEASED.iterdir()))


def kept(stored, read):
    """Whether everything that was stored was read. A later version may add fields."""
    if isinstance(stored, dict):
        return all(key in read and kept(value, read[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(read) and all(map(kept, stored, read))
    return stored == read


@each_save
def test_a_save_of_format_1_opens_whole_and_replays_to_the_end_that_it_states(name):
    save = read_save(path := RELEASED / f"format-1-{name}.steadfast")
    with zipfile.ZipFile(path) as archive:
        stored = json.loads(archive.read("record.json"))
    assert stored["field"].pop("objectives") == [list(point) for point in save.record.field.objectives]
    assert kept(stored, json.loads(msgspec.json.encode(save.record)))
    battle, header = save.record.battle(), save.header
    assert (battle.round, battle.score, battle.result) == (header.round, header.score, header.result)
    assert any("wins the roll-off" in line for line in transcript(save.record))


def test_a_save_of_format_1_goes_on_from_the_middle_of_a_reaction():
    engine = Engine.resume(read_save(RELEASED / "format-1-overwatch.steadfast").record)
    assert isinstance(engine.decision, Overwatch)
    assert engine.give(Accept())[0].overwatch


def record_of(name):
    return read_save(RELEASED / f"format-1-{name}.steadfast").record


def play_on(engine, orders):
    players = [make_player("normal" if orders % 2 else "random", 1, side) for side in (0, 1)]
    while (decision := engine.decision) and (orders := orders - 1) >= 0:
        engine.give(players[decision.side].decide(engine.battle, decision))
    return engine


def saved_again(engine, folder):
    write_save(
        path := folder / "again.steadfast", Save(SaveHeader.of(engine.battle, ("human", "human")), engine.record())
    )
    return path


@each_save
def test_a_battle_of_format_1_goes_on_from_any_pause_with_all_that_came_before_its_step(name):
    record = record_of(name)
    for number in range(0, len(record.pauses), 1 if FULL else 9):
        engine, step = Engine.resume(record.up_to(number)), record.pauses[number].step
        assert tuple(engine.events[: step.events]) == record.events[: step.events]
        assert engine.record().orders == record.orders[: len(engine.record().orders)]
        assert play_on(engine, 2).record().battle() == engine.battle


@each_save
def test_a_battle_of_format_1_plays_to_its_end_and_is_saved_again(name, tmp_path):
    record = record_of(name)
    engine = play_on(Engine.resume(record.up_to(len(record.pauses) * 3 // 4)), 5000)
    save = read_save(saved_again(engine, tmp_path))
    assert save.header.result and save.record == engine.record()
    assert (save.header.version, save.record.rules) == (2, 1)


def test_points_scored_in_the_middle_of_a_round_stand_and_its_end_scores_once_more():
    record = record_of("battle-1")
    scored = next(at for at, event in enumerate(record.events) if isinstance(event, ObjectivesScored))
    engine = Engine.resume(record.up_to(record.pause_before(scored) + 1))
    assert (engine.battle.round, engine.battle.score) == (2, record.events[scored].gained)
    later = play_on(engine, 5000).events[scored + 1 :]
    turns = [event for event in later if isinstance(event, TurnBegan | ObjectivesScored)]
    assert [type(event) for event in turns[:5]] == [TurnBegan, ObjectivesScored, TurnBegan, TurnBegan, ObjectivesScored]


def test_an_answer_is_not_given_again_once_its_question_has_changed():
    record = record_of("with-regiments-skirmish")
    number = next(at for at, pause in enumerate(record.pauses) if pause.step.orders < at and pause.at.dice > 2)
    record, step = record.up_to(number), record.pauses[number].step
    assert len(Engine.resume(record).record().orders) > step.orders
    pauses = list(record.pauses)
    pauses[step.orders] = replace(pauses[step.orders], side=1 - pauses[step.orders].side)
    assert len(Engine.resume(replace(record, pauses=tuple(pauses))).record().orders) == step.orders


def test_an_old_order_that_is_undone_cannot_be_redone_if_it_is_illegal_now():
    record = record_of("battle-1")
    number = next(at for at, order in enumerate(record.orders) if isinstance(order, Move))
    orders = *record.orders[:number], replace(record.orders[number], paths=())
    engine, side = Engine.resume(replace(record.up_to(number + 1), orders=orders)), record.pauses[number].side
    engine.undo(side)
    assert not engine.can_redo(side)


def test_verify_says_that_the_rules_have_changed_even_after_playing_on(tmp_path, capsys):
    record = record_of("battle-1")
    again = saved_again(play_on(Engine.resume(record.up_to(len(record.orders) - 5)), 2), tmp_path)
    for path in (RELEASED / "format-1-battle-1.steadfast", again):
        assert main(["replay", str(path), "--verify"]) == 1
        assert "The rules have changed" in capsys.readouterr().err
