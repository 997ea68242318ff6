"""The editors for regiments: a march, a reform on the spot, breaking ranks, and forming up again."""

from functools import partial
from typing import TypeVar

from game.i18n import tr, translatable
from game.model.orders import BreakRanks, Order, Reform
from game.model.refusals import Refusal, RefusalCode
from game.model.units import TurnFlag
from game.rules.movement.move_distances import move_after_reform
from game.rules.movement.planners import Plan, Planner, RegimentPlanner, SquadPlanner, reform_plan
from game.text.descriptions.units import formation_text
from game.text.quantities import metres_text
from game.text.refusals import explain
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import searching_rows
from game.ui.tools.frontage import FrontageControl, draw_handles, frontage_instruction, on_handle
from game.ui.tools.movement.editor import MoveEditor
from game.ui.tools.movement.squads import SquadMoveEditor
from game.ui.tools.pointer import Pointer
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, HEADING

P = TypeVar("P", bound=Planner)

_REFORM = translatable("A reform takes its whole move, and it cannot charge this turn.")
_REFORM_TO_MUSIC = translatable("With its musician it may then march {distance}, but it cannot charge this turn.")
_FORM_UP = translatable("Forming up takes its whole move, and it cannot charge this turn.")
_BREAK_RANKS = translatable(
    "Move as a squad does, to climb or to pass a narrow place. Until it forms up again, which takes a whole move, "
    "it has no ranks, fires snap shots, and cannot charge, embark or go to ground."
)
_OUT_OF_RANKS = translatable("Out of ranks: it fires snap shots, and cannot charge until it has formed up.")


class _FormationEditor(MoveEditor[P]):
    """An editor that can also reform its regiment. While it has a `frontage`, its draft is the reformed block."""

    frontage: FrontageControl | None = None

    @property
    def may_change_formation(self) -> bool:
        return self.planner.rolled is None and len(self.planners) == 1

    def _reform_terms(self) -> str:
        if metres := move_after_reform(self.unit):
            return tr(_REFORM_TO_MUSIC, distance=metres_text(metres))
        return tr(_REFORM)

    def begin(self, frontage: FrontageControl) -> None:
        self.frontage, self.draft = frontage, self.planner.stay()

    def draft_order(self, draft: Plan) -> Order:
        return self.frontage.order if self.frontage else super().draft_order(draft)

    def redraft(self, draft: Plan, pointer: Pointer | None) -> Plan:
        if not self.frontage:
            return super().redraft(draft, pointer)
        self.frontage.point(pointer)
        order = self.frontage.order
        return self.results.aim(self.frontage, order, partial(reform_plan, self.battle, order)) or draft

    def grab(self, pointer: Pointer) -> bool:
        if not self.frontage or not self.draft:
            return super().grab(pointer)
        self.frontage.grab(self.draft.unit, pointer)
        return True

    def drop(self, done: bool) -> None:
        if self.frontage:
            self.frontage.drop()
        super().drop(done)

    def back(self) -> bool:
        self.frontage = None
        return super().back()

    def headline(self, plan: Plan) -> Rows:
        if not self.frontage:
            return super().headline(plan)
        if not isinstance(plan.order, Reform):
            return searching_rows()
        formation = formation_text(plan.unit)
        if self.unit.block:
            return TextRow(tr("Reform: {formation}", formation=formation), HEADING), remark(self._reform_terms())
        return TextRow(tr("Form up: {formation}", formation=formation), HEADING), remark(tr(_FORM_UP))

    def instruction(self) -> str:
        if not self.frontage or not self.draft:
            return super().instruction()
        if self.draft.refusal:
            return explain(self.draft.refusal)
        return frontage_instruction() + " " + tr("Then confirm.")

    def draw_reach(self, canvas: TableCanvas) -> None:
        if not self.frontage:
            super().draw_reach(canvas)

    def draw_over(self, canvas: TableCanvas) -> None:
        super().draw_over(canvas)
        if self.may_change_formation and (block := (self.draft.unit if self.draft else self.unit).block):
            draw_handles(canvas, block)


class RegimentMoveEditor(_FormationEditor[RegimentPlanner]):
    def _begin_reform(self) -> None:
        self.begin(FrontageControl(self.unit, self.planner.block.facing, self.planner.block.files))

    def hover_text(self) -> str:
        if not self.may_change_formation:
            return tr("Drag from here to wheel it.")
        return tr("To reform, drag a brass handle for the frontage, or the block for the facing.")

    def grab(self, pointer: Pointer) -> bool:
        if (
            not self.draft
            and self.may_change_formation
            and (self.own(pointer) or on_handle(self.planner.block, pointer))
        ):
            self._begin_reform()
        return super().grab(pointer)

    def action_buttons(self) -> list[Button]:
        if self.frontage:
            return self.frontage.action_buttons()
        if not self.may_change_formation:
            return []
        break_ranks = partial(self.give, BreakRanks(self.unit.id))
        return [
            Button("reform", tr("Reform"), self._begin_reform, keys.MANOEUVRE, tip=self._reform_terms()),
            Button("break ranks", tr("Break ranks"), break_ranks, keys.AIM, tip=tr(_BREAK_RANKS)),
        ]


class BrokenRanksEditor(_FormationEditor[SquadPlanner], SquadMoveEditor):
    """The editor for a regiment that is out of ranks: it moves as a squad does, or forms up."""

    def _begin_forming_up(self) -> None:
        self.begin(FrontageControl.facing_the_enemy(self.battle, self.unit))

    def headline(self, plan: Plan) -> Rows:
        rows = super().headline(plan)
        return rows if self.frontage else (*rows, remark(tr(_OUT_OF_RANKS), ACCENT))

    def action_buttons(self) -> list[Button]:
        if self.frontage:
            return self.frontage.action_buttons()
        if self.draft or not self.may_change_formation:
            return []
        if TurnFlag.BROKE_RANKS in self.unit.turn_flags:
            action, tip = None, explain(Refusal(RefusalCode.BROKE_RANKS, self.unit.name))
        else:
            action, tip = self._begin_forming_up, tr(_FORM_UP)
        return [Button("form up", tr("Form up"), action, keys.MANOEUVRE, tip=tip)]
