"""Saves that a release wrote. Every later version must open them whole, so they are never written again."""

import json
import zipfile
from pathlib import Path

import msgspec
import pytest

from game.files.saves import read_save
from game.model.decisions import Overwatch
from game.model.orders import Accept
from game.model.words.prose import prose
from game.rules.engine import Engine

RELEASED = Path(__file__).parent / "released"


def kept(stored, read):
    """Whether everything that was stored was read. A later version may add fields."""
    if isinstance(stored, dict):
        return all(key in read and kept(value, read[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(read) and all(map(kept, stored, read))
    return stored == read


@pytest.mark.parametrize("name", ["battle-1", "battle-2", "battle-3", "overwatch"])
def test_a_save_of_format_1_opens_whole_and_replays_to_the_end_that_it_states(name):
    save = read_save(path := RELEASED / f"format-1-{name}.steadfast")
    with zipfile.ZipFile(path) as archive:
        assert kept(json.loads(archive.read("record.json")), json.loads(msgspec.json.encode(save.record)))
    battle, header = save.record.battle(), save.header
    assert (battle.round, battle.score, battle.result) == (header.round, header.score, header.result)
    assert any("wins the roll-off" in line for line in prose(save.record))


def test_a_save_of_format_1_goes_on_from_the_middle_of_a_reaction():
    engine = Engine.resume(read_save(RELEASED / "format-1-overwatch.steadfast").record)
    assert isinstance(engine.decision, Overwatch)
    assert engine.give(Accept())[0].overwatch
