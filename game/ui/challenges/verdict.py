"""The verdict on a challenge: the chance of the player's orders, the chance needed, and where it came from."""

from typing import NamedTuple

from pygame import Rect

from game.files.exercises.challenges import Challenge
from game.i18n import tr
from game.match.challenges.judge import Factor, Judgement
from game.match.positions import opening
from game.text.quantities import percent
from game.ui.challenges.explanation import factor_text, means_text, telling_factors
from game.ui.challenges.hints import Hints
from game.ui.forms.layout import dialog
from game.ui.graphics.pixels import Colour
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, button_row, caption, columns
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, BORDER, DIM, GOOD, RAISED, SMALL, STRONG, TEXT, TITLE
from game.ui.window import Screen, Window

_MOST_ROWS, _ROW = 9, 28
_FIGURE = 104


class VerdictActions(NamedTuple):
    hints: Hints
    leave: Action
    try_again: Action
    onward: Button


class VerdictScreen(Screen):
    """`lucky` says whether the turn that the player watched met the goal."""

    over = True

    def __init__(
        self, window: Window, challenge: Challenge, judgement: Judgement, lucky: bool, actions: VerdictActions
    ) -> None:
        super().__init__(window)
        self.judgement, self.won = judgement, judgement.percent >= challenge.needed
        self._challenge, self._lucky, self._actions = challenge, lucky, actions
        self._factors = telling_factors(judgement, opening(challenge), _MOST_ROWS)

    def draw(self, painter: Painter) -> None:
        room = dialog(painter, 960, 424 + _ROW * max(len(self._factors), 1))
        colour = GOOD if self.won else BAD
        title = tr("Challenge won") if self.won else tr("Not likely enough")
        painter.text(title, room.centerx, room.top + 16, TITLE, colour, "centre")
        painter.text(self._summary(), room.centerx, room.top + 50, BODY, DIM, "centre", room.width)
        self._draw_chances(painter, Rect(room.left, room.top + 76, room.width, 116), colour)
        self._draw_factors(painter, Rect(room.left, room.top + 212, room.width, _ROW))
        hint = self._actions.hints.words
        words = self._challenge.moral if self.won else hint or tr("Try other orders, or ask for a hint.")
        ink = ACCENT if self.won else GOOD if hint else DIM
        painter.paragraph(words, Rect(room.left, room.bottom - 96, room.width, 40), BODY, ink)
        button_row(painter, Rect(room.left, room.bottom - 44, room.width, 44), self._buttons())

    def _summary(self) -> str:
        successes, trials = self.judgement.successes, self.judgement.trials
        count = tr("Your orders worked in {successes} of {trials} trials.", successes=successes, trials=trials)
        if self._lucky == self.won:
            return count
        if self._lucky:
            return " ".join((count, tr("The turn that you watched was a lucky one, and luck does not count.")))
        return " ".join((count, tr("The turn that you watched was an unlucky one, and luck does not count.")))

    def _buttons(self) -> list[Button]:
        hints, leave, try_again, onward = self._actions
        return [
            Button("look at the table", tr("Look at the table"), self.window.pop, ESCAPE),
            Button("all challenges", tr("All challenges"), leave),
            *([] if self.won else [hints.button()]),
            Button("try again", tr("Try again"), try_again, None if self.won else ENTER, lit=not self.won),
            Button(onward.id, onward.label, onward.action, ENTER if self.won else None, lit=self.won),
        ]

    def _draw_chances(self, painter: Painter, rect: Rect, colour: Colour) -> None:
        """The three chances as figures, and on one scale."""
        painter.box(rect, BACKGROUND, BORDER, 8)
        chances = (
            (tr("Your chance"), self.judgement.percent / 100, colour),
            (tr("Needed"), self._challenge.needed / 100, TEXT),
            (tr("Best known"), self._challenge.best / 100, ACCENT),
        )
        for (name, chance, ink), cell in zip(chances, columns(rect.inflate(-240, 0), 3), strict=True):
            painter.text(percent(chance), cell.centerx, rect.top + 28, TITLE, ink, "centre")
            painter.text(name, cell.centerx, rect.top + 56, SMALL, DIM, "centre")
        scale = Rect(rect.left + 24, rect.bottom - 32, rect.width - 48, 12)
        _draw_bar(painter, scale, chances[0][1], colour)
        for _, chance, ink in chances[1:]:
            painter.fill(Rect(scale.left + round(chance * scale.width) - 1, scale.top - 6, 3, 24), ink)

    def _draw_factors(self, painter: Painter, row: Rect) -> None:
        caption(painter, tr("Where the chance came from"), row.left + 8, row.centery)
        names = tr("How often"), tr("Chance then"), tr("Otherwise")
        for name, cell in zip(names, _figure_cells(row), strict=True):
            caption(painter, name, cell.left, row.centery)
        if not self._factors:
            painter.text(tr("Your orders put the enemy in no danger."), row.left + 8, row.centery + _ROW)
        for number, factor in enumerate(self._factors, 1):
            self._draw_factor(painter, row.move(0, _ROW * number), factor)

    def _draw_factor(self, painter: Painter, row: Rect, factor: Factor) -> None:
        painter.fill(row.move_to(height=1), RAISED)
        often, then, otherwise = _figure_cells(row)
        left, width = row.left + 8, often.left - row.left - 24
        taken = painter.text(factor_text(factor, opening(self._challenge)), left, row.centery, width=width) + 8
        if means := means_text(factor):
            painter.text(means, left + taken, row.centery + 1, SMALL, DIM, width=width - taken)
        painter.text(percent(factor.share), often.left, row.centery, STRONG)
        _draw_bar(painter, Rect(often.left + 42, row.centery - 3, 44, 6), factor.share, DIM)
        for chance, cell in ((factor.chance_then, then), (factor.chance_otherwise, otherwise)):
            painter.text("–" if chance is None else percent(chance), cell.left, row.centery)


def _figure_cells(row: Rect) -> list[Rect]:
    return columns(Rect(row.right - 3 * _FIGURE + 16, row.top, 3 * _FIGURE, row.height), 3, 0)


def _draw_bar(painter: Painter, rect: Rect, share: float, colour: Colour) -> None:
    painter.fill(rect, RAISED)
    painter.fill(rect.move_to(width=round(share * rect.width)), colour)
