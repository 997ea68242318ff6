"""Hosting a battle: the usual set-up, with a friend in the other seat."""

from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.i18n import tr, translatable
from game.net import limits
from game.net.addresses import DEFAULT_PORT, LARGEST_PORT
from game.net.client.errands import Invitations, invite
from game.net.client.joined_battles import JoinedBattle
from game.net.denials import Denied
from game.net.terms import Terms
from game.ui.art.saved_map import AnyMap, scenery_png
from game.ui.background_tasks import in_background
from game.ui.forms.text_field import TextField
from game.ui.menus.battle_setup import SetupScreen
from game.ui.menus.network.hosting import Hosting, remember
from game.ui.menus.network.lobby import open_battle
from game.ui.menus.network.pace import pace_name, pace_text
from game.ui.widgets.buttons import ENTER, Button, radio_buttons
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BODY, DIM, SMALL, TITLE
from game.ui.window import Window

_PORT = translatable("Where the game listens for your friend. After a change, earlier invitations must be sent again.")


def name_field(window: Window) -> TextField:
    """A field for the name that other players see. It changes the setting, which is saved with the next other one."""

    def rename(name: str) -> None:
        window.settings.player_name = name.strip()

    return TextField("your name", window.settings.player_name, rename, tr("Your name"), limits.NAME_LENGTH)


class HostScreen(SetupScreen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._hosting, self._name = window.service(Hosting), name_field(window)
        self._side, self._correspondence, self._busy = 0, False, False
        port, hint = str(self._hosting.port), str(DEFAULT_PORT)
        self._port = TextField("Port", port, lambda _: self._forget_refusal(), hint, longest=5, digits=True)

    @property
    def error_text(self) -> str:
        if self._chosen_port > LARGEST_PORT:
            return tr("A port is a number from 0 to {most}.", most=LARGEST_PORT)
        return super().error_text

    @property
    def _chosen_port(self) -> int:
        return int(self._port.text or DEFAULT_PORT)

    def _forget_refusal(self) -> None:
        self._refusal = ""

    def _set_pace(self, pace: str) -> None:
        self._correspondence = pace == "correspondence"

    def _swap_sides(self) -> None:
        super()._swap_sides()
        self._side = 1 - self._side

    def _start(self) -> None:
        setup = self._chosen()
        field = replace(setup.map.field, rounds=self._rounds, skirmish=self._skirmish)
        first, second = (replace(army, player="") for army in setup.armies)
        terms, self._busy = Terms(field, (first, second), self._correspondence), True
        self.window.store.save()
        made = in_background(partial(self._propose, terms, setup.map, self._chosen_port))
        opened = partial(self._open, made, self._side, field.title)
        made.add_done_callback(lambda _: self.window.call_soon(opened))

    def _propose(self, terms: Terms, map: AnyMap, port: int) -> Invitations | str:
        """The new battle's invitations, or else why there are none. This waits for the server."""
        if isinstance(server := self._hosting.serve_on(port), str):
            return server
        try:
            return invite(server.key, terms, scenery_png(map), lobby=True).result()
        except Denied as denied:
            return str(denied)

    def _open(self, made: Future[Invitations | str], side: int, title: str) -> None:
        self._busy, window = False, self.window
        if isinstance(invitations := made.result(), str):
            self._refusal = invitations
            return
        seats, watch = invitations
        battle = JoinedBattle(seats[side], title, to_offer=(seats[1 - side], watch))
        remember(window, battle)
        if window.screens[-1:] == [self]:
            window.pop()
            open_battle(window, battle)

    def _start_button(self) -> Button:
        label = tr("Starting the server…") if self._busy else tr("Host the battle")
        # A port that was taken may be free by now, so a refusal does not grey it.
        blocked = self._busy or self.error_text not in ("", self._refusal)
        return Button("host the battle", label, None if blocked else self._start, ENTER, lit=True)

    def _number_field(self) -> tuple[TextField, str, str]:
        return self._port, tr("Port"), tr(_PORT)

    def _draw_heading(self, painter: Painter, room: Rect) -> None:
        taken = painter.text(tr("Host a battle"), room.left, room.top + 20, TITLE)
        place = Rect(room.left + max(taken + 32, 288), room.top + 6, 312, 32)
        labels = {"live": pace_name(False), "correspondence": pace_name(True)}
        radio_buttons(painter, place, "Pace", labels, list(labels)[self._correspondence], self._set_pace)
        words = Rect(place.right + 16, place.top, room.right - place.right - 16, 32)
        painter.paragraph(pace_text(self._correspondence), words, SMALL, DIM)

    def _draw_player(self, painter: Painter, name: Rect, line: Rect, side: int) -> int:
        if side == self._side:
            self.form.field(painter, name, self._name)
        else:
            painter.text(tr("Your friend"), name.left + 10, name.centery, width=name.width - 10)
        words = tr("You play this side.") if side == self._side else tr("They can choose another army.")
        painter.text(words, line.left, line.top + 10, BODY, DIM, width=line.width)
        return line.top + 32
