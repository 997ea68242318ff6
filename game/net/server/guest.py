"""One connection to a battle, and what it has been told so far."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from game.files.saves.save_file import shared_length
from game.model.record import Record, RecordPosition
from game.net import limits
from game.net.denials import Denied
from game.net.messages import (
    ChatLine,
    Goodbye,
    Hello,
    Known,
    Lobby,
    Pointed,
    Presence,
    Prompt,
    Scenery,
    ServerMessage,
    Update,
    plain_text,
)
from game.net.server.hosted_battle import Snapshot
from game.net.server.hosted_match import View
from game.net.wire import encode, send

_PINGS_KEPT = 8


class Guest:
    """It is sent the difference between what it has and the latest snapshot, so nothing piles up behind a slow one."""

    def __init__(self, socket: ServerConnection, side: int | None, hello: Hello) -> None:
        self.side, self.name = side, plain_text(hello.name, limits.NAME_LENGTH)
        self._socket, self._claimed, self._has_scenery = socket, hello.known, hello.has_scenery
        self._latest: tuple[Snapshot, Presence] | None = None
        self._pings: deque[Pointed] = deque(maxlen=_PINGS_KEPT)
        self._dismissal: Denied | None = None
        self._has_news, self._sending = asyncio.Event(), asyncio.Lock()
        self._lobby: Lobby | None = None
        self._record: Record | None = None
        self._prompt: Prompt | None = None
        self._presence: Presence | None = None
        self._chat: tuple[ChatLine, ...] = ()

    @property
    def in_lobby(self) -> bool:
        return self._record is None

    def show(self, snapshot: Snapshot, presence: Presence) -> None:
        self._latest = snapshot, presence
        self._has_news.set()

    def show_ping(self, ping: Pointed) -> None:
        self._pings.append(ping)
        self._has_news.set()

    def dismiss(self, why: Denied) -> None:
        self._dismissal = why
        self._has_news.set()

    async def keep_informed(self) -> None:
        with suppress(ConnectionClosed):
            while not self._dismissal:
                await self._has_news.wait()
                self._has_news.clear()
                await self.tell()
            await self.tell(Goodbye(self._dismissal.denial))
            await self._socket.close()

    async def tell(self, *last: ServerMessage) -> None:
        """Sends all that is new, and then these."""
        async with self._sending:
            for message in (*self._news(), *last):
                await send(self._socket, encode(message))

    def _news(self) -> Iterator[ServerMessage]:
        if not self._latest:
            return
        snapshot, presence = self._latest
        if not self._has_scenery:
            self._has_scenery = True
            yield Scenery(snapshot.scenery)
        if not isinstance(snapshot.stage, Lobby):
            view = snapshot.views[self.side]
            self._record = self._record or _part_known(view.record, self._claimed)
            if self._record is None:
                yield snapshot.stage
            if view.prompt != self._prompt:
                yield _update(self._record, view)
                self._record, self._prompt = view
        elif snapshot.stage != self._lobby:
            self._lobby = snapshot.stage
            yield snapshot.stage
        if presence != self._presence:
            self._presence = presence
            yield presence
        if snapshot.chat is not self._chat:
            told, self._chat = set(self._chat), snapshot.chat
            yield from (line for line in snapshot.chat if line not in told)
        while self._pings:
            yield self._pings.popleft()


def _part_known(record: Record, claimed: Known | None) -> Record | None:
    """The part of the record that a returning client says that it has, if that is still how the battle went."""
    if claimed and claimed.orders <= len(record.orders) and Known.of(part := record.up_to(claimed.orders)) == claimed:
        return part
    return None


def _update(known: Record | None, view: View) -> Update:
    record, after = view.record, RecordPosition(0, 0, 0)
    if known:
        # An order that rolled dice is never undone, so the same orders have had the same events.
        after = record.pauses[shared_length(known.orders, record.orders)].at
    return Update(
        after,
        record.events[after.events :],
        record.orders[after.orders :],
        record.rolled[after.dice :],
        record.pauses[after.orders :],
        view.prompt,
    )
