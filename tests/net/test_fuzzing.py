"""Spoilt messages, in both directions, are read or refused. None raises any other error, or spoils a battle."""

import random
from collections import Counter

from game.files.settings import StandingAnswer
from game.match.planned_runs import PlannedMove
from game.net import limits, wire
from game.net.client.link import Link
from game.net.denials import DenialCode, Denied
from game.net.messages import (
    RELEASE,
    Agree,
    CancelRun,
    ChooseArmy,
    Created,
    Give,
    Goodbye,
    Hello,
    Known,
    PointAt,
    Proposal,
    Redo,
    Reply,
    Request,
    Say,
    ServerMessage,
    SetAnswers,
    Undo,
    Welcome,
)
from game.players.registry import make_player
from game.rules.replay_verification import verify_record
from tests.conftest import FULL
from tests.support.corruption import corrupted
from tests.support.network import small_army, small_terms

TIMES = 30 if FULL else 1


def spoilt(message, chance):
    return corrupted(wire.encode(message), chance)


def outcome(answer):
    """How the server took a message. It must never have met an error of its own."""
    denial = getattr(answer, "denial", None)
    assert not denial or (
        str(denial) and denial.code not in (DenialCode.SERVER_ERROR, DenialCode.DISK, DenialCode.UNREACHABLE)
    )
    return denial.code if denial else "taken"


def ask(club, lines, invitation, content):
    if invitation not in lines:
        lines[invitation] = club.line(invitation)
        lines[invitation].hello(has_scenery=True)
    lines[invitation].send(content)
    if isinstance(answer := lines[invitation].read_until(Reply), Goodbye):
        lines.pop(invitation).close()
    return outcome(answer)


def test_spoilt_requests_in_a_battle(club, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 10**9)
    chance, outcomes, player = random.Random(1), Counter(), make_player("random", 1, 0)
    for _ in range(TIMES // 3 or 1):
        invitations, lines = club.invite(small_terms(rounds=4 if FULL else 1, armies=("march", "thorn"))), {}
        watcher = club.join(invitations.watch)
        match = watcher.match
        while decision := match.engine.decision:
            number, seat = match.number, invitations.seats[decision.side]
            give = Give(number, (PlannedMove(player.decide(match.engine.battle, decision)),))
            others = Undo(number), Redo(0), CancelRun(1), Say("hello"), PointAt((1.0, 2.0)), Agree(0)
            others += (SetAnswers({"overwatch": StandingAnswer.NEVER}),)
            for wish in (chance.choice(others), *[give] * (4 if FULL else 2)):
                outcomes[ask(club, lines, seat, spoilt(Request(1, wish), chance))] += 1
            outcome = ask(club, lines, seat, wire.encode(Request(1, give)))
            assert outcome in ("taken", DenialCode.STALE)
            club.until(lambda match=match, number=number: match.number > number)
        assert verify_record(match.engine.record()) is None
    assert outcomes[DenialCode.MALFORMED] and outcomes["taken"] + outcomes[DenialCode.RULES]


def test_spoilt_greetings_proposals_and_armies(club, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 10**9)
    monkeypatch.setattr(limits, "BATTLES", 10**9)
    chance, outcomes, lines = random.Random(2), Counter(), {}
    seat = club.invite(lobby=True).seats[0]
    for _ in range(10 * TIMES):
        (line := club.line(seat)).send(spoilt(Hello(RELEASE, seat.secret, "Ann", known=Known(1, 2, 3)), chance))
        outcomes[outcome(line.read_until(ServerMessage))] += 1
        line.close()
        (line := club.line(club.server.key)).hello()
        line.send(spoilt(Proposal(small_terms(chance.choice([None, "relic", "assault"])), b"art", False), chance))
        outcomes[outcome(line.read_until(Created))] += 1
        line.close()
        army = small_army(chance.choice(["watch", "thorn"]), 5)
        outcomes[ask(club, lines, seat, spoilt(Request(1, ChooseArmy(army)), chance))] += 1
    assert outcomes[DenialCode.MALFORMED] and outcomes["taken"]
    # Few spoilt armies are still well formed.
    assert outcomes[DenialCode.BAD_ARMY] or not FULL


def test_spoilt_messages_from_a_server(club):
    invitations, clients = club.seated(small_terms(rounds=2))
    (line := club.line(invitations.seats[0])).hello()
    club.play(clients)
    clients[1].say("Well played")
    club.until(lambda: clients[0].chat)
    line.ask(PointAt((1.0, 1.0)))
    chance, outcomes, link = random.Random(3), Counter(), Link(invitations.seats[0], "", lambda arrivals: None)
    for message in (*line.heard, Welcome(0)):
        for _ in range(5 * TIMES):
            copy = Link(invitations.seats[0], "", lambda arrivals: None)
            copy._mirror = link._mirror
            try:
                copy._take(wire.decode(spoilt(message, chance), ServerMessage))
                outcomes["taken"] += 1
            except Denied as denied:
                outcomes[denied.denial.code] += 1
        link._take(message)
    assert link._mirror.record == club.stored()
    assert outcomes["taken"] and outcomes[DenialCode.MALFORMED] and outcomes[DenialCode.BAD_ANSWER]
