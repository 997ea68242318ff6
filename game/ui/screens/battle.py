"""The battle screen: it joins the match, the table, the hand and the panels."""

import math
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event

from game.files.library import Slot
from game.model.decisions import Decision
from game.model.units import Unit
from game.model.words.log import outcome
from game.model.words.terms import side_name
from game.odds.preparation import prepare
from game.rules.engine import Engine
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.background import in_background
from game.ui.hands.advice import Adviser
from game.ui.hands.choice import hand_for
from game.ui.hands.hand import Desk, Hand, Pointer, places
from game.ui.hands.pointing import pointer_at, table_topic
from game.ui.kit import keys
from game.ui.kit.pen import Pen, Pixel
from game.ui.kit.theme import BAD, GOOD, PANEL, TEXT
from game.ui.kit.tracing import Tracing
from game.ui.kit.widgets import Button, button_row
from game.ui.match import REACTIONS, Match, Setup
from game.ui.panels import bars, floating
from game.ui.panels.history import History
from game.ui.panels.layout import Layout
from game.ui.panels.sidebar import Sidebar
from game.ui.panels.survey import Survey
from game.ui.panels.turns import Turns
from game.ui.panels.unit_card import Switches
from game.ui.screens.options import InBattle, Options, may_quit
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.result import ResultScreen
from game.ui.table.controls import TREMOR, Controls
from game.ui.table.view import TableView
from game.ui.window import Screen, Window

_WAITING = "Looking for a way. The order is given when one is found, unless you press anything first."


class _Owed(NamedTuple):
    """A click, or the end of a drag, that waits for its preview."""

    pointer: Pointer | None
    dragged: bool


