"""Two windows fight over loopback."""

from itertools import pairwise

import pygame
from msgspec.structs import replace

from game.files.armies.reader import load_army
from game.files.settings import AnimationSpeed, StandingAnswer
from game.model import decisions as ask
from game.model.battle import Phase
from game.model.orders import Charge, Decline
from game.net.denials import DenialCode, Denied
from game.net.server.battle_files import BattleFiles
from game.net.server.hosted_match import HostedMatch
from game.ui.battle.result import ResultScreen
from game.ui.menus.network.lobby import join_battle
from game.ui.settings.screen import SettingsScreen
from tests.support.network import small_terms
from tests.ui.form_input import keystroke
from tests.ui.network.friends import client_of, saves_of, words_on
from tests.ui.scripted_player import advance, answer, end_phase


def face_to_face(correspondence=False):
    """A captain and a squad of rifles a side, on a small, bare table that their rifles reach across."""
    terms, watch = small_terms(correspondence=correspondence), load_army("watch")
    army = replace(watch, units=watch.units[:2])
    return replace(terms, field=replace(terms.field, terrain=(), rounds=2, skirmish=False), armies=(army, army))


def is_a_move(decision):
    return isinstance(decision, ask.Act) and decision.phase is Phase.MOVEMENT


def leave(driver):
    driver.press("menu")
    driver.press("main menu")


def test_two_windows_play_a_battle_with_reactions_and_undo(friends):
    friends.open(face_to_face())
    friends.play(until=is_a_move)
    mover, other = friends.asked
    before, unit = mover.battle, mover.battle.units[mover.engine.decision.units[0]]
    mover.press(f"Unit {unit.id}")
    advance(mover, unit)
    friends.agree_on_the_battle()
    moved = other.game.match.queue.battle
    assert moved.units[unit.id].centre != unit.centre
    assert "Undo" not in other.buttons()
    for button, battle in (("Undo", before), ("Redo", moved)):
        mover.press(button)
        friends.agree_on_the_battle()
        assert [driver.game.match.queue.battle for driver in friends.both] == [battle, battle]
    assert saves_of(mover) == saves_of(other) == []

    assert {ask.Overwatch, ask.Pursuit} <= friends.play()
    friends.until(lambda: all(isinstance(driver.screen, ResultScreen) for driver in friends.both))
    record = friends.stored()
    for driver in friends.both:
        assert [save.record for save in saves_of(driver)] == [record]
        assert len(driver.game.match.queue.log) == len(record.events)


def test_the_one_who_waits_can_measure_and_read_odds(friends):
    friends.open(face_to_face())
    friends.play(until=is_a_move)
    mover, waiter = friends.asked
    own, enemy = (waiter.battle.army(driver.game.side)[1].id for driver in (waiter, mover))
    assert "They are deciding" in words_on(waiter)
    waiter.click(waiter.on(own))
    waiter.hover(waiter.on(enemy))
    assert "Shoot at" in waiter.note
    assert "In its next turn" in waiter.note
    orders = friends.stored().orders
    waiter.click(waiter.on(enemy))
    waiter.hover(waiter.on(own))
    foreseen = waiter.note
    assert friends.stored().orders == orders

    # What the waiting player read is what the other is then shown.
    end_phase(mover)
    mover.press(f"Unit {enemy}")
    mover.hover(mover.on(own))
    assert mover.note.splitlines()[:4] == foreseen.splitlines()[:4]
    waiter.press("Ruler")
    assert "Ruler: click" in words_on(waiter)


def test_standing_answers_reach_the_server(friends):
    friends.open(face_to_face())
    for side, driver in enumerate(friends.both):
        driver.press("menu")
        for reaction in ("overwatch", "flee a charge"):
            driver.press(f"Side {side + 1} {reaction}: {StandingAnswer.NEVER}")
        driver.press("done")
    assert ask.Overwatch not in friends.play()
    orders = friends.stored().orders
    assert any(isinstance(order, Charge) and answer == Decline() for order, answer in pairwise(orders))


def test_a_standing_answer_is_sent_at_once_since_a_player_may_quit_from_the_menu(friends):
    friends.open(face_to_face())
    friends.guest.press("menu")
    friends.guest.press(f"Side 2 pursuit: {StandingAnswer.ALWAYS}")
    (files,) = BattleFiles.all_in(friends.folder)
    friends.until(lambda: (files.read_notes().seats[1].answers or {}).get("pursuit") is StandingAnswer.ALWAYS)
    assert isinstance(friends.guest.screen, SettingsScreen)


def test_chat_is_plain_text_and_its_letters_give_no_orders(friends):
    friends.open(face_to_face())
    friends.play(until=is_a_move)
    speaker, hearer = friends.asked
    decision, origin = speaker.engine.decision, speaker.game.table.camera.origin
    speaker.key(pygame.KSCAN_C)
    for scancode in (pygame.KSCAN_SPACE, pygame.KSCAN_SPACE, pygame.KSCAN_C):
        speaker.key(scancode)
    speaker.hold(pygame.KSCAN_D)
    speaker.type("<b>{name}</b> 100%s")
    speaker.key(pygame.KSCAN_RETURN)
    friends.until(lambda: "Chat (1)" in hearer.buttons())
    name = speaker.window.settings.player_name
    assert f"{name}: <b>{{name}}</b> 100%s" in words_on(hearer)
    assert (speaker.engine.decision, speaker.game.table.camera.origin) == (decision, origin)
    assert not speaker.window.held
    hearer.press("chat")
    hearer.key(pygame.KSCAN_ESCAPE)
    assert "Chat" in hearer.buttons()


