import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.files.library import BY_HAND, Library, Slot
from game.files.saves import read_save, saves_in, write_save
from game.model.battle import Result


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
    newer = replace(finished, header=replace(finished.header, version=99))
    spared.append(put(tmp_path, "autosave-2020-01-01-120002", newer, 10**8))
    latest = Library(tmp_path).write(Slot(), lambda: finished).result()
    assert set(tmp_path.iterdir()) == {latest, *old[11:], *spared}


def test_no_other_write_deletes_anything(tmp_path, finished):
    sixty(tmp_path, finished)
    library = Library(tmp_path)
    library.write(Slot(), lambda: going(finished)).result()
    library.write(Slot(BY_HAND), lambda: finished).result()
    assert len(saves_in(tmp_path)) == 62


def test_an_autosave_that_has_been_renamed_is_not_written_again(tmp_path, finished):
    path, library = put(tmp_path, "autosave-before-the-charge", going(finished), 10**9), Library(tmp_path)
    library.write(library.slot_of(path), lambda: finished).result()
    assert read_save(path).header.result is None


def test_the_hidden_twin_that_macos_gives_a_file_is_not_a_save(tmp_path, finished):
    (tmp_path / "._cannae.steadfast").write_bytes(b"\0\5\x16\7")
    assert [put(tmp_path, "cannae", finished, 10**9)] == saves_in(tmp_path)
