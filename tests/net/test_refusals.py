"""What a server or a client turns down. Each refusal has its message, and leaves every battle as it was."""

import asyncio
import socket
from contextlib import closing
from dataclasses import replace as changed
from http import HTTPStatus

import pytest
from msgspec.structs import replace
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosedError

from game.match.planned_runs import PlannedMove, PlannedRun
from game.model.orders import Concede
from game.net import limits, wire
from game.net.addresses import LOOPBACK, Address
from game.net.client import link
from game.net.client.errands import invite, peek
from game.net.denials import Denial, DenialCode, Denied
from game.net.invitations import new_secret
from game.net.messages import RELEASE, Agree, CallOff, CancelRun, Give, Goodbye, PointAt, Redo, SetAnswers, Undo
from game.net.server import server
from game.net.server.identity import Identity
from game.rules.deployment.deployment_phase import near
from tests.net.test_playing import advice, asked, moving, step_aside
from tests.support.network import PATIENCE, Club, small_army, small_terms


@pytest.fixture
def battle(club):
    """A battle's invitations and clients. Afterwards the server's files are the same, and the battle goes on."""
    invitations, clients = club.seated()
    before = club.files()
    yield invitations, clients
    assert club.files() == before
    club.play(clients, until=lambda engine: engine.orders_given == 2)
    assert club.stored() == clients[1].match.engine.record()


def denial_of(future):
    with pytest.raises(Denied) as raised:
        future.result(PATIENCE)
    return raised.value.denial


def test_a_wrong_secret(club, battle):
    seat = battle[0].seats[0]
    client = club.join(changed(seat, secret=new_secret()))
    assert client.has_given_up and "does not know this invitation" in str(client.problem) and not client.terms
    assert (
        denial_of(invite(changed(club.server.key, secret=new_secret()), small_terms())).code is DenialCode.WRONG_SECRET
    )
    # A seat's secret is no key, whatever its word calls itself.
    assert denial_of(invite(changed(club.server.key, secret=seat.secret), small_terms()))


def test_a_watchers_order(club, battle):
    invitations, clients = battle
    (line := club.line(invitations.watch)).hello()
    number, order = clients[0].match.number, advice(asked(clients))
    orders = [Give(number, (PlannedMove(each),)) for each in (order, Concede(0))]
    for wish in (
        *orders,
        Undo(number),
        Redo(number),
        CancelRun(0),
        SetAnswers({}),
        Agree(0),
        CallOff(),
        PointAt((1, 1)),
    ):
        assert str(line.ask(wish)) == "This invitation is for watching, so it can give no orders."


def test_an_order_for_the_other_side(club, battle):
    invitations, clients = battle
    client = asked(clients)
    side, number, position = client.side, client.match.number, client.match.engine.battle
    enemys = near(position, position.army(1 - side)[0], (300, 300))
    lines = [club.line(seat) for seat in invitations.seats]
    for line in lines:
        line.hello()
    for sender, order, code in [
        (1 - side, advice(client), "NOT_ASKED"),
        (1 - side, enemys, "NOT_ASKED"),
        (side, enemys, "NOT_YOURS"),
        (1 - side, Concede(side), "CONCEDES_FOR_OTHER"),
        (side, Concede(1 - side), "CONCEDES_FOR_OTHER"),
    ]:
        denial = lines[sender].ask(Give(number, (PlannedMove(order),)))
        assert denial.refusal.code == code and str(denial) != str(Denial(DenialCode.RULES))


def test_a_run_cannot_be_planned_or_cancelled_for_the_other_side(club):
    invitations, clients = club.seated()
    club.play(clients, until=moving)
    client = asked(clients)
    match, position = client.match, client.match.engine.battle
    own, enemy = (club.line(invitations.seats[side]) for side in (client.side, 1 - client.side))
    own.hello(), enemy.hello()
    move = step_aside(match, unit := match.engine.decision.units[0], run=True)
    planted = PlannedRun(position.army(1 - client.side)[0].id, position.turn + 1, (0.0, 0.0))
    for run in (planted, move.run._replace(goal=(1e300, 0.0))):
        assert own.ask(Give(match.number, (move._replace(run=run),))).refusal.code == "MALFORMED"
    assert own.ask(Give(match.number, (move,))) is None and enemy.ask(CancelRun(unit)) is None
    late = club.join(invitations.seats[client.side])
    assert late.match.planned_runs == [move.run]


def test_a_changed_certificate_is_sent_no_secret(club, battle, tmp_path, monkeypatch):
    heard = []
    with closing(Club(tmp_path / "impostor")) as impostor, monkeypatch.context() as patch:
        patch.setattr(server, "_read_hello", heard.append)
        seat = battle[0].seats[0].at(impostor.server.key.address)
        client = club.join(seat)
        assert client.has_given_up and "has another certificate" in str(client.problem)
        assert denial_of(peek(seat)).code is DenialCode.CHANGED_CERTIFICATE
    assert not heard


