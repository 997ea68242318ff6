"""An autosave is written whole once, and then added to."""

import errno
import os
import random
import zipfile

import pytest
from msgspec.structs import replace

from game.files.errors import BadFile
from game.files.saves import save_file
from game.files.saves.save_file import IncrementalSave, Save, SaveHeader, read_header, read_save
from tests.conftest import FULL
from tests.rules.test_undo_and_copies import played

ART = random.Random(1).randbytes(200_000)


def at(pause, number=2):
    record, states = played(number)
    return Save(SaveHeader.of(states[pause][0], ("human", "normal")), record.up_to(pause), ART)


@pytest.fixture
def growing(tmp_path):
    return IncrementalSave(tmp_path / "battle.steadfast")


@pytest.mark.parametrize("changes_bytes", [1, 2000, 24_000])
def test_it_holds_the_battle_after_any_run_of_orders_and_undos(growing, monkeypatch, changes_bytes):
    monkeypatch.setattr(save_file, "_CHANGES_BYTES", changes_bytes)
    chance, pause = random.Random(changes_bytes), 0
    for _ in range(120):
        pause = max(pause + chance.choice((1, 1, 1, 3, -2)), 0) % len(played(2)[1])
        growing.write(at(pause))
        if FULL or chance.random() < 0.2:
            assert read_save(growing.path) == at(pause)
    assert read_save(growing.path) == at(pause)
    with zipfile.ZipFile(growing.path) as archive:
        assert archive.testzip() is None


def test_an_addition_that_is_cut_short_at_any_byte_leaves_the_save_before_it(growing, tmp_path):
    growing.write(at(1))
    growing.write(at(2))
    before = growing.path.read_bytes()
    growing.write(at(3))
    after, cut = growing.path.read_bytes(), tmp_path / "cut.steadfast"
    assert after.startswith(before) and len(after) - len(before) < 5000
    for size in [*range(len(before), len(after), 1 if FULL else 23), *range(len(after) - 30, len(after))]:
        cut.write_bytes(after[:size])
        assert read_save(cut) == at(2)


def test_an_addition_that_fails_is_taken_back_and_the_next_one_makes_it_good(growing, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    growing.write(at(1))
    before = growing.path.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(BadFile, match="disk has room"):
        patch.setattr(os, "fsync", full)
        growing.write(at(2))
    assert growing.path.read_bytes() == before
    growing.write(at(3))
    assert read_save(growing.path) == at(3)


def test_another_battle_in_the_same_file_is_written_whole(growing):
    growing.write(at(1))
    other = replace(at(2), record=replace(at(2).record, seed=99), scenery=b"other art")
    growing.write(other)
    assert read_save(growing.path) == other


def test_the_picture_keeps_up_and_ends_with_the_last(growing):
    last = len(played(2)[1]) - 1
    for pause in range(last - 20, last + 1):
        growing.write(replace(at(pause), picture=str(pause).encode()))
        assert pause - int(read_header(growing.path)[1]) < 8
    assert int(read_header(growing.path)[1]) == last
