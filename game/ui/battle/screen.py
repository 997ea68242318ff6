"""The battle screen. It passes input to the decision's tool, advances the match, and draws the table and panels."""

import math
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from game.files.saves.save_store import SaveSlot
from game.i18n import tr
from game.match.standing_answers import REACTIONS
from game.model.decisions import Decision
from game.model.units import Unit
from game.odds.preparation import prepare
from game.rules.engine import Engine
from game.rules.powers.casters import PowerChoice
from game.text.descriptions.units import side_name
from game.text.quantities import wording
from game.text.scenarios.results import result_text
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.background_tasks import in_background
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.result import ResultScreen
from game.ui.battle.table_overlays import TableOverlays
from game.ui.battle.table_screen import TableScreen
from game.ui.graphics.pixels import Colour
from game.ui.match_setup import BattleSetup
from game.ui.panels import bars
from game.ui.panels.cards import popups
from game.ui.panels.cards.unit_card import WeaponToggles
from game.ui.panels.layout import BattleLayout
from game.ui.panels.power_panel import PowerPanel
from game.ui.panels.prompt_panel import PromptPanel
from game.ui.panels.sidebar import Sidebar
from game.ui.panels.turn_controls import TurnControls
from game.ui.panels.undo_buttons import UndoButtons
from game.ui.panels.unit_row import draw_units
from game.ui.settings.screen import BattleMenuActions, SettingsScreen, may_quit
from game.ui.table.input import DRAG_THRESHOLD, TableInput
from game.ui.tools.aids.hint import HintControl
from game.ui.tools.pointer import Pointer, help_topic_at_pointer, pointer_at
from game.ui.tools.prompts.prompt import Prompt
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool, model_positions
from game.ui.tools.tool_for_decision import tool_for
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button, button_row
from game.ui.widgets.painter import Painter, Pixel
from game.ui.widgets.panel_cache import PanelCache
from game.ui.widgets.theme import BAD, GOOD, PANEL, TEXT
from game.ui.window import Window
from game.ui.window_match import WindowMatch


class _PendingClick(NamedTuple):
    """A click, or the end of a drag, that must wait until the preview for that place has been worked out."""

    pointer: Pointer | None
    dragged: bool


