"""A hundred battles on one server, which has one core: its memory, and how soon an order reaches the other player."""

import gc
import random
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice, permutations
from pathlib import Path

import psutil

from game.files.armies.reader import load_army
from game.files.maps.loader import built_in_maps, load_map
from game.net.client.client import Client
from game.net.client.errands import invite
from game.net.client.mirror import Mirror
from game.net.invitations import read_key
from game.net.messages import RELEASE, Hello
from game.net.terms import Terms
from game.players.registry import make_player
from game.ui.art.saved_map import scenery_png
from tests.support.generators import ARMIES
from tests.support.network import PATIENCE, RawLine
from tools.benchmarks.measurements import against_limit, p99_against_limit

# Each battle has one order in this time, which is brisk for people.
SECONDS_AN_ORDER = 4
# The oldest battle has had this many orders when the timing begins, which is most of a battle.
MOST_ORDERS = 200


class TimedClient(Client):
    """Notes when events arrive. Other news, such as a watcher's leaving, says nothing of an order's wait."""

    def __init__(self, invitation):
        self.heard = []
        super().__init__(invitation)

    def _deliver(self, arrivals):
        if any(isinstance(arrival, Mirror) for arrival in arrivals):
            self.heard.append(time.perf_counter())
        super()._deliver(arrivals)


class Table:
    """One battle's two clients."""

    def __init__(self, invitations, seed):
        self.watch, self._sent = invitations.watch, 0.0
        self.clients = [TimedClient(seat) for seat in invitations.seats]
        self._players = [make_player("grab", seed, side) for side in (0, 1)]
        for client in self.clients:
            _wait(client, lambda client=client: all(client.presence.connected))

    @property
    def is_over(self):
        return self.clients[0].match.engine.decision is None

    def think(self):
        self._side = self.clients[0].match.engine.decision.side
        match = self.clients[self._side].match
        self._number = match.number
        self._order = self._players[self._side].decide(match.engine.battle, match.engine.decision)

    def send(self):
        self._sent = time.perf_counter()
        self.clients[self._side].match.give(self._order)

    def wait(self):
        """Returns the milliseconds from the sending of the order until the other client had taken in its events."""
        for client in self.clients:
            _wait(client, lambda match=client.match: match.number > self._number and not match.waiting)
        return 1000 * (next(at for at in self.clients[1 - self._side].heard if at > self._sent) - self._sent)

    def close(self):
        for client in self.clients:
            client.close()


def _wait(client, condition):
    while not condition():
        if not client.poll(PATIENCE) or client.problem:
            raise RuntimeError(client.problem or "the server has not answered")


@contextmanager
def _command(*words):
    command = sys.executable, "-m", "game", *words
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with psutil.Popen(command, cwd=Path(__file__).parents[2], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def _shipped_battles(count):
    """The terms and the art of so many battles, going round the standard maps and armies."""
    maps = [(map.field, scenery_png(map)) for map in map(load_map, built_in_maps()) if not map.field.skirmish]
    pairs = permutations(map(load_army, ARMIES), 2)
    for (field, scenery), armies in islice(zip(cycle(maps), cycle(pairs)), count):
        yield Terms(field, armies), scenery


def one_order_each(tables, chance, seconds):
    """Each battle's order is sent at a random moment in so many seconds. Returns how long each took."""
    tables = [table for table in tables if not table.is_over]
    for table in tables:
        table.think()
    chance.shuffle(tables)
    # Real clients do not share one process, nor wait while it collects the garbage of two hundred.
    gc.disable()
    began = time.perf_counter()
    for table, at in zip(tables, sorted(chance.uniform(0, seconds) for _ in tables), strict=True):
        time.sleep(max(0, began + at - time.perf_counter()))
        table.send()
    times = [table.wait() for table in tables]
    gc.enable()
    return times


def _start_trouble(inputs, key, tables, stack):
    """Two bots play a huge battle as fast as they can, and every tenth battle gets a watcher who never reads."""
    setup = inputs.setup(inputs.standard.tenfold())
    huge = invite(key, Terms(setup.map.field, setup.armies)).result()
    for seat in huge.seats:
        stack.enter_context(_command("join", seat.word, "--player", "grab"))
    with closing(Client(huge.watch)) as watcher:
        _wait(watcher, lambda: watcher.match and watcher.match.engine.orders_given)
    for table in tables[::10]:
        stack.enter_context(closing(RawLine(table.watch))).send(Hello(RELEASE, table.watch.secret))
        for client in table.clients:
            _wait(client, lambda client=client: client.presence.watchers)


def hundred_battles(inputs):
    chance, count, rounds = random.Random(inputs.seed), inputs.count(100), inputs.count(10)

    def timed_orders():
        seconds = SECONDS_AN_ORDER * count / 100
        return [each for _ in range(rounds) for each in one_order_each(tables, chance, seconds)]

    with ExitStack() as stack:
        server = stack.enter_context(_command("serve", "--port", "0", "--data", inputs.folder / "server"))
        # macOS cannot hold a process to one core.
        if hasattr(server, "cpu_affinity"):
            server.cpu_affinity(server.cpu_affinity()[-1:])
        key = read_key(server.stdout.readline())
        tables = [
            stack.enter_context(closing(Table(invite(key, *battle).result(), inputs.seed + number)))
            for number, battle in enumerate(_shipped_battles(count))
        ]
        for given in range(most := inputs.count(MOST_ORDERS)):
            one_order_each(tables[given * count // most :], chance, 0)
        before = sum(server.cpu_times()[:2])
        times, battles = timed_orders(), f"{count} at once"
        work = 1000 * (sum(server.cpu_times()[:2]) - before) / len(times)
        yield against_limit("A server's memory, for its battles", battles, server.memory_info().rss / 1e6, 500, "MB")
        row = p99_against_limit("From an order to its events at the other client", battles, times, 30)
        yield row._replace(ours=f"{row.ours}; the server works {work:.1f} ms")
        _start_trouble(inputs, key, tables, stack)
        yield against_limit(
            "The longest such wait, beside a huge battle and stalled clients", battles, max(timed_orders()), 250, "ms"
        )
