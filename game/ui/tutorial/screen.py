"""The battle screen, with a lesson's card above the table."""

from collections.abc import Callable

from pygame import Rect

from game.files.lessons import lessons
from game.model.decisions import Decision
from game.model.units import Unit
from game.rules.victory import OBJECTIVE_RANGE
from game.ui.hands.advice import Adviser
from game.ui.hands.hand import Hand
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, BRASS, DIM, EDGE, GOOD, HEADING, NIGHT, PANEL, SMALL, STRONG, TEXT, Style, mixed
from game.ui.kit.widgets import ENTER, Button, columns
from game.ui.panels.layout import Layout
from game.ui.screens.battle import BattleScreen
from game.ui.tutorial.cues import Cue, around, circle, draw_cue, next_click, on_button, outline
from game.ui.tutorial.match import LessonMatch
from game.ui.tutorial.pause import Pause
from game.ui.window import Window

_CARD, _BUTTONS = 144, 152
_WORDS = Style(15, 21)


class Reading(Hand):
    side = 0

    def hint(self) -> str:
        return "Read the lesson above the table, and go on when you are ready. F1 explains whatever you point at."


class LessonScreen(BattleScreen):
    """`onward` makes the button that ends the lesson. `cue` is the click that is being asked for."""

    match: LessonMatch

    def __init__(self, window: Window, key: str, onward: Callable[[], Button]) -> None:
        match = LessonMatch(window, lessons()[key])
        super().__init__(window, match.setup, match.engine, match=match)
        self.key, self.coach, self._onward = key, match.coach, onward
        self.cue: Cue | None = None
        # The card waits for the dice to be shown before it explains them.
        self._shown = -1

    def _layout(self, pen: Pen) -> Layout:
        layout = Layout(pen.area)
        layout.table = Rect(0, layout.table.top + _CARD, layout.table.width, layout.table.height - _CARD)
        return layout

    def _take_up(self, decision: Decision | None) -> None:
        super()._take_up(decision if self.coach.yours else None)
        self._decision, self.side = decision, 0
        if decision and not self.coach.yours:
            self.hand = Reading(self.desk)
        # The computer would have ideas of its own, which the lesson would then turn down.
        self.adviser = Adviser(self.hand, None)

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        # The lesson tells the story itself.
        self.turns.summary = ()
        if self.match.question and self._shown != self.coach.index:
            self._begin_step()
        return moving

    def _begin_step(self) -> None:
        self._shown, step = self.coach.index, self.coach.step
        self.desk.ready_all_guns()
        self.desk.selected = self.coach.unit(step.mark[0]).id if step.look == "card" and step.mark else None
        self.desk.complaint = ""
        self._take_up(self.match.question)
        self.table.camera.show_all()
        if self.coach.last and self.key not in self.window.settings.lessons_done:
            self.window.settings.lessons_done.append(self.key)
            self.window.store.save()

    def _open_menu(self) -> None:
        self._controls.release()
        self.window.push(Pause(self.window, self._play_again))

    def _play_again(self) -> None:
        self.window.push(LessonScreen(self.window, self.key, self._onward))

    def _show_me(self) -> None:
        self.desk.give(self.coach.answer())

    def draw(self, pen: Pen) -> None:
        layout = self._layout(pen)
        self._draw_card(pen, Rect(0, layout.top.bottom, layout.table.width, _CARD))
        super().draw(pen)
        self.cue = None
        if not self._pointing:
            return
        self._draw_look(pen, layout)
        self.cue, camera = self._cue(pen), self.table.camera
        if self.cue and self.cue.on_table and not camera.view.collidepoint(self.cue.pixel):
            whole = Button("Show the whole table", camera.show_all, lit=True)
            whole.draw(pen, Rect(layout.table.centerx - 104, layout.table.top + 16, 208, 40))
            self.cue = on_button(pen, whole.label)
        if self.cue and not self.cue.on_table:
            draw_cue(pen, self.cue, pen.area)

    @property
    def _pointing(self) -> bool:
        return self.match.question is not None and self.window.screens[-1] is self

    def _cue(self, pen: Pen) -> Cue | None:
        if not self.coach.yours:
            return None
        return (
            on_button(pen, "Ruler") if self.survey.ruler else next_click(self.coach, self.hand, self.table.camera, pen)
        )

    def _draw_table(self, pen: Pen, pointed: Unit | None) -> None:
        """Marks on the table go beneath the tags and the cards."""
        super()._draw_table(pen, pointed)
        if not self._pointing:
            return
        step, camera, battle = self.coach.step, self.table.camera, self.match.queue.battle
        for unit in map(self.coach.unit, step.mark):
            if unit.on_table:
                outline(pen, around(unit, camera))
        for at in battle.field.objectives if step.look == "score" else ():
            outline(pen, circle(at, OBJECTIVE_RANGE, camera), rounded=True)
        if not self.hand.prompt() and (cue := self._cue(pen)) and cue.on_table:
            draw_cue(pen, cue, self._layout(pen).table, self.table.ink.tags)
        self.table.tags.draw(pen.surface, battle, self.hand.ready, (), self.hand.shown)

    def _draw_look(self, pen: Pen, layout: Layout) -> None:
        step = self.coach.step
        if step.look in ("phases", "score"):
            topics = ("score",) if step.look == "score" else ("rally phase", "fight phase")
            first, *others = (spot.rect for spot in pen.spots if spot.topic in topics)
            outline(pen, first.unionall(others).inflate(6 * pen.scale, 10 * pen.scale).clip(pen.pixels(layout.top)))
        elif step.look:
            side = pen.pixels(layout.side)
            log = self.sidebar.log_area
            rect = log if step.look == "log" else side.move_to(height=log.top - side.top)
            outline(pen, rect.inflate(-2 * pen.scale, -2 * pen.scale))

    def _draw_card(self, pen: Pen, rect: Rect) -> None:
        steps, waiting = self.coach.lesson.steps, self.match.question is not None
        step = steps[index := max(self._shown, 0)]
        pen.fill(rect, NIGHT)
        pen.spot(rect)
        pen.box(rect.inflate(-16, -8), mixed(PANEL, BRASS, 0.08), mixed(PANEL, BRASS, 0.6), 8)
        room = rect.inflate(-48, -24)
        words = room.move_to(width=room.width - _BUTTONS - 24)
        pen.text(step.title, words.left, words.top + 11, HEADING, BRASS, width=words.width)
        pen.paragraph(step.say, Rect(words.left, words.top + 27, words.width, 3 * _WORDS.leading), _WORDS, TEXT)
        complaint = self.desk.complaint if self.coach.yours else ""
        if waiting:
            colour = mixed(BAD, TEXT, 0.25) if complaint else BRASS
            pen.text(complaint or step.ask, words.left, words.bottom - 13, STRONG, colour, width=words.width)
        side = Rect(room.right - _BUTTONS, room.top, _BUTTONS, room.height)
        number = list(lessons()).index(self.key) + 1
        pen.text(
            f"Lesson {number}, step {index + 1} of {len(steps)}", side.centerx, side.top + 11, SMALL, DIM, "centre"
        )
        for each, pip in enumerate(columns(Rect(side.left, side.top + 28, side.width, 4), len(steps), 2)):
            pen.fill(pip, BRASS if each <= index else EDGE)
        # Apart from Next, so that a double click does not do the step that follows.
        upper, lower = Rect(side.left, side.top + 42, side.width, 28), Rect(side.left, side.bottom - 44, side.width, 40)
        if not waiting:
            return
        if self.coach.yours:
            Button("Do it for me", self._show_me).draw(pen, upper)
        elif self.coach.last:
            pen.text(f"Lesson {number} complete. Well done!", words.left, words.bottom - 13, STRONG, GOOD)
            Button("All lessons", self.window.pop).draw(pen, upper)
            self._onward().draw(pen, lower)
        else:
            Button("Next", self.match.read_on, ENTER, lit=True).draw(pen, lower)