def test_a_client_follows_no_redirect_and_no_proxy_setting(club, monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as elsewhere:
        port = elsewhere.getsockname()[1]
        monkeypatch.setenv("wss_proxy", f"http://{LOOPBACK}:{port}")

        def redirect(connection, request):
            response = connection.respond(HTTPStatus.FOUND, "")
            response.headers["Location"] = f"wss://{LOOPBACK}:{port}/"
            return response

        async def peek_through_it():
            async with serve(None, LOOPBACK, 0, ssl=Identity(club.folder).tls, process_request=redirect) as decoy:
                address = Address(*decoy.sockets[0].getsockname())
                await asyncio.wrap_future(peek(club.server.key.at(address)))

        assert denial_of(wire.on_network_thread(peek_through_it())).code is DenialCode.UNREACHABLE
        elsewhere.setblocking(False)
        with pytest.raises(BlockingIOError):
            elsewhere.accept()


@pytest.mark.parametrize(("by", "says"), [(1, "runs an older release"), (-1, "runs a newer release")])
def test_another_release(club, battle, monkeypatch, by, says):
    protocol, rules, format = RELEASE
    with monkeypatch.context() as patch:
        patch.setattr(link, "RELEASE", (protocol, rules + by, format))
        client = club.join(battle[0].seats[0])
    assert client.has_given_up and says in str(client.problem) and not client.terms
    # Its greeting may look quite different.
    (line := club.line(battle[0].watch)).send(b'{"release": [%d], "secret": {"new": 1}}' % (protocol + by))
    assert says in str(line.read_until(Goodbye).denial)


def test_malformed_messages(club, battle):
    deep = b'{"release": [1], "x": %s}' % (b"[" * 2000)
    for content in (
        b"",
        b"\xff\xfe",
        b"null",
        b"{",
        deep,
        b'{"id": 1, "wish": {"type": "Give", "number": 1, "moves": []}}',
    ):
        for greets in (False, True):
            line = club.line(battle[0].seats[0])
            if greets:
                line.hello()
            line.send(content)
            assert "could not read a message" in str(line.read_until(Goodbye).denial)


def test_oversized_messages(club, battle, monkeypatch):
    seat = battle[0].seats[0]
    (line := club.line(seat)).send(b" " * 5000)
    assert str(line.read_until(Goodbye).denial) == "A message is larger than the limit of 4 KB."
    (line := club.line(seat)).hello()
    line.send(b" " * (2**20 + 1))
    assert str(line.read_until(Goodbye).denial) == "A message is larger than the limit of 1024 KB."

    async def in_one_frame(socket):
        await socket.send(b" " * 100_000)
        await socket.recv()

    with pytest.raises(ConnectionClosedError, match="message too big"):
        wire.on_network_thread(in_one_frame(club.line(seat).socket)).result(PATIENCE)
    monkeypatch.setattr(limits, "SETUP_BYTES", 2**17)
    assert denial_of(invite(club.server.key, small_terms(), bytes(2**17))) == Denial(DenialCode.TOO_LARGE, "128")
    (line := club.line(club.server.key)).hello()
    line.send(b" " * (2**17 + 1))
    assert line.read_until(Goodbye).denial.code is DenialCode.TOO_LARGE


def test_a_map_or_an_army_that_no_file_could_hold(club, battle):
    terms, army = small_terms(), small_army("watch")
    general = army.units[0]
    cheat = replace(army, units=(replace(general, models=(replace(general.models[0], T=99),)), *army.units[1:]))
    denial = denial_of(invite(club.server.key, replace(terms, armies=(army, cheat))))
    assert denial.code is DenialCode.BAD_ARMY and "T: 99 is not allowed" in str(denial)
    walled = replace(terms.field.terrain[0], cover=1)
    for change in ({"rounds": 10**6}, {"size": (0.0, 0.0)}, {"terrain": (walled,)}, {"title": "x" * 10**5}):
        bad = replace(terms, field=replace(terms.field, **change))
        assert denial_of(invite(club.server.key, bad)).code is DenialCode.BAD_MAP


def test_an_army_is_checked_in_the_lobby_and_again_by_each_client(club, monkeypatch):
    _, (ann, bo) = club.seated(lobby=True)
    cheat = replace(small_army("horde"), general="nobody")
    bo.choose_army(cheat)
    club.until(lambda: club.denials(bo))
    assert club.denials(bo)[0].code is DenialCode.BAD_ARMY
    monkeypatch.setattr("game.net.server.hosted_battle.check_sent_army", lambda army: None)
    bo.choose_army(cheat)
    club.until(lambda: ann.has_given_up)
    assert ann.problem.code is DenialCode.BAD_ARMY and ann.terms == small_terms()
