"""Everything that a client and a server say to each other.

A client opens with `Hello`. With an invitation it is then told all that it lacks, and `Welcome`, and may send requests.
"""

import zlib
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from game.files.armies.schema import MAX_UNITS
from game.files.errors import printable
from game.files.saves.migrations import VERSION
from game.files.saves.save_file import SaveHeader
from game.files.settings import StandingAnswer
from game.match.planned_runs import PlannedMove, PlannedRun
from game.match.standing_answers import REACTION_NAMES
from game.model.decisions import Decision
from game.model.events import Event
from game.model.orders import Order
from game.model.profiles import Army
from game.model.record import RULES, DecisionPoint, Record, RecordPosition
from game.net import limits
from game.net.denials import Denial
from game.net.invitations import SECRET_BYTES
from game.net.terms import Terms

# Raise this whenever a message changes. `Greeting` and `Goodbye` never do, so that any two releases can part politely.
PROTOCOL = 1
# Both ends must have the same.
RELEASE = PROTOCOL, RULES, VERSION

Side: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**53)]
Metres: TypeAlias = Annotated[float, Meta(ge=-1e6, le=1e6)]
Name: TypeAlias = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
ChatText: TypeAlias = Annotated[str, Meta(max_length=limits.CHAT_LENGTH)]
Secret: TypeAlias = Annotated[bytes, Meta(min_length=SECRET_BYTES, max_length=SECRET_BYTES)]


def plain_text(text: str, longest: int) -> str:
    """A name or a line of chat on one line, with nothing in it that could steer a terminal or turn other text round."""
    return printable(" ".join(text.split())[:longest])[:longest].strip()


class _Message(Struct, frozen=True, tag=True):
    pass


class Known(Struct, frozen=True):
    """How much of the battle a returning client has. An undo may have replaced some of it, which the checksum shows."""

    events: Count
    orders: Count
    checksum: int

    @classmethod
    def of(cls, record: Record) -> "Known":
        checksum = zlib.crc32(msgspec.json.encode((record.orders, record.rolled)))
        return cls(len(record.events), len(record.orders), checksum)


class Greeting(Struct, frozen=True):
    """The part of a `Hello` that every release has."""

    release: tuple[int, ...]


class Hello(Greeting, frozen=True):
    """A client that only `peeks` is sent a `Status`, and does not count as connected."""

    secret: Secret
    name: Name = ""
    peeks: bool = False
    has_scenery: bool = False
    known: Known | None = None

    def __repr__(self) -> str:
        return "Hello(...)"


class Proposal(Struct, frozen=True):
    """What the holder of the key sends, once it is welcome. With a `lobby`, the players have a say first."""

    terms: Terms
    scenery: bytes | None
    lobby: bool


class Give(_Message, frozen=True):
    """Answers the decision of this `number`. Several moves are one step of undo. To concede, any number will do."""

    number: Count
    moves: Annotated[tuple[PlannedMove, ...], Meta(min_length=1, max_length=MAX_UNITS)]


class Undo(_Message, frozen=True):
    number: Count


class Redo(_Message, frozen=True):
    number: Count


class CancelRun(_Message, frozen=True):
    unit: Count


class SetAnswers(_Message, frozen=True):
    """The seat's standing answers, by the name of the reaction."""

    answers: Annotated[dict[Name, StandingAnswer], Meta(max_length=len(REACTION_NAMES))]


class ChooseArmy(_Message, frozen=True):
    army: Army


class Agree(_Message, frozen=True):
    """Agrees to the terms of the lobby of this `number`, or takes that back."""

    number: Count
    agreed: bool = True


class CallOff(_Message, frozen=True):
    """Deletes a battle that is still in its lobby."""


class Say(_Message, frozen=True):
    text: ChatText


class PointAt(_Message, frozen=True):
    at: tuple[Metres, Metres]


BattleWish: TypeAlias = Give | Undo | Redo | CancelRun
LobbyWish: TypeAlias = ChooseArmy | Agree | CallOff
Wish: TypeAlias = BattleWish | LobbyWish | SetAnswers | Say | PointAt


class Request(Struct, frozen=True):
    """A client sends it again after each new connection, until a `Reply` has its `id`. That never does it twice."""

    id: Count
    wish: Wish

    def cost(self, size: int) -> float:
        """How much of the rate limit it uses, if it is so many bytes long."""
        return (1 if isinstance(self.wish, BattleWish) else limits.CHATTER_COST) + size / limits.BYTES_PER_REQUEST


class Reply(_Message, frozen=True):
    """It follows whatever the request has changed."""

    id: Count
    denial: Denial | None = None


class Welcome(_Message, frozen=True):
    """`side` is None for a watcher, and for the holder of the key."""

    side: Side | None


class Goodbye(_Message, frozen=True):
    denial: Denial


class Created(_Message, frozen=True):
    """The secrets of the two seats, and the watchers'."""

    secrets: tuple[Secret, Secret, Secret]

    def __repr__(self) -> str:
        return "Created(...)"


class Status(_Message, frozen=True):
    """A battle in brief. `your_turn` says whether it, or its lobby, waits for the seat that asked."""

    header: SaveHeader
    side: Side | None
    started: bool
    your_turn: bool
    events: Count


class Scenery(_Message, frozen=True):
    """The map's own art, as a save keeps it."""

    png: bytes | None


class Lobby(_Message, frozen=True):
    """A battle that waits for both players to agree. Its `number` rises whenever an army changes."""

    terms: Terms
    agreed: tuple[bool, bool] = (False, False)
    number: Count = 0


class Began(_Message, frozen=True):
    """The terms as the battle's record has them, and the edition of the rules under which it began."""

    terms: Terms
    rules: int


class Prompt(Struct, frozen=True):
    """What waits, and what else one seat may do. `number` only ever rises, through an undo and a restart too."""

    number: Count
    decision: Decision | None
    can_undo: bool = False
    can_redo: bool = False
    runs: tuple[PlannedRun, ...] = ()


class Update(_Message, frozen=True):
    """The record from `after` on, in place of whatever the client has there."""

    after: RecordPosition
    events: tuple[Event, ...]
    orders: tuple[Order, ...]
    rolled: tuple[Annotated[float, Meta(ge=0, lt=1)], ...]
    pauses: Annotated[tuple[DecisionPoint, ...], Meta(min_length=1)]
    prompt: Prompt


class Presence(_Message, frozen=True):
    """What the players call themselves, whether each is connected, and the name of each watcher."""

    names: tuple[Name, Name] = ("", "")
    connected: tuple[bool, bool] = (False, False)
    watchers: Annotated[tuple[Name, ...], Meta(max_length=limits.CONNECTIONS)] = ()


class ChatLine(_Message, frozen=True):
    """`side` is None for a watcher. `id` tells apart two lines with the same words."""

    id: Count
    side: Side | None
    name: Name
    text: ChatText


class Pointed(_Message, frozen=True):
    """A player has pinged a point on the table."""

    side: Side
    at: tuple[Metres, Metres]


ServerMessage: TypeAlias = (
    Welcome | Goodbye | Created | Status | Scenery | Lobby | Began | Update | Presence | ChatLine | Pointed | Reply
)
