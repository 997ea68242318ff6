"""The window's connection to one battle, from its lobby until the player leaves."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeAlias

from msgspec.structs import replace

from game.i18n import tr, tr_name
from game.net.client.client import Client, News
from game.net.client.joined_battles import JoinedBattle
from game.net.denials import DenialCode
from game.net.messages import ChatLine, Welcome
from game.ui.menus.network.hosting import Hosting, forget, remember
from game.ui.window import Screen, Window

Listener: TypeAlias = Callable[[Sequence[News]], object]


class Visit:
    """`battle` is its entry in the player's list, to which it is added once the server has answered.

    `save_as` is a file for the finished battle, besides the usual one.
    """

    def __init__(self, window: Window, battle: JoinedBattle, name: str = "", save_as: Path | None = None) -> None:
        self._window, self.battle, self.save_as = window, battle, save_as
        self._screen: Screen | None = None
        self._hear: Listener = lambda _: None
        self.lines_heard = 0  # Of chat, from others, since it was connected.
        hosting, wake = window.service(Hosting), partial(window.call_soon, self._poll)
        if self.hosts:
            hosting.start()
        self.client = Client(hosting.way_in(battle), name or window.settings.player_name, wake)

    @property
    def hosts(self) -> bool:
        return bool(self.battle.to_offer)

    @property
    def trouble(self) -> str:
        """What is wrong with the connection, if anything."""
        client = self.client
        if not client.problem:
            return ""
        if client.has_given_up:
            return str(client.problem)
        if client.terms:
            return tr("The connection is lost. Trying again, and nothing of the battle is lost.")
        return f"{client.problem} {tr('Trying again.')}"

    def name_of(self, side: int) -> str:
        """What the side's player is called: by their own name, or else by their army's."""
        terms = self.client.terms
        return self.client.presence.names[side] or (tr_name(terms.armies[side].name) if terms else "")

    def send_standing_answers(self) -> None:
        if (side := self.client.side) is not None:
            self.client.set_standing_answers(partial(self._window.settings.standing_answer, side))

    def note_seen(self, events: int) -> None:
        """Keeps how much of the battle has been shown, so that the next visit can play the rest."""
        if events != self.battle.seen:
            self.battle = replace(self.battle, seen=events)
            remember(self._window, self.battle)

    def hand_to(self, screen: Screen, hear: Listener) -> None:
        """`hear` is given all that arrives, on the drawing thread, even while other screens cover this one."""
        self._screen, self._hear = screen, hear

    def leave(self, screen: Screen) -> None:
        """Disconnects, unless it has been handed on from this screen."""
        if screen is self._screen:
            self._screen = None
            self.client.close()

    def _poll(self) -> None:
        if self._screen and self._screen not in self._window.screens:
            self.leave(self._screen)
        if not (self._screen and (arrived := self.client.poll())):
            return
        client = self.client
        if client.terms and any(isinstance(news, Welcome) for news in arrived):
            field = client.terms.field
            self.battle = replace(self.battle, title=" · ".join(filter(None, (field.title, field.scenario.title))))
            remember(self._window, self.battle)
            self.send_standing_answers()
        if client.problem and client.problem.code is DenialCode.CALLED_OFF:
            forget(self._window, self.battle.invitation)
        self.lines_heard += sum(isinstance(news, ChatLine) and self._is_anothers(news) for news in arrived)
        self._hear(arrived)

    def _is_anothers(self, line: ChatLine) -> bool:
        return line.side is None or line.side != self.client.side
