"""Seats, standing answers, undo and autosave, with no window."""

import subprocess
import sys

import msgspec
import pytest

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.saves.save_file import read_save
from game.files.saves.save_store import SaveStore
from game.files.settings import StandingAnswer
from game.match.autosave import Autosaver
from game.match.match import Match
from game.match.seats import ComputerSeat, PersonSeat, RemoteSeat
from game.match.standing_answers import standing_order
from game.model import decisions as ask
from game.model.orders import Accept, Charge, Decline, EndPhase, Order, Pursue, Shoot
from game.players.bot_loader import BotFailed
from game.players.registry import make_player
from game.rules.engine import Engine, Refused
from tests.support.builders import CARBINE, Table, squad


def skirmish(dice):
    armies = load_army("march-skirmish"), load_army("thorn-skirmish")
    return Engine.start(load_map("steading").field, armies, dice)


def facing_off(phase):
    return Table(squad(3, (100, 100), weapons=[CARBINE]), squad(3, (100, 200), weapons=[CARBINE]), phase=phase)


def answering(answer):
    return lambda reaction: answer


def test_a_match_needs_no_pygame():
    script = "import sys, game.match.headless, game.match.resume; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_remote_seat_answers_from_outside_and_no_computer_plays_for_it():
    match = Match(skirmish(3), [ComputerSeat("grab"), RemoteSeat()], seed=3)
    assert match.humans == []
    far_away, asked = make_player("grab", 3, 1), 0
    while decision := match.play_on():
        before = len(match.engine.events)
        assert decision.side == 1 and match.computer_task() is None
        assert match.play_on() is decision and len(match.engine.events) == before
        message = msgspec.json.encode(far_away.decide(match.engine.battle, decision))
        match.give(msgspec.json.decode(message, type=Order))
        asked += 1
    assert match.engine.battle.result and asked > 10


@pytest.mark.parametrize("seat", [PersonSeat, RemoteSeat])
@pytest.mark.parametrize(
    ("answer", "order"),
    [(StandingAnswer.ALWAYS, Accept()), (StandingAnswer.NEVER, Decline()), (StandingAnswer.ASK, None)],
)
def test_a_seats_standing_answer_settles_its_reaction(seat, answer, order):
    match = Match(facing_off("charge").engine, [PersonSeat(), seat(answering(answer))])
    match.give(Charge(0, 1))
    assert isinstance(match.engine.decision, ask.Overwatch)
    match.play_on()
    assert match.engine.record().orders[1:2] == ((order,) if order else ())


@pytest.mark.parametrize(("targets", "order"), [((1,), Pursue(1)), ((1, 2), None)])
def test_always_pursuing_still_asks_whom_when_there_is_a_choice(targets, order):
    decision = ask.Pursuit(0, 0, targets)
    assert standing_order(facing_off("fight").opening, decision, answering(StandingAnswer.ALWAYS)) == order


def test_a_standing_answer_that_is_undone_is_asked_for():
    match = Match(facing_off("deployment").engine, [PersonSeat(answering(StandingAnswer.ALWAYS)), PersonSeat()])
    assert isinstance(match.play_on(), ask.Act)
    match.undo(0)
    assert isinstance(match.play_on(), ask.PlayFirst)


@pytest.mark.parametrize(("seat", "may"), [(PersonSeat(), True), (RemoteSeat(), True), (ComputerSeat("grab"), False)])
def test_people_undo_their_own_orders_and_nobody_undoes_the_computers(seat, may):
    table = facing_off("movement")
    match = Match(table.engine, [seat, PersonSeat()])
    match.give(table.shift(0, (0, 10)))
    assert (match.can_undo(0), match.can_undo(1)) == (may, False)
    with pytest.raises(Refused):
        match.undo(1)


def test_one_persons_undoing_does_not_run_on_into_the_others_orders():
    table = Table([squad(1, (100, 100)), squad(1, (300, 100))], squad(1, (100, 600)), phase="movement")
    match = Match(table.engine, [PersonSeat(), PersonSeat()])
    while match.engine.decision.side == 0:
        match.give(EndPhase())
    assert match.can_undo(0)
    match.give(EndPhase())
    match.undo(1)
    assert match.engine.can_undo(0) and not match.can_undo(0)


def test_a_refused_order_changes_nothing_and_saves_nothing(tmp_path):
    store = SaveStore(tmp_path)
    match = Match(skirmish(1), [PersonSeat(), PersonSeat()], autosaver=Autosaver(store))
    before = match.engine.record()
    with pytest.raises(Refused):
        match.give(Shoot(0, 1))
    store.flush()
    assert match.engine.record() == before and not list(tmp_path.iterdir())


def test_the_computer_deploys_for_a_person_who_asks_and_does_no_more(tmp_path):
    store = SaveStore(tmp_path)
    autosaver = Autosaver(store)
    match = Match(skirmish(1), [PersonSeat(), ComputerSeat("grab")], autosaver=autosaver)
    assert isinstance(match.play_on(), ask.Deployment)
    match.auto_deploy(0)
    assert match.play_on().side == 0 and not match.engine.battle.waiting(0)
    store.flush()
    save = read_save(autosaver.slot.path)
    assert (save.record, save.header.players) == (match.engine.record(), ("human", "grab"))


def test_a_built_in_player_can_take_the_seat_of_a_bot_that_fails(tmp_path):
    match = Match(skirmish(1), [PersonSeat(), ComputerSeat(f"{tmp_path / 'missing.py'}:Bot")])
    match.auto_deploy(0)
    with pytest.raises(BotFailed):
        match.play_on()
    match.replace_bot(1)
    assert match.play_on().side == 0 and match.players == ("human", "normal")
