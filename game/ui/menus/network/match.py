"""A battle on a server, as the window plays it: orders are sent, and events are shown when they come."""

from collections.abc import Sequence

from game.files.errors import BadFile
from game.files.saves.save_file import shared_length, write_save
from game.i18n import tr
from game.match.match import Match
from game.model.events import Event
from game.net.client.remote_match import RemoteMatch
from game.ui.art.saved_map import AnyMap
from game.ui.autosave import WindowAutosaver
from game.ui.match_setup import BattleSetup
from game.ui.menus.network.visit import Visit
from game.ui.window import Window
from game.ui.window_match import WindowMatch


class _ServerAutosaver(WindowAutosaver):
    """The battle is safe once the server has answered every order."""

    def __init__(self, window: Window, map: AnyMap, remote: RemoteMatch) -> None:
        super().__init__(window, map, None, 0)
        self._remote = remote

    @property
    def safe(self) -> bool:
        return not self._remote.waiting and super().safe


class NetworkMatch(WindowMatch):
    """It opens after the `seen` events, and plays the rest. Only a finished battle is saved here.

    One that is not finished would be offered as a battle for two people at this computer.
    """

    def __init__(self, window: Window, visit: Visit, seen: int) -> None:
        assert visit.client.match
        self._visit, self.remote = visit, visit.client.match
        setup = BattleSetup.of_save(visit.client.save())
        super().__init__(window, setup, self.remote.engine, autosaver=_ServerAutosaver(window, setup.map, self.remote))
        self._events = tuple(self.engine.events)
        self._saved = self.engine.decision is None and visit.battle.seen >= len(self._events)
        self._number, self._sent = self.remote.number, False
        self._missed_until = 0
        if seen < len(self._events):
            self._go_back_to(seen)
            self._show(self._events[seen:])
            # Nobody misses the roll-off that opens a battle.
            self._missed_until, self.computer_acted = len(self._events) if self.orders_given else 0, True
        self._save_if_over()

    def _seat_players(self) -> Match:
        return self.remote

    @property
    def answering(self) -> bool:
        """Whether an order is on its way to the server, or is being chosen for this player."""
        return (self.remote.waiting and self._visit.client.connected) or self._computer_order is not None

    @property
    def catching_up(self) -> bool:
        """Whether it is showing what happened while the player was away."""
        return bool(self.queue.playing) and len(self.queue.log) < self._missed_until

    @property
    def waits_for_another(self) -> bool:
        """Whether everything has been shown, and a player at another computer must decide."""
        decision = self.engine.decision
        return bool(decision and decision.side != self.remote.side and not (self.queue.playing or self.remote.waiting))

    @property
    def can_undo(self) -> bool:
        return any(map(self.remote.can_undo, self.humans))

    def undo(self) -> None:
        """Asks the server. The battle goes back when it has agreed."""
        self._interrupt_computer(self.humans[0])
        self.remote.undo(self.humans[0])
        self._show(())

    def redo(self) -> None:
        self._show(self.remote.redo(self.humans[0]))

    def concede(self, side: int) -> None:
        # The enemy may have ended the battle while the menu was open.
        if self.engine.decision:
            super().concede(side)

    def save(self, name: str = "") -> None:
        if self.engine.decision:
            self._window.notices.tell(tr("The server keeps this battle. It is saved here when it is over."))
        else:
            super().save(name)

    def reconsider(self) -> None:
        self._visit.send_standing_answers()

    def advance(self) -> bool:
        return self.remote.is_asked and not self._visit.client.has_given_up and super().advance()

    def follow(self) -> None:
        """Catches up with what the client has taken in. After anybody's undo, `queue` is a new one."""
        own, self._sent = self._sent, self.remote.waiting
        events = tuple(self.engine.events)
        kept = shared_length(self._events, events)
        if self.remote.number == self._number and kept == len(events) == len(self._events):
            return
        for side in self.humans:
            self._interrupt_computer(side)
        if undone := kept < len(self._events):
            self._go_back_to(kept)
            self._missed_until = 0
        self._events, self._number = events, self.remote.number
        self._show(events[kept:])
        self.computer_acted = not (own or undone)
        self._saved &= self.engine.decision is None
        self._save_if_over()

    def _show(self, events: Sequence[Event]) -> None:
        super()._show(events)
        self._sent = self.remote.waiting

    def note_seen(self) -> None:
        """A deployment is always shown whole, since one that was hidden is put in another order when it is revealed."""
        shown = len(self.queue.log) if self.queue.battle.round else 0
        self._visit.note_seen(len(self._events) if self._saved else shown)

    def _save_if_over(self) -> None:
        if self.engine.decision:
            return
        if not self._saved:
            self._saved = True
            self.autosaver.autosave(self.engine.record(), self.engine.battle, self.setup.players)
            self.note_seen()
        try:
            if self._visit.save_as:
                write_save(self._visit.save_as, self._visit.client.save())
        except BadFile as error:
            self._window.notices.warn(str(error), "saving")
