"""The battle screen, with a challenge's card above the table."""

from collections.abc import Callable

from pygame import Rect

from game.files.exercises.challenges import challenges
from game.i18n import tr
from game.match.challenges.judge import TRIALS, Judgement
from game.model.decisions import Decision
from game.model.orders import Shoot
from game.model.units import Unit
from game.text.quantities import percent
from game.ui.battle.screen import BattleScreen
from game.ui.challenges.hints import ChallengeHintControl, Hints
from game.ui.challenges.match import ChallengeMatch
from game.ui.challenges.verdict import VerdictActions, VerdictScreen
from game.ui.graphics.pixels import Colour
from game.ui.panels.layout import BattleLayout
from game.ui.tools.aids.hint import circles_and_wedges
from game.ui.tutorial.card import CARD_WORDS, draw_card_frame, layout_under_card
from game.ui.tutorial.pause_menu import ExercisePauseMenu
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, DIM, GOOD, HEADING, SMALL, STRONG, TEXT
from game.ui.window import Window

_CARD, _BUTTONS = 120, 152


class ChallengeScreen(BattleScreen):
    """A challenge being played. `onward` makes the button that leads to the next, and `hints` outlast one try."""

    match: ChallengeMatch

    def __init__(self, window: Window, key: str, onward: Callable[[], Button], hints: Hints | None = None) -> None:
        match = ChallengeMatch(window, challenges()[key])
        super().__init__(window, match.setup, match.engine, match=match)
        self.key, self.challenge, self._onward = key, match.challenge, onward
        self.hints = hints or Hints(match.challenge)
        self._judgement: Judgement | None = None
        self._begin_decision(None)

    def close(self) -> None:
        super().close()
        self.match.abandon()

    def _layout(self, painter: Painter) -> BattleLayout:
        return layout_under_card(painter, _CARD)

    def _begin_decision(self, decision: Decision | None) -> None:
        super()._begin_decision(decision)
        self.hint_control = ChallengeHintControl(self.tool, self.hints)

    def update(self, seconds: float) -> bool:
        moving, judging = super().update(seconds), self.match.judgement
        self.turns.summary = ()
        if judging and judging.done():
            self._take_judgement()
        return moving

    def _take_judgement(self) -> Judgement:
        """The judge's finding, which is stored as soon as it is known."""
        if not self._judgement:
            assert self.match.judgement
            self._judgement = self.match.judgement.result()
            self.window.settings.note_challenge(self.key, self._judgement.percent, self.challenge.needed)
            self.window.store.save()
        return self._judgement

    def _roll_dice(self) -> None:
        self.match.roll_dice()
        self._undone()
        self.table.camera.show_all()

    def _open_result(self) -> None:
        self.match.queue.skip()
        self._result_shown = True
        actions = VerdictActions(self.hints, self._leave, self._try_again, self._onward())
        self.window.push(VerdictScreen(self.window, self.challenge, self._take_judgement(), self.match.lucky, actions))

    def _open_menu(self) -> None:
        self._controls.release()
        title, loss = tr("The challenge is paused"), tr("If you leave, your orders are forgotten.")
        self.window.push(ExercisePauseMenu(self.window, title, loss, self._play_again))

    def _leave(self) -> None:
        del self.window.screens[self.window.screens.index(self) :]

    def _try_again(self) -> None:
        self._leave()
        self._play_again()

    def _play_again(self) -> None:
        self.window.push(ChallengeScreen(self.window, self.key, self._onward, self.hints))

    def _acting_side(self) -> int | None:
        return self.challenge.first

    def _instruction(self) -> tuple[str, Colour]:
        match = self.match
        if self.overlays.ruler or match.queue.playing or (match.planning.decision and not match.judgement):
            return super()._instruction()
        if not match.judgement:
            return tr("No order is left to give. Roll the dice, or undo to change your plan."), TEXT
        if self._judgement:
            return tr("Your orders have been judged."), TEXT
        return tr("Judging your orders: {done} of {total} trials.", done=match.trials_done, total=TRIALS), TEXT

    def _main_buttons(self) -> list[Button]:
        if self.match.judgement:
            action = self._open_result if self._judgement else None
            return [Button("show the result", tr("Show the result"), action, lit=True)]
        if self.match.planning.decision:
            return super()._main_buttons()
        return [Button("roll the dice", tr("Roll the dice"), self._roll_dice, keys.END_PHASE, lit=True)]

    def draw(self, painter: Painter) -> None:
        self._draw_card(painter, draw_card_frame(painter, _CARD))
        super().draw(painter)

    def _draw_table(self, painter: Painter, pointed: Unit | None) -> None:
        """A planned shot leaves no other sign on the table, so each has an arrow."""
        super()._draw_table(painter, pointed)
        if self.match.judgement:
            return
        for order, battle, *_ in self.match.planning.plan:
            if isinstance(order, Shoot):
                self.table.canvas.tint(circles_and_wedges(battle, order), ACCENT, 48, 2)
                for target in map(battle.target, order.targets):
                    self.table.canvas.arrow((battle.carrier_of(battle.units[order.unit]).centre, target.centre), ACCENT)

    def _draw_card(self, painter: Painter, room: Rect) -> None:
        challenge, hint = self.challenge, self.hints.words
        words = room.move_to(width=room.width - _BUTTONS - 24)
        taken = painter.text(challenge.ask, words.left, words.top + 11, HEADING, ACCENT, width=words.width) + 16
        needed = tr("Your orders need a chance of {chance}.", chance=percent(challenge.needed / 100))
        painter.text(needed, words.left + taken, words.top + 12, STRONG, TEXT, width=words.width - taken)
        story = Rect(words.left, words.top + 28, words.width, 2 * CARD_WORDS.leading)
        painter.paragraph(hint or challenge.story, story, CARD_WORDS, GOOD if hint else TEXT)
        if self.match.judgement:
            how = tr("This is one way that your turn could go. These dice do not count.")
        else:
            how = tr("No die is rolled yet. Powers and charges seem to work, and the odds leave out earlier shots.")
        painter.text(how, words.left, words.bottom - 10, SMALL, DIM, width=words.width)
        side = Rect(room.right - _BUTTONS, room.top, _BUTTONS, 28)
        place = tr(
            "Challenge {number} of {total}", number=list(challenges()).index(self.key) + 1, total=len(challenges())
        )
        painter.text(place, side.centerx, side.top + 11, SMALL, DIM, "centre")
        Button("start again", tr("Start again"), self._try_again).draw(painter, side.move(0, 28))
        if not self.match.judgement and self.match.planning.decision:
            tip = tr("Gives no more orders, and has those that you have given judged.")
            Button("roll the dice", tr("Roll the dice"), self._roll_dice, tip=tip).draw(painter, side.move(0, 64))
