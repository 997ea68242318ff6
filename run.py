"""Sets Steadfast up in a .venv folder beside this file, and starts it. It needs nothing but Python 3.11 or later.

python run.py                 opens the game
python run.py COMMAND ...     runs any `steadfast` command
python run.py test [ARGS]     runs the tests; `test --full` runs each long check at its full count
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = str(HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def set_up(extras: str) -> None:
    """Installs once, and again whenever the project's needs or its folder change."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    stamp = HOME / f"installed-{digest}{extras}"
    if stamp.exists():
        return
    print("Setting up. This takes a minute, the first time only.", file=sys.stderr)
    venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Check the messages above and the network, and try again.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Steadfast needs Python 3.11 or later.")
    if arguments[:1] != ["test"]:
        set_up("")
        return subprocess.call([PYTHON, "-m", "game", *arguments])
    set_up("[dev]")
    if "--full" in arguments:
        arguments.remove("--full")
        os.environ["STEADFAST_FULL"] = "1"
    return subprocess.call(
        [PYTHON, "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", *arguments[1:]], cwd=ROOT
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
