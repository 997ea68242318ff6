"""The battles on servers that this player has a place at. The file holds their invitations, so it is private."""

from pathlib import Path

import msgspec
from msgspec import Struct

from game.files.disk import OWNER_ONLY, delete_file, exists, make_folder, read_bytes, write_atomically
from game.files.errors import BadFile
from game.i18n import tr, tr_name
from game.net.invitations import BadInvitation, Invitation, digest, read_invitation

_MAX_BYTES = 2**16


class JoinedBattle(Struct, frozen=True):
    """`seen` is how many events the player has been shown. A host keeps the invitations `to_offer` to others."""

    invitation: Invitation
    title: str = ""
    seen: int = 0
    to_offer: tuple[Invitation, ...] = ()

    @property
    def heading(self) -> str:
        """The title, which is a map's and perhaps a mission's, in the player's language."""
        return " · ".join(map(tr_name, self.title.split(" · ")))


class _Stored(Struct):
    invitation: str
    title: str
    seen: int
    to_offer: list[str]


class JoinedBattles:
    """One file for each battle, so that two windows do not write over each other's. Changing one raises BadFile."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def all(self) -> list[JoinedBattle]:
        """By heading. A file that cannot be read is left out."""
        found = filter(None, map(_read, sorted(self.folder.glob("[!.]*.json"))))
        return sorted(found, key=lambda battle: battle.heading)

    def find(self, invitation: Invitation) -> JoinedBattle | None:
        return _read(path) if exists(path := self._path(invitation)) else None

    def keep(self, battle: JoinedBattle) -> None:
        stored = _Stored(battle.invitation.word, battle.title, battle.seen, [each.word for each in battle.to_offer])
        make_folder(self.folder)
        failure = tr("the invitation cannot be kept")
        write_atomically(self._path(battle.invitation), msgspec.json.encode(stored), failure, OWNER_ONLY)

    def forget(self, invitation: Invitation) -> None:
        delete_file(self._path(invitation))

    def _path(self, invitation: Invitation) -> Path:
        return self.folder / f"{digest(invitation.secret).hex()[:16]}.json"


def _read(path: Path) -> JoinedBattle | None:
    try:
        stored = msgspec.json.decode(read_bytes(path, _MAX_BYTES), type=_Stored)
        to_offer = tuple(map(read_invitation, stored.to_offer))
        return JoinedBattle(read_invitation(stored.invitation), stored.title, max(stored.seen, 0), to_offer)
    except (BadFile, BadInvitation, msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        return None
