"""A server's limits, its data folder, and how one battle's or one client's trouble stays their own."""

import logging
import os
import stat
import sys
import threading
from base64 import b64encode
from contextlib import closing

import pytest

from game.files.errors import BadFile
from game.model.orders import Concede
from game.net import limits
from game.net.client.errands import invite, peek
from game.net.denials import DenialCode
from game.net.messages import RELEASE, Goodbye, Hello, PointAt, Pointed
from game.net.server.battle_files import BattleFiles
from game.net.server.server import CannotServe, Server
from game.rules.engine import Engine
from tests.net.test_playing import advice, asked
from tests.net.test_refusals import denial_of
from tests.support.network import PATIENCE, small_terms


def test_a_connection_that_sends_too_fast_is_closed_and_a_client_keeps_to_the_rate(club, monkeypatch):
    invitations = club.invite()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "REQUESTS_PER_SECOND", 1e-6)
        (line := club.line(invitations.seats[0])).hello()
        answers = [line.ask(PointAt((1, 1))) for _ in range(20)]
    # Each is a little more than 20 of the 400 that may come at once.
    assert answers[:19] == [None] * 19 and answers[19].code is DenialCode.TOO_FAST
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 2000)
    client = club.join(invitations.seats[0])
    for number in range(40):
        client.say(str(number))
    club.until(lambda: len(client.chat) == 40 or client.problem)
    assert not client.problem


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_PER_INVITATION"])
def test_a_connection_past_the_limit_is_refused_and_gets_in_once_there_is_room(club, monkeypatch, limit):
    watch = club.invite().watch
    first, _ = club.join(watch), club.join(watch)
    monkeypatch.setattr(limits, limit, 2)
    third = club.connect(watch)
    club.until(lambda: third.problem)
    assert str(third.problem) == "The server has as many connections as it allows." and first.connected
    club.leave(first)
    club.until(lambda: third.connected)


def test_connections_that_show_no_secret_are_few_and_do_not_last(club, monkeypatch):
    watch = club.invite().watch
    monkeypatch.setattr(limits, "STRANGERS", 1)
    monkeypatch.setattr(limits, "HELLO_SECONDS", PATIENCE)
    silent, another = club.line(watch), club.line(watch)
    assert another.read_until(Goodbye).denial.code is DenialCode.TOO_MANY_CONNECTIONS
    assert silent.hello().side is None
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.01)
    assert club.line(watch).read_until(Goodbye).denial.code is DenialCode.TOO_SLOW


def test_a_full_server_makes_room_only_by_deleting_a_finished_or_abandoned_battle(club, monkeypatch):
    monkeypatch.setattr(limits, "BATTLES", 2)
    old = club.invite()
    (old_save,) = club.folder.glob("*.steadfast")
    finished, (ann, bo) = club.seated()
    assert "as many battles as it allows" in str(denial_of(invite(club.server.key, small_terms())))
    ann.match.give(Concede(0))
    club.until(lambda: bo.match.engine.decision is None)
    club.leave(ann), club.leave(bo)
    club.restart()
    club.invite()
    assert denial_of(peek(finished.watch)) and peek(old.watch).result(PATIENCE).started
    os.utime(old_save, (0, old_save.stat().st_mtime - 91 * 86_400))
    club.invite()
    assert not old_save.exists() and len(list(club.folder.glob("*.steadfast"))) == 2


def test_nobody_is_told_before_the_disk_has_it_and_meanwhile_other_battles_go_on(club, monkeypatch):
    (_, slow), (_, others) = club.seated(), club.seated()
    held, release, write = threading.Event(), threading.Event(), BattleFiles.write_save

    def write_slowly(files, save):
        if not held.is_set():
            held.set()
            release.wait(PATIENCE)
        write(files, save)

    monkeypatch.setattr(BattleFiles, "write_save", write_slowly)
    giver = asked(slow)
    waiter = slow[1 - giver.side]
    giver.match.give(advice(giver))
    try:
        club.until(held.is_set)
        club.play(others, until=lambda engine: engine.orders_given == 4)
        waiter.point_at((1.0, 1.0))
        club.until(lambda: Pointed(waiter.side, (1.0, 1.0)) in club.news[giver])
        assert giver.match.engine.orders_given == waiter.match.engine.orders_given == 0
    finally:
        release.set()
    club.until(lambda: waiter.match.engine.orders_given == 1)


