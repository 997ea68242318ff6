"""The server: it listens, finds out what each connection's secret allows, and holds it to the limits."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs
from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from game.files.disk import OWNER_ONLY_FOLDER, make_folder, remove_stale_temp_files
from game.files.errors import BadFile, printable, system_reason
from game.i18n import tr
from game.net import limits
from game.net.addresses import DEFAULT_PORT, LOOPBACK, Address, hosts_to_offer
from game.net.denials import DenialCode, Denied
from game.net.invitations import Access, Invitation, digest, new_secret
from game.net.messages import RELEASE, Created, Goodbye, Greeting, Hello, Proposal, Reply, Request, Welcome
from game.net.server.battle_files import BattleFiles
from game.net.server.guest import Guest
from game.net.server.hosted_battle import create_battle
from game.net.server.identity import Identity
from game.net.server.room import Room, errors_as_denials, log
from game.net.wire import decode, encode, on_network_thread, receive, send, socket_options

# Enough that a few slow battles hold up no other. More would only share one interpreter, at a cost in memory.
_THREADS = 8


def server_folder() -> Path:
    return platformdirs.user_data_path("steadfast", appauthor=False) / "server"


class CannotServe(Exception):
    """The port or the data folder cannot be had. The exception's text is for whoever runs the server."""


