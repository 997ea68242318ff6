"""The commands with their output going somewhere awkward, or given the wrong kind of file."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.main import main
from tests.support.sample_files import ARMY, map_object, object_layer, properties, tmx, write


def steadfast(*arguments, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "game", *map(str, arguments)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, check=False)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_has_gone_ends_the_command_quietly(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    done = steadfast("check", "watch", stdout=writer, PYTHONUNBUFFERED=unbuffered)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no device that is always full")
def test_a_full_disk_gets_a_message():
    with Path("/dev/full").open("w") as full:
        done = steadfast("check", "watch", stdout=full)
    assert (done.returncode, done.stderr) == (1, b"The result cannot be written: the disk is full.\n")


def test_letters_that_the_terminal_lacks_are_escaped(tmp_path):
    army = write(tmp_path / "a.toml", ARMY.replace("Border Watch", "Élite [/b] 軍 −1"))
    done = steadfast("check", army, PYTHONIOENCODING="latin-1")
    assert done.returncode == 0
    assert done.stdout.decode("latin-1").startswith(r"Élite [/b] \u8ecd -1: an army")


def test_a_file_of_another_kind_is_named_as_such(tmp_path, capsys):
    army, map = write(tmp_path / "a.toml", ARMY), write(tmp_path / "a.tmx", tmx())
    assert main(["measure", str(army), "9,9", "20,20"]) == 1
    assert "army files cannot stand for map files" in capsys.readouterr().err
    assert main(["simulate", "--armies", str(map), "watch"]) == 1
    assert "map files cannot stand for army files" in capsys.readouterr().err


def test_a_certain_result_has_a_chance_of_no_more_than_one(tmp_path, capsys):
    army = str(write(tmp_path / "a.toml", ARMY))
    assert main(["odds", "fight", "first-rifles", "tank", "--armies", army, "watch", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert all(0 <= chance <= 1 for side in figures.values() for chance in side["lost"])


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_stream_that_was_closed_before_the_start_is_left_alone(stream, monkeypatch, capsys):
    save = min((Path(__file__).parent.parent / "files" / "saves" / "released").iterdir())
    for arguments in (["replay", str(save), "--json"], ["odds", "shoot", "hounds", "hounds"]):
        monkeypatch.setattr(sys, stream, None)
        assert main(arguments) == 0
    capsys.readouterr()
    monkeypatch.setattr(sys, stream, None)
    assert main(["check", "nothing"]) == 1
    assert not capsys.readouterr().out


def test_a_place_for_a_unit_that_the_army_lacks_is_reported(tmp_path, capsys):
    guard = map_object("unit", properties(side=1), name="guard")
    map, army = write(tmp_path / "a.tmx", tmx(object_layer(guard), height=30)), write(tmp_path / "a.toml", ARMY)
    assert main(["simulate", str(map), "--armies", str(army), str(army), "--games", "1"]) == 0
    assert 'side 1 has no unit called "guard"' in capsys.readouterr().err


def test_ctrl_c_while_a_command_is_still_loading_ends_it_quietly(monkeypatch):
    monkeypatch.setattr("game.cli.commands.check.configure", lambda _: signal.default_int_handler(signal.SIGINT, None))
    assert main(["check", "watch"]) == 130
