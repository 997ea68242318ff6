"""Hosting, joining, the lobby and the list of battles."""

from dataclasses import replace

import pygame

from game.cli.main import main
from game.files.armies.reader import load_army
from game.files.bundled import bundled
from game.files.saves.save_file import read_save
from game.net.addresses import EVERY_ADDRESS, LOOPBACK, Address
from game.net.client.errands import peek
from game.net.invitations import Access, new_secret, read_invitation
from game.net.server.server import CannotServe
from game.ui import launch
from game.ui.error_report import ErrorContext, write_error_report
from game.ui.menus.network import hosting
from game.ui.menus.network.hosting import joined_battles
from game.ui.menus.network.lobby import LobbyScreen, join_battle
from tests.ui.conftest import OWN_HOSTS
from tests.ui.form_input import fill, write_user_file
from tests.ui.network.friends import client_of, saves_of, words_on


def press(driver, *buttons):
    for button in buttons:
        driver.press(button)


def test_from_the_menu_to_the_battle_with_an_army_of_ones_own(friends, tmp_path, listened):
    host, guest = friends.both
    own = (bundled("assets") / "armies/thorn-skirmish.toml").read_text("utf-8")
    army = load_army(write_user_file(tmp_path / "guest", "armies/mine.toml", own))
    press(host, "play a friend", "host a battle", "swap sides", "Rounds: previous", "Pace: correspondence")
    fill(host, "your name", "Ann")
    host.press("host the battle")
    friends.until(lambda: "Copy the invitation" in host.buttons())
    assert listened == [LOOPBACK]
    assert "Only this computer can reach 127.0.0.1." in words_on(host)
    press(host, "copy invitation", "agree")

    press(guest, "play a friend", "join", "paste")
    assert f"a seat at a battle on {friends.hosting.server.key.address}" in words_on(guest)
    fill(guest, "your name", "<b>Bob")
    guest.press("join the battle")
    friends.until(lambda: "AGREED" in words_on(guest) and "<b>Bob" in words_on(host))
    assert "By correspondence · 5 rounds" in words_on(guest)
    press(guest, "choose army", "Choose mine.toml")
    # A new army takes back the host's agreement.
    friends.until(lambda: "Agree to fight" in host.buttons() and client_of(guest).lobby.number)
    guest.press("agree")
    friends.until(lambda: "AGREED" in words_on(host))
    assert isinstance(guest.screen, LobbyScreen)
    host.press("agree")
    friends.until(lambda: all("Arrange for me" in driver.buttons() for driver in friends.both))
    record = friends.stored()
    assert (host.game.match.humans, guest.game.match.humans) == ([1], [0])
    assert [each.player for each in record.armies] == ["<b>Bob", "Ann"]
    assert (record.armies[0].units, record.field.rounds) == (army.units, 5)


def test_the_host_chooses_who_can_connect_and_which_address_to_offer(friends, listened):
    friends.open(lobby=True)
    host, port = friends.host, friends.hosting.port

    def offered(button="copy invitation"):
        host.press(button)
        return read_invitation(friends.clipboard[-1])

    host.press("Open: True")
    assert listened == [LOOPBACK, EVERY_ADDRESS]
    assert offered().address == Address(OWN_HOSTS[0], port)
    assert f"Only computers on the same network can reach {OWN_HOSTS[0]}." in words_on(host)
    host.press("next address")
    assert offered().address == Address(OWN_HOSTS[1], port)
    fill(host, "address", "no address!")
    assert "Copy the invitation" not in host.buttons()
    fill(host, "address", "war.example.org:99")
    assert "Anyone on the internet can reach war.example.org, if port 99" in words_on(host)
    watch = offered("copy for watchers")
    assert (watch.access, watch.address) == (Access.WATCH, Address("war.example.org", 99))
    host.press("Open: False")
    assert offered().address == Address(LOOPBACK, port)
    friends.guest.press("agree")
    friends.until(lambda: "AGREED" in words_on(host))


