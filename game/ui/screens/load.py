"""The saved battles. Only those on the page in view are read."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path

import pygame
from pygame import Event, Rect, Surface

from game.files.disk import stamp_of
from game.files.library import AUTOSAVE, BY_HAND, FINISHED_KEPT, kind_of
from game.files.problems import BadFile
from game.files.saves import Header, is_save, peek, read_save, saves_in
from game.model.words.terms import capitalised, count
from game.ui.art.keepsake import load_png
from game.ui.kit.pen import Pen, Pixel
from game.ui.kit.theme import (
    BAD,
    BODY,
    BRASS,
    DIM,
    EDGE,
    FAINT,
    HEADING,
    NIGHT,
    PANEL,
    RAISED,
    SMALL,
    STRONG,
    TEXT,
    TITLE,
)
from game.ui.kit.widgets import ENTER, ESCAPE, Button, button_row, columns, side_mark, stepper
from game.ui.screens import opening
from game.ui.screens.form import Question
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
_KINDS = {AUTOSAVE: "Autosave", BY_HAND: "Saved"}
_KEEP = f"Only the newest {FINISHED_KEPT} autosaves of finished battles stay. This keeps it for good."


@dataclass(frozen=True)
class Card:
    """It has a header, or else the `trouble` with the file."""

    header: Header | None = None
    picture: bytes | None = None
    trouble: str = ""


def progress(header: Header) -> str:
    if header.result:
        return "Finished"
    return f"Round {header.round} of {header.rounds}" if header.round else "Deployment"


class LoadScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        window.library.flush()
        self.paths, self.chosen = saves_in(window.library.folder), 0
        self.cards: dict[Path, Card] = {}

    def _card(self, path: Path) -> Card:
        if path not in self.cards:
            try:
                self.cards[path] = Card(*peek(path))
            except BadFile as error:
                self._spoil(path, error)
        return self.cards[path]

    def _spoil(self, path: Path, error: BadFile) -> None:
        cause, cure = error.problems[0].cause, error.problems[0].cure
        self.cards[path] = Card(trouble=f"{capitalised(cause)}. {cure}")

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
            opening.replay(self.window, save)
        else:
            opening.go_on(self.window, path, save)

    def _ask_to_delete(self) -> None:
        path = self.paths[self.chosen]
        header = self._card(path).header
        detail = f"{header.title}: {progress(header).lower()}\n{_label(path)}" if header else path.name
        self.window.push(
            Question(self.window, "Delete this save for good?", detail, [("Delete it", self._delete)], "Keep it")
        )

    def _delete(self) -> None:
        try:
            self.window.library.delete(self.paths[self.chosen])
        except BadFile as error:
            self.window.notices.warn(str(error), "deleting")
        else:
            del self.paths[self.chosen]
            self._choose(self.chosen)

    def _keep(self) -> None:
        try:
            self.paths[self.chosen] = self.window.library.keep(self.paths[self.chosen])
        except BadFile as error:
            self.window.notices.warn(str(error), "keeping")

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._turn(-event.y)
        elif event.type == pygame.KEYDOWN and event.scancode in _KEYS:
            self._choose(self.chosen + _KEYS[event.scancode])

    def take_file(self, path: str) -> bool:
        if taken := is_save(dropped := Path(path)):
            self.paths, self.chosen = [dropped, *(other for other in self.paths if other != dropped)], 0
        return taken

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(NIGHT)
        room = Rect(0, 0, 1216, 672).move_to(center=pen.area.center)
        after = room.left + 16 + pen.text("Saved battles", room.left, room.top + 16, TITLE)
        pen.text(count(len(self.paths), "save"), after, room.top + 22, BODY, DIM)
        pen.text(
            "Drop a save on the window to open one from elsewhere.", room.right, room.top + 22, SMALL, DIM, "right"
        )
        row = Rect(room.left, room.bottom - 48, 144, 48)
        Button("Back", self.window.pop, ESCAPE).draw(pen, row)
        if not self.paths:
            pen.text("No battles yet", room.centerx, room.centery - 16, HEADING, TEXT, "centre")
            pen.text("Each one is saved here as you play it.", room.centerx, room.centery + 16, BODY, DIM, "centre")
            return
        page, pages = self.chosen // _PAGE, -(-len(self.paths) // _PAGE)
        places = [
            place
            for down in range(_DOWN)
            for place in columns(Rect(room.left, room.top + 56 + 284 * down, room.width, 268), _ACROSS, 16)
        ]
        for index, place in zip(range(page * _PAGE, len(self.paths)), places, strict=False):
            self._draw_card(pen, place, index)
        if pages > 1:
            stepper(pen, Rect(room.left + 308, row.top + 8, 292, 32), "Page", f"Page {page + 1} of {pages}", self._turn)
        header = self._card(self.paths[self.chosen]).header
        going = header is not None and not header.result
        last = Button("Play on", partial(self._open, False) if going else None, ENTER if going else None, lit=True)
        if header and header.result and self.window.library.is_autosave(self.paths[self.chosen]):
            last = Button("Keep", self._keep, tip=_KEEP)
        buttons = (
            Button("Delete", self._ask_to_delete),
            Button("Replay", partial(self._open, True) if header else None, None if going else ENTER, lit=not going),
            last,
        )
        button_row(pen, Rect(room.right - 600, row.top, 600, 48), buttons)

    def _draw_card(self, pen: Pen, rect: Rect, index: int) -> None:
        path, room = self.paths[index], rect.inflate(-24, -24)
        card = self._card(path)
        over = pen.spot(rect, f"Save {index + 1}", partial(self._choose, index))
        if index == self.chosen:
            pen.box(rect.inflate(4, 4), BRASS, radius=10)
        pen.box(rect, RAISED if over or index == self.chosen else PANEL, BRASS if index == self.chosen else EDGE, 8)
        pen.text(_label(path), room.left, room.bottom - 6, SMALL, DIM, width=room.width)
        frame = Rect(room.topleft, (room.width, 164))
        pen.box(frame, NIGHT)
        if not (header := card.header):
            pen.paragraph(card.trouble, frame.inflate(-32, -32), BODY, DIM)
            pen.text("It cannot be opened", room.left, frame.bottom + 16, STRONG, BAD)
            return
        if picture := _fitted(card.picture, pen.pixels(frame).size):
            pen.image(picture, *frame.center)
        else:
            pen.text("No picture", *frame.center, BODY, FAINT, "centre")
        y = frame.bottom + 16
        taken = pen.text(progress(header), room.right, y, SMALL, DIM if header.result else BRASS, "right", 120)
        pen.text(header.title, room.left, y, STRONG, width=room.width - taken - 8)
        for side in (0, 1):
            y, won = frame.bottom + 36 + 18 * side, header.result and header.result.winner == side
            side_mark(pen, side, room.left + 7, y)
            who = f"{header.armies[side]} ({header.names[side] or header.players[side]})"
            pen.text(who, room.left + 20, y, SMALL, width=room.width - 80)
            score = f"{'won · ' if won else ''}{header.score[side]}"
            pen.text(score, room.right, y, SMALL._replace(bold=True), BRASS if won else TEXT, "right")


def _label(path: Path) -> str:
    """When it was saved, after its name if the player has given it one."""
    name, stamp = _KINDS.get(kind_of(path) or "", path.stem), stamp_of(path)
    return f"{name} · {datetime.fromtimestamp(stamp[0] / 1e9):%Y-%m-%d %H:%M}" if stamp else name


@lru_cache(maxsize=2 * _PAGE)
def _fitted(png: bytes | None, size: Pixel) -> Surface | None:
    if not (picture := load_png(png)):
        return None
    return pygame.transform.smoothscale(picture, picture.get_rect().fit((0, 0), size).size)
