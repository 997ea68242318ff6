"""The briefing that opens a mission or a scenario. It stands beside the table, which shows what it speaks of."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.players.registry import player_label
from game.text.scenario_words import scenario_text
from game.text.scenarios.goals import handicaps, needs
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.pixels import Colour
from game.ui.match_setup import BattleSetup
from game.ui.panels.layout import BattleLayout
from game.ui.widgets.buttons import ENTER, Button
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BODY, DIM, PANEL, SMALL, STRONG, TEXT, TITLE, TextStyle, wrapped
from game.ui.window import Screen, Window


class _Paragraph(NamedTuple):
    text: str
    style: TextStyle
    colour: Colour
    space_before: int = 0


class BriefingScreen(Screen):
    over, dims = True, False

    def __init__(self, window: Window, setup: BattleSetup, battle: Battle) -> None:
        super().__init__(window)
        self.setup, self._battle, self._first = setup, battle, 0

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._first -= 3 * event.y
        elif event.type == pygame.KEYDOWN and event.scancode in (pygame.KSCAN_ESCAPE, pygame.KSCAN_SPACE):
            self.window.pop()

    def middle(self, painter: Painter) -> int:
        return BattleLayout(painter.area).table.centerx

    def _paragraphs(self) -> Iterator[_Paragraph]:
        battle, field = self._battle, self._battle.field
        scenario, rounds = field.scenario, tr_plural("{count} round", "{count} rounds", field.rounds)
        yield _Paragraph(tr_name(scenario.title) or tr_name(field.title), TITLE, TEXT)
        yield _Paragraph(f"{tr_name(field.title)} · {rounds}" if scenario.title else rounds, STRONG, ACCENT)
        yield _Paragraph(tr(field.briefing), BODY, TEXT, 12)
        yield _Paragraph(scenario_text(scenario.about), BODY, DIM if field.briefing else TEXT, 12)
        for side, army in enumerate(battle.armies):
            who, role = tr_name(army.name), scenario_text(scenario.roles[side])
            yield _Paragraph(tr("{role}: {army}", role=role, army=who) if role else who, STRONG, SIDE_COLOURS[side], 16)
            yield _Paragraph(army.player or player_label(self.setup.players[side]), SMALL, DIM)
            yield from (_Paragraph(line, BODY, TEXT) for line in needs(battle, side))
            yield _Paragraph(" ".join(handicaps(battle, side)), SMALL, DIM, 2)

    def draw(self, painter: Painter) -> None:
        layout = BattleLayout(painter.area)
        rect = layout.side.move_to(height=painter.area.bottom - layout.side.top)
        painter.fill(layout.bottom, PANEL)
        painter.fill(rect, PANEL)
        painter.cover_hotspots()
        room = Rect(rect.left + 16, rect.top + 8, rect.width - 32, rect.height - 80)
        lines = [
            each._replace(text=line, space_before=0 if row else each.space_before)
            for each in self._paragraphs()
            for row, line in enumerate(wrapped(each.text, each.style, painter.scale, room.width))
        ]
        heights = [line.space_before + line.style.leading for line in lines]
        last_top = next(first for first in range(len(lines) + 1) if sum(heights[first:]) <= room.height)
        self._first, y = max(0, min(self._first, last_top)), room.top
        for line, height in zip(lines[self._first :], heights[self._first :], strict=True):
            if (y := y + height) <= room.bottom:
                painter.text(line.text, room.left, y - line.style.leading / 2, line.style, line.colour)
        if last_top:
            painter.text(tr("The wheel scrolls."), room.right, room.bottom + 12, SMALL, DIM, "right")
        Button("to battle", tr("To battle"), self.window.pop, ENTER, lit=True).draw(painter, layout.main_buttons)
