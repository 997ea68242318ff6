"""Two windows in one process, of which the first hosts."""

import time

from game.files.saves.save_file import read_save
from game.net.client.errands import invite
from game.net.client.joined_battles import JoinedBattle
from game.ui.menus.network.battle import NetworkBattleScreen
from game.ui.menus.network.hosting import Hosting
from game.ui.menus.network.lobby import join_battle, open_battle
from game.ui.widgets.painter import Painter
from tests.support.network import PATIENCE, small_terms
from tests.ui.random_input import FakeOsWindow
from tests.ui.scripted_player import answer
from tests.ui.window_driver import FRAME


class Friends:
    def __init__(self, host, guest, clipboard):
        self.host, self.guest, self.clipboard, self.both = host, guest, clipboard, (host, guest)
        self.hosting, self.folder = host.window.service(Hosting), host.window.save_store.folder.with_name("server")
        for driver in self.both:
            driver.window.frame = FakeOsWindow(driver.window.frame)

    def until(self, condition):
        """Runs each window until the condition holds."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.002)
            for driver in self.both:
                driver.window.step(FRAME)

    def invite(self, terms=None, **options):
        self.hosting.serve()
        return invite(self.hosting.server.key, terms or small_terms(), **options).result(PATIENCE)

    def open(self, terms=None, lobby=False):
        """Seats Ann, the host, and Bob. Returns the invitations."""
        seats, watch = invitations = self.invite(terms, lobby=lobby)
        self.host.window.settings.player_name, self.guest.window.settings.player_name = "Ann", "Bob"
        open_battle(self.host.window, JoinedBattle(seats[0], to_offer=(seats[1], watch)))
        join_battle(self.guest.window, seats[1])
        self.until(lambda: all(all(client_of(driver).presence.connected) for driver in self.both))
        if not client_of(self.host).lobby:
            self.agree_on_the_battle()
        return invitations

    def agree_on_the_battle(self):
        """Waits until both have shown the same battle, past any briefing, and one is asked or it is over."""

        def agreed():
            if not all(any(isinstance(each, NetworkBattleScreen) for each in one.window.screens) for one in self.both):
                return False
            for driver in self.both:
                if "To battle" in driver.buttons():
                    driver.press("To battle")
            first, second = matches = [driver.game.match for driver in self.both]
            resting = all(match.question or match.waits_for_another or match.over for match in matches)
            return resting and first.remote.number == second.remote.number

        self.until(agreed)

    @property
    def asked(self):
        """The window that must decide, and then the other."""
        return self.both[:: -1 if self.host.engine.decision.side else 1]

    def play(self, until=lambda decision: False):
        """Each answers by mouse and keys. Returns the kinds of decision that were answered."""
        answered = set()
        while (decision := self.host.engine.decision) and not until(decision):
            answered.add(type(decision))
            answer(self.asked[0])
            self.agree_on_the_battle()
        return answered

    def stored(self):
        """The record of the only battle, as the server's disk has it."""
        (path,) = self.folder.glob("*.steadfast")
        return read_save(path).record


def client_of(driver):
    return next(screen.visit.client for screen in reversed(driver.window.screens) if hasattr(screen, "visit"))


def words_on(driver):
    """All the text of one frame, with each paragraph whole."""
    words, text, paragraph = [], Painter.text, Painter.paragraph
    Painter.text = lambda painter, said, *rest, **named: words.append(said) or text(painter, said, *rest, **named)
    Painter.paragraph = lambda painter, said, *rest: words.append(said) or paragraph(painter, said, *rest)
    try:
        driver.window.step(0)
    finally:
        Painter.text, Painter.paragraph = text, paragraph
    return "\n".join(words)


def saves_of(driver):
    driver.window.save_store.flush()
    return [read_save(path) for path in driver.window.save_store.folder.glob("*.steadfast")]
