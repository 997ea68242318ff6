"""One battle and the connections to it. Its rules and its disk are seen to on other threads, one task at a time."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress

from game.files.errors import BadFile
from game.net import limits
from game.net.denials import DenialCode, Denied
from game.net.messages import CallOff, ChatLine, PointAt, Pointed, Presence, Request, Say, Status, plain_text
from game.net.server.battle_files import BattleFiles
from game.net.server.guest import Guest
from game.net.server.hosted_battle import HostedBattle, Snapshot
from game.rules.engine import Refused

log = logging.getLogger("steadfast.server")


@contextmanager
def errors_as_denials(battle: str) -> Iterator[None]:
    """Whatever goes wrong with one battle is told to the client that asked, and the server goes on."""
    try:
        yield
    except Denied:
        raise
    except Refused as refused:
        raise Denied.by_rule(refused.refusal) from None
    except BadFile as error:
        log.error("%s", error)
        raise Denied(DenialCode.DISK) from None
    except Exception:
        log.exception("%s", battle)
        raise Denied(DenialCode.SERVER_ERROR) from None


class Room:
    """The battle is read from the disk when it is wanted, and dropped from memory a while after the last guest goes."""

    def __init__(self, files: BattleFiles, threads: Executor) -> None:
        self.files, self._threads = files, threads
        self.guests: list[Guest] = []
        self.deleted = False
        self._battle: HostedBattle | None = None
        self._snapshot: Snapshot | None = None
        self._one_at_a_time = asyncio.Lock()
        # The sides that are connected, but have left a small choice for too long.
        self._idle: set[int] = set()
        self._timer: asyncio.Task[None] | None = None
        self._timed: object = None

    async def status(self, side: int | None) -> Status:
        return (await self._work(HostedBattle.settle)).status(side)

    async def enter(self, guest: Guest) -> None:
        """Raises Denied. Call `leave` whether it does or not."""
        if sum(other.side == guest.side for other in self.guests) >= limits.CONNECTIONS_PER_INVITATION:
            raise Denied(DenialCode.TOO_MANY_CONNECTIONS)
        self.guests.append(guest)
        self._idle -= {guest.side}
        await self._work(lambda battle: battle.greet(guest.side, guest.name))

    async def leave(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
            with suppress(Denied):
                await self._work(HostedBattle.settle)

    async def carry_out(self, guest: Guest, request: Request) -> None:
        """Raises Denied. The side is that of the guest's secret, and nothing in a request can change it."""
        side, wish = guest.side, request.wish
        self._idle -= {side}
        if isinstance(wish, Say):
            line = ChatLine(request.id, side, guest.name, plain_text(wish.text, limits.CHAT_LENGTH))
            await self._work(lambda battle: battle.say(line))
        elif side is None:
            raise Denied(DenialCode.WATCHER)
        elif isinstance(wish, PointAt):
            for each in self.guests:
                each.show_ping(Pointed(side, wish.at))
        elif isinstance(wish, CallOff):
            await self._work(self._call_off)
            for each in self.guests:
                each.dismiss(Denied(DenialCode.CALLED_OFF))
        else:
            await self._work(lambda battle: battle.carry_out(side, wish))

    async def delete(self) -> None:
        self.deleted = True
        async with self._one_at_a_time:
            with suppress(Denied), errors_as_denials(self.files.name):
                await asyncio.get_running_loop().run_in_executor(self._threads, self.files.delete)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _call_off(self, battle: HostedBattle) -> None:
        battle.call_off()
        self.deleted = True

    @property
    def _connected(self) -> set[int]:
        return {guest.side for guest in self.guests if guest.side is not None}

    async def _work(self, task: Callable[[HostedBattle], None]) -> Snapshot:
        """Runs the task, and only then tells the guests. So nobody sees a die that the disk does not have."""
        async with self._one_at_a_time:
            if self.deleted:
                raise Denied(DenialCode.CALLED_OFF)
            present, loop = self._connected - self._idle, asyncio.get_running_loop()
            try:
                snapshot = self._snapshot = await loop.run_in_executor(self._threads, self._run, task, present)
            finally:
                self._set_timer()
            first, second = (plain_text(name, limits.NAME_LENGTH) for name in snapshot.header.names)
            watchers = tuple(guest.name for guest in self.guests if guest.side is None)
            presence = Presence((first, second), (0 in self._connected, 1 in self._connected), watchers)
            for guest in self.guests:
                guest.show(snapshot, presence)
            return snapshot

    def _run(self, task: Callable[[HostedBattle], None], present: set[int]) -> Snapshot:
        try:
            with errors_as_denials(self.files.name):
                battle = self._battle = self._battle or HostedBattle(self.files)
                battle.present = present
                task(battle)
                return battle.snapshot()
        except Denied as denied:
            if denied.denial.code in (DenialCode.DISK, DenialCode.SERVER_ERROR):
                # It may have stopped halfway through an order.
                self._unload()
            raise

    def _unload(self) -> None:
        self._battle = None
        self.files.forget_save()

    def _set_timer(self) -> None:
        """Waits to drop the battle from memory, or for a player who keeps the other waiting over a small choice."""
        snapshot = self._snapshot
        asked = snapshot.small_choice if snapshot and len(self._connected) == 2 else None
        timed = (asked, snapshot.header.decision) if snapshot and asked is not None else None
        if timed and timed == self._timed:
            return
        self.close()
        self._timed, self._timer = timed, None
        if asked is not None:
            self._timer = asyncio.create_task(self._lose_patience(asked))
        elif not self.guests:
            self._timer = asyncio.create_task(self._linger())

    async def _lose_patience(self, side: int) -> None:
        await asyncio.sleep(limits.PATIENCE_SECONDS)
        self._idle.add(side)
        # Work that has begun must not be cancelled.
        self._timer = None
        with suppress(Denied):
            await self._work(HostedBattle.settle)

    async def _linger(self) -> None:
        await asyncio.sleep(limits.LINGER_SECONDS)
        async with self._one_at_a_time:
            self._snapshot = None
            self._unload()
