"""Sets Steadfast up in a .venv folder beside this file, and starts it. It needs nothing but Python 3.11 or later.

python run.py                 opens the game
python run.py COMMAND ...     runs any `steadfast` command
python run.py test [ARGS]     runs the tests; `test --full` runs each long check at its full count
python run.py build           builds dist/steadfast, a folder that runs with no Python installed
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def finds_the_game() -> bool:
    """Whether .venv can import the game. It cannot once the Python that made it is upgraded or removed."""
    try:
        return subprocess.call([PYTHON, "-I", "-c", "import game"], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def set_up(extras: str) -> None:
    """Installs the game in .venv the first time, and again whenever its libraries, its folder or Python change."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    stamp, stamps = VENV / f"installed-{digest}{extras}", list(VENV.glob("installed-*"))
    works = finds_the_game()
    if works and stamp.exists():
        return
    print("Setting up. This takes a minute, the first time only.", file=sys.stderr)
    if not (works and stamps):
        # A .venv that works and has no stamp is the user's own, and keeps what is in it.
        venv.create(VENV, clear=bool(stamps) or not Path(PYTHON).exists(), with_pip=True, symlinks=os.name != "nt")
    for old in stamps:
        if digest not in old.name:
            old.unlink(missing_ok=True)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Check the messages above and the network, and try again.")
    stamp.touch()


def python(*arguments: str, cwd: Path | None = None) -> int:
    """Runs the Python in .venv, and returns its exit status."""
    # Ctrl+C reaches the child too, which needs time to save or to report.
    signal.signal(signal.SIGINT, lambda *_: None)
    with subprocess.Popen([PYTHON, *arguments], cwd=cwd) as child:
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Steadfast needs Python 3.11 or later.")
    if arguments[:1] == ["build"]:
        set_up("[build]")
        return python("-m", "PyInstaller", "--noconfirm", "tools/steadfast.spec", *arguments[1:], cwd=ROOT)
    if arguments[:1] != ["test"]:
        set_up("")
        # With -P, a file in the user's folder cannot stand in for a module of the same name.
        return python("-P", "-m", "game", *arguments)
    set_up("[dev,build]" if "--full" in arguments else "[dev]")
    if "--full" in arguments:
        arguments.remove("--full")
        os.environ["STEADFAST_FULL"] = "1"
    return python("-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", *arguments[1:], cwd=ROOT)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
