"""The panel beside the table: the card of a unit or of a fight, and the log."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect

from game.i18n import tr, tr_name
from game.model.battle import Phase
from game.model.events import ChargeDeclared, Moved, OpenedFire, SmokeFired
from game.model.units import Unit
from game.ui.animation.fight_report import FightReport
from game.ui.animation.queue import AnimationQueue
from game.ui.panels.cards.fight_card import draw_fight_card
from game.ui.panels.cards.unit_card import WeaponToggles, draw_unit_card
from game.ui.panels.log import LogPanel
from game.ui.widgets.buttons import Button, button_row, lines_of_buttons
from game.ui.widgets.painter import Painter, Pixel
from game.ui.widgets.panel_cache import PanelCache
from game.ui.widgets.theme import BORDER, DIM, HEADING, PANEL, SMALL

_LEAST_LOG = 144
_USUAL_CARD = 272
_ACTIONS = Moved | OpenedFire | SmokeFired | ChargeDeclared


class Sidebar:
    """Shows the battle as far as its queue has played it. `log_area` is where the log is, in pixels."""

    def __init__(self, queue: AnimationQueue, title: str = "") -> None:
        """`title` is shown until there is a card. By default it is the map's."""
        self._queue, self._title, self.log = queue, title or tr_name(queue.battle.field.title), LogPanel(queue.log)
        self.log_area = Rect(0, 0, 0, 0)
        self._on_card: int | None = None
        self._panel_cache: PanelCache[None] = PanelCache()

    def handle(self, event: Event, pointer: Pixel) -> None:
        if event.type == pygame.MOUSEWHEEL and self.log_area.collidepoint(pointer):
            self.log.scroll(2 * event.y)

    def draw(
        self,
        painter: Painter,
        rect: Rect,
        pointed: Unit | None,
        chosen: int | None = None,
        action_buttons: list[Button] | None = None,
        weapon_toggles: Callable[[Unit], WeaponToggles | None] = lambda _: None,
    ) -> None:
        """Draws the panel. Its card is of the unit pointed at, or else the one chosen, acting or last shown."""
        painter.spot(rect)
        for line in reversed(lines_of_buttons(painter, action_buttons or (), rect.width - 16)):
            rect = Rect(rect.topleft, (rect.width, rect.height - 40))
            row = Rect(rect.bottomleft, (rect.width, 40))
            painter.fill(row, PANEL)
            button_row(painter, Rect(row.left + 8, row.top + 8, row.width - 16, 32), line)
        battle, report, playing = self._queue.battle, self._queue.report, self._queue.playing
        acting = playing[0].unit if playing and isinstance(playing[0], _ACTIONS) else None
        choices = (pointed.id if pointed else None, chosen, acting, self._on_card)
        self._on_card = next((id for id in choices if id is not None and battle.units[id].models), None)
        report = report if battle.phase is Phase.FIGHT or (not pointed and chosen is None) else None
        toggles = None if self._on_card is None else weapon_toggles(battle.units[self._on_card])
        state = battle, report, self._on_card, toggles and (toggles.withheld, toggles.warning), self.log.state
        lag = 3 if self._queue.in_motion else 0
        self._panel_cache.draw(painter, rect, state, partial(self._paint, painter, rect, report, toggles), lag)

    def _paint(self, painter: Painter, rect: Rect, report: FightReport | None, toggles: WeaponToggles | None) -> None:
        painter.fill(rect, PANEL)
        battle = self._queue.battle
        inside = Rect(rect.left + 8, rect.top + 8, rect.width - 16, rect.height - 16 - _LEAST_LOG)
        if report:
            bottom = draw_fight_card(painter, inside, report)
        elif self._on_card is None:
            painter.text(self._title, inside.left, inside.top + 12, HEADING, width=inside.width)
            words = tr(battle.field.briefing) or tr("Point at a unit to see its card.")
            bottom = inside.top + 32
            bottom += painter.paragraph(words, Rect(inside.left, bottom, inside.width, 160), SMALL, DIM)
        else:
            bottom = draw_unit_card(painter, inside, battle, battle.units[self._on_card], toggles)
        # The log keeps its place for any card of the usual size.
        top = min(max(bottom + 8, rect.top + _USUAL_CARD), rect.bottom - _LEAST_LOG)
        log = Rect(rect.left, top, rect.width, rect.bottom - top)
        painter.spot(log)
        self.log.draw(painter, log)
        painter.fill(Rect(log.left, log.top, log.width, 1), BORDER)
        self.log_area = painter.pixels(log)