def test_a_ping_shows_in_both_windows_and_then_fades(friends):
    friends.open(face_to_face())
    pixel = friends.guest.pixel((200, 150))
    friends.guest.press("ping")
    friends.guest.click(pixel)
    friends.until(lambda: all(driver.game.pings.showing for driver in friends.both))
    assert friends.host.game.pings.showing[1].at == friends.guest.game.table.camera.point(pixel)
    assert not friends.stored().orders
    friends.host.window.step(5)
    assert not friends.host.game.pings.showing


def test_a_watcher_sees_the_battle_and_is_seen_but_gives_no_orders(friends):
    invitations = friends.open(face_to_face())
    friends.play(until=is_a_move)
    host, watcher = friends.both
    leave(watcher)
    friends.until(lambda: "not connected" in words_on(host))
    join_battle(watcher.window, invitations.watch)
    friends.until(lambda: "1 watcher" in words_on(host) and "Chat" in watcher.buttons())
    assert watcher.game.match.queue.battle == host.battle
    assert not {"End phase", "Undo", "Ping"} & watcher.buttons().keys()
    watcher.press("chat")
    watcher.type("Hello")
    keystroke(watcher, pygame.KSCAN_RETURN)
    friends.until(lambda: "Bob (watching): Hello" in words_on(host))


def test_what_was_missed_is_played_on_coming_back(friends):
    friends.open(face_to_face())
    friends.play(until=is_a_move)
    mover, absent = friends.asked
    seen = len(absent.engine.events)
    leave(absent)
    for id in mover.engine.decision.units:
        mover.press(f"Unit {id}")
        advance(mover, mover.battle.units[id])
    absent.window.settings.speed = AnimationSpeed.SLOW
    absent.press("play a friend")
    absent.click(absent.button("Battle 1").rect.center, settle=False)
    friends.until(lambda: "Chat" in absent.buttons())
    assert "while you were away" in words_on(absent)
    assert len(absent.game.match.queue.log) == seen < len(mover.engine.events)
    absent.click(absent.pixel((200, 150)))
    assert absent.game.match.queue.battle == mover.battle


def test_a_refusal_by_the_server_is_shown_and_the_player_is_asked_again(friends, monkeypatch):
    friends.open(face_to_face())
    player = friends.asked[0]

    def refuse(*_):
        raise Denied(DenialCode.STALE)

    with monkeypatch.context() as patch:
        patch.setattr(HostedMatch, "carry_out", refuse)
        player.press("Arrange for me")
    assert "The battle had moved on" in words_on(player)
    assert not friends.stored().orders
    answer(player)
    assert friends.stored().orders


def test_a_lost_connection_is_shown_and_mends_with_no_order_lost(friends):
    friends.open(face_to_face())
    friends.play(until=is_a_move)
    mover, other = friends.asked
    friends.hosting._stop()
    friends.until(lambda: all("The connection is lost" in words_on(driver) for driver in friends.both))
    for _ in range(2):
        mover.click(mover.button("End it" if "End it" in mover.buttons() else "End phase").rect.center, settle=False)
    assert "Your order is sent as soon as" in words_on(mover)
    assert not mover.game.match.autosaver.safe
    friends.hosting.serve()
    friends.until(lambda: all(each.game.match.queue.battle.phase is Phase.SHOOTING for each in friends.both))
    assert "The connection is lost" not in words_on(other)


def test_a_concession_is_saved_once_on_each_side_even_behind_the_menu(friends):
    friends.open(face_to_face())
    host, guest = friends.both
    host.press("menu")
    host.press("concede")
    for button in ("menu", "concede", "yes 1"):
        guest.press(button)
    friends.until(lambda: host.battle.result)
    host.press("yes 1")
    assert host.battle.result.winner == 0
    host.press("main menu")
    host.press("play a friend")
    friends.until(lambda: "FINISHED" in words_on(host))
    host.press("Battle 1")
    friends.until(lambda: isinstance(host.screen, ResultScreen))
    assert [len(saves_of(driver)) for driver in friends.both] == [1, 1]


def test_by_correspondence_both_deploy_unseen(friends):
    friends.open(face_to_face(correspondence=True))
    host, guest = friends.both
    for driver in friends.both:
        driver.press("agree")
    friends.until(lambda: all("Arrange for me" in driver.buttons() for driver in friends.both))
    host.press("Arrange for me")
    assert len(host.battle.standing(0)) == 2
    guest.settle()
    assert not guest.battle.standing()
    guest.press("Arrange for me")
    friends.until(lambda: all(len(each.game.match.queue.battle.standing()) == 4 for each in friends.both))
    assert host.game.match.queue.battle.units == guest.game.match.queue.battle.units
    assert client_of(guest).terms.correspondence
