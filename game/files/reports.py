"""Reports of unexpected errors, each beside a save of the battle as it stood just before."""

import platform
import sys
import traceback
from importlib import metadata
from pathlib import Path

import msgspec
from msgspec import Struct

from game.files.disk import make_folder, unused, write_atomically
from game.files.saves import SUFFIX, Save, dated, write_save
from game.model.orders import Order

_PACKAGES = ("steadfast-tactics", "pygame-ce", "pymunk", "pytmx", "shapely", "numpy", "msgspec")


class Report(Struct, frozen=True, kw_only=True):
    """`doing` says what was under way, and `order` is the one being carried out. `inputs` end with the latest."""

    traceback: list[str]
    doing: str
    save: str | None
    order: Order | None
    inputs: list[str]
    command: list[str]
    versions: dict[str, str]


def write_report(
    folder: Path, error: BaseException, doing: str, save: Save | None, order: Order | None, inputs: list[str]
) -> Path:
    """Raises BadFile."""
    make_folder(folder)
    path = unused(folder / f"{dated('report')}.json")
    if save:
        write_save(path.with_suffix(SUFFIX), save)
    versions = {name: found.version for name in _PACKAGES for found in metadata.distributions(name=name)}
    report = Report(
        traceback=[_encodable(line) for line in "".join(traceback.format_exception(error)).splitlines()],
        doing=_encodable(doing),
        save=path.with_suffix(SUFFIX).name if save else None,
        order=order,
        inputs=inputs,
        command=[_encodable(word) for word in sys.argv],
        versions={"python": sys.version, "system": platform.platform(), **versions},
    )
    write_atomically(path, msgspec.json.format(msgspec.json.encode(report)), "the report cannot be written")
    return path


def _encodable(text: str) -> str:
    """A file's name may hold bytes that are not text."""
    return text.encode(errors="backslashreplace").decode()
