"""Builds the folder that needs no Python, and uses it away from the checkout. It runs only at the full count."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import FULL

ROOT = Path(__file__).resolve().parents[1]
GUIDE = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text(encoding="utf-8"), re.DOTALL)

pytestmark = pytest.mark.skipif(not FULL, reason="building takes half a minute")


class Copy:
    """An installed game, run in a home of its own with no Python on the path."""

    def __init__(self, program, home):
        self.program, self.home = program, home
        kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
        self.options = {"cwd": home, "env": kept | {"HOME": str(home), "PATH": ""}, "stdout": subprocess.PIPE}

    def start(self, *arguments):
        return subprocess.Popen([self.program, *arguments], **self.options)

    def run(self, *arguments):
        return subprocess.run([self.program, *arguments], check=True, timeout=900, **self.options).stdout

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))


def is_lean_and_has_licences(inside):
    names = {path.name for path in inside.rglob("*")}
    assert {"steadfast.png", "LGPL.txt", "NotoSans-LICENSE.txt", "LICENSE_GEOS"} <= names
    assert not names & {"direct_url.json", "hypothesis", "mypy", "psutil", "setuptools", "tcod"}
    assert not list(inside.rglob("*.po"))
    assert len(list(inside.rglob("*.mo"))) == len(list((ROOT / "assets").rglob("*.mo")))


def plays_and_draws(copy):
    assert copy.json("simulate", "steading", "--games", "2", "--jobs", "2")["games"] == 2
    copy.run("new-map", "mine")
    assert copy.json("check", "mine/my-map.tmx")["ok"]
    copy.run("render", "mine/my-map.tmx", "-o", "mine.png")
    assert (copy.home / "mine.png").read_bytes().startswith(b"\x89PNG")
    tourist = f"{ROOT / 'tests/support/window_tour.py'}:Tourist"
    copy.run("simulate", "steading", "--games", "1", "--players", tourist, "grab")


def runs_bots(copy):
    # The game itself imports none of these modules.
    (copy.home / "beside.py").write_text("import cProfile, shelve, sqlite3, timeit")
    (copy.home / "marcher.py").write_text("\n".join(["import beside", *GUIDE]), encoding="utf-8")
    played = copy.json(
        "simulate", "steading", "--games", "2", "--jobs", "2", "--players", "marcher.py:Marcher", "random"
    )
    assert played["wins"] == [2, 0]


def hosts(copy):
    with copy.start("serve", "--port", "0", "--data", "server", "--json") as server:
        try:
            key = json.loads(server.stdout.readline())["server"]
            first, second = copy.json("invite", "steading", "--server", key)["seats"]
            with copy.start("join", first, "--player", "grab", "--json") as guest:
                try:
                    assert copy.json("join", second, "--player", "rush") == json.load(guest.stdout)
                finally:
                    guest.kill()
        finally:
            server.kill()


def opens_the_first_releases_files(copy):
    for save in (ROOT / "tests/files/saves/released").iterdir():
        assert b"wins the roll-off" in copy.run("replay", save, "--text")
    for army in (ROOT / "tests/files/armies/first_release").iterdir():
        assert copy.json("check", army)["ok"]


# One test, because each of pytest's workers would build a shared fixture again.
def test_the_built_folder_does_all_that_the_game_does(tmp_path):
    places = "--distpath", tmp_path / "dist", "--workpath", tmp_path / "build"
    subprocess.run([sys.executable, "-m", "PyInstaller", "tools/steadfast.spec", *places], cwd=ROOT, check=True)
    folder = (tmp_path / "dist" / "steadfast").rename(tmp_path / "Zoë's games")
    is_lean_and_has_licences(folder / "_internal")
    (home := tmp_path / "home").mkdir()
    for check in (plays_and_draws, runs_bots, hosts, opens_the_first_releases_files):
        check(Copy(folder / "steadfast", home))