class BattleScreen(Screen):
    """`side` is the one whose units are in the row."""

    bulky = True

    def __init__(
        self, window: Window, setup: Setup, engine: Engine, slot: Slot | None = None, match: Match | None = None
    ) -> None:
        super().__init__(window)
        self.match = match or Match(window, setup, engine, slot)
        self._history = History(self.match, window.held, self._undone)
        self.desk, self.table = Desk(self.match), TableView(setup.map)
        self.sidebar, self.survey = Sidebar(self.match.queue), Survey(self.desk, self.table)
        self.hand = Hand(self.desk)
        self.adviser, self.turns = Adviser(self.hand, None), Turns(self.desk, window.settings)
        self.side = (self.match.humans or [0])[0]
        self._controls = Controls(self.table.camera, self._click, self._grab, self._drop)
        self._decision: Decision | None = None
        self._result_shown = False
        self.table.camera.frame(window.pen.pixels(self._layout(window.pen).table), window.pen.scale)
        self._turn, self._zoom = (0, 0), self.table.camera.zoom
        self._seen: object = None
        # The hand and its chosen unit, and where the pointer was when either last changed, until it leaves there.
        self._chosen: tuple[Hand, int | None] | None = None
        self._rest: Pixel | None = None
        self._owed: _Owed | None = None
        self._top: Tracing[None] = Tracing()
        self._row: Tracing[Unit | None] = Tracing()
        in_background(partial(prepare, engine.battle))

    def _layout(self, pen: Pen) -> Layout:
        return Layout(pen.area)

    @property
    def _holding(self) -> Hand:
        return self.survey.ruler or self.hand

    def holds_input(self) -> bool:
        return self._owed is not None and not self.hand.later.overdue

    def intercept(self, event: Event) -> bool:
        if not self._owed or event.type not in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            return False
        owed, self._owed = self._owed, None
        if owed.dragged:
            self.hand.drop(False)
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
        self.hand.later.abandon()
        self.adviser.later.abandon()

    def handle(self, event: Event) -> None:
        queue, key = self.match.queue, event.scancode if event.type == pygame.KEYDOWN else None
        if self._history.handle(event):
            return
        self._controls.handle(event, self.window.pointer)
        self.sidebar.handle(event, self.window.pointer)
        if key in keys.END_PHASE.scancodes:
            queue.skip()
        elif key in keys.NEXT_UNIT.scancodes:
            self.hand.select_next(-1 if self.window.held.intersection(keys.SHIFTS) else 1)
            self._show_selected()
        elif key == pygame.KSCAN_ESCAPE and not self._back():
            self._open_menu()

    def may_close(self) -> bool:
        return may_quit(self.window, self.match.keeper.safe)

    def topic(self) -> str:
        battle, reaction = self.match.queue.battle, self._decision and REACTIONS.get(type(self._decision))
        return table_topic(self.window, self.table, battle) or reaction or f"{battle.phase} phase"

    def _undone(self) -> None:
        self.sidebar, self._result_shown = Sidebar(self.match.queue), False
        self.desk.selected, self.desk.complaint = None, ""
        self._take_up(None)

    def _pointer(self, pixel: Pixel) -> Pointer | None:
        if (chosen := (self.hand, self.desk.selected)) != self._chosen:
            self._chosen, self._rest = chosen, pixel
        elif self._rest and math.dist(pixel, self._rest) > TREMOR * self.table.camera.scale:
            self._rest = None
        pointer = pointer_at(self.window, self.table, self.match.queue.battle, pixel)
        return pointer and pointer._replace(resting=self._rest is not None)

    def _click(self, button: int) -> None:
        if button == pygame.BUTTON_RIGHT:
            self._back()
        elif button == pygame.BUTTON_LEFT and self.match.queue.playing and not self.survey.ruler:
            self.match.queue.skip()
        elif button == pygame.BUTTON_LEFT and (pointer := self._pointer(self.window.pointer)):
            self._act(_Owed(pointer, dragged=False))

    def _act(self, gesture: _Owed) -> None:
        """At once if the hand's preview is of that very place, and otherwise as soon as it is."""
        self.survey.point(self.hand, gesture.pointer, self.side)
        self._owed = gesture if self._holding.later.behind else None
        if self._owed:
            return
        self._seen = None
        if gesture.dragged:
            self.hand.drop(True)
        elif gesture.pointer:
            self._holding.click(gesture.pointer)
            self.window.play("refuse" if self.desk.complaint and not self.survey.ruler else "click")

    def _grab(self, pixel: Pixel) -> bool:
        pointer = self._pointer(pixel)
        return pointer is not None and self._holding.grab(pointer)

    def _drop(self, done: bool) -> None:
        if done:
            self._act(_Owed(self._pointer(self.window.pointer), dragged=True))
        else:
            self.hand.drop(False)

    def _back(self) -> bool:
        if self.survey.ruler:
            self.survey.ruler = None
            return True
        return self.hand.back()

    def _choose(self, id: int) -> None:
        self.hand.select(id)
        self._show_selected()

    def _show_selected(self) -> None:
        if (unit := self.hand.unit) and unit.on_table:
            self.table.camera.show(places(unit))

    def _switches(self, unit: Unit) -> Switches | None:
        if self.hand.gunner != unit.id:
            return None
        return Switches(self.desk.withheld(unit), partial(self._toggle_gun, unit), self.hand.warning)

    def _toggle_gun(self, unit: Unit, key: str) -> None:
        self.desk.toggle(unit, key)
        self.hand.changed()

    def _open_menu(self) -> None:
        self._controls.release()
        names = [side_name(self.match.queue.battle, side) for side in (0, 1)]
        sides = {side: names[side] for side in self.match.humans}
        self.window.push(
            Options(self.window, sides, InBattle(self.match.reconsider, self.match.save, self.match.keeper))
        )

    def _open_result(self) -> None:
        self._result_shown = True
        self.window.push(ResultScreen(self.window, self.match.engine, self._play_again, self._replay))

    def _replay(self) -> None:
        self.window.push(ReplayScreen(self.window, self.match.setup, self.match.engine.record(), BattleScreen))

    def _play_again(self) -> None:
        setup = self.match.setup.again()
        self.window.go_home()
        self.window.push(BattleScreen(self.window, setup, setup.start()))

    def update(self, seconds: float) -> bool:
        match, camera = self.match, self.table.camera
        match.queue.calm = camera.calm = self.window.settings.reduced_motion
        match.queue.listeners = match.humans
        if self._owed:
            self.hand.later.poll()
            self._act(self._owed)
        self.window.play(*match.queue.advance(seconds, self.turns.speed))
        acted = match.advance()
        self.window.play(*match.queue.advance(0.0, self.turns.speed))
        if match.question is not self._decision:
            self._take_up(match.question)
        self.turns.update()
        self.adviser.update()
        if match.queue.playing and match.computer_acted and (focus := match.queue.playing[1].focus):
            camera.borrow(focus)
        moving = self._controls.update(seconds, self.window.held)
        # A preview waits for the camera to rest, and is worked out again only when something has changed.
        seen = self.window.pointer, self.window.presses, camera.origin, camera.zoom, self.hand, len(match.queue.log)
        answers = self.hand.later.poll()
        zooming, self._zoom = camera.zoom != self._zoom, camera.zoom
        if (seen, answers) != self._seen and not (moving or zooming or self._controls.panning or self._owed):
            self._seen = seen, answers
            self.survey.point(self.hand, self._pointer(self.window.pointer), self.side)
        if match.over and not self._result_shown:
            self._open_result()
        return acted or moving or zooming or match.queue.in_motion

    def middle(self, pen: Pen) -> int:
        return self._layout(pen).table.centerx

    def unfinished(self) -> bool:
        return self.table.rough

    def _take_up(self, decision: Decision | None) -> None:
        self._controls.release()
        self._stop_thinking()
        self._owed = None
        if decision:
            self.side = decision.side
        elif self.match.queue.battle.side in self.match.humans:
            self.side = self.match.queue.battle.side
        if (turn := (self.match.queue.battle.round, self.match.queue.battle.side)) != self._turn:
            self._turn = turn
            self.desk.ready_all_guns()
        self._decision, self.hand = decision, hand_for(self.desk, decision)
        self.adviser = Adviser(self.hand, decision)
        if (prompt := self.hand.prompt()) and prompt.about:
            self.table.camera.borrow(prompt.about)
        elif decision:
            self.table.camera.give_back()
            self._show_selected()

    def draw(self, pen: Pen) -> None:
        layout, battle, queue = self._layout(pen), self.match.queue.battle, self.match.queue
        camera, prompt = self.table.camera, self.hand.prompt()
        camera.frame(pen.pixels(layout.table), pen.scale)
        pointed = self._draw_bottom(pen, layout) or self.survey.pointed
        pointed = battle.units[pointed.id] if pointed and battle.units[pointed.id].models else None
        pen.surface.set_clip(camera.view)
        self._draw_table(pen, pointed)
        queue.draw(self.table.ink)
        pen.surface.set_clip(None)
        if self.hand.side is not None:
            pygame.draw.rect(pen.surface, SIDE_COLOURS[self.hand.side], camera.view, round(2 * pen.scale))
        menu, rules = Button("Menu", self._open_menu), self.window.screens[0].open_rules
        self._top.draw(pen, layout.top, battle, partial(bars.draw_top, pen, layout.top, battle, menu, rules))
        self.sidebar.draw(pen, layout.side, pointed, self.desk.selected, self.hand.tools(), self._switches)
        if queue.playing:
            floating.draw_banner(pen, layout.table, battle, queue.playing[0], queue.share)
        if self.turns.summary and not prompt:
            floating.draw_summary(pen, camera, battle, self.turns.summary, queue.tray)
        if prompt:
            floating.draw_prompt(pen, camera, layout.table, battle, prompt, queue.tray)
        on_table = camera.view.collidepoint(pen.pointer) and not pen.spot_at(pen.pointer)
        if self.survey.note and on_table and not self._controls.panning and (self.survey.ruler or not queue.playing):
            floating.draw_note(pen, self.table.ink, battle, self.survey.note, self._holding)

    def _draw_table(self, pen: Pen, pointed: Unit | None) -> None:
        self.survey.draw(pen.surface, self.hand, pointed, self.side)
        if self.adviser.advice:
            self.adviser.advice.draw(self.table.ink)

    def _draw_bottom(self, pen: Pen, layout: Layout) -> Unit | None:
        match, battle, hand = self.match, self.match.queue.battle, self.hand
        pen.fill(layout.bottom, PANEL)
        pen.spot(layout.bottom)
        side, buttons = hand.side, hand.buttons()
        if battle.result:
            hint, buttons = outcome(battle, battle.result), [Button("Show the result", self._open_result, lit=True)]
        elif side is None:
            side = battle.side if match.queue.playing or not match.engine.decision else match.engine.decision.side
            hint = "The computer is thinking." if match.thinking and not match.queue.playing else "Click to skip ahead."
            buttons = self.turns.buttons()
        else:
            hint = _WAITING if self._owed and hand.later.overdue else hand.hint()
        complaint, advice = ("", "") if self.survey.ruler else (self.desk.complaint, self.adviser.words)
        hint = self.survey.ruler.hint() if self.survey.ruler else complaint or advice or hint
        bars.draw_hint(pen, layout.hint, battle, side, hint, BAD if complaint else GOOD if advice else TEXT)
        self.adviser.button().draw(pen, layout.adviser)
        button_row(pen, layout.tools, (*self.survey.buttons(), *self._history.buttons()))
        button_row(pen, layout.orders, buttons if buttons and not hand.prompt() else [Button("End phase", None)])
        state = battle, self.side, hand.ready or (), self.desk.selected
        paint = partial(bars.draw_units, pen, layout.units, *state, self._choose)
        return self._row.draw(pen, layout.units.inflate(8, 8), state, paint)
