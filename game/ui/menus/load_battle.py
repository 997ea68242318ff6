"""The saved battles. Only those on the page in view are read."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Event, Rect, Surface

from game.campaign.files.save_file import is_campaign_save
from game.files.disk import file_stamp
from game.files.errors import BadFile
from game.files.saves.save_file import SaveHeader, is_save, read_header, read_save
from game.files.saves.save_folder import AUTOSAVE, MANUAL_SAVE, save_kind, saves_in
from game.files.saves.save_store import FINISHED_KEPT
from game.i18n import tr, tr_name, tr_plural, translatable
from game.players.registry import player_label
from game.ui.art.saved_map import load_png
from game.ui.battle import start
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.graphics.surface_cache import interface_cache
from game.ui.menus.summaries import problem_text, progress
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
_KINDS = {AUTOSAVE: translatable("Autosave"), MANUAL_SAVE: translatable("Saved")}


@dataclass(frozen=True)
class SaveCard:
    """What the list shows of one save: its header and picture, or else why it cannot be read."""

    header: SaveHeader | None = None
    picture: bytes | None = None
    error_text: str = ""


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
                self._mark_unreadable(path, error)
        return self.cards[path]

    def _mark_unreadable(self, path: Path, error: BadFile) -> None:
        self.cards[path] = SaveCard(error_text=problem_text(replace(error.problems[0], place="")))

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(index, len(self.paths) - 1))

    def _turn_pages(self, pages: int) -> None:
        self._choose(self.chosen + pages * _PAGE)

    def _open(self, watch: bool) -> None:
        path = self.paths[self.chosen]
        try:
            save = read_save(path)
        except BadFile as error:
            self._mark_unreadable(path, error)
            return
        if watch:
            start.open_replay(self.window, save)
        else:
            start.resume_battle(self.window, path, save)

    def _ask_to_delete(self) -> None:
        path = self.paths[self.chosen]
        header = self._card(path).header
        detail = f"{header.name or header.heading}: {progress(header)}\n{_name_and_date(path)}" if header else path.name
        self.window.push(
            ConfirmDialog(
                self.window, tr("Delete this save for good?"), detail, [(tr("Delete it"), self._delete)], tr("Keep it")
            )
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
            self._turn_pages(-event.y)
        elif event.type == pygame.KEYDOWN and event.scancode in _KEYS:
            self._choose(self.chosen + _KEYS[event.scancode])

    def handle_dropped_file(self, path: str) -> bool:
        if taken := is_save(dropped := Path(path)) and not is_campaign_save(path):
            self.paths, self.chosen = [dropped, *(other for other in self.paths if other != dropped)], 0
        return taken

    def draw(self, painter: Painter) -> None:
        painter.surface.fill(BACKGROUND)
        room = Rect(0, 0, 1216, 672).move_to(center=painter.area.center)
        after = room.left + 16 + painter.text(tr("Saved battles"), room.left, room.top + 16, TITLE)
        painter.text(tr_plural("{count} save", "{count} saves", len(self.paths)), after, room.top + 22, BODY, DIM)
        painter.text(
            tr("Drop a save on the window to open one from elsewhere."), room.right, room.top + 22, SMALL, DIM, "right"
        )
        row = Rect(room.left, room.bottom - 48, 144, 48)
        Button("back", tr("Back"), self.window.pop, ESCAPE).draw(painter, row)
        if not self.paths:
            painter.text(tr("No battles yet"), room.centerx, room.centery - 16, HEADING, TEXT, "centre")
            painter.text(
                tr("Each one is saved here as you play it."), room.centerx, room.centery + 16, BODY, DIM, "centre"
            )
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
                painter,
                Rect(room.left + 308, row.top + 8, 292, 32),
                "Page",
                tr("Page {page} of {pages}", page=page + 1, pages=pages),
                self._turn_pages,
            )
        button_row(painter, Rect(room.right - 600, row.top, 600, 48), self._buttons(self.paths[self.chosen]))

    def _buttons(self, path: Path) -> list[Button]:
        """What can be done with the chosen save. Enter plays on if it can, and otherwise opens the replay."""
        header = self._card(path).header
        delete = Button("delete", tr("Delete"), self._ask_to_delete)
        watch = partial(self._open, watch=True) if header else None
        if header and not header.result:
            play_on = Button("play on", tr("Play on"), partial(self._open, watch=False), ENTER, lit=True)
            return [delete, Button("replay", tr("Replay"), watch), play_on]
        replay = Button("replay", tr("Replay"), watch, ENTER, lit=True)
        if header and self.window.save_store.is_autosave(path):
            tip = tr_plural(
                "Only the newest autosave of a finished battle stays. This keeps it for good.",
                "Only the newest {count} autosaves of finished battles stay. This keeps it for good.",
                FINISHED_KEPT,
            )
            return [delete, replay, Button("keep", tr("Keep"), self._keep, tip=tip)]
        return [delete, replay, Button("play on", tr("Play on"), None)]

    def _draw_card(self, painter: Painter, rect: Rect, index: int) -> None:
        path, room = self.paths[index], rect.inflate(-24, -24)
        card = self._card(path)
        over = painter.spot(rect, f"Save {index + 1}", partial(self._choose, index))
        if index == self.chosen:
            painter.box(rect.inflate(4, 4), ACCENT, radius=10)
        painter.box(
            rect, RAISED if over or index == self.chosen else PANEL, ACCENT if index == self.chosen else BORDER, 8
        )
        painter.text(_name_and_date(path), room.left, room.bottom - 6, SMALL, DIM, width=room.width)
        frame = Rect(room.topleft, (room.width, 164))
        painter.box(frame, BACKGROUND)
        if not (header := card.header):
            painter.paragraph(card.error_text, frame.inflate(-32, -32), BODY, DIM)
            painter.text(tr("It cannot be opened"), room.left, frame.bottom + 16, STRONG, BAD)
            return
        if picture := _fitted(card.picture, painter.pixels(frame).size):
            painter.image(picture, *frame.center)
        else:
            painter.text(tr("No picture"), *frame.center, BODY, FAINT, "centre")
        if header.name:
            painter.box(plate := frame.move_to(height=28), BACKGROUND)
            painter.text(header.name, *plate.center, STRONG, TEXT, "centre", plate.width - 12)
        if mission := tr_name(header.mission):
            plate = Rect(frame.left, frame.bottom - 24, min(painter.width(mission, SMALL) + 16, frame.width), 24)
            painter.box(plate, BACKGROUND)
            painter.text(mission, *plate.center, SMALL, ACCENT, "centre", plate.width - 12)
        y = frame.bottom + 16
        taken = painter.text(progress(header), room.right, y, SMALL, DIM if header.result else ACCENT, "right", 104)
        painter.text(tr_name(header.title), room.left, y, STRONG, width=room.width - taken - 8)
        for side in (0, 1):
            y, won = frame.bottom + 36 + 18 * side, header.result and header.result.winner == side
            side_mark(painter, side, room.left + 7, y)
            who = f"{tr_name(header.armies[side])} ({header.names[side] or player_label(header.players[side])})"
            score = tr("won · {score}", score=header.score[side]) if won else str(header.score[side])
            taken = painter.text(score, room.right, y, SMALL._replace(bold=True), ACCENT if won else TEXT, "right")
            painter.text(who, room.left + 20, y, SMALL, width=room.width - taken - 26)


def _name_and_date(path: Path) -> str:
    """The kind of save, or the name that the player gave its file, and when it was saved."""
    kind, stamp = save_kind(path), file_stamp(path)
    name = tr(_KINDS[kind]) if kind in _KINDS else path.stem
    return f"{name} · {datetime.fromtimestamp(stamp[0] / 1e9):%Y-%m-%d %H:%M}" if stamp else name


@interface_cache
def _fitted(png: bytes | None, size: Pixel) -> Surface | None:
    """The picture from a save, scaled to fit the size."""
    if not (picture := load_png(png)):
        return None
    return pygame.transform.smoothscale(picture, picture.get_rect().fit((0, 0), size).size)
