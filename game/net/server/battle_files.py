"""One battle in a server's data folder: its notes, and its lobby or else its save. Each write is atomic."""

import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from game.files.disk import delete_file, exists, file_stamp, read_bytes, write_atomically
from game.files.errors import BadFile
from game.files.saves.save_file import SAVE_SUFFIX, IncrementalSave, Save, read_header, read_save, write_save
from game.files.saves.save_folder import timestamped_name
from game.files.settings import StandingAnswer
from game.i18n import tr
from game.model.orders import Order
from game.net import limits
from game.net.messages import ChatLine, Lobby

T = TypeVar("T")

_NOTES, _LOBBY = ".notes.json", ".lobby.json"
_SECONDS_IN_A_DAY = 86_400


class SeatNotes(Struct):
    """A seat with no `answers` is asked everything. `draft` is its hidden deployment, changed `draft_changes` times."""

    name: str = ""
    answers: dict[str, StandingAnswer] | None = None
    draft: tuple[Order, ...] = ()
    draft_changes: int = 0


class Notes(Struct):
    """What a save does not hold. `digests` are those of the two seats' secrets and the watchers'."""

    digests: tuple[bytes, bytes, bytes]
    correspondence: bool
    seats: tuple[SeatNotes, SeatNotes]
    chat: tuple[ChatLine, ...] = ()


class StoredLobby(Struct, frozen=True):
    lobby: Lobby
    scenery: bytes | None


class BattleFiles:
    """Every method may raise BadFile. The battle exists for as long as its notes do."""

    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self._notes, self._lobby, self._save = (folder / f"{name}{end}" for end in (_NOTES, _LOBBY, SAVE_SUFFIX))
        self._following = IncrementalSave(self._save)

    @classmethod
    def new(cls, folder: Path) -> "BattleFiles":
        return cls(folder, f"{timestamped_name('battle')}-{secrets.token_hex(4)}")

    @classmethod
    def all_in(cls, folder: Path) -> list["BattleFiles"]:
        return [cls(folder, path.name.removesuffix(_NOTES)) for path in sorted(folder.glob(f"[!.]*{_NOTES}"))]

    def read_notes(self) -> Notes:
        return _read(self._notes, Notes)

    def write_notes(self, notes: Notes) -> None:
        _write(self._notes, notes)

    def read_battle(self) -> Save | StoredLobby:
        return read_save(self._save) if exists(self._save) else _read(self._lobby, StoredLobby)

    def write_lobby(self, lobby: StoredLobby) -> None:
        _write(self._lobby, lobby)

    def write_save(self, save: Save) -> None:
        if save.header.result:
            # Written whole, it is a fraction of the size.
            write_save(self._save, save)
        else:
            self._following.write(save)

    def forget_save(self) -> None:
        """Lets go of what is kept in memory to make the next write quick."""
        self._following = IncrementalSave(self._save)

    def delete_lobby(self) -> None:
        # If it stays it does no harm, since a save is read before a lobby.
        with suppress(BadFile):
            delete_file(self._lobby)

    def delete(self) -> None:
        for path in (self._notes, self._lobby, self._save):
            delete_file(path)

    @property
    def last_played(self) -> float:
        """When the battle or its lobby last changed, as `time.time` counts."""
        stamp = file_stamp(self._save) or file_stamp(self._lobby)
        return stamp[0] / 1e9 if stamp else 0.0

    @property
    def is_spare(self) -> bool:
        """Whether the battle is over or abandoned."""
        with suppress(BadFile):
            if read_header(self._save)[0].result:
                return True
        return time.time() - self.last_played > limits.ABANDONED_DAYS * _SECONDS_IN_A_DAY


def _read(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(read_bytes(path, 3 * limits.SETUP_BYTES), type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        raise BadFile.at(path, "", tr("the file is damaged"), tr("Restore it from a copy, or delete it.")) from None


def _write(path: Path, value: Struct) -> None:
    write_atomically(path, msgspec.json.encode(value), tr("the battle cannot be saved"))
