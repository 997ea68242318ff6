"""A live battle between two clients: orders, undo, runs, conceding, chat, and coming back."""

import pytest
from msgspec.structs import replace

from game.files.saves.save_file import read_save, write_save
from game.files.settings import StandingAnswer
from game.match.planned_runs import PlannedMove, PlannedRun
from game.model import events as ev
from game.model.battle import Phase, Result, Verdict
from game.model.decisions import Act, Deployment, PlayFirst
from game.model.orders import Accept, Concede, Decline, EndPhase
from game.net import limits
from game.net.client.client import Played
from game.net.client.errands import peek
from game.net.denials import DenialCode
from game.net.messages import Began, Give, Known, Pointed, Say, Scenery, Undo, Update
from game.players.hints import hint
from game.rules.engine import Refused
from game.rules.movement.planners import planner_for
from game.rules.replay_verification import verify_record
from tests.support.network import PATIENCE


def asked(clients):
    return clients[clients[0].match.engine.decision.side]


def advice(client):
    return hint(client.match.engine.battle, client.match.engine.decision)[0]


def moving(engine):
    return isinstance(engine.decision, Act) and engine.decision.phase is Phase.MOVEMENT


def step_aside(match, unit, run=False):
    battle = match.engine.battle
    x, y = battle.units[unit].centre
    goal = x, y + (20 if y < battle.field.size[1] / 2 else -20)
    order = planner_for(battle, battle.units[unit]).toward(goal).order
    return PlannedMove(order, PlannedRun(unit, battle.turn, (x, battle.field.size[1] / 2)) if run else None)


def test_both_seats_and_a_watcher_end_with_the_servers_battle_and_can_save_it(club, tmp_path):
    invitations, clients = club.seated(scenery=b"art" * 50_000)
    watcher = club.join(invitations.watch)
    club.play(clients)
    club.agreed([*clients, watcher])
    record = club.stored()
    assert record.seed is None and record.battle().result and verify_record(record) is None
    for client in (*clients, watcher):
        write_save(tmp_path / "own.steadfast", client.save())
        own = read_save(tmp_path / "own.steadfast")
        assert own.record == record and own.scenery == b"art" * 50_000
        assert [event for news in club.news[client] if isinstance(news, Played) for event in news.events] == [
            *record.events
        ]


def test_undo_and_redo_reach_the_other_side_and_the_disk(club):
    _, clients = club.seated()
    client = asked(clients)
    other, before = clients[1 - client.side], club.stored()
    client.match.give(advice(client))
    assert client.match.waiting and not client.match.is_asked
    club.agreed(clients)
    after = club.stored()
    assert not other.match.can_undo(other.side) and not other.match.can_undo(client.side)
    client.match.undo(client.side)
    club.agreed(clients)
    assert club.stored() == other.match.engine.record() == before
    assert Played(len(before.events), (), undone=True) in club.news[other]
    client.match.redo(client.side)
    club.agreed(clients)
    assert club.stored() == other.match.engine.record() == after


def test_the_server_refuses_an_undo_once_a_die_has_been_rolled_or_of_the_other_sides_order(club):
    invitations, clients = club.seated()
    club.play(clients, until=lambda engine: engine.orders_given == 1)
    lines = [club.line(seat) for seat in invitations.seats]
    assert [line.hello().side for line in lines] == [0, 1]
    match = clients[0].match
    assert lines[1 - match.engine.last_side].ask(Undo(match.number)).refusal.code == "NOTHING_TO_UNDO"
    rolled = match.engine.record().rolled
    club.play(clients, until=lambda engine: engine.record().rolled != rolled)
    assert lines[match.engine.last_side].ask(Undo(match.number)).refusal.code == "NOTHING_TO_UNDO"
    assert club.stored() == match.engine.record()


def test_an_order_that_is_sent_again_is_not_done_again_even_after_its_undo_and_a_restart(club):
    invitations, clients = club.seated()
    client = asked(clients)
    give = Give(client.match.number, (PlannedMove(advice(client)),))
    (line := club.line(invitations.seats[client.side])).hello()
    assert line.ask(give) is None and line.ask(give).code is DenialCode.STALE
    assert len(club.stored().orders) == 1
    undo = Undo(give.number + 1)
    assert line.ask(undo) is None and line.ask(undo).code is DenialCode.STALE
    club.restart()
    (line := club.line(invitations.seats[client.side])).hello()
    assert line.ask(give).code is DenialCode.STALE and not club.stored().orders


def test_a_group_move_is_one_step_of_undo_and_its_run_is_ordered_by_the_server(club):
    _, clients = club.seated()
    club.play(clients, until=moving)
    client, given = asked(clients), clients[0].match.engine.orders_given
    match, (first, second, *_) = client.match, client.match.engine.decision.units
    match.give_moves([step_aside(match, first, run=True), step_aside(match, second, run=True)])
    club.agreed(clients)
    assert match.engine.orders_given == given + 2 and not clients[1 - client.side].match.planned_runs
    match.undo(client.side)
    club.agreed(clients)
    assert match.engine.orders_given == given and not match.planned_runs
    match.redo(client.side)
    match.cancel_run(second)
    club.until(lambda: [run.unit for run in match.planned_runs] == [first] and not match.waiting)
    match.give(EndPhase())
    club.agreed(clients)
    assert [event.unit for event in match.engine.events if isinstance(event, ev.DistanceRolled)] == [first]


