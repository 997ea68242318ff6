"""The dialog that asks who will play each side when a battle is taken over from a replay."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.i18n import tr
from game.model.battle import Battle
from game.players.registry import PLAYER_NAMES, player_label
from game.text.descriptions.units import side_name
from game.ui.forms.layout import dialog
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, button_row, columns, stepper
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import BODY, DIM, HEADING, STRONG
from game.ui.window import Screen, Window


class TakeOverScreen(Screen):
    over = True

    def __init__(
        self, window: Window, battle: Battle, players: tuple[str, str], start: Callable[[tuple[str, str]], object]
    ) -> None:
        super().__init__(window)
        self._battle, self._players, self._start = battle, list(players), start
        self._names = list(dict.fromkeys((*PLAYER_NAMES, *players)))

    def _step(self, side: int, by: int) -> None:
        self._players[side] = self._names[(self._names.index(self._players[side]) + by) % len(self._names)]

    def draw(self, painter: Painter) -> None:
        room = dialog(painter, 608, 264)
        painter.text(tr("Take over from here"), room.left, room.top + 12, HEADING)
        painter.text(
            tr("It goes on as a new battle, and the save stays as it is."), room.left, room.top + 44, BODY, DIM
        )
        for side, cell in enumerate(columns(Rect(room.left, room.top + 112, room.width, 32), 2)):
            side_mark(painter, side, cell.left + 8, cell.top - 20)
            painter.text(side_name(self._battle, side), cell.left + 24, cell.top - 20, STRONG, width=cell.width - 24)
            who = player_label(self._players[side])
            stepper(painter, cell, f"Player {side + 1}", who, partial(self._step, side))
        start = Button(
            "play on", tr("Play on"), partial(self._start, (self._players[0], self._players[1])), ENTER, lit=True
        )
        buttons = Button("back", tr("Back"), self.window.pop, ESCAPE), start
        button_row(painter, Rect(room.left, room.bottom - 40, room.width, 40), buttons)
