"""PyInstaller's recipe for a folder that runs with no Python installed. `python run.py build` follows it."""

import sys
import sysconfig
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import pygame
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(CONF["specpath"]).parent
ICON = str(Path(CONF["workpath"], "steadfast.png"))
# Libraries import these if they happen to be installed. Of pygame_gui, only the fonts are wanted.
UNUSED = ["attr", "hypothesis", "mypy", "PIL._avif", "pkg_resources", "psutil", "pygame_gui", "pytest", "setuptools"]
# Of the standard library, these are large, need a terminal or are for Python's own developers.
UNUSED += ["_curses", "_curses_panel", "_dbm", "_gdbm", "_tkinter", "curses", "distutils", "ensurepip", "idlelib"]
UNUSED += ["lib2to3", "msilib", "nis", "pydoc_data", "readline", "test", "tkinter", "turtle", "turtledemo", "venv"]
FOR_BOTS = [name for name in sorted(sys.stdlib_module_names) if name not in UNUSED and find_spec(name)]
# direct_url.json names the builder's own folder. An old C++ runtime would break a newer Linux's graphics drivers.
LEFT_OUT = ("*.po", "*.pot", "direct_url.json", "libstdc++.so.*", "libgcc_s.so.*")


def wanted(files: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    return [file for file in files if not any(map(Path(file[0]).match, LEFT_OUT))]


# PyInstaller turns a PNG into the kind of icon that Windows or macOS wants.
pygame.image.save(pygame.image.load_sized_svg(ROOT / "assets/interface/icon.svg", (1024, 1024)), ICON)
python_home = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))

found = Analysis(
    [ROOT / "game/__main__.py"],
    # Commands and pytmx are imported by name, and only bots import game.bots.
    hiddenimports=[*collect_submodules("game"), "pytmx.util_pygame", *FOR_BOTS],
    excludes=UNUSED,
    datas=[
        (ICON, "."),
        *((ROOT / folder, f"game/bundled/{folder}") for folder in ("assets", "docs/rules", "maps")),
        # The game looks for the fonts beside the package's __init__.py.
        *collect_data_files("pygame_gui", True, includes=["data/Noto*", "data/licenses/Noto*"]),
        (str(metadata.distribution("pygame_gui").locate_file("pygame_gui/__init__.py")), "pygame_gui"),
        # These hold the versions for an error report, and every licence but the two below.
        *copy_metadata("steadfast-tactics", recursive=True),
        *collect_data_files("pygame", includes=["**/LGPL.txt"]),
        *((licence, "python-licence") for licence in python_home.glob("LICENSE.txt")),
    ],
)


def program(name: str, console: bool) -> object:
    return EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)


programs = [program("steadfast", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # There, a program either always opens a terminal or can never print to one.
    programs.append(program("Play Steadfast", console=False))
folder = COLLECT(*programs, wanted(found.binaries), wanted(found.datas), name="steadfast")
if sys.platform == "darwin":
    BUNDLE(folder, name="Steadfast.app", icon=ICON, version=metadata.version("steadfast-tactics"))
