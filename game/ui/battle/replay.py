"""The replay viewer. It shows the record's events and asks the rules nothing, so a change of rule cannot break it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import Event, Rect

from game.files.saves.save_file import Save, SaveHeader
from game.files.settings import AnimationSpeed
from game.i18n import tr, tr_name
from game.match.resume import rule_changes_notice
from game.model.record import Record
from game.players.registry import HUMAN
from game.rules.engine import Engine
from game.text.log.lines import LogLevel
from game.ui.animation.keyframes import Keyframes
from game.ui.battle.replay_timeline import ReplayTimeline
from game.ui.battle.table_screen import TableScreen, draw_battle
from game.ui.battle.take_over import TakeOverScreen
from game.ui.error_report import ErrorContext
from game.ui.match_setup import BattleSetup
from game.ui.panels import bars
from game.ui.panels.layout import BattleLayout
from game.ui.panels.sidebar import Sidebar
from game.ui.settings.game_page import speed_label
from game.ui.table.input import TableInput
from game.ui.tools.pointer import help_topic_at_pointer
from game.ui.widgets import keys
from game.ui.widgets.buttons import ESCAPE, Button, button_row, radio_buttons
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import PANEL
from game.ui.window import POINTER_OUTSIDE, Screen, Window

_SPEEDS = (AnimationSpeed.SLOW, AnimationSpeed.NORMAL, AnimationSpeed.FAST)


class ReplayScreen(TableScreen):
    """Plays a record forward and back. `battle_screen` makes the screen to play on in, if the player takes over."""

    def __init__(
        self,
        window: Window,
        setup: BattleSetup,
        record: Record,
        battle_screen: Callable[[Window, BattleSetup, Engine], Screen],
    ) -> None:
        super().__init__(window, setup.map)
        self._setup, self.record, self._battle_screen = setup, record, battle_screen
        self._keyframes = Keyframes(next(record.battles()))
        self.queue = self._keyframes.after(record.events)
        # A step is one action with all that came of it.
        begins = (at for at, line in enumerate(self.queue.log) if line.level in (LogLevel.ACTION, LogLevel.TURN))
        self._stops = sorted({0, *begins, len(record.events)})
        self.timeline = ReplayTimeline(record)
        self._controls = TableInput(self.table.camera, lambda _: self.queue.skip(), lambda _: False, lambda _: None)
        self.playing = self._scrubbing = False
        self._speed = window.settings.speed if window.settings.speed in _SPEEDS else AnimationSpeed.FAST
        self._seek(record.pauses[0].at.events)

    @property
    def at(self) -> int:
        """How many events have been shown."""
        return len(self.queue.log)

    def error_context(self) -> ErrorContext:
        save = Save(SaveHeader.of(self.queue.battle, self._setup.players), self.record)
        return ErrorContext(f"replaying, after event {self.at}", save)

    def _seek(self, at: int) -> None:
        self.queue = self._keyframes.after(self.record.events[: max(at, 0)])
        self.sidebar = Sidebar(self.queue, tr("Replay: {map}", map=tr_name(self.queue.battle.field.title)))

    def _show_next(self) -> None:
        self.queue.add(self.record.events[self.at : next((at for at in self._stops if at > self.at), self.at)])

    def _step(self, by: int) -> None:
        self.playing = False
        if by > 0:
            self.queue.skip()
            self._show_next()
        else:
            self._seek(max((at for at in self._stops if at < self.at), default=0))

    def play_from(self, at: int) -> None:
        """Goes to just after so many events, and plays on."""
        self._seek(at)
        self.playing = True

    def _step_turn(self, by: int) -> None:
        self.playing = False
        turns = [at for at in self.timeline.turns if (at - self.at) * by > 0]
        self._seek(min(turns, default=len(self.record.events)) if by > 0 else max(turns, default=0))

    def _play_or_pause(self) -> None:
        self.playing = not self.playing
        if not self.playing:
            self._seek(self.at)
        elif self.at == len(self.record.events):
            self._seek(0)

    def _set_speed(self, speed: AnimationSpeed) -> None:
        self._speed = speed

    def _offer_take_over(self) -> None:
        """Asks who will play on. Play can begin only at a decision, so the replay first goes back to the last one."""
        pause = self.record.pause_before(self.at)
        if self.record.pauses[pause].side is None:
            pause = max(pause - 1, 0)
        self.playing = False
        self._seek(self.record.pauses[pause].at.events)
        players = list(self._setup.players)
        if HUMAN not in players:
            players[self.record.pauses[pause].side or 0] = HUMAN
        start = partial(self._take_over, pause)
        self.window.push(TakeOverScreen(self.window, self.queue.battle, (players[0], players[1]), start))

    def _take_over(self, pause: int, players: tuple[str, str]) -> None:
        engine = Engine.resume(record := self.record.up_to(pause))
        screen = self._battle_screen(self.window, replace(self._setup, players=players), engine)
        self.window.return_to_main_menu()
        self.window.push(screen)
        if changes := rule_changes_notice(record, engine):
            self.window.notices.warn(changes, "rules")

    def handle(self, event: Event) -> None:
        pointer = self.window.pointer
        self._controls.handle(event, pointer)
        self.sidebar.handle(event, pointer)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._scrubbing = self.timeline.area.inflate(16, 0).collidepoint(pointer)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._scrub()
            self._scrubbing = False

    def topic(self) -> str:
        return help_topic_at_pointer(self.window, self.table, self.queue.battle) or f"{self.queue.battle.phase} phase"

    def _scrub(self) -> None:
        # The pointer has no place while it is outside the window.
        if self._scrubbing and self.window.pointer != POINTER_OUTSIDE:
            self._seek(self.timeline.place_at(self.window.pointer[0]))

    def update(self, seconds: float) -> bool:
        self._scrub()
        self._update_table(seconds, self.queue)
        self.window.play(*self.queue.advance(seconds, self._speed))
        self._show_messages(self.queue)
        if self.playing and not self._scrubbing and not self.queue.playing:
            self._show_next()
            self.playing = self.queue.playing is not None
        if self.queue.playing and (focus := self.queue.playing[1].focus):
            self.table.camera.show(focus)
        return self._controls.update(seconds, self.window.held) or self.playing or self.queue.in_motion

    def draw(self, painter: Painter) -> None:
        layout, table, battle = self._layout(painter), self.table, self.queue.battle
        with self._drawing_table(painter, self.queue):
            on_table = table.camera.view.collidepoint(painter.pointer)
            pointed = table.pick(battle, painter.pointer)[0] if on_table else None
            draw_battle(painter.surface, table, self.queue)
        back = Button("back", tr("Back"), self.window.pop, ESCAPE)
        bars.draw_top(painter, layout.top, battle, back, self.window.screens[0].open_rules)
        self.sidebar.draw(painter, layout.side, pointed)
        self._draw_controls(painter, layout)

    def _draw_controls(self, painter: Painter, layout: BattleLayout) -> None:
        bottom, begun, more = layout.bottom, self.at > 0, self.at < len(self.record.events)
        painter.fill(bottom, PANEL)
        self.timeline.draw(painter, Rect(16, bottom.top, bottom.width - 32, 44), self.at)
        buttons = (
            Button("last turn", tr("Last turn"), partial(self._step_turn, -1) if begun else None, keys.TURN_BACK),
            Button("step back", tr("Step back"), partial(self._step, -1) if begun else None, keys.STEP_BACK),
            Button("play", tr("Pause") if self.playing else tr("Play"), self._play_or_pause, keys.PLAY, lit=True),
            Button("step on", tr("Step on"), partial(self._step, 1) if more else None, keys.STEP_ON),
            Button("next turn", tr("Next turn"), partial(self._step_turn, 1) if more else None, keys.TURN_ON),
        )
        row = Rect(16, bottom.bottom - 40, 132, 32)
        for index, button in enumerate(buttons):
            button.draw(painter, row.move(140 * index, 0))
        speeds = {speed: speed_label(speed) for speed in _SPEEDS}
        place = Rect(layout.table.right - 224, row.top, 224, 32)
        radio_buttons(painter, place, "Speed", speeds, self._speed, self._set_speed)
        last = Rect(layout.main_buttons.left + 24, row.top, layout.main_buttons.width - 32, 32)
        button_row(painter, last, [Button("take over from here", tr("Take over from here"), self._offer_take_over)])
