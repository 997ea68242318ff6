"""The computer players of any git commit, playing by today's rules. `hard@742e749` names one."""

import importlib
import io
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
BUNDLED = "from game.files.bundled import bundled"


def _git(*arguments):
    return subprocess.run(["git", "-C", ROOT, *arguments], capture_output=True, check=True).stdout


@cache
def _exported(commit):
    """The commit's registry of players, and the temporary folder that holds them under another package name."""
    sha = _git("rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}").decode().strip()
    folder, package = tempfile.TemporaryDirectory(), f"players_{sha}"
    zipfile.ZipFile(io.BytesIO(_git("archive", "--format=zip", sha, "game/players", "assets"))).extractall(folder.name)
    own_files = f"bundled = __import__('pathlib').Path({folder.name!r}).joinpath"
    for path in Path(folder.name, "game", "players").rename(Path(folder.name, package)).rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        path.write_text(source.replace("game.players", package).replace(BUNDLED, own_files), encoding="utf-8")
    Path(folder.name, "game").rmdir()
    sys.path.append(folder.name)
    return importlib.import_module(f"{package}.registry"), folder


def entrant(name):
    """What `play_headless` takes for a player: a past one's class, or else the name as it is."""
    if not isinstance(name, str) or "@" not in name:
        return name
    level, commit = name.split("@", 1)
    return _exported(commit)[0].COMPUTERS[level]
