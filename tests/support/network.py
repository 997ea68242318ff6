"""Small battles, servers and clients on loopback, and a connection that sends whatever it is given."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import cache

from msgspec.structs import replace

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.saves.save_file import read_save
from game.net import wire
from game.net.client.client import Client
from game.net.client.connecting import next_message, pinned_socket
from game.net.client.errands import invite
from game.net.denials import Denied
from game.net.messages import RELEASE, Goodbye, Hello, Reply, Request, Welcome
from game.net.server.server import Server
from game.net.terms import Terms
from game.players.registry import make_player

# Only a test that has failed waits this long.
PATIENCE = 120


@cache
def small_army(name, units=3):
    """The general and the next few units of a skirmish list."""
    army = load_army(f"{name}-skirmish")
    return replace(army, units=tuple(sorted(army.units, key=lambda unit: unit.key != army.general)[:units]))


@cache
def small_terms(mission=None, rounds=3, armies=("watch", "horde"), correspondence=False):
    field = load_map("steading", mission).field
    return Terms(replace(field, rounds=rounds or field.rounds), tuple(map(small_army, armies)), correspondence)


class Club:
    """A server in a folder, and the connections that a test has made to it."""

    def __init__(self, folder):
        self.folder, self.server, self.clients, self._lines = folder, Server(folder, port=0), [], []
        self.news = {}

    def restart(self):
        self.server.close()
        self.server = Server(self.folder, port=self.server.key.address.port)

    def invite(self, terms=None, **options):
        return invite(self.server.key, terms or small_terms(), **options).result(PATIENCE)

    def connect(self, invitation, name=""):
        self.clients.append(client := Client(invitation, name))
        self.news[client] = []
        return client

    def join(self, invitation, name=""):
        client = self.connect(invitation, name)
        self.until(lambda: client.has_given_up or client.connected)
        return client

    def seated(self, terms=None, **options):
        """The invitations to a new battle, and a client in each seat."""
        invitations = self.invite(terms, **options)
        return invitations, [self.join(seat) for seat in invitations.seats]

    def leave(self, client):
        client.close()
        self.clients.remove(client)

    def line(self, invitation):
        self._lines.append(line := RawLine(invitation))
        return line

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while True:
            for client in self.clients:
                self.news[client] += client.poll()
            if condition():
                return
            assert time.monotonic() < deadline
            time.sleep(0.001)

    def agreed(self, clients):
        """Waits until no order is on its way, and the clients have the same battle."""
        matches = [client.match for client in clients]
        self.until(lambda: all(not m.waiting and m.engine.events == matches[0].engine.events for m in matches))

    def play(self, clients, until=lambda engine: False, player="rush"):
        """Gives orders for whoever is asked, until the condition holds or the battle is over."""
        players = [make_player(player, 1, side) for side in (0, 1)]
        engine = clients[0].match.engine
        while (decision := engine.decision) and not until(engine):
            match = clients[decision.side].match
            self.until(lambda match=match: match.is_asked)
            match.give(players[decision.side].decide(match.engine.battle, match.engine.decision))
            self.until(lambda match=match: not match.waiting and {c.match.number for c in clients} == {match.number})

    def denials(self, client):
        return [news.denial for news in self.news[client] if isinstance(news, Reply) and news.denial]

    def stored(self):
        """The record of the only battle, as the server's disk has it."""
        (path,) = self.folder.glob("*.steadfast")
        return read_save(path).record

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.suffix != ".lock"}

    def close(self):
        for each in (*self.clients, *self._lines):
            each.close()
        self.server.close()


class RawLine:
    """A connection with none of a client's manners."""

    def __init__(self, invitation):
        self._invitation, self._stack, self._requests = invitation, AsyncExitStack(), 0
        self.socket = self._wait(self._stack.enter_async_context(pinned_socket(invitation)))
        self.heard = []

    def send(self, message):
        self._wait(wire.send(self.socket, message if isinstance(message, bytes) else wire.encode(message)))

    def read_until(self, kind):
        """The next message of this kind, or the goodbye that comes in its place."""
        try:
            while not isinstance(message := self._wait(next_message(self.socket)), kind):
                self.heard.append(message)
        except Denied as denied:
            return Goodbye(denied.denial)
        return message

    def hello(self, **fields):
        self.send(Hello(**{"release": RELEASE, "secret": self._invitation.secret} | fields))
        return self.read_until(Welcome)

    def ask(self, wish):
        """Why the server denies the wish, or None if it does not."""
        self._requests += 1
        self.send(Request(self._requests, wish))
        return self.read_until(Reply).denial

    def close(self):
        wire.network_loop().call_soon_threadsafe(self.socket.transport.abort)
        self._wait(self._stack.aclose())

    @staticmethod
    def _wait(work):
        return wire.on_network_thread(asyncio.wait_for(work, PATIENCE)).result()