def test_a_port_that_is_taken_is_explained_and_earlier_battles_keep_theirs(friends, monkeypatch):
    def refusing_one_port(folder, listen, port, serve=hosting.Server):
        if port == 81:
            raise CannotServe("The port is taken.")
        return serve(folder, listen, port)

    monkeypatch.setattr(hosting, "Server", refusing_one_port)
    host, earlier = friends.host, friends.invite().seats[0]
    press(host, "play a friend", "host a battle")
    fill(host, "Port", "70000")
    assert "Host the battle" not in host.buttons()
    fill(host, "Port", "81")
    host.press("host the battle")
    friends.until(lambda: "The port is taken." in words_on(host))
    assert peek(earlier).result().started
    fill(host, "Port", "0")
    host.press("host the battle")
    friends.until(lambda: isinstance(host.screen, LobbyScreen))


def test_a_bad_invitation_is_explained_and_is_not_kept(friends):
    seat, guest = friends.invite().seats[0], friends.guest
    press(guest, "play a friend", "join")
    for pasted, why in ((seat.word[:-9], "cut short"), (friends.hosting.server.key.word, "a server's key")):
        friends.clipboard.append(pasted)
        guest.press("paste")
        assert why in words_on(guest)
        assert "Join" not in guest.buttons()
    friends.clipboard.append(replace(seat, secret=new_secret()).word)
    press(guest, "paste", "join the battle")
    friends.until(lambda: "The server does not know this invitation" in words_on(guest))
    guest.press("back")
    assert joined_battles(guest.window).all() == []


def test_a_battle_that_is_called_off_leaves_both_lists(friends):
    friends.open(lobby=True)
    press(friends.guest, "call off", "yes 1")
    friends.until(lambda: all("has been called off" in words_on(driver) for driver in friends.both))
    assert [joined_battles(driver.window).all() for driver in friends.both] == [[], []]


def test_the_list_shows_whose_turn_it_is_and_starts_the_hosts_server(friends):
    friends.open()
    host, guest = friends.both
    asked, other = friends.asked
    friends.hosting._stop()
    for driver in friends.both:
        press(driver, "menu", "main menu")
    guest.press("play a friend")
    friends.until(lambda: "NO ANSWER" in words_on(guest))
    host.press("play a friend")
    press(guest, "back", "play a friend")
    friends.until(lambda: "YOUR TURN" in words_on(asked) and "THEIR TURN" in words_on(other))
    assert "Ann against Bob · Deployment" in words_on(guest)
    press(guest, "Remove 1", "yes 1")
    assert "None yet." in words_on(guest)


def test_the_join_command_opens_the_window(friends, monkeypatch, tmp_path):
    seat, guest = friends.invite(lobby=True).seats[1], friends.guest
    monkeypatch.setattr(launch, "launch", lambda first: first(guest.window) or 0)
    assert main(["join", seat.word, "--name", "Cy", "--army", "thorn-skirmish"]) == 0
    friends.until(lambda: client_of(guest).lobby and client_of(guest).lobby.number)
    assert client_of(guest).terms.armies[1] == load_army("thorn-skirmish")
    assert "Cy" in words_on(guest)


def test_the_finished_battle_is_also_saved_where_the_command_asked(friends, tmp_path):
    guest, path = friends.guest, tmp_path / "ours.steadfast"
    join_battle(guest.window, friends.invite().seats[1], save_as=path)
    friends.until(lambda: "Chat" in guest.buttons())
    press(guest, "menu", "concede", "yes 1")
    assert read_save(path).record == saves_of(guest)[0].record == friends.stored()


def test_no_part_of_a_typed_invitation_reaches_an_error_report(friends):
    guest, word = friends.guest, friends.invite().seats[0].word
    press(guest, "play a friend", "join")
    for letter in word[-20:]:
        guest.post(pygame.KEYDOWN, scancode=pygame.KSCAN_A, key=ord(letter), unicode=letter, mod=0)
    guest.type(word)
    write_error_report(guest.window, ValueError(word), ErrorContext("outside any battle"))
    (report,) = (guest.window.save_store.folder.parent / "reports").iterdir()
    text = report.read_text("utf-8")
    assert "unicode" not in text
    assert word[-20:] not in text
    assert text.count("a key in a field") == 20
