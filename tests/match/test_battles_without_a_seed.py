"""Battles whose dice come from the system's randomness."""

import random
import re
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.files.errors import BadFile
from game.files.saves.save_file import Save, SaveHeader, read_save, write_save
from game.files.saves.save_store import SaveStore
from game.match.autosave import Autosaver
from game.match.match import Match
from game.match.seats import ComputerSeat, PersonSeat
from game.players.registry import make_player
from game.rules import dice
from game.rules.dice import Dice, Purpose
from game.rules.engine import Engine
from game.rules.replay_verification import verify_record
from tests.files.saves.test_save_file import rewrite
from tests.match.test_match import skirmish

SEATS = PersonSeat(), ComputerSeat("grab")


@pytest.fixture
def repeatable(monkeypatch):
    """Stands in for the system with one stream that never gives the same number again, so that a failure repeats."""
    stream = random.Random(1)
    monkeypatch.setattr(dice, "random", SimpleNamespace(Random=random.Random, SystemRandom=lambda: stream))


@pytest.fixture
def finished(repeatable):
    match = Match(skirmish(Dice(None)), [ComputerSeat("grab")] * 2)
    match.play_on()
    return match.engine.record()


def test_dice_without_a_seed_differ_each_time_but_show_the_past_again():
    first = Dice(None)
    faces = first.roll(60, Purpose.HIT)
    assert faces != Dice(None).roll(60, Purpose.HIT)
    again = Dice(None, first.rolled)
    assert again.roll(60, Purpose.HIT) == faces and again.roll(60, Purpose.HIT) != first.roll(60, Purpose.HIT)


def test_a_battle_is_played_saved_loaded_undone_finished_and_replayed(tmp_path, capsys):
    store, person = SaveStore(tmp_path), make_player("grab", 1, 0)
    autosaver = Autosaver(store)
    match, given, undone = Match(skirmish(Dice(None)), SEATS, autosaver=autosaver), 0, 0
    while decision := match.play_on():
        battle = match.engine.battle
        events = list(match.give(person.decide(battle, decision)))
        if (given := given + 1) % 5 == 0:
            store.flush()
            record = read_save(autosaver.slot.path).record
            assert record.seed is None and record == match.engine.record()
            loaded = Engine.resume(record)
            assert (loaded.battle, loaded.decision) == (match.engine.battle, match.engine.decision)
            match = Match(loaded, SEATS, autosaver=autosaver)
        if match.can_undo(0):
            match.undo(0)
            assert (match.engine.battle, match.engine.decision) == (battle, decision)
            assert list(match.redo(0)) == events
            undone += 1
    store.flush()
    save = read_save(autosaver.slot.path)
    assert undone and save.header.result and save.record.battle() == match.engine.battle
    assert main(["replay", str(autosaver.slot.path), "--verify"]) == 0
    assert "The same battle" in capsys.readouterr().out


def test_it_goes_on_and_is_copied_from_the_middle_of_an_order_with_the_dice_already_rolled(finished):
    halfway = [number for number, point in enumerate(finished.pauses) if point.step.dice < point.at.dice]
    assert halfway
    for number in halfway:
        record = finished.up_to(number)
        engine = Engine.resume(record)
        assert engine.record() == record and engine.copy(1).battle == record.battle()


def test_a_record_holds_nothing_of_the_dice_to_come(finished):
    record = finished.up_to(len(finished.orders) // 3)
    assert len(record.rolled) == record.pauses[-1].at.dice < len(finished.rolled)
    futures = []
    for _ in range(2):
        match = Match(Engine.resume(record), [ComputerSeat("grab")] * 2)
        match.play_on()
        futures.append(match.engine.record().rolled[len(record.rolled) :])
    assert set(futures[0]).isdisjoint(futures[1])


def test_verifying_finds_dice_that_were_changed(finished):
    assert verify_record(finished) is None
    assert verify_record(replace(finished, rolled=tuple((die + 0.5) % 1 for die in finished.rolled)))


@pytest.mark.parametrize(("first_die", "complaint"), [(b"", "has been altered"), (b"1.0,", "is damaged")])
def test_a_save_with_a_missing_or_impossible_die_says_so(finished, tmp_path, first_die, complaint):
    path = tmp_path / "battle.steadfast"
    write_save(path, Save(SaveHeader.of(finished.battle(), ("grab", "grab")), finished))
    rewrite(path, "record.json", lambda text: re.sub(rb'"rolled":\[[^,]*,', b'"rolled":[' + first_die, text, count=1))
    with pytest.raises(BadFile, match=complaint):
        read_save(path)
