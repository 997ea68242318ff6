"""The folder of saves: where it is, how its files are named, and which it holds."""

import re
from datetime import datetime
from pathlib import Path

import platformdirs

from game.files.disk import file_stamp, unused_path
from game.files.saves.save_file import SAVE_SUFFIX

AUTOSAVE, MANUAL_SAVE = "autosave", "saved"
_TIMESTAMPED_NAME = re.compile(rf"({AUTOSAVE}|{MANUAL_SAVE})-\d{{4}}-\d\d-\d\d-\d{{6}}(-\d+)?")


def saves_folder() -> Path:
    return platformdirs.user_data_path("steadfast", appauthor=False) / "saves"


def timestamped_name(kind: str) -> str:
    """A file name made of the kind and the time, and of nothing that a user typed."""
    return f"{kind}-{datetime.now():%Y-%m-%d-%H%M%S}"


def new_save_path(folder: Path, stem: str) -> Path:
    """A path for a new save, which no file in the folder has."""
    return unused_path(folder / f"{stem}{SAVE_SUFFIX}")


def saves_in(folder: Path) -> list[Path]:
    """The folder's saves, newest first."""
    # On some disks macOS puts a hidden file of the same ending beside each.
    found = ((stamp[0], path) for path in folder.glob(f"[!.]*{SAVE_SUFFIX}") if (stamp := file_stamp(path)))
    return [path for _, path in sorted(found, reverse=True)]


def save_kind(path: Path) -> str | None:
    """AUTOSAVE or MANUAL_SAVE if the save has the name that the game gave it, and None if a person has named it."""
    found = _TIMESTAMPED_NAME.fullmatch(path.stem)
    return found[1] if found else None
