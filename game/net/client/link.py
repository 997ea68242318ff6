"""The part of a client that runs on the network thread: it stays connected, and checks all that arrives."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from game.net import limits
from game.net.client.connecting import next_message, pinned_socket
from game.net.client.mirror import Mirror
from game.net.denials import Denial, DenialCode, Denied
from game.net.invitations import Invitation
from game.net.messages import (
    RELEASE,
    Began,
    ChatLine,
    Hello,
    Known,
    Lobby,
    LobbyWish,
    PointAt,
    Pointed,
    Presence,
    Reply,
    Request,
    Scenery,
    ServerMessage,
    Update,
    Welcome,
    plain_text,
)
from game.net.terms import Terms, check_terms
from game.net.wire import encode, send

# The seconds before each new try at connecting start at the first of these, and double up to the second.
_FIRST_DELAY, _LONGEST_DELAY = 0.1, 5.0


class Dropped(NamedTuple):
    """The connection is lost, or could not be made. If the denial `passes`, the link tries again."""

    denial: Denial


Arrival: TypeAlias = Welcome | Scenery | Lobby | Began | Mirror | Presence | ChatLine | Pointed | Reply | Dropped


class Link:
    """`deliver` is given all that arrives, in order."""

    def __init__(self, invitation: Invitation, name: str, deliver: Callable[[list[Arrival]], None]) -> None:
        self._invitation, self._name, self._deliver = invitation, name, deliver
        self._has_scenery = self._welcome = False
        self._terms: Terms | None = None
        self._mirror: Mirror | None = None
        # What comes before the first `Welcome` is held back, so that a client never has half a battle.
        self._held: list[Arrival] | None = []
        self._unanswered: dict[int, Request] = {}
        self._unsent: asyncio.Queue[Request] = asyncio.Queue()
        self._repeated: set[int] = set()

    def request(self, request: Request) -> None:
        """Sends it now, or once there is a connection. A ping is not worth keeping."""
        if self._welcome or not isinstance(request.wish, PointAt):
            self._unanswered[request.id] = request
            self._unsent.put_nowait(request)

    async def stay_connected(self) -> None:
        delay = _FIRST_DELAY
        while True:
            try:
                await self._converse()
            except Denied as denied:
                self._deliver([Dropped(denied.denial)])
                if not denied.denial.passes:
                    return
            delay = _FIRST_DELAY if self._welcome else min(2 * delay, _LONGEST_DELAY)
            self._welcome = False
            await asyncio.sleep(delay * random.uniform(0.5, 1))

    async def _converse(self) -> None:
        async with pinned_socket(self._invitation) as socket:
            known = Known.of(self._mirror.record) if self._mirror and self._mirror.record.pauses else None
            hello = Hello(RELEASE, self._invitation.secret, self._name, has_scenery=self._has_scenery, known=known)
            # A server that turns the connection away may have closed it already. Its reason can still be read.
            with suppress(ConnectionClosed):
                await send(socket, encode(hello))
            while not self._welcome:
                self._take(await next_message(socket))
            sending = asyncio.create_task(self._send_requests(socket))
            try:
                while True:
                    self._take(await next_message(socket))
            finally:
                sending.cancel()
                self._repeated |= self._unanswered.keys()

    async def _send_requests(self, socket: ClientConnection) -> None:
        self._unsent = asyncio.Queue()
        for request in self._unanswered.values():
            self._unsent.put_nowait(request)
        # Half of what the server allows at once, since requests may bunch up on the way.
        rate = limits.RateLimit(limits.REQUESTS_AT_ONCE / 2)
        with suppress(ConnectionClosed):
            while True:
                request = await self._unsent.get()
                if self._mirror and isinstance(request.wish, LobbyWish):
                    self._take(Reply(request.id, Denial(DenialCode.STALE)))
                    continue
                content = encode(request)
                if early := rate.spend(request.cost(len(content))):
                    await asyncio.sleep(early)
                await send(socket, content)

    def _take(self, message: ServerMessage) -> None:
        arrival = self._checked(message)
        if self._held is None:
            self._deliver([arrival])
        elif isinstance(arrival, Welcome):
            held, self._held = self._held, None
            self._deliver([arrival, *held])
        else:
            self._held.append(arrival)

    def _checked(self, message: ServerMessage) -> Arrival:
        """Raises Denied."""
        match message:
            case Update() if self._mirror:
                self._mirror = self._mirror.after(message)
                return self._mirror
            case Lobby() | Began():
                if message.terms != self._terms:
                    check_terms(message.terms)
                    self._terms = message.terms
                if isinstance(message, Began):
                    self._mirror = self._mirror or Mirror.before_any_event(message)
            case Welcome():
                self._welcome = True
            case Scenery():
                self._has_scenery = True
            case Reply():
                repeated = not self._unanswered.pop(message.id, None) or message.id in self._repeated
                # One that was sent twice is stale because it was done the first time.
                if repeated and message.denial == Denial(DenialCode.STALE):
                    return Reply(message.id)
            case ChatLine():
                return replace(message, name=_name(message.name), text=plain_text(message.text, limits.CHAT_LENGTH))
            case Presence(names=(first, second)):
                names = _name(first), _name(second)
                return replace(message, names=names, watchers=tuple(map(_name, message.watchers)))
            case Pointed():
                pass
            case _:
                raise Denied(DenialCode.BAD_ANSWER)
        return message


def _name(text: str) -> str:
    return plain_text(text, limits.NAME_LENGTH)
