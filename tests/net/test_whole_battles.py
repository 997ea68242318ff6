"""Whole battles between two bots: on a sound network, and on a bad one with each end killed at random moments."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, cycle

import pytest

from game.files.missions.reader import built_in_missions
from game.files.saves.save_file import read_save
from game.match.seats import ComputerSeat
from game.net.client.errands import invite
from game.net.client.headless import play_to_the_end
from game.net.messages import Reply, Update
from game.rules.replay_verification import verify_record
from tests.conftest import FULL
from tests.support.bad_network import PROCESSES, BadProxy, run_client, run_server, started
from tests.support.generators import ARMIES
from tests.support.network import PATIENCE, small_terms

MISSIONS = [*built_in_missions(), None]
QUICK_PLAYERS = ["rush", "grab", "camp", "random"]
# It tries each order on a copy of the battle first, in the middle of another order too.
BOT = """
from game.bots import Bot
from game.players.sparring.rush import Rush

class Careful(Bot):
    rush = Rush()

    def decide(self, battle, decision):
        order, copy = self.rush.decide(battle, decision), self.copy()
        assert (copy.battle, copy.decision) == (battle, decision)
        copy.give(order)
        return order
"""


@pytest.mark.parametrize("number", range(200 if FULL else 2))
def test_both_clients_have_the_servers_events(club, tmp_path, number):
    chance = random.Random(number)
    (tmp_path / "bot.py").write_text(BOT)
    players = [
        chance.choice(QUICK_PLAYERS),
        chance.choice(QUICK_PLAYERS) if number % 5 else f"{tmp_path}/bot.py:Careful",
    ]
    terms = small_terms(MISSIONS[number % len(MISSIONS)], None if FULL else 3, tuple(chance.sample(ARMIES, 2)))
    clients = [club.connect(seat) for seat in club.invite(terms, lobby=number % 2 == 1).seats]
    with ThreadPoolExecutor(2) as threads:
        playing = [
            threads.submit(play_to_the_end, *each) for each in zip(clients, map(ComputerSeat, players), strict=True)
        ]
        try:
            for each in playing:
                each.result(PATIENCE)
        finally:
            for client in clients:
                client.close()
    record = club.stored()
    assert record.battle().result and verify_record(record) is None
    assert [client.match.engine.record() for client in clients] == [record, record]


class Rig:
    """A server and two clients in processes of their own, with a bad proxy between them."""

    def __init__(self, folder, chance):
        self.folder, self._chance, self._names, self.processes = folder, chance, count(), {}
        key = self._start_server()
        self.proxy = BadProxy(folder / "server", key, chance)
        terms = small_terms(chance.choice(MISSIONS), 6 if FULL else 2, tuple(chance.sample(ARMIES, 2)))
        self.seats = [seat.at(self.proxy.address) for seat in invite(key, terms).result(PATIENCE).seats]
        for side in (0, 1):
            self._start_client(side)

    @property
    def playing(self):
        return self.processes[0].is_alive() and self.processes[1].is_alive()

    def wait_for_requests(self, more):
        wanted, deadline = len(self.proxy.requests) + more, time.monotonic() + PATIENCE
        while self.playing and len(self.proxy.requests) < wanted:
            assert time.monotonic() < deadline
            time.sleep(0.002)

    def kill_and_restart(self, victim):
        self.processes[victim].kill()
        self.processes[victim].join()
        if victim == "server":
            self.proxy.key = self._start_server()
        else:
            self._start_client(victim)

    def close(self):
        for process in self.processes.values():
            process.kill()
        self.proxy.close()

    def _start_server(self):
        ours, theirs = PROCESSES.Pipe()
        self.processes["server"] = started(run_server, self.folder / "server", theirs)
        assert ours.poll(PATIENCE)
        return ours.recv()

    def _start_client(self, side):
        name, player = str(next(self._names)), self._chance.choice(QUICK_PLAYERS)
        self.processes[side] = started(run_client, self.seats[side], name, player, self.folder / f"{side}.steadfast")


def check_against_the_wire(rig):
    """With no undo and no standing answer, the decision of number n is answered by the record's nth order."""
    (path,) = (rig.folder / "server").glob("*.steadfast")
    record = read_save(path).record
    assert record.battle().result and verify_record(record) is None
    assert [read_save(rig.folder / f"{side}.steadfast").record for side in (0, 1)] == [record, record]
    # Every die, event and order that the server ever told of, whether or not it got through, is in the end its own.
    for told in (each for each in rig.proxy.told if isinstance(each, Update)):
        assert told.rolled == record.rolled[told.after.dice :][: len(told.rolled)]
        assert told.events == record.events[told.after.events :][: len(told.events)]
        assert told.orders == record.orders[told.after.orders :][: len(told.orders)]
    accepted = {each.id for each in rig.proxy.told if isinstance(each, Reply) and not each.denial}
    sent, ids = set(), {}
    for hello, request in rig.proxy.requests:
        number, (move,) = request.wish.number, request.wish.moves
        sent.add((number, [seat.secret for seat in rig.seats].index(hello.secret), move.order))
        # No client that lived on had to decide anything twice, and what was accepted stayed.
        assert ids.setdefault((hello.name, number), request.id) == request.id
        assert request.id not in accepted or record.orders[number - 1] == move.order
    assert {(at + 1, record.pauses[at].side, order) for at, order in enumerate(record.orders)} <= sent


def test_no_order_is_lost_or_done_twice_and_no_die_is_rolled_twice_whatever_is_killed(tmp_path):
    chance, victims, kills, faults = random.Random(1), cycle(["server", 0, "server", 1]), 100 if FULL else 3, set()
    for battle in count():
        with closing(Rig(tmp_path / str(battle), chance)) as rig:
            while kills:
                rig.wait_for_requests(chance.randint(1, 12))
                # An order is being checked, carried out, stored or told for about this long.
                time.sleep(chance.uniform(0, 0.02))
                if not rig.playing:
                    break
                rig.kill_and_restart(next(victims))
                kills -= 1
            for side in (0, 1):
                rig.processes[side].join(PATIENCE)
                assert rig.processes[side].exitcode == 0
            check_against_the_wire(rig)
            faults |= rig.proxy.faults
        if not kills:
            break
    assert faults >= ({"delayed", "dropped", "repeated", "garbled"} if FULL else {"delayed"})
