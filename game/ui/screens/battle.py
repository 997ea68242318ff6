"""The battle screen: it joins the match, the table, the hand and the panels."""

from functools import partial

import pygame
from pygame import Event, Rect

from game.files.library import Slot
from game.model.battle import Phase
from game.model.battlefield import Terrain
from game.model.decisions import Decision
from game.model.events import ChargeDeclared, Moved, OpenedFire
from game.model.units import Unit
from game.model.words.log import outcome
from game.model.words.terms import side_name
from game.odds.preparation import prepare
from game.rules.engine import Engine
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.hands.advice import Adviser
from game.ui.hands.choice import hand_for
from game.ui.hands.hand import Desk, Hand, Pointer, places
from game.ui.hands.measuring import Ruler, draw_threat, threat_rows
from game.ui.help.tips import unit_topic
from game.ui.kit import keys
from game.ui.kit.cards import Divider, Rows
from game.ui.kit.pen import Pen, Pixel
from game.ui.kit.theme import BAD, BRASS, DIM, EDGE, GOOD, HEADING, PANEL, SMALL, TEXT
from game.ui.kit.widgets import Button, button_row
from game.ui.match import REACTIONS, Match, Setup
from game.ui.panels import bars, floating
from game.ui.panels.fight_card import draw_fight_card
from game.ui.panels.history import History
from game.ui.panels.layout import Layout
from game.ui.panels.log import LogPanel
from game.ui.panels.turns import Turns
from game.ui.panels.unit_card import Switches, draw_unit_card
from game.ui.screens.options import InBattle, Options, may_quit
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.result import ResultScreen
from game.ui.table.controls import Controls
from game.ui.table.view import TableView
from game.ui.window import Screen, Window, in_background

_LEAST_LOG = 144
_ACTIONS = Moved | OpenedFire | ChargeDeclared


