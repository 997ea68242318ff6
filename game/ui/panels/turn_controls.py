"""Keeps track of the summary that opens a person's turn, and of the button that skips the enemy's turn."""

from game.files.settings import AnimationSpeed, Settings
from game.i18n import tr
from game.model.battle import Phase
from game.model.decisions import Act, Decision
from game.ui.panels.cards.turn_summary import turn_summary_rows
from game.ui.tools.selection import Selection
from game.ui.widgets.buttons import ENTER, Button
from game.ui.widgets.cards import Rows


class TurnControls:
    """`summary` has rows from the start of a person's turn until they select a unit or give an order."""

    def __init__(self, selection: Selection, settings: Settings) -> None:
        self._selection, self._match, self._settings = selection, selection.match, settings
        # A save that was made in the middle of a turn opens with no summary.
        self._opened = None if selection.match.queue.battle.phase is Phase.MOVEMENT else self._turn
        self._skipped: tuple[int, int] | None = None
        self._opening: tuple[Decision, int | None] | None = None
        self.summary: Rows = ()

    @property
    def _turn(self) -> tuple[int, int]:
        return self._match.queue.battle.round, self._match.queue.battle.side

    @property
    def speed(self) -> AnimationSpeed:
        """The speed of animations, which is instant in a turn that is being skipped."""
        return AnimationSpeed.INSTANT if self._skipped == self._turn else self._settings.speed

    def buttons(self) -> list[Button]:
        battle = self._match.queue.battle
        if not battle.round or battle.side in self._match.humans:
            return []
        tip = tr("Shows the rest of the enemy's turn at once. You are still asked for your reactions.")
        return [
            Button("skip its turn", tr("Skip its turn"), self._skip, ENTER, lit=self._skipped == self._turn, tip=tip)
        ]

    def _skip(self) -> None:
        self._skipped = self._turn

    def update(self) -> None:
        match, question = self._match, self._match.question
        if isinstance(question, Act) and self._opened != self._turn:
            self._opened, self._opening = self._turn, (question, self._selection.selected)
            first = self._turn == (1, match.queue.battle.first)
            self.summary = () if first else turn_summary_rows(match.queue.battle, match.engine.events)
        elif self._selection.group or self._opening != (question, self._selection.selected):
            self.summary = ()
