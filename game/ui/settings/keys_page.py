"""The page of the settings on which keys are rebound."""

from functools import partial

import pygame
from pygame import Event, Rect

from game.files.settings import SettingsFile
from game.i18n import tr, translatable
from game.text.lists import join_names
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button, caption, columns
from game.ui.widgets.keys import KeyCommand, KeyContext
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, BORDER, DIM, PANEL, RAISED, SMALL, STRONG, TEXT, mixed

_ROWS, _PITCH = 13, 32
_LABEL, _CAP = BODY._replace(size=13), STRONG._replace(size=13)
_MODIFIERS = (*keys.SHIFTS, *keys.CTRLS, *keys.ALTS)
_ASK = translatable("Press the new key for “{command}”, or Esc to keep {key}.")
_ASK_AGAIN = translatable("That key has a fixed use. Press another for “{command}”, or Esc to keep {key}.")
_FIXED = (
    (translatable("Click"), translatable("Choose, move, attack")),
    (translatable("Shift-click"), translatable("Add a waypoint")),
    (translatable("Drag a model"), translatable("Move it alone")),
    (translatable("Press and drag"), translatable("Face a block or a hull")),
    (translatable("Right click, Esc"), translatable("Back out")),
    (translatable("Enter"), translatable("Confirm")),
    (translatable("1 to 9"), translatable("Answer a prompt")),
    (translatable("Wheel"), translatable("Zoom")),
    (translatable("Drag, arrows"), translatable("Pan")),
)


class KeysPage:
    """The list of commands and their keys. `waiting` is the command whose new key is about to be pressed."""

    def __init__(self, store: SettingsFile) -> None:
        self._store, self._refused = store, False
        self.waiting: KeyCommand | None = None

    @property
    def message(self) -> str:
        if self.waiting:
            message = _ASK_AGAIN if self._refused else _ASK
            return tr(message, command=self.waiting.label, key=keys.key_label(self.waiting.key))
        if clash := next((command for command in keys.COMMANDS if command.rivals()), None):
            names = join_names(tr("“{name}”", name=command.label) for command in (clash, *clash.rivals()))
            return tr(
                "{commands} share {key}. Give one of them another key.", commands=names, key=keys.key_label(clash.key)
            )
        return tr("Click a key to change it. Keys go by position, and are named as on a US keyboard.")

    def take(self, event: Event) -> bool:
        """Takes the key that is being waited for. Returns whether it took the event."""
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
        for cell, title in zip(cells, (tr("In a battle"), tr("The view and replays"), tr("Always")), strict=True):
            caption(painter, title, cell.left, room.top + 8)
        viewing = [command for command in keys.COMMANDS if command.where & KeyContext.REPLAY]
        groups = [command for command in keys.COMMANDS if command not in viewing], viewing
        pitch = min(_PITCH, _PITCH * _ROWS // max(map(len, groups)))
        for cell, commands in zip(cells, groups, strict=False):
            for row, command in enumerate(commands):
                self._draw_command(
                    painter, Rect(cell.left, room.top + 24 + pitch * row, cell.width, pitch - 3), command
                )
        for row, (key, use) in enumerate(_FIXED):
            y = room.top + 22 + pitch * (row + 0.5)
            painter.text(tr(use), cells[2].left, y, _LABEL)
            painter.text(tr(key), cells[2].right, y, _CAP, DIM, "right")
        changed = any(command.key != command.usual for command in keys.COMMANDS)
        reset = Button("reset the keys", tr("Reset the keys"), partial(self._set, {}) if changed else None)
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
            painter.text(tr("Press a key"), *place.center, _CAP, BACKGROUND, "centre")
            return
        painter.box(place, mixed(PANEL, BAD, 0.2) if rivals else BORDER if over else RAISED, BAD if rivals else None)
        painter.text(command.cap, *place.center, _CAP, BAD if rivals else ACCENT, "centre", place.width - 8)
