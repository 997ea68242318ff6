"""Finds the file of a map, an army or a mission, from its built-in name or its path."""

from pathlib import Path
from typing import Literal

from game.files.disk import exists
from game.files.errors import BadFile
from game.files.spelling import matching_name, suggestion
from game.i18n import tr, translatable

_KIND_BY_SUFFIX = {".tmx": "map", ".tmj": "map", ".toml": "army", ".steadfast": "save"}
# By the kind of file that was given, and the kind that was wanted.
_WRONG_KIND = {
    ("army", "map"): translatable("army files cannot stand for map files"),
    ("save", "map"): translatable("save files cannot stand for map files"),
    ("map", "army"): translatable("map files cannot stand for army files"),
    ("save", "army"): translatable("save files cannot stand for army files"),
    ("map", "mission"): translatable("map files cannot stand for mission files"),
    ("save", "mission"): translatable("save files cannot stand for mission files"),
}
_WRONG_KIND_CURES = {
    "map": translatable("Give a built-in map, or a file such as my-map.tmx."),
    "army": translatable("Give a built-in army, or a file such as my-army.toml."),
    "mission": translatable("Give a built-in mission, or a file such as my-mission.toml."),
}
_UNKNOWN_NAME = {
    "map": translatable("there is no built-in map or file of this name"),
    "army": translatable("there is no built-in army or file of this name"),
    "mission": translatable("there is no built-in mission or file of this name"),
}


def names_in(folder: Path, suffix: str) -> list[str]:
    """The sorted names of a folder's files that have this suffix, without it."""
    return sorted(path.stem for path in folder.glob(f"*{suffix}"))


def built_in_path(name: str, folder: Path, suffix: str) -> Path | None:
    """The file in the folder that has this name in any spelling, if there is one."""
    found = matching_name(name, names_in(folder, suffix))
    return folder / f"{found}{suffix}" if found else None


def find_file(
    name_or_path: str | Path,
    wanted: Literal["map", "army", "mission"],
    folder: Path,
    suffix: str,
    also: tuple[str, ...] = (),
) -> Path:
    """The file of a built-in name, or else the path as given. Raises BadFile if it can be neither.

    `also` are other names to suggest for a misspelt one.
    """
    if isinstance(name_or_path, str) and (built_in := built_in_path(name_or_path, folder, suffix)):
        return built_in
    path = Path(name_or_path)
    if path.suffix.lower() != suffix and (given := _KIND_BY_SUFFIX.get(path.suffix.lower(), wanted)) != wanted:
        raise BadFile.at(path, "", tr(_WRONG_KIND[given, wanted]), tr(_WRONG_KIND_CURES[wanted]))
    if not exists(path) and not path.suffix and len(path.parts) <= 1:
        cure = suggestion(str(name_or_path), [*names_in(folder, suffix), *also], tr("Or give the path of a file."))
        raise BadFile.at(name_or_path, "", tr(_UNKNOWN_NAME[wanted]), cure)
    return path