def test_a_seat_is_asked_everything_until_the_server_has_its_standing_answers(club):
    _, clients = club.seated()
    club.play(clients, until=lambda engine: not isinstance(engine.decision, Deployment))
    client = asked(clients)
    assert isinstance(client.match.engine.decision, PlayFirst)
    given = client.match.engine.orders_given
    client.set_standing_answers(lambda reaction: StandingAnswer.NEVER)
    club.until(lambda: client.match.engine.orders_given > given)
    assert club.stored().orders[given] == Decline()


def test_the_side_that_is_not_asked_may_concede(club):
    _, clients = club.seated()
    winner = asked(clients)
    loser = clients[1 - winner.side]
    with pytest.raises(Refused):
        loser.match.give(Accept())
    loser.match.give(Concede(loser.side))
    club.until(lambda: winner.match.engine.decision is None)
    assert club.stored().battle().result == Result(winner.side, Verdict.CONCEDED)


def test_everyone_sees_who_is_connected_the_chat_and_the_pings(club):
    invitations = club.invite()
    ann, cy = club.join(invitations.seats[0], "Ann"), club.join(invitations.watch, "Cy")
    ann.say("Anyone there?")
    club.until(lambda: cy.chat)
    assert cy.presence.connected == (True, False)
    cy.say("Only me.")
    club.until(lambda: len(ann.chat) == 2)
    bo = club.join(invitations.seats[1], "Bo")
    bo.point_at((120.0, 45.5))
    club.until(lambda: all(Pointed(1, (120.0, 45.5)) in club.news[client] for client in (ann, bo, cy)))
    assert [(line.side, line.name, line.text) for line in bo.chat] == [
        (0, "Ann", "Anyone there?"),
        (None, "Cy", "Only me."),
    ]
    assert (ann.presence.names, ann.presence.watchers) == (("Ann", "Bo"), ("Cy",))
    club.leave(bo)
    club.until(lambda: ann.presence.connected == (True, False))


def test_chat_and_names_stay_text(club):
    invitations = club.invite()
    reader = club.join(invitations.seats[0])
    (line := club.line(invitations.seats[1])).hello(name="../{0}\x1b[2J\u202e")
    markup = "<b>{name}</b> %s $(ls) [red] é軍"
    assert line.ask(Say(markup)) is None and line.ask(Say("one\r\nAnn: two\x07")) is None
    club.until(lambda: len(reader.chat) == 2)
    assert [each.text for each in reader.chat] == [markup, "one Ann: two\\x07"]
    assert reader.presence.names[1] == reader.chat[0].name == "../{0}\\x1b[2J\\u202e"
    reader.say("x" * 9000)
    club.until(lambda: len(reader.chat) == 3)
    assert reader.chat[-1].text == "x" * limits.CHAT_LENGTH


def test_clients_come_back_by_themselves_and_what_they_gave_meanwhile_is_done_once(club):
    _, clients = club.seated()
    club.play(clients, until=moving)
    client, before = asked(clients), club.stored()
    club.server.close()
    club.until(lambda: not any(each.connected for each in clients))
    assert client.problem.code is DenialCode.UNREACHABLE and not client.has_given_up
    client.match.give(EndPhase())
    client.say("Back soon")
    club.restart()
    club.until(lambda: all(each.chat for each in clients))
    club.agreed(clients)
    assert club.stored().orders == (*before.orders, EndPhase()) and len(client.chat) == 1


def test_a_client_that_comes_back_is_sent_only_what_it_lacks(club):
    invitations, clients = club.seated()
    club.play(clients, until=moving)
    record = club.stored()
    part = record.up_to(2)
    (line := club.line(invitations.watch)).hello(known=Known.of(part), has_scenery=True)
    (update,) = (each for each in line.heard if isinstance(each, Update | Began | Scenery))
    assert update.events == record.events[len(part.events) :]
    # As if an order that it has seen had been undone, and another given.
    (line := club.line(invitations.watch)).hello(known=Known.of(replace(part, orders=part.orders[::-1])))
    assert [each.events for each in line.heard if isinstance(each, Update)] == [record.events]


def test_a_peek_says_whose_turn_it_is_and_a_battle_that_nobody_is_at_is_read_again(club, monkeypatch):
    monkeypatch.setattr(limits, "LINGER_SECONDS", 0)
    invitations = club.invite()
    statuses = [peek(each).result(PATIENCE) for each in (*invitations.seats, invitations.watch)]
    first = club.stored().pauses[0].side
    assert [status.your_turn for status in statuses] == [first == 0, first == 1, False]
    assert statuses[0].started and statuses[0].events == len(club.stored().events)
    assert club.join(invitations.watch).presence.connected == (False, False)