class BattleScreen(Screen):
    """`note` is the card beside the pointer. `side` is the one whose units are in the row."""

    def __init__(
        self, window: Window, setup: Setup, engine: Engine, slot: Slot | None = None, match: Match | None = None
    ) -> None:
        super().__init__(window)
        self.match = match or Match(window, setup, engine, slot)
        self._history = History(self.match, window.held, self._undone)
        self.desk, self.table, self.log = Desk(self.match), TableView(setup.map), LogPanel(self.match.queue.log)
        self.hand = Hand(self.desk)
        self.adviser, self.turns = Adviser(self.hand, None), Turns(self.desk, window.settings)
        self.ruler: Ruler | None = None
        self.note: Rows = ()
        self.side = (self.match.humans or [0])[0]
        self._controls = Controls(self.table.camera, self._click, self._grab, self._drop)
        self._decision: Decision | None = None
        self._threats = self._result_shown = False
        self.table.camera.frame(window.pen.pixels(self._layout(window.pen).table), window.pen.scale)
        self._turn, self._zoom = (0, 0), self.table.camera.zoom
        self._pointed: Unit | None = None
        self._terrain: list[Terrain] = []
        self._on_card: int | None = None
        self._log_area = Rect(0, 0, 0, 0)
        self._seen: object = None
        in_background(partial(prepare, engine.battle))

    def _layout(self, pen: Pen) -> Layout:
        return Layout(pen.area)

    @property
    def _holding(self) -> Hand:
        return self.ruler or self.hand

    def handle(self, event: Event) -> None:
        queue, key = self.match.queue, event.scancode if event.type == pygame.KEYDOWN else None
        if self._history.handle(event):
            return
        self._controls.handle(event, self.window.pointer)
        if event.type == pygame.MOUSEWHEEL and self._log_area.collidepoint(self.window.pointer):
            self.log.scroll(2 * event.y)
        elif key in keys.END_PHASE.scancodes:
            queue.skip()
        elif key in keys.NEXT_UNIT.scancodes:
            self.hand.select_next(-1 if self.window.held.intersection(keys.SHIFTS) else 1)
            self._show_selected()
        elif key == pygame.KSCAN_ESCAPE and not self._back():
            self._open_menu()

    def may_close(self) -> bool:
        return may_quit(self.window, self.match.keeper.safe)

    def topic(self) -> str:
        battle, pointer = self.match.queue.battle, self._pointer(self.window.pointer)
        if pointer and pointer.unit:
            return unit_topic(battle, pointer.unit)
        if pointer and self.table.objective_at(battle, pointer.at) is not None:
            return "objective"
        reaction = REACTIONS.get(type(self._decision)) if self._decision else None
        pieces = self.table.terrain_at(battle, pointer.at) if pointer else []
        return pieces[-1].kind if pieces else reaction or f"{battle.phase} phase"

    def _undone(self) -> None:
        self.log, self._result_shown = LogPanel(self.match.queue.log), False
        self.desk.selected, self.desk.complaint = None, ""
        self._take_up(None)

    def _pointer(self, pixel: Pixel) -> Pointer | None:
        if not self.table.camera.view.collidepoint(pixel) or self.window.pen.spot_at(pixel):
            return None
        unit, model = self.table.pick(self.match.queue.battle, pixel)
        camera, shift = self.table.camera, bool(self.window.held.intersection(keys.SHIFTS))
        return Pointer(camera.point(pixel), unit, model, shift, slack=10 * camera.scale / camera.zoom)

    def _click(self, button: int) -> None:
        if button == pygame.BUTTON_RIGHT:
            self._back()
        elif button == pygame.BUTTON_LEFT and self.match.queue.playing and not self.ruler:
            self.match.queue.skip()
        elif button == pygame.BUTTON_LEFT and (pointer := self._point()):
            self._holding.click(pointer)
            self.window.play("refuse" if self.desk.complaint and not self.ruler else "click")

    def _grab(self, pixel: Pixel) -> bool:
        pointer = self._pointer(pixel)
        return pointer is not None and self._holding.grab(pointer)

    def _drop(self, done: bool) -> None:
        if done:
            self._point()
        self.hand.drop(done)

    def _back(self) -> bool:
        if self.ruler:
            self.ruler = None
            return True
        return self.hand.back()

    def _choose(self, id: int) -> None:
        self.hand.select(id)
        self._show_selected()

    def _show_selected(self) -> None:
        if (unit := self.hand.unit) and unit.on_table:
            self.table.camera.show(places(unit))

    def _toggle_ruler(self) -> None:
        self.ruler = None if self.ruler else Ruler(self.desk)

    def _toggle_threats(self) -> None:
        self._threats = not self._threats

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
        if (seen, answers) != self._seen and not (moving or zooming or self._controls.panning):
            self._seen = seen, answers
            self._point()
        if match.over and not self._result_shown:
            self._open_result()
        return acted or moving or zooming or match.queue.in_motion

    def middle(self, pen: Pen) -> int:
        return self._layout(pen).table.centerx

    def unfinished(self) -> bool:
        return self.table.rough

    def _take_up(self, decision: Decision | None) -> None:
        self._controls.release()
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

    def _point(self) -> Pointer | None:
        battle, hand, pointer = self.match.queue.battle, self._holding, self._pointer(self.window.pointer)
        hand.note, hand.shown = (), ()
        hand.point(pointer)
        self.note, self._pointed, self._terrain = hand.note, pointer.unit if pointer else None, []
        if not pointer or self.ruler:
            return pointer
        extra: Rows = ()
        if pointer.unit:
            extra = threat_rows(pointer.unit) if self._threats and pointer.unit.side != self.side else ()
        elif (objective := self.table.objective_at(battle, pointer.at)) is not None:
            extra = floating.objective_rows(battle, self.table.claims(battle)[objective])
        else:
            self._terrain = self.table.terrain_at(battle, pointer.at)
            extra = floating.terrain_rows(self._terrain)
        self.note = (*self.note, Divider(), *extra) if self.note and extra else self.note or extra
        return pointer

    def draw(self, pen: Pen) -> None:
        layout, battle, queue = self._layout(pen), self.match.queue.battle, self.match.queue
        camera, prompt = self.table.camera, self.hand.prompt()
        camera.frame(pen.pixels(layout.table), pen.scale)
        pointed = self._draw_bottom(pen, layout) or self._pointed
        pointed = battle.units[pointed.id] if pointed and battle.units[pointed.id].models else None
        pen.surface.set_clip(camera.view)
        self._draw_table(pen, pointed)
        pen.surface.set_clip(None)
        if self.hand.side is not None:
            pygame.draw.rect(pen.surface, SIDE_COLOURS[self.hand.side], camera.view, round(2 * pen.scale))
        bars.draw_top(pen, layout.top, battle, Button("Menu", self._open_menu), self.window.screens[0].open_rules)
        self._draw_side(pen, layout.side, pointed)
        if queue.playing:
            floating.draw_banner(pen, layout.table, battle, queue.playing[0], queue.share)
        if self.turns.summary and not prompt:
            floating.draw_summary(pen, camera, battle, self.turns.summary)
        if prompt:
            floating.draw_prompt(pen, camera, layout.table, battle, prompt)
        on_table = camera.view.collidepoint(pen.pointer) and not pen.spot_at(pen.pointer)
        if self.note and on_table and not self._controls.panning and (self.ruler or not queue.playing):
            floating.draw_note(pen, self.table.ink, battle, self.note, self._holding)

    def _draw_table(self, pen: Pen, pointed: Unit | None) -> None:
        queue, ink, hand = self.match.queue, self.table.ink, self._holding
        battle, poses = queue.battle, queue.poses()
        self.table.draw_ground(pen.surface, battle, queue.fallen, queue.craters)
        if not queue.playing:
            ink.wash([piece.area for piece in self._terrain], BRASS, 28, 1)
        if self._threats:
            draw_threat(ink, battle, self.side, pointed)
        hand.draw_under(ink)
        chosen = None if self.desk.selected is None else battle.units[self.desk.selected]
        for unit, colour, width in ((pointed, TEXT, 1), (chosen, BRASS, 2)):
            if unit and unit.on_table and not queue.playing:
                ink.rims(unit, colour, width)
        self.table.draw_models(battle, poses, queue.turrets())
        self.table.tags.draw(pen.surface, battle, self.hand.ready, {unit for unit, _ in poses}, hand.shown)
        hand.draw_over(ink)
        if self.adviser.advice:
            self.adviser.advice.draw(ink)
        queue.draw(ink)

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
            hint = hand.hint()
        complaint, advice = ("", "") if self.ruler else (self.desk.complaint, self.adviser.words)
        hint = self.ruler.hint() if self.ruler else complaint or advice or hint
        bars.draw_hint(pen, layout.hint, battle, side, hint, BAD if complaint else GOOD if advice else TEXT)
        self.adviser.button().draw(pen, layout.adviser)
        threat = "How far the enemy could move and charge. Point at a unit to see its guns' reach too."
        tools = (
            Button("Ruler", self._toggle_ruler, keys.RULER, lit=self.ruler is not None),
            Button("Threat", self._toggle_threats, keys.THREAT, lit=self._threats, tip=threat),
        )
        button_row(pen, layout.tools, (*tools, *self._history.buttons()))
        button_row(pen, layout.orders, buttons if buttons and not hand.prompt() else [Button("End phase", None)])
        ready = hand.ready or ()
        return bars.draw_units(pen, layout.units, battle, self.side, ready, self.desk.selected, self._choose)

    def _draw_side(self, pen: Pen, rect: Rect, pointed: Unit | None) -> None:
        pen.fill(rect, PANEL)
        pen.spot(rect)
        if tools := self.hand.tools():
            rect = Rect(rect.topleft, (rect.width, rect.height - 40))
            button_row(pen, Rect(rect.left + 8, rect.bottom + 8, rect.width - 16, 32), tools)
        battle, report = self.match.queue.battle, self.match.queue.report
        inside = Rect(rect.left + 8, rect.top + 8, rect.width - 16, rect.height - 16 - _LEAST_LOG)
        playing = self.match.queue.playing
        acting = playing[0].unit if playing and isinstance(playing[0], _ACTIONS) else None
        choices = (pointed.id if pointed else None, self.desk.selected, acting, self._on_card)
        self._on_card = next((id for id in choices if id is not None and battle.units[id].models), None)
        if report and (battle.phase is Phase.FIGHT or (not pointed and self.desk.selected is None)):
            bottom = draw_fight_card(pen, inside, report)
        elif self._on_card is None:
            pen.text(battle.field.title, inside.left, inside.top + 12, HEADING, width=inside.width)
            words = battle.field.briefing or "Point at a unit to see its card."
            bottom = inside.top + 32
            bottom += pen.paragraph(words, Rect(inside.left, bottom, inside.width, 160), SMALL, DIM)
        else:
            unit, switches = battle.units[self._on_card], None
            if self.hand.gunner == unit.id:
                switches = Switches(self.desk.withheld(unit), partial(self._toggle_gun, unit), self.hand.warning)
            bottom = draw_unit_card(pen, inside, battle, unit, switches)
        # The log keeps its place for any card of the usual size.
        top = min(max(bottom + 8, rect.top + 272), rect.bottom - _LEAST_LOG)
        log = Rect(rect.left, top, rect.width, rect.bottom - top)
        pen.spot(log)
        self.log.draw(pen, log)
        pen.fill(Rect(log.left, log.top, log.width, 1), EDGE)
        self._log_area = pen.pixels(log)
