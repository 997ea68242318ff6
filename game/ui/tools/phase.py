"""What the Movement, Shooting and Charge tools share: selecting a unit, and ending the phase."""

from functools import partial

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Phase
from game.model.decisions import Act
from game.model.orders import EndPhase
from game.text.lists import join_names
from game.text.prompts import prompt
from game.text.value_labels import label
from game.ui.tools.prompts.prompt import Prompt
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool
from game.ui.widgets import keys
from game.ui.widgets.buttons import ESCAPE, Button
from game.ui.widgets.cards import Rows, TextRow, remark
from game.ui.widgets.theme import BAD, STRONG


class PhaseTool(Tool):
    """Asks the player to confirm before it ends a phase in which units can still act."""

    def __init__(self, selection: Selection, decision: Act) -> None:
        super().__init__(selection)
        self.decision, self.side, self.ready = decision, decision.side, decision.units
        self._ending = False

    def still_to_act(self) -> list[str]:
        """The names of the units that would lose something if the phase ended now."""
        decision = self.decision
        # A power can wait until the Shooting phase, and a player who is offered nothing else needs no second question.
        casters = decision.casters if decision.phase is Phase.SHOOTING and decision.units else ()
        return [tr_name(self.battle.units[id].name) for id in dict.fromkeys((*decision.units, *casters))]

    def ending_warning(self) -> str:
        """What would be lost for good if the phase ended now, if anything."""
        return ""

    def select(self, id: int | None) -> None:
        super().select(id)
        self._ending = False

    def back(self) -> bool:
        if self._ending:
            self._ending = False
            return True
        return super().back()

    def instruction(self) -> str:
        return prompt(self.battle, self.decision)

    def buttons(self) -> list[Button]:
        return [Button("end phase", tr("End phase"), self._end, keys.END_PHASE, lit=True)]

    def _end(self) -> None:
        if self.still_to_act():
            self.select(None)
            self._ending = True
        else:
            self.selection.give(EndPhase())

    def prompt(self) -> Prompt | None:
        if not self._ending:
            return None
        still_to_act = self.still_to_act()
        question = tr_plural(
            "End the {phase} phase? {count} unit can still act.",
            "End the {phase} phase? {count} units can still act.",
            len(still_to_act),
            phase=label(self.decision.phase),
        )
        rows: Rows = TextRow(question, STRONG), remark(join_names(still_to_act))
        if warning := self.ending_warning():
            rows += (TextRow(warning, STRONG, BAD),)
        end = Button("end it", tr("End it"), partial(self.selection.give, EndPhase()), keys.END_PHASE, lit=True)
        return Prompt(self.decision.side, rows, (end, Button("not yet", tr("Not yet"), self.back, ESCAPE)))
