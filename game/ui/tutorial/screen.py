"""The battle screen, with a lesson's card above the table."""

from collections.abc import Callable

from pygame import Rect

from game.files.exercises.lessons import lessons
from game.i18n import tr
from game.model.decisions import Decision
from game.model.units import Unit
from game.rules.missions.mission import mission_of
from game.ui.battle.screen import BattleScreen
from game.ui.panels.layout import BattleLayout
from game.ui.tools.aids.hint import HintControl
from game.ui.tools.tool import Tool
from game.ui.tutorial.card import CARD_WORDS, draw_card_frame, layout_under_card
from game.ui.tutorial.highlights import Highlight, around, circle, draw_highlight, next_click, on_button, outline
from game.ui.tutorial.match import LessonMatch
from game.ui.tutorial.pause_menu import ExercisePauseMenu
from game.ui.widgets.buttons import ENTER, Button, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import (
    ACCENT,
    BAD,
    BORDER,
    DIM,
    GOOD,
    HEADING,
    SMALL,
    STRONG,
    TEXT,
    mixed,
)
from game.ui.window import Window

_CARD, _BUTTONS = 144, 152


class ReadingTool(Tool):
    """The tool while a step is only to be read. It gives no orders."""

    side = 0

    def instruction(self) -> str:
        return tr("Read the lesson above the table, and go on when you are ready. F1 explains whatever you point at.")


