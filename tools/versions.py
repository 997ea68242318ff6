"""Checks that two Pythons play the same battles, and that the oldest libraries that are allowed pass the tests.

Run it with the oldest Python that the game supports. It installs into a temporary folder, and needs only pip.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_PLAYERS = (("normal", "normal"), ("hard", "random"))


def minimums(project: str) -> list[str]:
    """Each library of a pyproject.toml, pinned to its least version."""
    needs = tomllib.loads(project)["project"]["dependencies"]
    return [re.sub(r">=([\w.]+)(,[^;]*)?", r"==\1", need, count=1) for need in needs]


def first_difference(ours: Path, theirs: Path) -> str | None:
    """Describes the first difference between the battles in two saves that `simulate` wrote, if there is one."""
    first, second = (json.loads(zipfile.Path(save, "record.json").read_bytes()) for save in (ours, theirs))
    for name in ("events", "orders"):
        for number, (one, other) in enumerate(zip(first[name], second[name], strict=False), 1):
            if one != other:
                return f"item {number} of the {name} is {one['type']} in one, and another {other['type']} in the other"
    return None if first == second else "the tables, the armies or the lengths differ"


def _output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


def _install(python: str, folder: Path, *needs: str) -> Path:
    _output(python, "-m", "venv", folder)
    inside = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    _output(inside, "-m", "pip", "install", "--editable", *needs)
    print(f"Installed for {_output(inside, '--version').strip()}.", flush=True)
    return inside


def _same_battles(other: str, games: int, folder: Path) -> bool:
    pythons = [_install(python, folder / f"python-{n}", ".") for n, python in enumerate((sys.executable, other))]
    maps = sorted(path.stem for path in (ROOT / "maps").glob("*.tmx"))

    def faults(number: int) -> list[str]:
        name, players = maps[number // len(_PLAYERS)], _PLAYERS[number % len(_PLAYERS)]
        folders = [folder / f"saves-{number}-{n}" for n in (0, 1)]
        options = "--players", *players, "--games", str(games), "--seed", str(1 + number * games), "--jobs", "1"
        for python, saves in zip(pythons, folders, strict=True):
            _output(python, "-m", "game", "simulate", name, *options, "--save", saves)
        found = []
        for pair in zip(*(sorted(saves.iterdir()) for saves in folders), strict=True):
            troubles = [first_difference(*pair), *map(_unverified, pythons, pair[::-1])]
            found += [f"{name}, {' '.join(players)}, {pair[0].stem}: {trouble}" for trouble in troubles if trouble]
        return found

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = [fault for each in pool.map(faults, range(len(maps) * len(_PLAYERS))) for fault in each]
    print(*found, f"{len(maps) * len(_PLAYERS) * games} battles on both, with {len(found)} faults.", sep="\n")
    return not found


def _unverified(python: Path, save: Path) -> str:
    try:
        _output(python, "-m", "game", "replay", save, "--verify")
    except subprocess.CalledProcessError as error:
        return f"it does not verify on the other Python: {error.stderr}"
    return ""


def _minimums_pass(tests: list[str], folder: Path) -> bool:
    pins = minimums((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    python = _install(sys.executable, folder / "minimums", ".[dev]", *pins)
    print("Testing with", ", ".join(pin.partition(";")[0] for pin in pins), flush=True)
    return subprocess.call([python, "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", *tests], cwd=ROOT) == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.versions", description=__doc__)
    parser.add_argument("other", metavar="PYTHON", help="the other interpreter, such as python3.14")
    parser.add_argument("--games", type=int, default=1, metavar="N", help="for each map and pair of players (1)")
    parser.add_argument("--only", choices=("battles", "minimums"), help="make one of the two checks")
    parser.add_argument("--tests", nargs=argparse.REMAINDER, default=[], help="pass the rest to pytest")
    args = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            same = args.only == "minimums" or _same_battles(args.other, args.games, Path(folder))
            passed = args.only == "battles" or _minimums_pass(args.tests, Path(folder))
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error}\n{error.stderr}")
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} was not found. Give the name or the full path of a Python interpreter.")
    return 0 if same and passed else 1


if __name__ == "__main__":
    sys.exit(main())
