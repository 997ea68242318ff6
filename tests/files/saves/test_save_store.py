import errno
import os
import re
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.files.errors import BadFile
from game.files.saves.save_file import read_save, write_save
from game.files.saves.save_folder import MANUAL_SAVE, saves_in
from game.files.saves.save_store import SaveSlot, SaveStore
from game.model.battle import Result
from tests.files.saves.test_save_file import rewrite


@pytest.fixture(scope="module")
def finished():
    saves = map(read_save, sorted((Path(__file__).parent / "released").iterdir()))
    return next(save for save in saves if isinstance(save.header.result, Result))


def going(save):
    return replace(save, header=replace(save.header, result=None))


def put(folder, stem, save, written):
    write_save(path := folder / f"{stem}.steadfast", save)
    os.utime(path, (written, written))
    return path


def sixty(folder, save, since=10**9):
    """Autosaves, the oldest first."""
    return [put(folder, f"autosave-2026-01-01-1200{n:02}", save, since + n) for n in range(60)]


# In the second case the clock has been set back, so the battle that has just ended seems the oldest.
@pytest.mark.parametrize("since", [10**9, 4 * 10**9])
def test_the_end_of_a_battle_deletes_only_old_finished_autosaves(tmp_path, finished, since):
    old = sixty(tmp_path, finished, since)
    names = ("saved-2020-01-01-120000", "autosave-my-best", "autosave-2020-01-01-120000 copy", "cannae")
    spared = [put(tmp_path, name, finished, 10**8) for name in names]
    spared.append(put(tmp_path, "autosave-2020-01-01-120001", going(finished), 10**8))
    spared.append(newer := put(tmp_path, "autosave-2020-01-01-120002", finished, 10**8))
    rewrite(newer, "header.json", lambda text: re.sub(rb'"version":\d+', b'"version":99', text))
    os.utime(newer, (10**8, 10**8))
    latest = SaveStore(tmp_path).write(SaveSlot(), lambda: finished).result()
    assert set(tmp_path.iterdir()) == {latest, *old[11:], *spared}


def test_no_other_write_deletes_anything(tmp_path, finished):
    sixty(tmp_path, finished)
    save_store = SaveStore(tmp_path)
    save_store.write(SaveSlot(), lambda: going(finished)).result()
    save_store.write(SaveSlot(MANUAL_SAVE), lambda: finished).result()
    assert len(saves_in(tmp_path)) == 62


def test_an_autosave_that_has_been_renamed_is_not_written_again(tmp_path, finished):
    path, save_store = put(tmp_path, "autosave-before-the-charge", going(finished), 10**9), SaveStore(tmp_path)
    save_store.write(save_store.slot_of(path), lambda: finished).result()
    assert read_save(path).header.result is None


def test_the_hidden_twin_that_macos_gives_a_file_is_not_a_save(tmp_path, finished):
    (tmp_path / "._cannae.steadfast").write_bytes(b"\0\5\x16\7")
    assert [put(tmp_path, "cannae", finished, 10**9)] == saves_in(tmp_path)


def test_continue_finds_an_unfinished_battle_behind_any_number_of_finished_ones(tmp_path, finished):
    sixty(tmp_path, finished)
    oldest = put(tmp_path, "autosave-2020-01-01-120000", going(finished), 10**8)
    assert SaveStore(tmp_path).unfinished()[0] == oldest


def test_a_copy_goes_on_in_its_autosave_only_while_they_hold_the_same_battle(tmp_path, finished):
    early, late = (replace(going(finished), record=finished.record.up_to(pause)) for pause in (5, 6))
    autosave, save_store = put(tmp_path, "autosave-2026-01-01-120000", late, 10**9), SaveStore(tmp_path)
    assert save_store.slot_of(put(tmp_path, "saved-2026-01-01-120001", late, 10**9)).path == autosave
    assert save_store.slot_of(put(tmp_path, "saved-2026-01-01-120002", early, 10**9)).path is None


def test_continue_offers_a_copy_unless_its_battle_has_been_fought_out(tmp_path, finished):
    autosave, save_store = put(tmp_path, "autosave-2026-01-01-120000", finished, 10**9), SaveStore(tmp_path)
    header = replace(finished.header, result=None, copy_of=autosave.name)
    copy = put(tmp_path, "saved-2026-01-01-120500", replace(finished, header=header), 10**8)
    assert save_store.unfinished() is None
    kept = save_store.keep(autosave)
    assert save_store.unfinished() is None
    save_store.delete(kept)
    assert save_store.unfinished()[0] == copy


def held(monkeypatch, method, times):
    """As Windows does while a scanner has the file open."""
    usual, refusals = getattr(Path, method), iter(range(times))

    def call(*given, **named):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return usual(*given, **named)

    monkeypatch.setattr(Path, method, call)
    monkeypatch.setattr(time, "sleep", lambda _: None)


@pytest.mark.parametrize("method", ["replace", "rename", "unlink"])
def test_a_file_that_is_held_for_a_moment_is_tried_again(tmp_path, finished, monkeypatch, method):
    save_store = SaveStore(tmp_path)
    held(monkeypatch, method, 3)
    kept = save_store.keep(save_store.write(SaveSlot(), lambda: finished).result())
    assert read_save(kept).record == finished.record
    held(monkeypatch, "unlink", 3)
    save_store.delete(kept)
    assert not list(tmp_path.iterdir())


def test_a_file_that_stays_held_is_reported_and_left_whole(tmp_path, finished, monkeypatch):
    path = put(tmp_path, "cannae", finished, 10**9)
    held(monkeypatch, "replace", 1000)
    with pytest.raises(BadFile, match="Permission denied"):
        write_save(path, going(finished))
    assert list(tmp_path.iterdir()) == [path] and read_save(path).header.result