def test_a_client_that_does_not_read_holds_up_nobody(club):
    invitations, clients = club.seated(scenery=bytes(6 * 2**20))
    club.line(invitations.watch).send(Hello(RELEASE, invitations.watch.secret, "deaf"))
    club.until(lambda: clients[0].presence.watchers == ("deaf",))
    club.play(clients, until=lambda engine: engine.orders_given == 6)
    assert len(club.stored().orders) == 6


@pytest.mark.parametrize("code", [DenialCode.DISK, DenialCode.SERVER_ERROR])
def test_an_order_that_fails_halfway_or_cannot_be_stored_never_happened(club, monkeypatch, caplog, code):
    invitations, clients = club.seated()
    client, before, give = asked(clients), club.stored(), Engine.give

    def fail(*arguments):
        if code is DenialCode.DISK:
            raise BadFile.at("battle", "", "the disk is full", "Make room.")
        give(*arguments)
        raise ZeroDivisionError

    with monkeypatch.context() as patch:
        patch.setattr(*((BattleFiles, "write_save") if code is DenialCode.DISK else (Engine, "give")), fail)
        client.match.give(order := advice(client))
        club.until(lambda: not client.match.waiting)
    assert [denial.code for denial in club.denials(client)] == [code] and caplog.text
    assert club.stored() == club.join(invitations.watch).match.engine.record() == before
    client.match.give(order)
    club.agreed(clients)
    assert club.stored().orders == (order,)


def test_a_damaged_battle_is_reported_and_the_others_are_served(club, caplog):
    broken = club.invite()
    next(club.folder.glob("*.steadfast")).write_bytes(b"PK and no more")
    (club.folder / "stray.notes.json").write_text("[")
    whole = club.invite()
    club.restart()
    assert club.join(broken.seats[0]).problem.code is DenialCode.DISK and club.join(whole.seats[0]).match
    assert "stray.notes.json" in caplog.text and "cut off or damaged" in caplog.text


def test_a_second_server_can_have_neither_the_folder_nor_the_port(club, tmp_path):
    with pytest.raises(CannotServe, match="Another server is using"):
        Server(club.folder, port=0)
    with pytest.raises(CannotServe, match="cannot listen on"):
        Server(tmp_path / "other", port=club.server.key.address.port)
    with closing(Server(tmp_path / "other", port=0)) as other:
        assert other.key.fingerprint != club.server.key.fingerprint and other.key.secret != club.server.key.secret


def test_the_key_lasts_and_its_file_is_private(club):
    key, path = club.server.key, club.folder / "server.key"
    modes = [stat.S_IMODE(each.stat().st_mode) for each in (club.folder, path)]
    path.chmod(0o644)
    club.restart()
    assert club.server.key == key
    assert sys.platform == "win32" or [*modes, stat.S_IMODE(path.stat().st_mode)] == [0o700, 0o600, 0o600]


def test_a_damaged_key_file_is_named_and_not_replaced(tmp_path):
    (tmp_path / "server.key").write_text("half a key")
    with pytest.raises(BadFile, match=r"server\.key: the server's key is damaged"):
        Server(tmp_path, port=0)
    assert (tmp_path / "server.key").read_text() == "half a key"


def test_no_secret_is_in_the_log_or_in_a_battles_files(club, caplog):
    caplog.set_level(logging.DEBUG)
    invitations, clients = club.seated()
    club.play(clients, until=lambda engine: engine.orders_given == 2)
    files = {name: content for name, content in club.files().items() if name != "server.key"}
    written = repr(
        [caplog.text, files, club.stored(), invitations, club.server.key, Hello(RELEASE, invitations.watch.secret)]
    )
    assert "has been set up" in caplog.text
    for each in (*invitations.seats, invitations.watch, club.server.key):
        forms = each.word[-60:], each.secret.hex(), repr(each.secret)[2:-1], b64encode(each.secret).decode()[:20]
        assert not any(form in written for form in forms)
