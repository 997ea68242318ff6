"""The cards that ask whether a unit leaves its fight: by withdrawing, or by hit and run."""

from functools import partial

from game.i18n import tr, tr_name, translatable
from game.model import decisions as ask
from game.model.events import MoveKind
from game.model.orders import Accept, Decline, Withdraw
from game.model.units import Unit
from game.rules.distance_rolls import distance_roll
from game.text.quantities import metres_text
from game.ui.odds_cards.retreats import leaving_rows
from game.ui.tools.prompts.reactions import Answers, ReactionTool
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool
from game.ui.widgets.cards import CardRow, Divider, Rows, TextRow, remark
from game.ui.widgets.theme import STRONG

WITHDRAWAL_TERMS = translatable(
    "If it passes, it moves out of the fight and does nothing more this turn. If it fails, it strikes no blows this "
    "turn."
)


def withdrawal_rows(tool: Tool, unit: Unit) -> Rows:
    """The odds of a squad's withdrawal, worked out in the tool's background."""
    return tool.results.rows(Withdraw(unit.id), partial(leaving_rows, tool.battle, unit, unit.slowest_move))


class WithdrawalTool(ReactionTool):
    """Offers the withdrawals when nothing else is left to do in the Movement phase."""

    def __init__(self, selection: Selection, decision: ask.Withdrawal) -> None:
        self._units = [selection.match.engine.battle.units[id] for id in decision.units]
        foes = sorted({foe for unit in self._units for foe in unit.foes})
        super().__init__(selection, decision, decision.units[0], foes)

    def question(self) -> tuple[Rows, Answers]:
        rows: list[CardRow] = []
        for unit in self._units:
            if len(self._units) > 1:
                rows.append(TextRow(tr_name(unit.name), STRONG))
            rows += withdrawal_rows(self, unit)
        answers = [(tr("Withdraw {unit}", unit=tr_name(unit.name)), Withdraw(unit.id)) for unit in self._units]
        return (*rows, Divider(), remark(tr(WITHDRAWAL_TERMS))), (*answers, (tr("Fight on"), Decline()))


class HitAndRunTool(ReactionTool):
    def __init__(self, selection: Selection, decision: ask.LeaveFight) -> None:
        self._unit = selection.match.engine.battle.units[decision.unit]
        super().__init__(selection, decision, decision.unit, self._unit.foes)

    def question(self) -> tuple[Rows, Answers]:
        distance = distance_roll(MoveKind.HIT_AND_RUN)
        least, *_, most = sorted(map(distance.metres, distance.outcomes))
        rows = self.results.rows(self._unit.id, partial(leaving_rows, self.battle, self._unit, most))
        terms = tr(
            "If it passes, it rolls two dice for a move of {least} to {most}. If it fails, nothing is lost.",
            least=metres_text(least),
            most=metres_text(most),
        )
        return (*rows, Divider(), remark(terms)), ((tr("Hit and run"), Accept()), (tr("Fight on"), Decline()))
