"""`serve`, `invite` and `join`, as a script would use them."""

import io
import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from game.cli.main import main
from game.files.saves.save_file import read_save
from game.match.seats import ComputerSeat
from game.net.addresses import LOOPBACK, Address
from game.net.client import headless
from game.net.client.client import Client
from game.net.invitations import read_invitation, read_key
from tests.support.network import PATIENCE, Club

ARMY = 'extends = "watch"\n[units.squad]\nmodels = { %s = 3 }\n'


@pytest.fixture
def club(tmp_path):
    with closing(Club(tmp_path / "server")) as club:
        yield club


def test_a_battle_from_serve_to_its_result(tmp_path, capsys, monkeypatch):
    (army := tmp_path / "few.toml").write_text(ARMY % "trooper")
    (other := tmp_path / "other.toml").write_text('name = "Others"\n' + ARMY % "trooper")
    serve = sys.executable, "-m", "game", "serve", "--port", "0", "--data", tmp_path / "data", "--json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(serve, cwd=Path(__file__).parents[2], **pipes) as server, ThreadPoolExecutor() as threads:
        try:
            ((name, key),) = json.loads(server.stdout.readline()).items()
            assert name == "server" and read_key(key).address.host == LOOPBACK
            invite = f"invite steading --mission hold --lobby --server {key} --json --armies"
            assert main([*invite.split(), str(army), str(army)]) == 0
            printed = json.loads(capsys.readouterr().out)
            (first, second), watch = printed.pop("seats"), printed.pop("watch")
            assert not printed and len({first, second, watch}) == 3
            with closing(Client(read_invitation(first))) as client:
                playing = threads.submit(headless.play_to_the_end, client, ComputerSeat("rush"))
                monkeypatch.setattr(sys, "stdin", io.StringIO(second + "\n"))
                options = ["--player", "grab", "--name", "Bo", "--army", str(other), "--json"]
                assert main(["join", "-", *options, "--save", str(tmp_path / "own.steadfast")]) == 0
                playing.result(PATIENCE)
            assert main(["join", watch, "--json"]) == 0
        finally:
            server.kill()
        log = server.stderr.read()
    record = read_save(next((tmp_path / "data").glob("*.steadfast"))).record
    battle = record.battle()
    result = {"winner": battle.result.winner, "score": list(battle.score), "events": len(record.events)}
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [result, result]
    assert read_save(tmp_path / "own.steadfast").record == record
    assert (battle.armies[1].name, battle.armies[1].player, battle.field.scenario.mission) == ("Others", "Bo", "hold")
    assert "Only this computer can reach" in log and "steadfast-" not in log.replace(str(tmp_path), "")


@pytest.mark.parametrize(("public", "port"), [("games.example", None), ("games.example:443", 443)])
def test_the_key_carries_the_public_address(tmp_path, capsys, monkeypatch, public, port):
    def interrupt(seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr("game.cli.commands.serve.time", type("Time", (), {"sleep": interrupt}))
    monkeypatch.setattr("game.cli.commands.serve.logging.basicConfig", lambda **options: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    assert main(["serve", "--port", "0", "--data", str(tmp_path), "--public", public]) == 130
    address = read_key(capsys.readouterr().out).address
    assert address.host == "games.example" and address.port == (port or address.port)


def test_each_failure_is_one_message_and_status_1(club, capsys, monkeypatch):
    monkeypatch.setattr(headless, "FIRST_CONNECTION_SECONDS", 0)
    key, seat = club.server.key, club.invite().seats[0]
    with socket.socket() as silent:
        silent.bind((LOOPBACK, 0))
        nobody = Address(*silent.getsockname())
        for arguments, says in [
            (["join", seat.word[:-9], "--player", "rush"], "cut short or changed"),
            (["join", key.word, "--player", "rush"], "you need an invitation"),
            (["join", seat.word, "--player", "missing.py:Bot"], "cannot be loaded"),
            (["join", seat.at(nobody).word, "--player", "rush"], f"The server at {nobody} cannot be reached."),
            (["invite", "--server", seat.word], "you need the server's key"),
            (["invite", "nowhere", "--server", key.word], "no built-in map"),
        ]:
            assert main(arguments) == 1
            printed = capsys.readouterr()
            assert says in printed.err and not printed.out and seat.word[20:60] not in printed.err
