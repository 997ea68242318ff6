"""The player's record against the computer: wins, draws and losses by army, by mission and by opponent."""

from pygame import Rect

from game.files.results import WinCount, read_results, win_count, win_counts_by
from game.i18n import tr, tr_context, tr_name, tr_plural
from game.players.registry import player_label
from game.text.quantities import percent
from game.ui.forms.form import Scroll
from game.ui.forms.layout import page, panel
from game.ui.forms.screen import FormScreen
from game.ui.widgets.buttons import ESCAPE, Button, caption, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BACKGROUND, BAD, BODY, DIM, FAINT, GOOD, HEADING, SMALL, STRONG, TEXT, TINY, TITLE
from game.ui.window import Window

_COLOURS = GOOD, DIM, BAD
_FIGURE_WIDTH, _PITCH = 52, 44


class RecordScreen(FormScreen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        window.save_store.flush()
        results, self._unread = read_results(window.save_store.results_folder)
        self.total = win_count(results)
        self.tables = {
            tr("By army"): win_counts_by(results, lambda each: tr_name(each.army)),
            tr("By mission"): win_counts_by(results, lambda each: tr_name(each.mission) or tr("The map's own mission")),
            tr("By opponent"): win_counts_by(results, lambda each: player_label(each.opponent)),
        }
        self._scrolls = {title: Scroll() for title in self.tables}

    def draw_form(self, painter: Painter) -> None:
        painter.surface.fill(BACKGROUND)
        room, total = page(painter), self.total
        after = room.left + 16 + painter.text(tr("Your record"), room.left, room.top + 16, TITLE)
        foot = Rect(room.left, room.bottom - 48, 144, 48)
        Button("back", tr("Back"), self.window.pop, ESCAPE).draw(painter, foot)
        counted = tr("Each battle that you finish against the computer counts once.")
        painter.text(counted, room.right, foot.centery, SMALL, DIM, "right")
        if self._unread:
            unread = tr_plural("{count} result cannot be read.", "{count} results cannot be read.", self._unread)
            painter.text(unread, foot.right + 16, foot.centery, SMALL, BAD)
        if not total.battles:
            painter.text(tr("No battles yet"), *room.center, HEADING, TEXT, "centre")
            return
        summary = tr_plural(
            "You have won {won} of {count} battle, which is {share}.",
            "You have won {won} of {count} battles, which is {share}.",
            total.battles,
            won=total.won,
            share=percent(total.won / total.battles),
        )
        painter.text(summary, after, room.top + 22, BODY, DIM)
        cells = columns(Rect(room.left, room.top + 56, room.width, room.height - 120), len(self.tables), 16)
        for title, cell in zip(self.tables, cells, strict=True):
            self._draw_table(painter, panel(painter, cell), title)

    def _draw_table(self, painter: Painter, room: Rect, title: str) -> None:
        counts, rows = list(self.tables[title].items()), Rect(room.left, room.top + 28, room.width, room.height - 28)
        places = list(self.form.rows(painter, rows, self._scrolls[title], len(counts), _PITCH))
        caption(painter, title, room.left, room.top + 8)
        headings = tr_context("battles", "WON"), tr_context("battles", "DRAWN"), tr_context("battles", "LOST")
        for column, heading in enumerate(headings):
            painter.text(heading, _column_x(places[0][1], column), room.top + 8, TINY, DIM, "right")
        for index, place in places:
            _draw_row(painter, place, *counts[index])


def _column_x(place: Rect, column: int) -> int:
    return place.right - _FIGURE_WIDTH * (2 - column)


def _draw_row(painter: Painter, place: Rect, name: str, count: WinCount) -> None:
    """A name and its three figures, over a bar that is shared out among them."""
    painter.text(name, place.left, place.top + 14, width=place.width - 3 * _FIGURE_WIDTH + 16)
    before = 0
    for column, (number, colour) in enumerate(zip(count, _COLOURS, strict=True)):
        painter.text(
            str(number), _column_x(place, column), place.top + 14, STRONG, colour if number else FAINT, "right"
        )
        left, right = (place.width * battles // count.battles for battles in (before, before + number))
        if number:
            painter.fill(Rect(place.left + left, place.top + 28, right - left, 4), colour)
        before += number
