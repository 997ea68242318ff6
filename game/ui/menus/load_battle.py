"""The saved battles. Only those on the page in view are read."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path

import pygame
from pygame import Event, Rect, Surface

from game.files.disk import file_stamp
from game.files.errors import BadFile
from game.files.saves.save_file import SaveHeader, is_save, read_header, read_save, saves_in
from game.files.saves.save_store import AUTOSAVE, FINISHED_KEPT, MANUAL_SAVE, save_kind
from game.text.phrases import capitalised, pluralised
from game.ui.art.saved_map import load_png
from game.ui.battle import start
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, button_row, columns, stepper
from game.ui.widgets.painter import Painter, Pixel
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import (
    ACCENT,
    BACKGROUND,
    BAD,
    BODY,
    BORDER,
    DIM,
    FAINT,
    HEADING,
    PANEL,
    RAISED,
    SMALL,
    STRONG,
    TEXT,
    TITLE,
)
from game.ui.window import Screen, Window

_ACROSS, _DOWN = 4, 2
_PAGE = _ACROSS * _DOWN
_KEYS = {
    pygame.KSCAN_LEFT: -1,
    pygame.KSCAN_RIGHT: 1,
    pygame.KSCAN_UP: -_ACROSS,
    pygame.KSCAN_DOWN: _ACROSS,
    pygame.KSCAN_PAGEUP: -_PAGE,
    pygame.KSCAN_PAGEDOWN: _PAGE,
}
_KINDS = {AUTOSAVE: "Autosave", MANUAL_SAVE: "Saved"}
_KEEP = f"Only the newest {FINISHED_KEPT} autosaves of finished battles stay. This keeps it for good."


@dataclass(frozen=True)
class SaveCard:
    """It has a header, or else the `error_text` with the file."""

    header: SaveHeader | None = None
    picture: bytes | None = None
    error_text: str = ""


def progress(header: SaveHeader) -> str:
    if header.result:
        return "Finished"
    return f"Round {header.round} of {header.rounds}" if header.round else "Deployment"


class LoadScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        window.save_store.flush()
        self.paths, self.chosen = saves_in(window.save_store.folder), 0
        self.cards: dict[Path, SaveCard] = {}

    def _card(self, path: Path) -> SaveCard:
        if path not in self.cards:
            try:
                self.cards[path] = SaveCard(*read_header(path))
            except BadFile as error:
                self._spoil(path, error)
        return self.cards[path]

    def _spoil(self, path: Path, error: BadFile) -> None:
        cause, cure = error.problems[0].cause, error.problems[0].cure
        self.cards[path] = SaveCard(error_text=f"{capitalised(cause)}. {cure}")

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(index, len(self.paths) - 1))

    def _turn(self, pages: int) -> None:
        self._choose(self.chosen + pages * _PAGE)

    def _open(self, watch: bool) -> None:
        path = self.paths[self.chosen]
        try:
            save = read_save(path)
        except BadFile as error:
            self._spoil(path, error)
            return
        if watch:
            start.open_replay(self.window, save)
        else:
            start.resume_battle(self.window, path, save)

    def _ask_to_delete(self) -> None:
        path = self.paths[self.chosen]
        header = self._card(path).header
        detail = f"{header.title}: {progress(header).lower()}\n{_label(path)}" if header else path.name
        self.window.push(
            ConfirmDialog(self.window, "Delete this save for good?", detail, [("Delete it", self._delete)], "Keep it")
        )

    def _delete(self) -> None:
        try:
            self.window.save_store.delete(self.paths[self.chosen])
        except BadFile as error:
            self.window.notices.warn(str(error), "deleting")
        else:
            del self.paths[self.chosen]
            self._choose(self.chosen)

    def _keep(self) -> None:
        try:
            self.paths[self.chosen] = self.window.save_store.keep(self.paths[self.chosen])
        except BadFile as error:
            self.window.notices.warn(str(error), "keeping")

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._turn(-event.y)
        elif event.type == pygame.KEYDOWN and event.scancode in _KEYS:
            self._choose(self.chosen + _KEYS[event.scancode])

    def handle_dropped_file(self, path: str) -> bool:
        if taken := is_save(dropped := Path(path)):
            self.paths, self.chosen = [dropped, *(other for other in self.paths if other != dropped)], 0
        return taken

    def draw(self, painter: Painter) -> None:
        painter.surface.fill(BACKGROUND)
        room = Rect(0, 0, 1216, 672).move_to(center=painter.area.center)
        after = room.left + 16 + painter.text("Saved battles", room.left, room.top + 16, TITLE)
        painter.text(pluralised(len(self.paths), "save"), after, room.top + 22, BODY, DIM)
        painter.text(
            "Drop a save on the window to open one from elsewhere.", room.right, room.top + 22, SMALL, DIM, "right"
        )
        row = Rect(room.left, room.bottom - 48, 144, 48)
        Button("back", "Back", self.window.pop, ESCAPE).draw(painter, row)
        if not self.paths:
            painter.text("No battles yet", room.centerx, room.centery - 16, HEADING, TEXT, "centre")
            painter.text("Each one is saved here as you play it.", room.centerx, room.centery + 16, BODY, DIM, "centre")
            return
        page, pages = self.chosen // _PAGE, -(-len(self.paths) // _PAGE)
        places = [
            place
            for down in range(_DOWN)
            for place in columns(Rect(room.left, room.top + 56 + 284 * down, room.width, 268), _ACROSS, 16)
        ]
        for index, place in zip(range(page * _PAGE, len(self.paths)), places, strict=False):
            self._draw_card(painter, place, index)
        if pages > 1:
            stepper(
                painter, Rect(room.left + 308, row.top + 8, 292, 32), "Page", f"Page {page + 1} of {pages}", self._turn
            )
        header = self._card(self.paths[self.chosen]).header
        movement_costs = header is not None and not header.result
        last = Button(
            "play on",
            "Play on",
            partial(self._open, False) if movement_costs else None,
            ENTER if movement_costs else None,
            lit=True,
        )
        if header and header.result and self.window.save_store.is_autosave(self.paths[self.chosen]):
            last = Button("keep", "Keep", self._keep, tip=_KEEP)
        buttons = (
            Button("delete", "Delete", self._ask_to_delete),
            Button(
                "replay",
                "Replay",
                partial(self._open, True) if header else None,
                None if movement_costs else ENTER,
                lit=not movement_costs,
            ),
            last,
        )
        button_row(painter, Rect(room.right - 600, row.top, 600, 48), buttons)

    def _draw_card(self, painter: Painter, rect: Rect, index: int) -> None:
        path, room = self.paths[index], rect.inflate(-24, -24)
        card = self._card(path)
        over = painter.spot(rect, f"Save {index + 1}", partial(self._choose, index))
        if index == self.chosen:
            painter.box(rect.inflate(4, 4), ACCENT, radius=10)
        painter.box(
            rect, RAISED if over or index == self.chosen else PANEL, ACCENT if index == self.chosen else BORDER, 8
        )
        painter.text(_label(path), room.left, room.bottom - 6, SMALL, DIM, width=room.width)
        frame = Rect(room.topleft, (room.width, 164))
        painter.box(frame, BACKGROUND)
        if not (header := card.header):
            painter.paragraph(card.error_text, frame.inflate(-32, -32), BODY, DIM)
            painter.text("It cannot be opened", room.left, frame.bottom + 16, STRONG, BAD)
            return
        if picture := _fitted(card.picture, painter.pixels(frame).size):
            painter.image(picture, *frame.center)
        else:
            painter.text("No picture", *frame.center, BODY, FAINT, "centre")
        y = frame.bottom + 16
        taken = painter.text(progress(header), room.right, y, SMALL, DIM if header.result else ACCENT, "right", 120)
        painter.text(header.title, room.left, y, STRONG, width=room.width - taken - 8)
        for side in (0, 1):
            y, won = frame.bottom + 36 + 18 * side, header.result and header.result.winner == side
            side_mark(painter, side, room.left + 7, y)
            who = f"{header.armies[side]} ({header.names[side] or header.players[side]})"
            painter.text(who, room.left + 20, y, SMALL, width=room.width - 80)
            score = f"{'won · ' if won else ''}{header.score[side]}"
            painter.text(score, room.right, y, SMALL._replace(bold=True), ACCENT if won else TEXT, "right")


def _label(path: Path) -> str:
    """When it was saved, after its name if the player has given it one."""
    name, stamp = _KINDS.get(save_kind(path) or "", path.stem), file_stamp(path)
    return f"{name} · {datetime.fromtimestamp(stamp[0] / 1e9):%Y-%m-%d %H:%M}" if stamp else name


@lru_cache(maxsize=2 * _PAGE)
def _fitted(png: bytes | None, size: Pixel) -> Surface | None:
    if not (picture := load_png(png)):
        return None
    return pygame.transform.smoothscale(picture, picture.get_rect().fit((0, 0), size).size)
