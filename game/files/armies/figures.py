"""Gathers the pictures that an army's files name. One that cannot be used costs a warning, and nothing else."""

from pathlib import Path

from game.files.armies.pictures import (
    MAX_PICTURES,
    check_room,
    is_picture_path,
    left_out_text,
    read_picture,
    too_many_pictures,
)
from game.files.disk import resolve_relative
from game.files.errors import BadValue, Problem
from game.i18n import tr
from game.model.profiles import Picture


class Figures:
    def __init__(self) -> None:
        self._read: dict[Path, Picture | None] = {}
        self.warnings: list[Problem] = []

    @property
    def pictures(self) -> tuple[Picture, ...]:
        return tuple(dict.fromkeys(filter(None, self._read.values())))

    def art(self, written: str, file: Path, place: str) -> str | None:
        """What a model's `art` is to be: a built-in figure's name as it was written, or the key of a picture."""
        if not is_picture_path(written):
            return written
        path = resolve_relative(file, written)
        if path not in self._read:
            self._read[path] = self._picture(path, file, place)
        picture = self._read[path]
        return picture.key if picture else None

    def name_only(self, written: str | None, file: Path, place: str) -> str | None:
        """The `art` of something that has no figure, and so can have no picture."""
        if not written or not is_picture_path(written):
            return written
        cause = tr("only a profile, an option or a unit can have a picture")
        self.warnings.append(Problem.warning(file, place, cause, tr("Move it to one of those.")))
        return None

    def _picture(self, path: Path, file: Path, place: str) -> Picture | None:
        try:
            # Faulty files count too, so that no army makes the game open more than so many.
            if len(self._read) >= MAX_PICTURES:
                raise too_many_pictures()
            picture, left_out = read_picture(path)
            check_room({*self.pictures, picture})
        except BadValue as error:
            cure = tr("{cure} Until then a built-in figure stands in.", cure=error.cure)
            self.warnings.append(Problem.warning(file, place, error.cause, cure))
            return None
        if left_out:
            cause = left_out_text(path, left_out)
            self.warnings.append(Problem.warning(file, place, cause, tr("Export it as a PNG.")))
        return picture
