"""The panel beside the table: the card of a unit or of a fight, and the log."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect

from game.model.battle import Phase
from game.model.events import ChargeDeclared, Moved, OpenedFire
from game.model.units import Unit
from game.ui.animation.queue import AnimationQueue
from game.ui.kit.pen import Pen, Pixel
from game.ui.kit.theme import DIM, EDGE, HEADING, PANEL, SMALL
from game.ui.kit.tracing import Tracing
from game.ui.kit.widgets import Button, button_row
from game.ui.panels.fight_card import draw_fight_card
from game.ui.panels.log import LogPanel
from game.ui.panels.unit_card import Switches, draw_unit_card

_LEAST_LOG = 144
_USUAL_CARD = 272
_ACTIONS = Moved | OpenedFire | ChargeDeclared


class Sidebar:
    """It shows one queue. `log_area` is in pixels."""

    def __init__(self, queue: AnimationQueue, heading: str = "") -> None:
        """`heading` goes before the map's title."""
        self._queue, self._heading, self.log = queue, heading, LogPanel(queue.log)
        self.log_area = Rect(0, 0, 0, 0)
        self._on_card: int | None = None
        self._card: Tracing[int] = Tracing()

    def handle(self, event: Event, pointer: Pixel) -> None:
        if event.type == pygame.MOUSEWHEEL and self.log_area.collidepoint(pointer):
            self.log.scroll(2 * event.y)

    def draw(
        self,
        pen: Pen,
        rect: Rect,
        pointed: Unit | None,
        chosen: int | None = None,
        tools: list[Button] | None = None,
        switches: Callable[[Unit], Switches | None] = lambda _: None,
    ) -> None:
        pen.fill(rect, PANEL)
        pen.spot(rect)
        if tools:
            rect = Rect(rect.topleft, (rect.width, rect.height - 40))
            button_row(pen, Rect(rect.left + 8, rect.bottom + 8, rect.width - 16, 32), tools)
        battle, report, playing = self._queue.battle, self._queue.report, self._queue.playing
        inside = Rect(rect.left + 8, rect.top + 8, rect.width - 16, rect.height - 16 - _LEAST_LOG)
        acting = playing[0].unit if playing and isinstance(playing[0], _ACTIONS) else None
        choices = (pointed.id if pointed else None, chosen, acting, self._on_card)
        self._on_card = next((id for id in choices if id is not None and battle.units[id].models), None)
        if report and (battle.phase is Phase.FIGHT or (not pointed and chosen is None)):
            bottom = draw_fight_card(pen, inside, report)
        elif self._on_card is None:
            pen.text(self._heading + battle.field.title, inside.left, inside.top + 12, HEADING, width=inside.width)
            words = battle.field.briefing or "Point at a unit to see its card."
            bottom = inside.top + 32
            bottom += pen.paragraph(words, Rect(inside.left, bottom, inside.width, 160), SMALL, DIM)
        else:
            unit = battle.units[self._on_card]
            guns = switches(unit)
            state = battle, unit.id, guns and (guns.withheld, guns.warning)
            paint = partial(draw_unit_card, pen, inside, battle, unit, guns)
            bottom = self._card.draw(pen, inside.inflate(16, 16), state, paint)
        # The log keeps its place for any card of the usual size.
        top = min(max(bottom + 8, rect.top + _USUAL_CARD), rect.bottom - _LEAST_LOG)
        log = Rect(rect.left, top, rect.width, rect.bottom - top)
        pen.spot(log)
        self.log.draw(pen, log)
        pen.fill(Rect(log.left, log.top, log.width, 1), EDGE)
        self.log_area = pen.pixels(log)
