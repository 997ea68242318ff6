import errno
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.files.errors import BadFile
from game.files.saves.event_checks import REASON_VALUE_COUNTS
from game.files.saves.save_checks import apply_if_valid
from game.files.saves.save_file import Save, SaveHeader, read_header, read_save, write_save
from game.files.saves.save_folder import new_save_path, saves_in
from game.model.battle import Verdict
from game.model.events import Event, MoveKind
from game.model.rolls import Reason, ReasonCode
from game.model.scenario import Objective, Scenario
from game.odds.tally import tally
from game.text.log.events import describe_event
from game.text.roll_reasons import reason_text
from game.ui.animation.queue import AnimationQueue
from tests.conftest import FULL
from tests.rules.test_undo_and_copies import played


@pytest.fixture
def save():
    record, states = played(2)
    return Save(SaveHeader.of(states[-1][0], ("human", "normal")), record, b"scenery", b"picture")


@pytest.fixture
def path(tmp_path, save):
    write_save(path := tmp_path / "csata é.steadfast", save)
    return path


def rewrite(path, name, change):
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))


def test_a_save_comes_back_whole(path, save):
    assert read_save(path) == save
    assert read_header(path) == (save.header, b"picture")


def test_a_new_save_never_takes_an_old_ones_name(path):
    assert new_save_path(path.parent, path.stem).name == "csata é-2.steadfast"
    assert saves_in(path.parent) == [path]


@pytest.mark.parametrize("share", [0.001, 0.3, 0.99])
def test_a_save_that_was_cut_off_says_so(path, share):
    path.write_bytes(path.read_bytes()[: round(path.stat().st_size * share)])
    with pytest.raises(BadFile, match="cut off or damaged"):
        read_save(path)


def test_a_foreign_file_says_so(path):
    path.write_text("<map/>")
    with pytest.raises(BadFile, match="not a Steadfast save"):
        read_save(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("readme.txt", "hello")
    with pytest.raises(BadFile, match="not a Steadfast save"):
        read_save(path)


def test_a_newer_save_says_so_and_is_left_alone(path):
    rewrite(path, "header.json", lambda _: b'{"format": "steadfast save", "version": 99, "title": 5}')
    before = path.read_bytes()
    with pytest.raises(BadFile, match=r"newer Steadfast.*Update the game"):
        read_save(path)
    assert path.read_bytes() == before


def test_a_save_that_could_not_be_opened_again_is_not_written(path, save):
    field = replace(save.record.field, scenario=Scenario(objectives=(Objective((0, 0)),) * 1_000_000))
    with pytest.raises(BadFile, match="past a save's limits"):
        write_save(path, Save(save.header, replace(save.record, field=field)))
    assert read_save(path) == save


def test_a_full_disk_keeps_the_last_save(path, save, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadFile, match=r"cannot be saved.*disk has room"):
        write_save(path, Save(save.header, save.record.up_to(3)))
    assert read_save(path) == save
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (rb'"Deployed","unit":\d+', b'"Deployed","unit":-1'),
        (rb'"spots":\[\[[^,]*', b'"spots":[[1e18'),
        (rb'"objectives":\[\{"at":\[[^,]*', b'"objectives":[{"at":[1e18'),
    ],
)
def test_a_save_that_was_edited_into_nonsense_says_so(path, old, new):
    rewrite(path, "record.json", lambda text: re.sub(old, new, text))
    with pytest.raises(BadFile, match="has been altered"):
        read_save(path)


def test_the_commands_write_check_print_and_verify_a_save(tmp_path, capsys):
    assert main(["simulate", "steading", "--games", "1", "--seed", "7", "--save", str(tmp_path / "new")]) == 0
    path = str(tmp_path / "new" / "battle-7.steadfast")
    capsys.readouterr()
    assert main(["check", path, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["players"] == ["normal", "normal"]
    assert main(["replay", path, "--json"]) == 0
    kinds = [json.loads(line)["type"] for line in capsys.readouterr().out.splitlines()]
    assert (kinds[0], kinds[-1]) == ("RolledOff", "BattleEnded")
    assert main(["replay", path, "--text"]) == 0
    assert "wins the roll-off" in capsys.readouterr().out
    assert main(["replay", path, "--verify"]) == 0


def test_verify_fails_on_a_save_whose_dice_were_changed(path, capsys):
    rewrite(path, "record.json", lambda text: text.replace(b'"seed":2,', b'"seed":3,'))
    assert main(["replay", str(path), "--verify"]) == 1
    said = capsys.readouterr().err
    assert "the save has" in said and "rules have changed" not in said


def numbers_and_lists(value):
    """Each place in an event that can be edited without changing its type."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:2]):
        if type(inner) is int:
            yield from ((value, key, new) for new in (-1, 0, 2, 7, 99))
        elif isinstance(inner, bool):
            yield value, key, not inner
        elif isinstance(inner, str) and key != "type":
            kinds = (kind for kind in (MoveKind, ReasonCode, Verdict) if inner in list(kind))
            yield from ((value, key, new) for kind in kinds for new in list(kind)[:12])
        elif isinstance(inner, dict | list):
            yield from ((value, key, new) for new in ([], None))
            yield from numbers_and_lists(inner)


def test_an_edited_event_is_refused_or_else_can_be_shown():
    seen, outcomes = Counter(), set()
    for path in sorted((Path(__file__).parent / "released").iterdir()):
        record = read_save(path).record
        for event, battle in zip(record.events, record.battles(), strict=False):
            seen[type(event)] += 1
            if seen[type(event)] > (40 if FULL else 3):
                continue
            stored = json.loads(msgspec.json.encode(event))
            for holder, key, new in numbers_and_lists(stored):
                old, holder[key] = holder[key], new
                try:
                    edited = msgspec.convert(stored, Event)
                    sound = apply_if_valid(battle, edited) is not None
                except msgspec.ValidationError:
                    sound = False
                holder[key] = old
                outcomes.add(sound)
                if sound:
                    queue = AnimationQueue(battle)
                    queue.add([edited])
                    assert describe_event(edited, battle).text and tally(battle, [edited])
    assert outcomes == {True, False}


def test_loading_needs_none_of_the_logs_words(path):
    script = "import sys; from game.files.saves.save_file import *; read_save(Path(sys.argv[1])); print(*sys.modules)"
    assert "game.text" not in subprocess.check_output([sys.executable, "-c", script, path], text=True)


@pytest.mark.parametrize("why", ReasonCode)
def test_a_reason_with_as_many_values_as_loading_asks_for_can_be_put_into_words(why):
    assert reason_text(Reason(why, (1,) * REASON_VALUE_COUNTS.get(why, 0)))
