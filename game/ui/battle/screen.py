"""The battle screen: it joins the match, the table, the hand and the panels."""

import math
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event

from game.files.saves.save_store import SaveSlot
from game.match.standing_answers import REACTIONS
from game.model.decisions import Decision
from game.model.units import Unit
from game.odds.preparation import prepare
from game.rules.engine import Engine
from game.text.events import result_text
from game.text.units import side_name
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.background import in_background
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.result import ResultScreen
from game.ui.battle.table_overlays import TableOverlays
from game.ui.panels import bars, popups
from game.ui.panels.layout import BattleLayout
from game.ui.panels.sidebar import Sidebar
from game.ui.panels.turn_controls import TurnControls
from game.ui.panels.undo_buttons import UndoButtons
from game.ui.panels.unit_card import WeaponToggles
from game.ui.settings.screen import BattleMenuActions, SettingsScreen, may_quit
from game.ui.table.input import DRAG_THRESHOLD, TableInput
from game.ui.table.view import TableView
from game.ui.tools.aids.hint import HintControl
from game.ui.tools.for_decision import tool_for
from game.ui.tools.pointer import Pointer, help_topic_at_pointer, pointer_at
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool, model_positions
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button, button_row
from game.ui.widgets.painter import Painter, Pixel
from game.ui.widgets.panel_cache import PanelCache
from game.ui.widgets.theme import BAD, GOOD, PANEL, TEXT
from game.ui.window import Screen, Window
from game.ui.window_match import BattleSetup, WindowMatch

_WAITING = "Looking for a way. The order is given when one is found, unless you press anything first."


class _PendingClick(NamedTuple):
    """A click, or the end of a drag, that waits for its preview."""

    pointer: Pointer | None
    dragged: bool