class BattleScreen(TableScreen):
    """The screen in which a battle is played. `side` is the side whose units are in the row below the table."""

    def __init__(
        self,
        window: Window,
        setup: BattleSetup,
        engine: Engine,
        slot: SaveSlot | None = None,
        match: WindowMatch | None = None,
    ) -> None:
        super().__init__(window, setup.map)
        self.match = match or WindowMatch(window, setup, engine, slot)
        self._undo_buttons = UndoButtons(self.match, window.held, self._undone)
        self.selection = Selection(self.match)
        self.sidebar, self.overlays = Sidebar(self.match.queue), TableOverlays(self.selection, self.table)
        self.tool = Tool(self.selection)
        self.hint_control, self.turns = HintControl(self.tool, None), TurnControls(self.selection, window.settings)
        self.side = (self.match.humans or [0])[0]
        self._controls = TableInput(self.table.camera, self._click, self._grab, self._drop)
        self._decision: Decision | None = None
        self._power: PowerChoice | None = None
        self._result_shown, self._prompt_panel = False, PromptPanel()
        self._frame_table(window.painter)
        self._turn, self._zoom = (0, 0), self.table.camera.zoom
        # Everything that the preview depended on when it was last worked out.
        self._previewed: object = None
        # The tool and its selected unit, and where the pointer was when either last changed, until it leaves there.
        self._chosen: tuple[Tool, int | None] | None = None
        self._resting_at: Pixel | None = None
        self._pending_click: _PendingClick | None = None
        self._top_bar_cache: PanelCache[None] = PanelCache()
        self._unit_row_cache: PanelCache[Unit | None] = PanelCache()
        in_background(partial(prepare, engine.battle))

    @property
    def _active_tool(self) -> Tool:
        return self.overlays.ruler or self.tool

    def holds_input(self) -> bool:
        return self._pending_click is not None and not self.tool.results.overdue

    def intercept(self, event: Event) -> bool:
        """A key or a click cancels the click that is waiting for its preview."""
        if not self._pending_click or event.type not in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            return False
        cancelled, self._pending_click = self._pending_click, None
        if cancelled.dragged:
            self.tool.drop(False)
        self._previewed = None
        # Esc and a right click are used up by the cancelling, and do not also step back.
        return bool(
            event.scancode == pygame.KSCAN_ESCAPE
            if event.type == pygame.KEYDOWN
            else event.button == pygame.BUTTON_RIGHT
        )

    def close(self) -> None:
        self._cancel_background_work()

    def _cancel_background_work(self) -> None:
        self.tool.results.abandon()
        self.hint_control.results.abandon()

    def handle(self, event: Event) -> None:
        queue, key = self.match.queue, event.scancode if event.type == pygame.KEYDOWN else None
        if self._undo_buttons.handle(event):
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
            self._chosen, self._resting_at = chosen, pixel
        elif self._resting_at and math.dist(pixel, self._resting_at) > DRAG_THRESHOLD * self.table.camera.scale:
            self._resting_at = None
        pointer = pointer_at(self.window, self.table, self.match.queue.battle, pixel)
        return pointer and pointer._replace(resting=self._resting_at is not None)

    def _click(self, button: int) -> None:
        if button == pygame.BUTTON_RIGHT:
            self._back()
        elif button == pygame.BUTTON_LEFT and self.match.queue.playing and not self.overlays.ruler:
            self.match.queue.skip()
        elif button == pygame.BUTTON_LEFT and (pointer := self._pointer(self.window.pointer)):
            self._act(_PendingClick(pointer, dragged=False))

    def _act(self, gesture: _PendingClick) -> None:
        """Passes a click or a drop to the tool: now if its preview is of that place, or else as soon as it is."""
        self.overlays.point(self.tool, gesture.pointer, self.side)
        self._pending_click = gesture if self._active_tool.results.behind else None
        if self._pending_click:
            return
        self._previewed = None
        if gesture.dragged:
            self.tool.drop(True)
        elif gesture.pointer:
            self._active_tool.click(gesture.pointer)
            self.window.play("refuse" if self.selection.refusal_text and not self.overlays.ruler else "click")

    def _grab(self, pixel: Pixel) -> bool:
        pointer = self._pointer(pixel)
        return pointer is not None and self._active_tool.grab(pointer)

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

    def _weapon_toggles(self, unit: Unit) -> WeaponToggles | None:
        if self.tool.firing_unit != unit.id:
            return None
        return WeaponToggles(self.selection.switched_off(unit), partial(self.tool.toggle_gun, unit), self.tool.warning)

    def _open_menu(self) -> None:
        self._controls.release()
        name_of = partial(side_name, self.match.queue.battle)
        self.window.push(SettingsScreen(self.window, sorted(self.match.humans), name_of, self._menu_actions()))

    def _menu_actions(self) -> BattleMenuActions:
        match = self.match
        # Of two people, the one whose units are in the row below the table concedes.
        may_concede = match.engine.decision and self.side in match.humans
        conceder = side_name(match.queue.battle, self.side) if may_concede else ""
        concede = partial(match.concede, self.side)
        resume = partial(self._resume, wording())
        return BattleMenuActions(
            resume, match.reconsider, match.save, match.autosaver, self._play_again, concede, conceder
        )

    def _resume(self, before: object) -> None:
        """Goes on after the menu. The log and the cards are made again if the language or the distances changed."""
        if before != wording():
            self.match.retell()
            self.sidebar = Sidebar(self.match.queue)
            self._begin_decision(None)

    def _open_result(self) -> None:
        self._result_shown = True
        self.window.push(ResultScreen(self.window, self.match.engine, self._onward_button(), self._replay))

    def _onward_button(self) -> Button:
        return Button("play again", tr("Play again"), self._play_again, lit=True)

    def _replay(self, at: int | None) -> None:
        replay = ReplayScreen(self.window, self.match.setup, self.match.engine.record(), BattleScreen)
        self.window.push(replay)
        if at is not None:
            replay.play_from(at)

    def _play_again(self) -> None:
        setup = self.match.setup.again()
        self.window.return_to_main_menu()
        self.window.push(BattleScreen(self.window, setup, setup.start()))

    def update(self, seconds: float) -> bool:
        match, camera = self.match, self.table.camera
        self._update_table(seconds, match.queue)
        match.queue.listeners = match.humans
        if self._pending_click:
            self.tool.results.poll()
            self._act(self._pending_click)
        self.window.play(*match.queue.advance(seconds, self.turns.speed))
        acted = match.advance()
        self.window.play(*match.queue.advance(0.0, self.turns.speed))
        self._show_messages(match.queue)
        if match.question is not self._decision:
            self.selection.power = None
            self._begin_decision(match.question)
        elif self.selection.power != self._power:
            self._change_power()
        self.turns.update()
        self.hint_control.update()
        if match.computer_acted and (focus := match.queue.focus):
            camera.show_temporarily(focus)
        moving = self._controls.update(seconds, self.window.held)
        # A preview waits for the camera to rest, and is worked out again only when something has changed.
        pressed = self.window.presses, frozenset(self.window.held)
        seen = self.window.pointer, pressed, camera.origin, camera.zoom, self.tool, len(match.queue.log)
        answers = self.tool.results.poll()
        zooming, self._zoom = camera.zoom != self._zoom, camera.zoom
        if (seen, answers) != self._previewed and not (
            moving or zooming or self._controls.panning or self._pending_click
        ):
            self._previewed = seen, answers
            self.overlays.point(self.tool, self._pointer(self.window.pointer), self.side)
        moving |= self.overlays.update(self.tool, seconds)
        if match.over and not self._result_shown:
            self._open_result()
        return acted or moving or zooming or match.queue.in_motion

    def _change_power(self) -> None:
        """Takes up the tool for a power, or goes back to the phase's own, with the same unit selected."""
        selected = self.selection.selected
        self._begin_decision(self._decision)
        self.tool.select(selected)

    def _begin_decision(self, decision: Decision | None) -> None:
        """Takes up the tool for a new decision, and moves the camera to what it is about."""
        self._controls.release()
        self._cancel_background_work()
        self._pending_click, self.selection.group = None, ()
        if decision:
            self.side = decision.side
        elif self.match.queue.battle.side in self.match.humans:
            self.side = self.match.queue.battle.side
        if (turn := (self.match.queue.battle.round, self.match.queue.battle.side)) != self._turn:
            self._turn = turn
            self.selection.ready_all_guns()
        self._decision, self._power, self.tool = decision, self.selection.power, tool_for(self.selection, decision)
        self.hint_control, self._prompt_panel = HintControl(self.tool, decision), PromptPanel()
        if (prompt := self.tool.prompt()) and prompt.about:
            self.table.camera.show_temporarily(prompt.about)
        elif decision:
            self.table.camera.restore_view()
            self._show_selected()

    def draw(self, painter: Painter) -> None:
        layout, battle, queue = self._layout(painter), self.match.queue.battle, self.match.queue
        camera, prompt = self.table.camera, self.tool.prompt()
        pointed = self._draw_bottom(painter, layout) or self.overlays.pointed
        pointed = battle.units[pointed.id] if pointed and battle.units[pointed.id].models else None
        with self._drawing_table(painter, queue):
            self._draw_table(painter, pointed)
        if self.tool.side is not None:
            pygame.draw.rect(painter.surface, SIDE_COLOURS[self.tool.side], camera.view, round(2 * painter.scale))
        menu, rules = Button("menu", tr("Menu"), self._open_menu), self.window.screens[0].open_rules
        self._top_bar_cache.draw(
            painter, layout.top, battle, partial(bars.draw_top, painter, layout.top, battle, menu, rules)
        )
        self._draw_side(painter, layout.side, pointed, prompt)
        if queue.playing:
            popups.draw_banner(painter, layout.table, battle, queue.playing[0], queue.share)
        if self.turns.summary and not prompt:
            popups.draw_summary(painter, camera, battle, self.turns.summary, queue.tray)
        on_table = camera.view.collidepoint(painter.pointer) and not painter.hotspot_at(painter.pointer)
        busy = self._controls.panning or (queue.playing and not self.overlays.ruler)
        if self.overlays.hover_card and on_table and not busy:
            popups.draw_hover_card(painter, self.table.canvas, battle, self.overlays.hover_card, self._active_tool)

    def _draw_table(self, painter: Painter, pointed: Unit | None) -> None:
        self.overlays.draw(painter.surface, self.tool, pointed, self.side)
        if self.hint_control.advice:
            self.hint_control.advice.draw(self.table.canvas)

    def _draw_side(self, painter: Painter, rect: Rect, pointed: Unit | None, prompt: Prompt | None) -> None:
        powers, buttons = PowerPanel(self.tool, self._decision), self.tool.action_buttons()
        above, foot = rect if prompt else rect.move_to(height=rect.height - powers.height), rect.bottom
        self.sidebar.draw(
            painter, above, pointed, self.selection.selected, None if prompt else buttons, self._weapon_toggles
        )
        if prompt:
            foot = self._prompt_panel.draw(painter, rect, self.match.queue.battle, prompt, buttons).top
        if foot - powers.height >= rect.top:
            powers.draw(painter, Rect(rect.left, foot - powers.height, rect.width, powers.height))

    def _draw_bottom(self, painter: Painter, layout: BattleLayout) -> Unit | None:
        """Draws the bar below the table, and returns the unit in its row that the pointer is on."""
        battle = self.match.queue.battle
        painter.fill(layout.bottom, PANEL)
        painter.spot(layout.bottom)
        bars.draw_instruction(painter, layout.instruction, battle, self._acting_side(), *self._instruction())
        self.hint_control.button().draw(painter, layout.hint_button)
        self.overlays.sight_button().draw(painter, layout.sight_button)
        button_row(painter, layout.utility_buttons, (*self.overlays.buttons(), *self._undo_buttons.buttons()))
        button_row(painter, layout.main_buttons, self._main_buttons())
        state = battle, self.side, self.tool.ready or (), self.selection.units
        lag = 2 if self.match.queue.in_motion else 0
        paint = partial(draw_units, painter, layout.units, *state, self._choose)
        return self._unit_row_cache.draw(painter, layout.units.inflate(8, 8), state, paint, lag)

    def _acting_side(self) -> int | None:
        """The side that is deciding, or whose turn is being shown."""
        queue, decision = self.match.queue, self.match.engine.decision
        if queue.battle.result or self.tool.side is not None:
            return self.tool.side
        return decision.side if decision and not queue.playing else queue.battle.side

    def _instruction(self) -> tuple[str, Colour]:
        """The line below the table, and its colour. The most urgent message wins."""
        match, battle = self.match, self.match.queue.battle
        if self.overlays.ruler:
            return self.overlays.ruler.instruction(), TEXT
        if self.selection.refusal_text:
            return self.selection.refusal_text, BAD
        if advice := self.hint_control.words:
            return advice, GOOD
        if battle.result:
            return result_text(battle, battle.result), TEXT
        if self.tool.side is None:
            if match.answering and not match.queue.playing:
                return "", TEXT
            thinking = match.thinking and not match.queue.playing
            return tr("The computer is thinking.") if thinking else tr("Click to skip ahead."), TEXT
        if self._pending_click and self.tool.results.overdue:
            return tr("Looking for a way. The order is given when one is found, unless you press anything first."), TEXT
        return self.tool.instruction(), TEXT

    def _main_buttons(self) -> list[Button]:
        if self.match.queue.battle.result:
            return [Button("show the result", tr("Show the result"), self._open_result, lit=True)]
        buttons = self.turns.buttons() if self.tool.side is None else self.tool.buttons()
        return buttons if buttons and not self.tool.prompt() else [Button("end phase", tr("End phase"), None)]
