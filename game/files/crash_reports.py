"""Reports of unexpected errors, each beside a save of the battle as it stood just before."""

import os
import platform
import re
import sys
import traceback
from importlib import metadata
from pathlib import Path, PureWindowsPath

import msgspec
from msgspec import Struct

from game.files.disk import make_folder, unused_path, write_atomically
from game.files.saves.save_file import SAVE_SUFFIX, Save, write_save
from game.files.saves.save_folder import timestamped_name
from game.i18n import tr
from game.model.orders import Order

_PACKAGES = ("steadfast-tactics", "pygame-ce", "pymunk", "pytmx", "shapely", "numpy", "msgspec")
_GAME = Path(__file__).parents[1]
# The folders of a path that begins at a root, a home or a dot. A name may hold spaces and apostrophes.
_FOLDERS = re.compile(
    r"""(?<![^\s"'(\[=:]) (?:[A-Za-z]:|~\w*|\.\.?)? [\\/]+ (?![\s\\/]) (?:(?:[^\\/"':]|'(?![,)\]}\s]))+ [\\/]+)*""",
    re.VERBOSE,
)
# An invitation or a server's key, of which only the start is kept.
_SECRETS = re.compile(r"(steadfast-\s*(?:key|seat|watch)-)(?:[a-z2-7\s]|\\[nr])+", re.IGNORECASE)


class CrashReport(Struct, frozen=True, kw_only=True):
    """What a report's JSON holds.

    `doing` says what was under way, and `order` is the one being carried out. `inputs` end with the latest.
    """

    traceback: list[str]
    doing: str
    save: str | None
    order: Order | None
    inputs: list[str]
    command: list[str]
    versions: dict[str, str]


def write_crash_report(
    folder: Path, error: BaseException, doing: str, save: Save | None, order: Order | None, inputs: list[str]
) -> Path:
    """Writes a report and returns its path, or raises BadFile. It is for sharing, so it has no folder or secret."""
    make_folder(folder)
    path = unused_path(folder / f"{timestamped_name('report')}.json")
    if save:
        write_save(path.with_suffix(SAVE_SUFFIX), save)
    versions = {name: found.version for name in _PACKAGES for found in metadata.distributions(name=name)}
    # A pasted secret may run over several lines.
    lines = [line for part in traceback.format_exception(error) for line in _without_secrets(part).splitlines()]
    report = CrashReport(
        traceback=[_fit_to_share(line) for line in lines],
        doing=_fit_to_share(doing),
        save=path.with_suffix(SAVE_SUFFIX).name if save else None,
        order=order,
        inputs=[_fit_to_share(line) for line in inputs],
        command=[_fit_to_share(word) for word in sys.argv],
        versions={"python": sys.version, "system": platform.platform(), **versions},
    )
    write_atomically(path, msgspec.json.format(msgspec.json.encode(report)), tr("the report cannot be written"))
    return path


def _fit_to_share(text: str) -> str:
    # The last name in the path of a home is the user's own.
    home = re.escape(os.path.expanduser("~")).replace(r"\\", r"\\+")  # noqa: PTH111
    text = re.sub(rf"{home}(?![\w\\/])", "~", text) if len(home) > 1 else text
    text = _FOLDERS.sub(lambda found: _within_a_package(found[0]), text)
    # A path on the command line may begin with any name.
    for word in sys.argv:
        text = text.replace(word, PureWindowsPath(word).name or word)
    # A file's name may hold bytes that are not text.
    return _without_secrets(text).encode(errors="backslashreplace").decode()


def _without_secrets(text: str) -> str:
    return _SECRETS.sub(r"\1...", text)


def _within_a_package(folders: str) -> str:
    """The part of a path's folders that says which module of the game or of a library is meant."""
    if Path(folders).is_relative_to(_GAME):
        return f"{Path(folders).relative_to(_GAME.parent).as_posix()}/"
    return folders.partition(f"site-packages{os.sep}")[2]
