"""A proxy on loopback that delays, drops and repeats, and a server and clients in processes that can be killed."""

import asyncio
import multiprocessing
import threading
from contextlib import closing, suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from game.files.saves.save_file import write_save
from game.match.seats import ComputerSeat
from game.net import wire
from game.net.addresses import LOOPBACK, Address
from game.net.client.client import Client
from game.net.client.connecting import pinned_socket
from game.net.client.headless import play_to_the_end
from game.net.denials import Denied
from game.net.messages import Hello, Request, ServerMessage
from game.net.server.identity import Identity
from game.net.server.server import Server

# A process that is forked from one which has the game loaded starts at once.
PROCESSES = multiprocessing.get_context(
    "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"
)
PROCESSES.set_forkserver_preload(["pytest", __name__])


def started(work, *arguments):
    (process := PROCESSES.Process(target=work, args=arguments, daemon=True)).start()
    return process


def run_server(folder, pipe):
    pipe.send(Server(folder, port=0).key)
    threading.Event().wait()


def run_client(invitation, name, player, save):
    with closing(Client(invitation, name)) as client:
        play_to_the_end(client, ComputerSeat(player))
        write_save(save, client.save())


class BadProxy:
    """It stands before the server that `key` names, and has its certificate, so that it can spoil whole messages.

    In front of that it spoils bytes. It notes each request with its sender's `Hello`, and all that the server tells.
    """

    def __init__(self, folder, key, chance):
        self.key, self._chance = key, chance
        self.requests, self.told, self.faults = [], [], set()
        self._inner, self._outer = wire.on_network_thread(self._listen(Identity(folder))).result()
        self.address = Address(LOOPBACK, self._outer.sockets[0].getsockname()[1])

    def close(self):
        for listener in (self._outer, self._inner):
            wire.network_loop().call_soon_threadsafe(listener.close)

    async def _listen(self, identity):
        inner = await serve(self._pass_messages, LOOPBACK, 0, ssl=identity.tls, **wire.socket_options())
        return inner, await asyncio.start_server(self._pass_bytes, LOOPBACK, 0)

    def _fault(self, name, share):
        if happens := self._chance.random() < share:
            self.faults.add(name)
        return happens

    async def _pass_messages(self, client):
        with suppress(Denied, ConnectionClosed):
            async with pinned_socket(self.key) as server:
                await server.send(greeting := await client.recv())
                hello = wire.decode(greeting, Hello)
                await _until_either_ends(
                    self._relay(client, server, lambda each: self.requests.append((hello, wire.decode(each, Request)))),
                    self._relay(server, client, lambda each: self.told.append(wire.decode(each, ServerMessage))),
                )

    async def _relay(self, source, sink, note):
        async for content in source:
            note(content)
            if self._fault("delayed", 0.2):
                await asyncio.sleep(self._chance.uniform(0, 0.02))
            # TLS lets nothing through after a gap, so a lost message is a lost connection.
            if self._fault("dropped", 0.02):
                return
            for _ in range(1 + self._fault("repeated", 0.15)):
                await wire.send(sink, content)

    async def _pass_bytes(self, reader, writer):
        with suppress(OSError), closing(writer):
            inner_reader, inner_writer = await asyncio.open_connection(*self._inner.sockets[0].getsockname())
            with closing(inner_writer):
                await _until_either_ends(self._pipe(reader, inner_writer), self._pipe(inner_reader, writer))

    async def _pipe(self, reader, writer):
        while chunk := await reader.read(2**16):
            if self._fault("garbled", 0.005):
                writer.write(self._chance.choice([chunk * 2, chunk[: len(chunk) // 2], chunk[len(chunk) // 2 :]]))
                return
            writer.write(chunk)


async def _until_either_ends(*work):
    tasks = [asyncio.create_task(each) for each in work]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
