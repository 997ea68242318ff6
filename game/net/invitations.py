"""Invitations and server keys. Each is one word that holds an address, a certificate's fingerprint and a secret."""

import base64
import hashlib
import re
import secrets
import struct
import zlib
from dataclasses import dataclass, field, replace
from enum import StrEnum

from game.i18n import tr
from game.net.addresses import Address

SECRET_BYTES = 16
# The fingerprint, the secret and the port. The host follows them, and a checksum comes last.
_FIXED = struct.Struct(f">32s{SECRET_BYTES}sH")
_CHECKSUM_BYTES = 4
_LONGEST_PASTE = 10_000


class Access(StrEnum):
    """What a secret lets its holder do. It is written in the word so that people can tell them apart."""

    KEY = "key"
    SEAT = "seat"
    WATCH = "watch"


# Base 32 has no sign that a chat would take for markup, and no letter case to lose. Mail may break a long line.
_WORD = re.compile(rf"steadfast-\s*({'|'.join(Access)})-([a-z2-7\s]*)")


class BadInvitation(Exception):
    """Text that is not the invitation or key that was wanted. The exception's text never repeats it."""


@dataclass(frozen=True)
class Invitation:
    """Only `word` shows the secret, so that none reaches a log by accident."""

    access: Access
    address: Address
    fingerprint: bytes = field(repr=False)
    secret: bytes = field(repr=False)

    @property
    def word(self) -> str:
        packed = _FIXED.pack(self.fingerprint, self.secret, self.address.port) + self.address.host.encode()
        letters = base64.b32encode(packed + _checksum(self.access, packed)).decode()
        return f"steadfast-{self.access}-{letters.rstrip('=').lower()}"

    def at(self, address: Address) -> "Invitation":
        """The same invitation, for someone who reaches the server at another address."""
        return replace(self, address=address)


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def digest(content: bytes) -> bytes:
    """A certificate's fingerprint, or what a server keeps in place of an invitation's secret."""
    return hashlib.sha256(content).digest()


def read_invitation(text: str) -> Invitation:
    """The invitation in pasted text, whatever is around it. Raises BadInvitation."""
    invitation = _read(text)
    if invitation.access is Access.KEY:
        raise BadInvitation(tr("This is a server's key, which starts battles. To join one, you need an invitation."))
    return invitation


def read_key(text: str) -> Invitation:
    """The server's key in pasted text. Raises BadInvitation."""
    key = _read(text)
    if key.access is not Access.KEY:
        raise BadInvitation(tr("This is an invitation to one battle. To start another, you need the server's key."))
    return key


def _read(text: str) -> Invitation:
    found = _WORD.search(text[:_LONGEST_PASTE].lower())
    if not found:
        example = "steadfast-"
        raise BadInvitation(tr("This is not an invitation or a key. Each begins with {example}.", example=example))
    letters = ""
    # Other words may follow it, so it ends where its checksum fits.
    for piece in found[2].split():
        letters += piece
        if invitation := _unpacked(Access(found[1]), letters):
            return invitation
    raise BadInvitation(tr("The invitation or key has been cut short or changed. Copy the whole of it again."))


def _unpacked(access: Access, letters: str) -> Invitation | None:
    try:
        content = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        packed, checksum = content[:-_CHECKSUM_BYTES], content[-_CHECKSUM_BYTES:]
        fingerprint, secret, port = _FIXED.unpack_from(packed)
        address = Address.parse(packed[_FIXED.size :].decode(), port)
    except (ValueError, struct.error):
        return None
    return Invitation(access, address, fingerprint, secret) if checksum == _checksum(access, packed) else None


def _checksum(access: Access, packed: bytes) -> bytes:
    return zlib.crc32(access.encode() + packed).to_bytes(_CHECKSUM_BYTES)
