"""A battle that is played a turn at a time, with one player at the table."""

import pytest
from msgspec.structs import replace

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.settings import StandingAnswer
from game.match.planned_runs import PlannedMove
from game.match.standing_answers import when_it_matters
from game.model import events as ev
from game.model.decisions import Deployment, PlayFirst
from game.model.orders import Accept, Concede, Decline, Deploy
from game.net import limits
from game.net.client.errands import peek
from game.net.messages import Give, Undo
from game.net.terms import Terms
from game.players.registry import make_player
from game.rules.deployment.deployment_phase import near
from game.rules.replay_verification import verify_record
from tests.conftest import FULL
from tests.support.network import PATIENCE, small_army, small_terms

BY_POST = small_terms(correspondence=True)


def begun(club, terms=BY_POST):
    invitations, clients = club.seated(terms)
    for client in clients:
        client.agree()
    club.until(lambda: all(client.match for client in clients))
    return invitations, clients


def answer(club, client, player):
    match = client.match
    match.give(order := player.decide(match.engine.battle, match.engine.decision))
    club.until(lambda: not match.waiting)
    assert not club.denials(client)
    return order


def deploy(club, client):
    player, orders = make_player("rush", 1, client.side), []
    while client.match.is_asked and isinstance(client.match.engine.decision, Deployment):
        orders.append(answer(club, client, player))
    return orders


def go_home(club, client, watcher):
    club.leave(client)
    club.until(lambda: not watcher.presence.connected[client.side])


def test_each_side_deploys_in_one_go_unseen_and_then_both_stand_where_they_were_put(club):
    invitations, (ann, bo) = begun(club)
    watcher = club.join(invitations.watch)
    assert ann.match.is_asked and bo.match.is_asked
    hers = deploy(club, ann)
    assert len(hers) == 3 and not ann.match.is_asked
    club.restart()
    ann.match.undo(0)
    club.until(lambda: ann.match.is_asked)
    ann.match.redo(0)
    club.until(lambda: not ann.match.waiting and bo.connected and watcher.connected)
    for other in (bo, watcher, club.join(invitations.seats[1])):
        assert not other.match.engine.record().orders and not other.match.engine.battle.standing()
    his = deploy(club, bo)
    club.agreed([ann, bo, watcher])
    record = club.stored()
    assert [[each for each in record.orders if each in own] for own in (hers, his)] == [hers, his]
    assert len(record.orders) == 6 and verify_record(record) is None and ann.match.engine.record() == record
    last = ann.match.engine.last_side
    (line := club.line(invitations.seats[last])).hello()
    assert line.ask(Undo((ann, bo)[last].match.number)).refusal.code == "NOTHING_TO_UNDO"


def test_a_hidden_deployment_follows_the_rules_and_can_be_conceded(club):
    invitations, (ann, bo) = begun(club)
    (line := club.line(invitations.seats[0])).hello()
    battle = ann.match.engine.battle
    own, enemy = (near(battle, battle.army(side)[0], (300, 300)) for side in (0, 1))
    for order, code in ((enemy, "NOT_YOURS"), (replace(own, spots=enemy.spots), "OUTSIDE_ZONE")):
        assert line.ask(Give(ann.match.number, (PlannedMove(order),))).refusal.code == code
    deploy(club, ann)
    assert line.ask(Give(ann.match.number, (PlannedMove(Accept()),))).refusal.code == "NOT_ASKED"
    ann.match.give(Concede(0))
    club.until(lambda: ann.match.engine.decision is bo.match.engine.decision is None)
    assert ann.match.engine.record() == club.stored() and club.stored().orders == (Concede(0),)


def test_where_zones_overlap_a_unit_whose_place_was_taken_stands_near_it(club):
    zone, army = BY_POST.field.zones[0], small_army("watch", 1)
    _, clients = begun(club, Terms(replace(BY_POST.field, zones=(zone, zone)), (army, army), correspondence=True))
    battle = clients[0].match.engine.battle
    place = near(battle, battle.units[0], (300, 0)).spots
    for client in clients:
        client.match.give(Deploy(client.side, place))
    club.until(lambda: all(len(client.match.engine.battle.standing()) == 2 for client in clients))
    first, second = club.stored().orders[:2]
    assert first.spots == place != second.spots and abs(second.spots[0][0] - place[0][0]) < 100


@pytest.mark.parametrize(("standing", "order"), [(StandingAnswer.ALWAYS, Accept()), (StandingAnswer.NEVER, Decline())])
def test_the_server_gives_the_standing_answers_that_it_was_left_with(club, standing, order):
    _, clients = begun(club)
    chooser = clients[clients[0].match.engine.battle.roll_off_winner]
    other = clients[1 - chooser.side]
    chooser.set_standing_answers(lambda reaction: standing)
    deploy(club, chooser)
    go_home(club, chooser, other)
    club.restart()
    deploy(club, other)
    assert club.stored().orders[6] == order


def test_a_player_who_is_there_is_asked_until_they_leave_or_keep_the_other_waiting(club, monkeypatch):
    for leaves in (True, False):
        monkeypatch.setattr(limits, "PATIENCE_SECONDS", 600 if leaves else 0.01)
        _, clients = begun(club)
        other = clients[1 - clients[0].match.engine.battle.roll_off_winner]
        for client in clients:
            deploy(club, client)
        if leaves:
            club.agreed(clients)
            assert isinstance(other.match.engine.decision, PlayFirst)
            club.leave(clients[1 - other.side])
        club.until(lambda other=other: any(isinstance(each, ev.FirstChosen) for each in other.match.engine.events))


def test_a_live_battle_waits_for_an_absent_players_choice(club):
    invitations, clients = club.seated()
    club.play(clients, until=lambda engine: isinstance(engine.decision, PlayFirst))
    side = clients[0].match.engine.decision.side
    go_home(club, clients[side], clients[1 - side])
    assert peek(invitations.seats[side]).result(PATIENCE).your_turn and len(club.stored().orders) == 6


@pytest.mark.parametrize("armies", [("watch", "horde"), ("march", "thorn")][: 2 if FULL else 1])
def test_a_standard_battle_takes_at_most_sixteen_visits_with_its_lobby(club, armies):
    field, chosen = load_map("ford").field, tuple(map(load_army if FULL else small_army, armies))
    # The second player changes army, so the first has to come back and agree again.
    invitations = club.invite(Terms(field, (chosen[0], chosen[0]), correspondence=True))
    watcher, visits = club.join(invitations.watch), 0
    players = [make_player("normal" if FULL else "rush", 1, side) for side in (0, 1)]
    while due := [seat for seat in invitations.seats if peek(seat).result(PATIENCE).your_turn]:
        client, visits = club.join(due[0]), visits + 1
        client.set_standing_answers(when_it_matters)
        if client.lobby:
            client.choose_army(chosen[client.side])
            club.until(lambda c=client: c.terms.armies[c.side] == chosen[c.side])
            client.agree()
            club.until(lambda c=client: c.match or c.lobby.agreed[c.side])
        while client.match and client.match.is_asked:
            answer(club, client, players[client.side])
        club.until(lambda c=client: watcher.presence.connected[c.side])
        go_home(club, client, watcher)
    record = club.stored()
    turns = sum(isinstance(event, ev.TurnBegan) for event in record.events)
    assert field.rounds == 6 and record.battle().result and visits <= turns + 4 <= 16
    assert verify_record(record) is None
