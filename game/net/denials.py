"""Why one end of a connection turns something down. The code travels, and each player reads it in their language."""

from enum import StrEnum

from msgspec import Struct

from game.files.errors import printable
from game.i18n import tr, translatable
from game.model.refusals import Refusal, RefusalCode
from game.text.refusals import explain

_LONGEST_DETAIL = 400


class DenialCode(StrEnum):
    """Other releases read these values, so none may change."""

    RULES = "rules"
    STALE = "stale"
    WATCHER = "watcher"
    BAD_MAP = "bad map"
    BAD_ARMY = "bad army"
    WRONG_SECRET = "wrong secret"
    OLDER_SERVER = "older server"
    NEWER_SERVER = "newer server"
    MALFORMED = "malformed"
    TOO_LARGE = "too large"
    TOO_FAST = "too fast"
    TOO_SLOW = "too slow"
    TOO_MANY_CONNECTIONS = "too many connections"
    TOO_MANY_BATTLES = "too many battles"
    CALLED_OFF = "called off"
    DISK = "disk"
    SERVER_ERROR = "server error"
    UNREACHABLE = "unreachable"
    CHANGED_CERTIFICATE = "changed certificate"
    BAD_ANSWER = "bad answer"
    CLOSED = "closed"


_SENTENCES = {
    DenialCode.RULES: translatable("The rules do not allow that order."),
    DenialCode.STALE: translatable("The battle had moved on before that arrived, so it was not done."),
    DenialCode.WATCHER: translatable("This invitation is for watching, so it can give no orders."),
    DenialCode.BAD_MAP: translatable("The map that was sent is not one that a map file could hold."),
    DenialCode.BAD_ARMY: translatable("The army that was sent is not one that an army file could hold: {detail}."),
    DenialCode.WRONG_SECRET: translatable(
        "The server does not know this invitation or key. It may be for a battle that has been deleted."
    ),
    DenialCode.OLDER_SERVER: translatable(
        "The server runs an older release of Steadfast, with other rules. Ask the host to update it."
    ),
    DenialCode.NEWER_SERVER: translatable(
        "The server runs a newer release of Steadfast, with other rules. Update the game to play there."
    ),
    DenialCode.MALFORMED: translatable("The server could not read a message, and closed the connection."),
    DenialCode.TOO_LARGE: translatable("A message is larger than the limit of {detail} KB."),
    DenialCode.TOO_FAST: translatable("Messages were sent faster than the server allows."),
    DenialCode.TOO_SLOW: translatable("A message took too long to reach the server."),
    DenialCode.TOO_MANY_CONNECTIONS: translatable("The server has as many connections as it allows."),
    DenialCode.TOO_MANY_BATTLES: translatable("The server has as many battles as it allows. Finish one first."),
    DenialCode.CALLED_OFF: translatable("The battle has been called off."),
    DenialCode.DISK: translatable("The server cannot read or store this battle, so nothing was done. Tell the host."),
    DenialCode.SERVER_ERROR: translatable("The server met an unexpected error, so nothing was done. Tell the host."),
    DenialCode.UNREACHABLE: translatable("The server at {detail} cannot be reached."),
    DenialCode.CHANGED_CERTIFICATE: translatable(
        "The server at {detail} has another certificate than the invitation names, so no secret was sent to it. "
        "Ask the host for a new invitation."
    ),
    DenialCode.BAD_ANSWER: translatable("The server sent something that does not add up to a battle."),
    DenialCode.CLOSED: translatable("The connection has been closed."),
}
_PASSING = DenialCode.UNREACHABLE, DenialCode.TOO_FAST, DenialCode.TOO_SLOW, DenialCode.TOO_MANY_CONNECTIONS


class RuleRefusal(Struct, frozen=True):
    """A `Refusal` with its code's name, since the number depends on the release."""

    code: str
    name: str
    metres: float
    army: str


class Denial(Struct, frozen=True):
    """Its `str` is the sentence for the player."""

    code: DenialCode
    detail: str = ""
    refusal: RuleRefusal | None = None

    @property
    def passes(self) -> bool:
        """Whether trying again later may work."""
        return self.code in _PASSING

    def __str__(self) -> str:
        if (sent := self.refusal) and (code := RefusalCode.__members__.get(sent.code)):
            name, army = sent.name[:_LONGEST_DETAIL], sent.army[:_LONGEST_DETAIL]
            return printable(explain(Refusal(code, name, sent.metres, army)))
        return printable(tr(_SENTENCES[self.code], detail=self.detail[:_LONGEST_DETAIL]))


class Denied(Exception):
    """Something was turned down, and nothing has changed. The exception's text is for the player."""

    def __init__(self, code: DenialCode, detail: str = "", refusal: RuleRefusal | None = None) -> None:
        super().__init__(code, detail, refusal)
        self.denial = Denial(code, detail, refusal)

    @classmethod
    def of(cls, denial: Denial) -> "Denied":
        return cls(denial.code, denial.detail, denial.refusal)

    @classmethod
    def by_rule(cls, refusal: Refusal) -> "Denied":
        return cls(DenialCode.RULES, "", RuleRefusal(refusal.code.name, refusal.name, refusal.metres, refusal.army))

    def __str__(self) -> str:
        return str(self.denial)
