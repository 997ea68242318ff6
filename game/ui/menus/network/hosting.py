"""The server inside the game. Once it has been wanted, it runs until the window closes."""

import threading
from concurrent.futures import Future
from contextlib import suppress

from game.files.errors import BadFile
from game.files.settings import HostingSettings
from game.net.addresses import DEFAULT_PORT, EVERY_ADDRESS, LOOPBACK, Address
from game.net.client.joined_battles import JoinedBattle, JoinedBattles
from game.net.invitations import Invitation
from game.net.server.server import CannotServe, Server
from game.ui.background_tasks import in_background
from game.ui.window import Service, Window


def joined_battles(window: Window) -> JoinedBattles:
    return JoinedBattles(window.save_store.folder.with_name("joined"))


def remember(window: Window, battle: JoinedBattle) -> None:
    """Keeps a battle in the player's list, or warns that it cannot."""
    try:
        joined_battles(window).keep(battle)
    except BadFile as error:
        window.notices.warn(str(error), "invitation", again=False)


def forget(window: Window, invitation: Invitation) -> None:
    try:
        joined_battles(window).forget(invitation)
    except BadFile as error:
        window.notices.warn(str(error), "invitation")


class Hosting(Service):
    """`server` is None until it runs, and `problem` says why it does not, if it has been tried."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.server: Server | None = None
        self.problem = ""
        self._starting: Future[None] | None = None
        self._one_at_a_time, self._closed = threading.Lock(), False
        self._listening: tuple[str, int] | None = None

    @property
    def settings(self) -> HostingSettings:
        return self.window.settings.hosting

    @property
    def port(self) -> int:
        return DEFAULT_PORT if self.settings.port is None else self.settings.port

    @property
    def starting(self) -> bool:
        """Whether the server is on its way. An unexpected error in starting it is raised here."""
        if self._starting and self._starting.done():
            started, self._starting = self._starting, None
            started.result()
        return self._starting is not None

    @property
    def chosen_address(self) -> Address | None:
        """The address that the player has asked to offer, if it is one."""
        with suppress(ValueError):
            return Address.parse(self.settings.address, self.port) if self.settings.open_to_others else None
        return None

    @property
    def address(self) -> Address | None:
        """The address that invitations carry: the player's choice if it is one, or else the likeliest to work."""
        server = self.server
        return (self.chosen_address or server.addresses[0]) if server else None

    def way_in(self, battle: JoinedBattle) -> Invitation:
        """The invitation by which this game reaches a battle. One that it hosts may have moved to another port."""
        return battle.invitation.at(Address(LOOPBACK, self.port)) if battle.to_offer else battle.invitation

    def start(self) -> None:
        """Has the server run as the settings say, which restarts it if they have changed."""
        self._starting = in_background(self.serve)

    def serve(self) -> None:
        """Like `start`, but it waits, so it is not for the drawing thread."""
        with self._one_at_a_time:
            listen = EVERY_ADDRESS if self.settings.open_to_others else LOOPBACK
            if self._closed or (self.server and self._listening == (listen, self.port)):
                return
            self._stop()
            try:
                server = Server(self.window.save_store.folder.with_name("server"), listen, self.port)
            except (CannotServe, BadFile) as problem:
                self.problem = str(problem)
                return
            # Invitations carry the port, so one that the system has picked must be kept.
            self.settings.port = server.key.address.port
            self.server, self.problem, self._listening = server, "", (listen, self.port)
            self.window.call_soon(self.window.store.save)

    def serve_on(self, port: int) -> Server | str:
        """Like `serve`, on this port. If that fails it says why, and the battles stay on the port that they had."""
        before, ran, self.settings.port = self.settings.port, self.server, port
        self.serve()
        outcome = self.server or self.problem
        if isinstance(outcome, str):
            self.settings.port = before
            if ran:
                self.serve()
        return outcome

    def close(self) -> None:
        with self._one_at_a_time:
            self._closed = True
            self._stop()

    def _stop(self) -> None:
        server, self.server = self.server, None
        if server:
            server.close()
