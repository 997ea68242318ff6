"""run.py's setting up, with real virtual environments. Only pip is stood in for."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it knows where other systems put packages")


@pytest.fixture
def installs(tmp_path, monkeypatch):
    done, call, create, home = [], subprocess.call, venv.create, tmp_path / ".venv"

    def install_or_call(command, **options):
        if "pip" not in command:
            return call(command, **options)
        done.append(command[-1])
        (next(home.glob("lib/python*/site-packages")) / "game.py").touch()
        return 0

    (tmp_path / "pyproject.toml").write_text("first")
    for name, value in {"ROOT": tmp_path, "VENV": home, "PYTHON": str(home / "bin/python")}.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr(subprocess, "call", install_or_call)
    monkeypatch.setattr(venv, "create", lambda folder, **options: create(folder, **options | {"with_pip": False}))
    return done


def upgrade():
    """A newer Python looks for packages in a folder of another name."""
    (folder,) = run.VENV.glob("lib/python*")
    folder.rename(folder.with_name("older"))


def remove():
    for link in run.VENV.glob("bin/python*"):
        link.unlink()
        link.symlink_to(run.ROOT / "gone")


@pytest.mark.parametrize("change", [upgrade, remove, lambda: shutil.rmtree(run.VENV / "bin")])
def test_it_sets_up_once_and_again_when_python_has_changed(installs, change):
    for extras in ("", "[dev]", "", "[dev]"):
        run.set_up(extras)
    assert installs == [".", ".[dev]"]
    change()
    for extras in ("", "[dev]"):
        run.set_up(extras)
    assert installs == [".", ".[dev]"] * 2 and run.finds_the_game()


def test_it_installs_again_when_the_needs_change_back(installs):
    for needs in ("first", "second", "first"):
        (run.ROOT / "pyproject.toml").write_text(needs)
        run.set_up("")
    assert len(installs) == 3


def test_a_venv_that_the_user_made_keeps_what_is_in_it(installs):
    venv.create(run.VENV, symlinks=True)
    (own := Path(run.VENV, "mine.txt")).touch()
    run.set_up("")
    assert own.exists() and installs


@pytest.mark.parametrize(
    ("arguments", "extras", "module"),
    [
        (["simulate"], "", "game"),
        (["build"], "[build]", "PyInstaller"),
        (["test"], "[dev]", "pytest"),
        (["test", "--full"], "[dev,build]", "pytest"),
    ],
)
def test_each_command_installs_only_what_it_needs(monkeypatch, arguments, extras, module):
    done = []
    monkeypatch.setattr(run.os, "environ", {})
    monkeypatch.setattr(run, "set_up", done.append)
    monkeypatch.setattr(run, "python", lambda *words, cwd=None: done.append(words[words.index("-m") + 1]))
    run.main(list(arguments))
    assert done == [extras, module]