class Server:
    """Serves the folder's battles, on the network thread, until it is closed. Raises CannotServe or BadFile.

    Port 0 takes any free one. `addresses` are those that an invitation could carry, with the likeliest to work first.
    `key` is for use on this computer, and `key.at(address)` for anywhere else.
    """

    def __init__(self, folder: Path, listen: str = LOOPBACK, port: int = DEFAULT_PORT) -> None:
        self._folder = folder
        # Each secret's room and side, by its digest.
        self._doors: dict[bytes, tuple[Room, int | None]] = {}
        self._strangers: Counter[str] = Counter()
        self._connections: Counter[str] = Counter()
        self._battles_being_made = 0
        with ExitStack() as stack:
            make_folder(folder, OWNER_ONLY_FOLDER)
            _lock(folder, stack)
            remove_stale_temp_files(folder)
            self._identity = Identity(folder)
            self._threads = stack.enter_context(ThreadPoolExecutor(_THREADS, "battle"))
            self._find_battles()
            self._listener = on_network_thread(self._listen(listen, port)).result()
            self._resources = stack.pop_all()
        port = next(iter(self._listener.sockets)).getsockname()[1]
        self.addresses = [Address(host, port) for host in hosts_to_offer(listen)]
        self.key = Invitation(Access.KEY, self.addresses[-1], self._identity.fingerprint, self._identity.secret)

    def close(self) -> None:
        on_network_thread(self._stop()).result()
        self._resources.close()

    @property
    def _rooms(self) -> set[Room]:
        return {room for room, _ in self._doors.values() if not room.deleted}

    def _find_battles(self) -> None:
        for files in BattleFiles.all_in(self._folder):
            try:
                self._add_room(files, files.read_notes().digests)
            except BadFile as error:
                log.error("%s", error)

    def _add_room(self, files: BattleFiles, digests: tuple[bytes, bytes, bytes]) -> None:
        room = Room(files, self._threads)
        self._doors = {key: door for key, door in self._doors.items() if not door[0].deleted}
        self._doors |= {key: (room, side) for key, side in zip(digests, (0, 1, None), strict=True)}

    async def _listen(self, host: str, port: int) -> Listener:
        try:
            return await serve(
                self._handle, host, port, ssl=self._identity.tls, origins=[None], server_header=None, **socket_options()
            )
        except (OSError, UnicodeError) as error:
            problem = tr(
                "The server cannot listen on {address} ({reason}). Another may be running already.",
                address=Address(host, port),
                reason=system_reason(error),
            )
            raise CannotServe(printable(problem)) from None

    async def _stop(self) -> None:
        self._listener.close()
        await self._listener.wait_closed()
        for room, _ in self._doors.values():
            room.close()

    async def _handle(self, socket: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            try:
                with _counted(self._strangers, socket.remote_address[0], limits.STRANGERS):
                    hello = _read_hello(await _receive_within(socket, limits.HELLO_BYTES, limits.HELLO_SECONDS))
                with _counted(self._connections, "", limits.CONNECTIONS):
                    await self._admit(socket, hello)
            except Denied as denied:
                await send(socket, encode(Goodbye(denied.denial)))

    async def _admit(self, socket: ServerConnection, hello: Hello) -> None:
        if secrets.compare_digest(hello.secret, self._identity.secret):
            await self._take_proposal(socket)
            return
        room, side = self._doors.get(digest(hello.secret), (None, None))
        if room is None:
            raise Denied(DenialCode.WRONG_SECRET)
        if hello.peeks:
            await send(socket, encode(await room.status(side)))
        else:
            await _take_requests(socket, room, Guest(socket, side, hello))

    async def _take_proposal(self, socket: ServerConnection) -> None:
        loop = asyncio.get_running_loop()
        self._battles_being_made += 1
        try:
            excess = len(self._rooms) + self._battles_being_made - limits.BATTLES
            spare = await loop.run_in_executor(self._threads, _spare, self._rooms) if excess > 0 else []
            if excess > len(spare):
                raise Denied(DenialCode.TOO_MANY_BATTLES)
            await send(socket, encode(Welcome(None)))
            content = await _receive_within(socket, limits.SETUP_BYTES, limits.UPLOAD_SECONDS)
            files, made = BattleFiles.new(self._folder), (new_secret(), new_secret(), new_secret())
            digests = digest(made[0]), digest(made[1]), digest(made[2])
            with errors_as_denials(files.name):
                await loop.run_in_executor(self._threads, create_battle, files, decode(content, Proposal), digests)
            self._add_room(files, digests)
        finally:
            self._battles_being_made -= 1
        log.info("%s", tr("{battle} has been set up.", battle=files.name))
        for room in spare:
            if len(self._rooms) > limits.BATTLES and not (room.guests or room.deleted):
                await room.delete()
                log.info("%s", tr("{battle} has been deleted to make room.", battle=room.files.name))
        await send(socket, encode(Created(made)))


def _lock(folder: Path, stack: ExitStack) -> None:
    """Two servers on one folder would each roll their own dice. The system frees the lock if this one is killed."""
    try:
        stack.enter_context(filelock.FileLock(folder / "server.lock", blocking=False, thread_local=False))
    except OSError:
        problem = tr("Another server is using {folder}, or you may not write there.", folder=folder)
        raise CannotServe(printable(problem)) from None


def _spare(rooms: set[Room]) -> list[Room]:
    """The battles that may be deleted to make room, with the oldest first."""
    spare = (room for room in rooms if not room.guests and room.files.is_spare)
    return sorted(spare, key=lambda room: room.files.last_played)


@contextmanager
def _counted(counts: Counter[str], key: str, most: int) -> Iterator[None]:
    if counts[key] >= most:
        raise Denied(DenialCode.TOO_MANY_CONNECTIONS)
    counts[key] += 1
    try:
        yield
    finally:
        counts -= Counter((key,))


async def _receive_within(socket: ServerConnection, most: int, seconds: float) -> bytes:
    try:
        return await asyncio.wait_for(receive(socket, most), seconds)
    except TimeoutError:
        raise Denied(DenialCode.TOO_SLOW) from None


def _read_hello(content: bytes) -> Hello:
    release = decode(content, Greeting).release
    if release != RELEASE:
        raise Denied(DenialCode.OLDER_SERVER if release > RELEASE else DenialCode.NEWER_SERVER)
    return decode(content, Hello)


async def _take_requests(socket: ServerConnection, room: Room, guest: Guest) -> None:
    """The next request is read only when the last has been answered, so a client that does not read is not heard."""
    rate, informing = limits.RateLimit(limits.REQUESTS_AT_ONCE), asyncio.create_task(guest.keep_informed())
    try:
        await room.enter(guest)
        await guest.tell(Welcome(guest.side))
        while True:
            may_send_an_army = guest.in_lobby and guest.side is not None
            content = await receive(socket, limits.SETUP_BYTES if may_send_an_army else limits.REQUEST_BYTES)
            request = decode(content, Request)
            if rate.spend(request.cost(len(content))):
                raise Denied(DenialCode.TOO_FAST)
            try:
                await room.carry_out(guest, request)
                reply = Reply(request.id)
            except Denied as denied:
                reply = Reply(request.id, denied.denial)
            await guest.tell(reply)
    finally:
        informing.cancel()
        await room.leave(guest)