class BattleScreen(Screen):
    """`side` is the one whose units are in the row."""

    holds_large_pictures = True

    def __init__(
        self,
        window: Window,
        setup: BattleSetup,
        engine: Engine,
        slot: SaveSlot | None = None,
        match: WindowMatch | None = None,
    ) -> None:
        super().__init__(window)
        self.match = match or WindowMatch(window, setup, engine, slot)
        self._history = UndoButtons(self.match, window.held, self._undone)
        self.selection, self.table = Selection(self.match), TableView(setup.map)
        self.sidebar, self.overlays = Sidebar(self.match.queue), TableOverlays(self.selection, self.table)
        self.tool = Tool(self.selection)
        self.hint_control, self.turns = HintControl(self.tool, None), TurnControls(self.selection, window.settings)
        self.side = (self.match.humans or [0])[0]
        self._controls = TableInput(self.table.camera, self._click, self._grab, self._drop)
        self._decision: Decision | None = None
        self._result_shown = False
        self.table.camera.frame(window.painter.pixels(self._layout(window.painter).table), window.painter.scale)
        self._turn, self._zoom = (0, 0), self.table.camera.zoom
        self._seen: object = None
        # The hand and its chosen unit, and where the pointer was when either last changed, until it leaves there.
        self._chosen: tuple[Tool, int | None] | None = None
        self._rest: Pixel | None = None
        self._pending_click: _PendingClick | None = None
        self._top: PanelCache[None] = PanelCache()
        self._row: PanelCache[Unit | None] = PanelCache()
        in_background(partial(prepare, engine.battle))

    def _layout(self, painter: Painter) -> BattleLayout:
        return BattleLayout(painter.area)

    @property
    def _holding(self) -> Tool:
        return self.overlays.ruler or self.tool

    def holds_input(self) -> bool:
        return self._pending_click is not None and not self.tool.results.overdue

    def intercept(self, event: Event) -> bool:
        if not self._pending_click or event.type not in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            return False
        owed, self._pending_click = self._pending_click, None
        if owed.dragged:
            self.tool.drop(False)
        self._seen = None
        # Backing out goes no farther than that.
        return bool(
            event.scancode == pygame.KSCAN_ESCAPE
            if event.type == pygame.KEYDOWN
            else event.button == pygame.BUTTON_RIGHT
        )

    def close(self) -> None:
        self._stop_thinking()

    def _stop_thinking(self) -> None:
        self.tool.results.abandon()
        self.hint_control.results.abandon()

    def handle(self, event: Event) -> None:
        queue, key = self.match.queue, event.scancode if event.type == pygame.KEYDOWN else None
        if self._history.handle(event):
            return
        self._controls.handle(event, self.window.pointer)
        self.sidebar.handle(event, self.window.pointer)
        if key in keys.END_PHASE.scancodes:
            queue.skip()
        elif key in keys.NEXT_UNIT.scancodes:
            self.tool.select_next(-1 if self.window.held.intersection(keys.SHIFTS) else 1)
            self._show_selected()
        elif key == pygame.KSCAN_ESCAPE and not self._back():
            self._open_menu()

    def may_close(self) -> bool:
        return may_quit(self.window, self.match.autosaver.safe)

    def topic(self) -> str:
        battle, reaction = self.match.queue.battle, self._decision and REACTIONS.get(type(self._decision))
        return help_topic_at_pointer(self.window, self.table, battle) or reaction or f"{battle.phase} phase"

    def _undone(self) -> None:
        self.sidebar, self._result_shown = Sidebar(self.match.queue), False
        self.selection.selected, self.selection.refusal_text = None, ""
        self._begin_decision(None)

    def _pointer(self, pixel: Pixel) -> Pointer | None:
        if (chosen := (self.tool, self.selection.selected)) != self._chosen:
            self._chosen, self._rest = chosen, pixel
        elif self._rest and math.dist(pixel, self._rest) > DRAG_THRESHOLD * self.table.camera.scale:
            self._rest = None
        pointer = pointer_at(self.window, self.table, self.match.queue.battle, pixel)
        return pointer and pointer._replace(resting=self._rest is not None)

    def _click(self, button: int) -> None:
        if button == pygame.BUTTON_RIGHT:
            self._back()
        elif button == pygame.BUTTON_LEFT and self.match.queue.playing and not self.overlays.ruler:
            self.match.queue.skip()
        elif button == pygame.BUTTON_LEFT and (pointer := self._pointer(self.window.pointer)):
            self._act(_PendingClick(pointer, dragged=False))

    def _act(self, gesture: _PendingClick) -> None:
        """At once if the hand's preview is of that very place, and otherwise as soon as it is."""
        self.overlays.point(self.tool, gesture.pointer, self.side)
        self._pending_click = gesture if self._holding.results.behind else None
        if self._pending_click:
            return
        self._seen = None
        if gesture.dragged:
            self.tool.drop(True)
        elif gesture.pointer:
            self._holding.click(gesture.pointer)
            self.window.play("refuse" if self.selection.refusal_text and not self.overlays.ruler else "click")

    def _grab(self, pixel: Pixel) -> bool:
        pointer = self._pointer(pixel)
        return pointer is not None and self._holding.grab(pointer)

    def _drop(self, done: bool) -> None:
        if done:
            self._act(_PendingClick(self._pointer(self.window.pointer), dragged=True))
        else:
            self.tool.drop(False)

    def _back(self) -> bool:
        if self.overlays.ruler:
            self.overlays.ruler = None
            return True
        return self.tool.back()

    def _choose(self, id: int) -> None:
        self.tool.select(id)
        self._show_selected()

    def _show_selected(self) -> None:
        if (unit := self.tool.unit) and unit.on_table:
            self.table.camera.show(model_positions(unit))

    def _switches(self, unit: Unit) -> WeaponToggles | None:
        if self.tool.firing_unit != unit.id:
            return None
        return WeaponToggles(self.selection.withheld(unit), partial(self._toggle_gun, unit), self.tool.warning)

    def _toggle_gun(self, unit: Unit, key: str) -> None:
        self.selection.toggle(unit, key)
        self.tool.changed()

    def _open_menu(self) -> None:
        self._controls.release()
        names = [side_name(self.match.queue.battle, side) for side in (0, 1)]
        sides = {side: names[side] for side in self.match.humans}
        self.window.push(
            SettingsScreen(
                self.window, sides, BattleMenuActions(self.match.reconsider, self.match.save, self.match.autosaver)
            )
        )

    def _open_result(self) -> None:
        self._result_shown = True
        self.window.push(ResultScreen(self.window, self.match.engine, self._play_again, self._replay))

    def _replay(self) -> None:
        self.window.push(ReplayScreen(self.window, self.match.setup, self.match.engine.record(), BattleScreen))

    def _play_again(self) -> None:
        setup = self.match.setup.again()
        self.window.return_to_main_menu()
        self.window.push(BattleScreen(self.window, setup, setup.start()))

    def update(self, seconds: float) -> bool:
        match, camera = self.match, self.table.camera
        match.queue.reduced_motion = camera.reduced_motion = self.window.settings.reduced_motion
        match.queue.listeners = match.humans
        if self._pending_click:
            self.tool.results.poll()
            self._act(self._pending_click)
        self.window.play(*match.queue.advance(seconds, self.turns.speed))
        acted = match.advance()
        self.window.play(*match.queue.advance(0.0, self.turns.speed))
        if match.question is not self._decision:
            self._begin_decision(match.question)
        self.turns.update()
        self.hint_control.update()
        if match.queue.playing and match.computer_acted and (focus := match.queue.playing[1].focus):
            camera.show_temporarily(focus)
        moving = self._controls.update(seconds, self.window.held)
        # A preview waits for the camera to rest, and is worked out again only when something has changed.
        seen = self.window.pointer, self.window.presses, camera.origin, camera.zoom, self.tool, len(match.queue.log)
        answers = self.tool.results.poll()
        zooming, self._zoom = camera.zoom != self._zoom, camera.zoom
        if (seen, answers) != self._seen and not (moving or zooming or self._controls.panning or self._pending_click):
            self._seen = seen, answers
            self.overlays.point(self.tool, self._pointer(self.window.pointer), self.side)
        if match.over and not self._result_shown:
            self._open_result()
        return acted or moving or zooming or match.queue.in_motion

    def middle(self, painter: Painter) -> int:
        return self._layout(painter).table.centerx

    def unfinished(self) -> bool:
        return self.table.rough

    def _begin_decision(self, decision: Decision | None) -> None:
        self._controls.release()
        self._stop_thinking()
        self._pending_click = None
        if decision:
            self.side = decision.side
        elif self.match.queue.battle.side in self.match.humans:
            self.side = self.match.queue.battle.side
        if (turn := (self.match.queue.battle.round, self.match.queue.battle.side)) != self._turn:
            self._turn = turn
            self.selection.ready_all_guns()
        self._decision, self.tool = decision, tool_for(self.selection, decision)
        self.hint_control = HintControl(self.tool, decision)
        if (prompt := self.tool.prompt()) and prompt.about:
            self.table.camera.show_temporarily(prompt.about)
        elif decision:
            self.table.camera.restore_view()
            self._show_selected()

    def draw(self, painter: Painter) -> None:
        layout, battle, queue = self._layout(painter), self.match.queue.battle, self.match.queue
        camera, prompt = self.table.camera, self.tool.prompt()
        camera.frame(painter.pixels(layout.table), painter.scale)
        pointed = self._draw_bottom(painter, layout) or self.overlays.pointed
        pointed = battle.units[pointed.id] if pointed and battle.units[pointed.id].models else None
        painter.surface.set_clip(camera.view)
        self._draw_table(painter, pointed)
        queue.draw(self.table.canvas)
        painter.surface.set_clip(None)
        if self.tool.side is not None:
            pygame.draw.rect(painter.surface, SIDE_COLOURS[self.tool.side], camera.view, round(2 * painter.scale))
        menu, rules = Button("menu", "Menu", self._open_menu), self.window.screens[0].open_rules
        self._top.draw(painter, layout.top, battle, partial(bars.draw_top, painter, layout.top, battle, menu, rules))
        self.sidebar.draw(
            painter, layout.side, pointed, self.selection.selected, self.tool.action_buttons(), self._switches
        )
        if queue.playing:
            popups.draw_banner(painter, layout.table, battle, queue.playing[0], queue.share)
        if self.turns.summary and not prompt:
            popups.draw_summary(painter, camera, battle, self.turns.summary, queue.tray)
        if prompt:
            popups.draw_prompt(painter, camera, layout.table, battle, prompt, queue.tray)
        on_table = camera.view.collidepoint(painter.pointer) and not painter.hotspot_at(painter.pointer)
        if (
            self.overlays.hover_card
            and on_table
            and not self._controls.panning
            and (self.overlays.ruler or not queue.playing)
        ):
            popups.draw_hover_card(painter, self.table.canvas, battle, self.overlays.hover_card, self._holding)

    def _draw_table(self, painter: Painter, pointed: Unit | None) -> None:
        self.overlays.draw(painter.surface, self.tool, pointed, self.side)
        if self.hint_control.advice:
            self.hint_control.advice.draw(self.table.canvas)

    def _draw_bottom(self, painter: Painter, layout: BattleLayout) -> Unit | None:
        match, battle, tool = self.match, self.match.queue.battle, self.tool
        painter.fill(layout.bottom, PANEL)
        painter.spot(layout.bottom)
        side, buttons = tool.side, tool.buttons()
        if battle.result:
            hint, buttons = (
                result_text(battle, battle.result),
                [Button("show the result", "Show the result", self._open_result, lit=True)],
            )
        elif side is None:
            side = battle.side if match.queue.playing or not match.engine.decision else match.engine.decision.side
            hint = "The computer is thinking." if match.thinking and not match.queue.playing else "Click to skip ahead."
            buttons = self.turns.buttons()
        else:
            hint = _WAITING if self._pending_click and tool.results.overdue else tool.hint()
        refusal_text, advice = (
            ("", "") if self.overlays.ruler else (self.selection.refusal_text, self.hint_control.words)
        )
        hint = self.overlays.ruler.hint() if self.overlays.ruler else refusal_text or advice or hint
        bars.draw_hint(painter, layout.hint, battle, side, hint, BAD if refusal_text else GOOD if advice else TEXT)
        self.hint_control.button().draw(painter, layout.hint_control)
        button_row(painter, layout.action_buttons, (*self.overlays.buttons(), *self._history.buttons()))
        button_row(
            painter,
            layout.orders,
            buttons if buttons and not tool.prompt() else [Button("end phase", "End phase", None)],
        )
        state = battle, self.side, tool.ready or (), self.selection.selected
        paint = partial(bars.draw_units, painter, layout.units, *state, self._choose)
        return self._row.draw(painter, layout.units.inflate(8, 8), state, paint)
