"""The dialog that shows a scenario's briefing as its battle opens."""

import pygame
from pygame import Event, Rect

from game.i18n import tr, tr_plural
from game.players.registry import player_label
from game.rules.missions.mission import mission_of
from game.ui.forms.layout import dialog
from game.ui.match_setup import BattleSetup
from game.ui.widgets.buttons import ENTER, Button, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import ACCENT, BODY, DIM, SMALL, STRONG, TITLE, wrapped
from game.ui.window import Screen, Window

_WIDTH, _MOST_LINES = 640, 18


class BriefingScreen(Screen):
    over = True

    def __init__(self, window: Window, setup: BattleSetup) -> None:
        super().__init__(window)
        self.setup, self._first = setup, 0

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._first -= 3 * event.y
        elif event.type == pygame.KEYDOWN and event.scancode in (pygame.KSCAN_ESCAPE, pygame.KSCAN_SPACE):
            self.window.pop()

    def draw(self, painter: Painter) -> None:
        field = self.setup.map.field
        lines = wrapped(tr(field.briefing), BODY, painter.scale, _WIDTH - 64)
        self._first = max(0, min(self._first, len(lines) - _MOST_LINES))
        shown = lines[self._first :][:_MOST_LINES]
        room = dialog(painter, _WIDTH, 232 + BODY.leading * len(shown))
        painter.text(field.title, room.left, room.top + 16, TITLE, width=room.width)
        rounds = tr_plural("{count} round", "{count} rounds", self.setup.rounds)
        objectives = tr_plural("{count} objective", "{count} objectives", len(mission_of(field).objectives))
        painter.text(f"{rounds} · {objectives}", room.left, room.top + 52, STRONG, ACCENT)
        if len(lines) > len(shown):
            painter.text(tr("The wheel scrolls."), room.right, room.top + 52, SMALL, DIM, "right")
        for row, line in enumerate(shown):
            painter.text(line, room.left, room.top + 84 + BODY.leading * row)
        for side, cell in enumerate(columns(room, 2)):
            side_mark(painter, side, cell.left + 8, room.bottom - 72)
            army = self.setup.armies[side]
            words = f"{army.name} ({army.player or player_label(self.setup.players[side])})"
            painter.text(words, cell.left + 24, room.bottom - 72, STRONG, width=cell.width - 24)
        Button("to battle", tr("To battle"), self.window.pop, ENTER, lit=True).draw(
            painter, Rect(room.left, room.bottom - 40, room.width, 40)
        )
