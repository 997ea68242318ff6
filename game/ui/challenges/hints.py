"""A challenge's own hints, which take the place of the computer's."""

from game.files.exercises.challenges import Challenge
from game.i18n import tr
from game.ui.tools.aids.hint import HintControl
from game.ui.tools.tool import Tool
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button


class Hints:
    """Each press of the button shows a plainer hint, and a press after the last puts them away."""

    def __init__(self, challenge: Challenge) -> None:
        self._hints, self._number = challenge.hints, 0

    @property
    def words(self) -> str:
        """The hint that is being shown, if one is."""
        if not self._number:
            return ""
        hint = self._hints[self._number - 1]
        return tr("Hint {number} of {total}: {hint}", number=self._number, total=len(self._hints), hint=hint)

    def button(self) -> Button:
        return Button("hint", tr("Hint"), self._next, keys.HINT, lit=bool(self._number))

    def _next(self) -> None:
        self._number = (self._number + 1) % (len(self._hints) + 1)


class ChallengeHintControl(HintControl):
    def __init__(self, tool: Tool, hints: Hints) -> None:
        super().__init__(tool, None)
        self._hints = hints

    def button(self) -> Button:
        return self._hints.button()
