"""What belongs to one turn of a battle: the summary that opens it, and the wish to skip the computer's."""

from game.files.settings import AnimationSpeed, Settings
from game.model.battle import Phase
from game.model.decisions import Act, Decision
from game.ui.panels.turn_summary import turn_summary_rows
from game.ui.tools.selection import Selection
from game.ui.widgets.buttons import ENTER, Button
from game.ui.widgets.cards import Rows


class TurnControls:
    """`summary` stands from the opening of a person's turn until they choose a unit or give an order."""

    def __init__(self, selection: Selection, settings: Settings) -> None:
        self._selection, self._match, self._settings = selection, selection.match, settings
        # A save that was made in the middle of a turn opens with no summary.
        self._opened = None if selection.match.queue.battle.phase is Phase.MOVEMENT else self._now
        self._skipped: tuple[int, int] | None = None
        self._opening: tuple[Decision, int | None] | None = None
        self.summary: Rows = ()

    @property
    def _now(self) -> tuple[int, int]:
        return self._match.queue.battle.round, self._match.queue.battle.side

    @property
    def speed(self) -> AnimationSpeed:
        return AnimationSpeed.INSTANT if self._skipped == self._now else self._settings.speed

    def buttons(self) -> list[Button]:
        battle = self._match.queue.battle
        if not battle.round or battle.side in self._match.humans:
            return []
        tip = "Shows the rest of the computer's turn at once. You are still asked for your reactions."
        return [Button("skip its turn", "Skip its turn", self._skip, ENTER, lit=self._skipped == self._now, tip=tip)]

    def _skip(self) -> None:
        self._skipped = self._now

    def update(self) -> None:
        match, question = self._match, self._match.question
        if isinstance(question, Act) and self._opened != self._now:
            self._opened, self._opening = self._now, (question, self._selection.selected)
            first = self._now == (1, match.queue.battle.first)
            self.summary = () if first else turn_summary_rows(match.queue.battle, match.engine.events)
        elif self._opening != (question, self._selection.selected):
            self.summary = ()
