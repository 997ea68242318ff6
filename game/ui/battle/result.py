"""The result screen: who won and why, how it went round by round, what each unit did, and how the dice fell."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

import pygame
from pygame import Event, Rect

from game.i18n import tr, tr_name, translatable
from game.odds.sampling.luck import NORMAL_SHARE
from game.odds.tally import tally
from game.rules.engine import Engine
from game.text.descriptions.units import side_name
from game.text.quantities import percent
from game.text.scenarios.results import result_text
from game.ui.art.emblem import title_picture
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.battle import result_charts
from game.ui.battle.turning_points_page import TurningPointsPage
from game.ui.forms.layout import dialog
from game.ui.widgets.buttons import ESCAPE, Button, columns, radio_buttons
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import ACCENT, BACKGROUND, BODY, BORDER, DIM, HEADING, SMALL, STRONG, TEXT, TITLE, wrapped
from game.ui.window import Screen, Window


class ResultPage(StrEnum):
    TURNING_POINTS = "turning points"
    ROUNDS = "round by round"
    UNITS = "units"
    LUCK = "luck"


_PAGE_LABELS = {
    ResultPage.TURNING_POINTS: translatable("Turning points"),
    ResultPage.ROUNDS: translatable("Round by round"),
    ResultPage.UNITS: translatable("Units"),
    ResultPage.LUCK: translatable("Luck"),
}


class ResultScreen(Screen):
    """`onward` is the button for what comes next. `replay` opens the replay after so many events, or at its start."""

    holds_large_pictures = True  # Its backdrop. Closing it also calls off the search for turning points.

    def __init__(self, window: Window, engine: Engine, onward: Button, replay: Callable[[int | None], None]) -> None:
        super().__init__(window)
        # How a saved battle goes on is of no interest once it is over.
        window.notices.withdraw("rules")
        window.notices.withdraw("players")
        self._battle, self._onward, self._replay = engine.battle, onward, replay
        self.tally = tally(engine.opening, engine.events)
        self.turning_points = TurningPointsPage(engine.record(), replay)
        self.page, self._first_unit = ResultPage.TURNING_POINTS, 0
        self._more_units = max(0, max(len(army.units) for army in engine.battle.armies) - result_charts.UNIT_ROWS)

    def close(self) -> None:
        self.turning_points.close()

    def _turn_to(self, page: ResultPage) -> None:
        self.page = page

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self.page is ResultPage.UNITS:
            self._first_unit = max(0, min(self._first_unit - event.y, self._more_units))
        elif event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_TAB:
            self.page = list(ResultPage)[(list(ResultPage).index(self.page) + 1) % len(ResultPage)]

    def draw(self, painter: Painter) -> None:
        painter.surface.blit(title_picture(painter.surface.size))
        painter.dim_background()
        battle, result, room = self._battle, self._battle.result, dialog(painter, 1120, 672)
        assert result
        title = (
            tr("A draw") if result.winner is None else tr("Victory for {side}", side=side_name(battle, result.winner))
        )
        colour = ACCENT if result.winner is None else SIDE_COLOURS[result.winner]
        painter.text(title, room.centerx, room.top + 16, TITLE, colour, "centre", room.width)
        why = result_text(battle, result) + " " + tr("The battle ended in round {round}.", round=battle.round)
        if mission := tr_name(battle.field.scenario.title):
            why = tr("{mission}: {result}", mission=mission, result=why)
        painter.text(why, room.centerx, room.top + 50, BODY, DIM, "centre", room.width)
        for side, cell in enumerate(columns(Rect(room.left, room.top + 76, room.width, 72), 2, 16)):
            painter.box(cell, BACKGROUND, SIDE_COLOURS[side] if side == result.winner else BORDER, 8)
            self._draw_side(painter, cell.inflate(-32, 0), side)
        pages = {page: tr(name) for page, name in _PAGE_LABELS.items()}
        radio_buttons(painter, Rect(room.left, room.top + 164, 584, 32), "Page", pages, self.page, self._turn_to)
        painter.text(self._legend(), room.right, room.top + 180, SMALL, DIM, "right")
        self._draw_page(painter, Rect(room.left, room.top + 208, room.width, 352))
        buttons = (
            Button("look at the table", tr("Look at the table"), self.window.pop, ESCAPE),
            Button("watch the replay", tr("Watch the replay"), partial(self._replay, None)),
            self._onward,
            Button("main menu", tr("Main menu"), self.window.return_to_main_menu),
        )
        for button, place in zip(
            buttons, columns(Rect(room.left, room.bottom - 44, room.width, 44), 4, 16), strict=True
        ):
            button.draw(painter, place)

    def _legend(self) -> str:
        """Says how to read the charts of the page that is open."""
        if self.page is ResultPage.TURNING_POINTS:
            return tr("The computer's estimate of each side's chance. A draw counts as half.")
        if self.page is ResultPage.ROUNDS:
            return tr("As each round ended.")
        if self.page is ResultPage.LUCK:
            return tr(
                "The band holds {share} of what fair dice give. Its line is the average.", share=percent(NORMAL_SHARE)
            )
        legend = tr("The white mark is what the unit cost.")
        return legend + " " + tr("The wheel shows more.") if self._more_units else legend

    def _draw_side(self, painter: Painter, room: Rect, side: int) -> None:
        battle = self._battle
        side_mark(painter, side, room.left + 8, room.centery)
        army, place = side_name(battle, side), Rect(room.left + 24, 0, room.width - 312, 2 * STRONG.leading)
        if len(wrapped(army, STRONG, painter.scale, place.width)) > 1:
            painter.paragraph(army, place.move_to(centery=room.centery), STRONG)
        else:
            style = HEADING if painter.width(army, HEADING) <= place.width else STRONG
            painter.text(army, place.left, room.centery, style)
        figures = {
            tr("Score"): battle.score[side],
            tr("Points destroyed"): battle.destroyed_by(side),
            tr("Models lost"): sum(unit.lost for unit in self.tally.units if unit.side == side),
        }
        for (name, figure), cell in zip(figures.items(), columns(Rect(room.right - 288, 0, 296, 0), 3), strict=True):
            painter.text(str(figure), cell.centerx, room.top + 26, TITLE, TEXT, "centre")
            painter.text(name, cell.centerx, room.top + 54, SMALL, DIM, "centre", cell.width + 6)

    def _draw_page(self, painter: Painter, rect: Rect) -> None:
        tally = self.tally
        if self.page is ResultPage.TURNING_POINTS:
            self.turning_points.draw(painter, rect)
            return
        if self.page is ResultPage.ROUNDS:
            series = {
                tr("Score"): [each.score for each in tally.rounds],
                tr("Points still standing"): [each.points for each in tally.rounds],
                tr("Models still standing"): [each.models for each in tally.rounds],
            }
            for (title, figures), cell in zip(series.items(), columns(rect, 3, 16), strict=True):
                painter.box(cell, BACKGROUND, BORDER, 8)
                result_charts.draw_rounds(painter, cell.inflate(-32, -32), title, figures)
            return
        most = max(1, *(max(unit.earned, unit.cost) for unit in tally.units))
        for side, cell in enumerate(columns(rect, 2, 16)):
            painter.box(cell, BACKGROUND, BORDER, 8)
            if self.page is ResultPage.LUCK:
                result_charts.draw_luck(painter, cell.inflate(-32, -32), side, tally.luck[side])
            else:
                units = sorted((unit for unit in tally.units if unit.side == side), key=lambda unit: -unit.earned)
                first = min(self._first_unit, max(0, len(units) - result_charts.UNIT_ROWS))
                result_charts.draw_units(
                    painter, cell.inflate(-32, -32), self._battle, units[first:][: result_charts.UNIT_ROWS], most
                )
