"""The page of the settings on which keys are rebound."""

from functools import partial

import pygame
from pygame import Event, Rect

from game.files.settings import SettingsFile
from game.text.phrases import join_names
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button, caption, columns
from game.ui.widgets.keys import KeyCommand
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, BORDER, DIM, PANEL, RAISED, SMALL, STRONG, TEXT, mixed

_ROWS, _PITCH = 13, 32
_LABEL, _CAP = BODY._replace(size=13), STRONG._replace(size=13)
_MODIFIERS = (*keys.SHIFTS, *keys.CTRLS, *keys.ALTS)
_FIXED = (
    ("Click", "Choose, move, attack"),
    ("Shift-click", "Add a waypoint"),
    ("Drag a model", "Move it alone"),
    ("Press and drag", "Face a block or a hull"),
    ("Right click, Esc", "Back out"),
    ("Enter", "Confirm"),
    ("1 to 9", "Answer a prompt"),
    ("Wheel", "Zoom"),
    ("Drag, arrows", "Pan"),
)


class KeysPage:
    """`waiting` is the command whose new key is about to be pressed."""

    def __init__(self, store: SettingsFile) -> None:
        self._store, self._refused = store, False
        self.waiting: KeyCommand | None = None

    @property
    def message(self) -> str:
        if self.waiting:
            ask = "That key has a fixed use. Press another" if self._refused else "Press the new key"
            return f"{ask} for “{self.waiting.label}”, or Esc to keep {self.waiting.key}."
        if clash := next((command for command in keys.COMMANDS if command.rivals()), None):
            labels = join_names([f"“{command.label}”" for command in (clash, *clash.rivals())])
            return f"{labels} share {clash.key}. Give one of them another key."
        return "Click a key to change it. Keys go by position, and are named as on a US keyboard."

    def take(self, event: Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.waiting = None
        if not self.waiting or event.type != pygame.KEYDOWN:
            return False
        if event.scancode == pygame.KSCAN_ESCAPE:
            self.waiting = None
        elif name := keys.KEY_NAMES.get(event.scancode):
            self._set(self._store.settings.keys | {self.waiting.name: name})
        elif event.scancode not in _MODIFIERS:
            self._refused = True
        return True

    def _wait_for(self, command: KeyCommand) -> None:
        self.waiting, self._refused = command, False

    def _set(self, bound: dict[str, str]) -> None:
        self._store.settings.keys, self.waiting = bound, None
        keys.bind(bound)
        self._store.save()

    def draw(self, painter: Painter, room: Rect) -> None:
        cells = columns(room, 3, 40)
        for cell, title in zip(cells, ("In a battle", "The view and replays", "Always"), strict=True):
            caption(painter, title, cell.left, room.top + 8)
        for index, command in enumerate(keys.COMMANDS):
            cell, row = cells[index // _ROWS], index % _ROWS
            self._draw_command(painter, Rect(cell.left, room.top + 24 + _PITCH * row, cell.width, _PITCH - 4), command)
        for row, (key, use) in enumerate(_FIXED):
            y = room.top + 38 + _PITCH * row
            painter.text(use, cells[2].left, y, _LABEL)
            painter.text(key, cells[2].right, y, _CAP, DIM, "right")
        changed = any(command.key != command.usual for command in keys.COMMANDS)
        reset = Button("reset the keys", "Reset the keys", partial(self._set, {}) if changed else None)
        reset.draw(painter, Rect(cells[2].left, room.top + 20 + _PITCH * (_ROWS - 1), cells[2].width, 32))
        clash = any(command.rivals() for command in keys.COMMANDS)
        colour = ACCENT if self.waiting else BAD if clash else DIM
        painter.text(
            self.message, room.left, room.top + 44 + _PITCH * _ROWS, SMALL._replace(size=13), colour, width=room.width
        )

    def _draw_command(self, painter: Painter, rect: Rect, command: KeyCommand) -> None:
        rivals, waiting = command.rivals(), command is self.waiting
        place = Rect(rect.right - 112, rect.top, 112, rect.height)
        over = painter.spot(place, f"Key: {command.name}", partial(self._wait_for, command))
        painter.text(command.label, rect.left, rect.centery, _LABEL, BAD if rivals else TEXT, width=rect.width - 120)
        if waiting:
            painter.box(place, ACCENT)
            painter.text("Press a key", *place.center, _CAP, BACKGROUND, "centre")
            return
        painter.box(place, mixed(PANEL, BAD, 0.2) if rivals else BORDER if over else RAISED, BAD if rivals else None)
        painter.text(command.cap, *place.center, _CAP, BAD if rivals else ACCENT, "centre", place.width - 8)