class LessonScreen(BattleScreen):
    """A lesson being played. `onward` makes the button that ends it, and `highlight` is the click that it asks for."""

    match: LessonMatch

    def __init__(self, window: Window, key: str, onward: Callable[[], Button]) -> None:
        match = LessonMatch(window, lessons()[key])
        super().__init__(window, match.setup, match.engine, match=match)
        self.key, self.runner, self._onward = key, match.runner, onward
        self.highlight: Highlight | None = None
        # The card waits for the dice to be shown before it explains them.
        self._shown = -1

    def _layout(self, painter: Painter) -> BattleLayout:
        return layout_under_card(painter, _CARD)

    def _begin_decision(self, decision: Decision | None) -> None:
        super()._begin_decision(decision if self.runner.yours else None)
        self._decision, self.side = decision, 0
        if decision and not self.runner.yours:
            self.tool = ReadingTool(self.selection)
        # The computer would have ideas of its own, which the lesson would then turn down.
        self.hint_control = HintControl(self.tool, None)

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        # The lesson tells the story itself.
        self.turns.summary = ()
        if self.match.question and self._shown != self.runner.index:
            self._begin_step()
        return moving

    def _begin_step(self) -> None:
        self._shown, step = self.runner.index, self.runner.step
        self.selection.ready_all_guns()
        self.selection.selected = self.runner.unit(step.mark[0]).id if step.look == "card" and step.mark else None
        self.selection.refusal_text = ""
        self._begin_decision(self.match.question)
        self.table.camera.show_all()
        if self.runner.last and self.key not in self.window.settings.lessons_done:
            self.window.settings.lessons_done.append(self.key)
            self.window.store.save()

    def _open_menu(self) -> None:
        self._controls.release()
        title, loss = tr("The lesson is paused"), tr("If you leave, it begins at its first step next time.")
        self.window.push(ExercisePauseMenu(self.window, title, loss, self._play_again))

    def _play_again(self) -> None:
        self.window.push(LessonScreen(self.window, self.key, self._onward))

    def _show_me(self) -> None:
        self.selection.give(self.runner.answer())

    def draw(self, painter: Painter) -> None:
        layout = self._layout(painter)
        self._draw_card(painter, draw_card_frame(painter, _CARD))
        super().draw(painter)
        self.highlight = None
        if not self._pointing:
            return
        self._draw_look(painter, layout)
        self.highlight, camera = self._highlight(painter), self.table.camera
        if self.highlight and self.highlight.on_table and not camera.view.collidepoint(self.highlight.pixel):
            whole = Button("show the whole table", tr("Show the whole table"), camera.show_all, lit=True)
            whole.draw(painter, Rect(layout.table.centerx - 104, layout.table.top + 16, 208, 40))
            self.highlight = on_button(painter, whole.id)
        if self.highlight and not self.highlight.on_table:
            draw_highlight(painter, self.highlight, painter.area)

    @property
    def _pointing(self) -> bool:
        return self.match.question is not None and self.window.screens[-1] is self

    def _highlight(self, painter: Painter) -> Highlight | None:
        if not self.runner.yours:
            return None
        return (
            on_button(painter, "ruler")
            if self.overlays.ruler
            else next_click(self.runner, self.tool, self.table.camera, painter)
        )

    def _draw_table(self, painter: Painter, pointed: Unit | None) -> None:
        """Marks on the table go beneath the units' labels and the cards."""
        super()._draw_table(painter, pointed)
        if not self._pointing:
            return
        step, camera, battle = self.runner.step, self.table.camera, self.match.queue.battle
        for unit in map(self.runner.unit, step.mark):
            if unit.on_table:
                outline(painter, around(unit, camera))
        if step.look == "score":
            for objective in mission_of(battle.field).objectives:
                outline(painter, circle(objective.at, objective.radius, camera), rounded=True)
        if not self.tool.prompt() and (highlight := self._highlight(painter)) and highlight.on_table:
            draw_highlight(painter, highlight, self._layout(painter).table, self.table.canvas.unit_labels)
        self.table.unit_labels.draw(painter.surface, battle, self.tool.ready, (), self.tool.preview_points)

    def _draw_look(self, painter: Painter, layout: BattleLayout) -> None:
        """Outlines the part of the interface that the step is talking about."""
        step = self.runner.step
        if step.look in ("phases", "score"):
            topics = ("score",) if step.look == "score" else ("rally phase", "fight phase")
            first, *others = (spot.rect for spot in painter.hotspots if spot.topic in topics)
            outline(
                painter,
                first.unionall(others).inflate(6 * painter.scale, 10 * painter.scale).clip(painter.pixels(layout.top)),
            )
        elif step.look:
            side = painter.pixels(layout.side)
            log = self.sidebar.log_area
            rect = log if step.look == "log" else side.move_to(height=log.top - side.top)
            outline(painter, rect.inflate(-2 * painter.scale, -2 * painter.scale))

    def _draw_card(self, painter: Painter, room: Rect) -> None:
        steps, waiting = self.runner.lesson.steps, self.match.question is not None
        step = steps[index := max(self._shown, 0)]
        words = room.move_to(width=room.width - _BUTTONS - 24)
        painter.text(step.title, words.left, words.top + 11, HEADING, ACCENT, width=words.width)
        painter.paragraph(
            step.say, Rect(words.left, words.top + 27, words.width, 3 * CARD_WORDS.leading), CARD_WORDS, TEXT
        )
        refusal_text = self.selection.refusal_text if self.runner.yours else ""
        if waiting:
            colour = mixed(BAD, TEXT, 0.25) if refusal_text else ACCENT
            painter.text(refusal_text or step.ask, words.left, words.bottom - 13, STRONG, colour, width=words.width)
        side = Rect(room.right - _BUTTONS, room.top, _BUTTONS, room.height)
        number = list(lessons()).index(self.key) + 1
        progress = tr("Lesson {number}, step {step} of {steps}", number=number, step=index + 1, steps=len(steps))
        painter.text(progress, side.centerx, side.top + 11, SMALL, DIM, "centre")
        for each, pip in enumerate(columns(Rect(side.left, side.top + 28, side.width, 4), len(steps), 2)):
            painter.fill(pip, ACCENT if each <= index else BORDER)
        # Apart from Next, so that a double click does not do the step that follows.
        upper, lower = Rect(side.left, side.top + 42, side.width, 28), Rect(side.left, side.bottom - 44, side.width, 40)
        if not waiting:
            return
        if self.runner.yours:
            Button("do it for me", tr("Do it for me"), self._show_me).draw(painter, upper)
        elif self.runner.last:
            painter.text(
                tr("Lesson {number} complete. Well done!", number=number), words.left, words.bottom - 13, STRONG, GOOD
            )
            Button("all lessons", tr("All lessons"), self.window.pop).draw(painter, upper)
            self._onward().draw(painter, lower)
        else:
            Button("next", tr("Next"), self.match.next_step, ENTER, lit=True).draw(painter, lower)
