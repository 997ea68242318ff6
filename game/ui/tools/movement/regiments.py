"""A regiment's move: a march, a reform on the spot, breaking ranks, and forming up again."""

from functools import partial
from typing import TypeVar

from game.model.orders import BreakRanks, Order, Reform
from game.model.refusals import Refusal, RefusalCode
from game.model.units import TurnFlag
from game.rules.movement.planners import Plan, Planner, RegimentPlanner, SquadPlanner, reform_plan
from game.text.formations import formation_text
from game.text.refusals import explain
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import SEARCHING
from game.ui.tools.frontage import FrontageControl, draw_handles, on_handle
from game.ui.tools.movement.editor import MoveEditor
from game.ui.tools.movement.squads import SquadMoveEditor
from game.ui.tools.pointer import Pointer
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, HEADING

P = TypeVar("P", bound=Planner)

_REFORM = "A reform takes its whole move, and it cannot charge this turn."
_FORM_UP = "Forming up takes its whole move, and it cannot charge this turn."
_BREAK_RANKS = (
    "Move as a squad does, to climb or to pass a narrow place. Until it forms up again, which takes a whole move, "
    "it has no ranks, fires snap shots, and cannot charge, embark or go to ground."
)
_LOOSE = "Out of ranks: it fires snap shots, and cannot charge until it has formed up."


class _FormationEditor(MoveEditor[P]):
    """While it has a `frontage`, its draft is a block on the spot, whose frontage and facing the player sets."""

    frontage: FrontageControl | None = None

    @property
    def may_change_formation(self) -> bool:
        return self.planner.rolled is None and len(self.planners) == 1

    def begin(self, frontage: FrontageControl) -> None:
        self.frontage, self.draft = frontage, self.planner.stay()

    def draft_order(self, draft: Plan) -> Order:
        return self._reform(self.frontage) if self.frontage else super().draft_order(draft)

    def _reform(self, frontage: FrontageControl) -> Reform:
        return Reform(self.unit.id, frontage.facing % 360, frontage.files)

    def redraft(self, draft: Plan, pointer: Pointer | None) -> Plan:
        if not self.frontage:
            return super().redraft(draft, pointer)
        self.frontage.point(pointer)
        order = self._reform(self.frontage)
        return self.results.aim(self.frontage, order, partial(reform_plan, self.battle, order)) or draft

    def grab(self, pointer: Pointer) -> bool:
        if not self.frontage or not self.draft:
            return super().grab(pointer)
        if block := self.draft.unit.block:
            self.frontage.grab(block, pointer)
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
            return SEARCHING
        if self.unit.block:
            return TextRow(f"Reform: {formation_text(plan.unit)}", HEADING), remark(_REFORM)
        return TextRow(f"Form up: {formation_text(plan.unit)}", HEADING), remark(_FORM_UP)

    def hint(self) -> str:
        if not self.frontage or not self.draft:
            return super().hint()
        if self.draft.refusal:
            return explain(self.draft.refusal)
        return "Drag a brass handle for the frontage, or anywhere else for the facing. Then confirm."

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
            return "Drag from here to wheel it."
        return "To reform, drag a brass handle for the frontage, or the block for the facing."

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
        reform = Button("reform", "Reform", self._begin_reform, keys.MANOEUVRE, tip=_REFORM)
        scatter = Button(
            "break ranks", "Break ranks", partial(self.give, BreakRanks(self.unit.id)), keys.AIM, tip=_BREAK_RANKS
        )
        return [reform, scatter] * self.may_change_formation


class BrokenRanksEditor(_FormationEditor[SquadPlanner], SquadMoveEditor):
    """A regiment that is out of its ranks."""

    def _begin_forming_up(self) -> None:
        self.begin(FrontageControl.facing_the_enemy(self.battle, self.unit))

    def headline(self, plan: Plan) -> Rows:
        return *super().headline(plan), *(() if self.frontage else (remark(_LOOSE, ACCENT),))

    def action_buttons(self) -> list[Button]:
        if self.frontage:
            return self.frontage.action_buttons()
        if TurnFlag.BROKE_RANKS in self.unit.turn_flags:
            button = Button(
                "form up",
                "Form up",
                None,
                keys.MANOEUVRE,
                tip=explain(Refusal(RefusalCode.BROKE_RANKS, self.unit.name)),
            )
        else:
            button = Button("form up", "Form up", self._begin_forming_up, keys.MANOEUVRE, tip=_FORM_UP)
        return [button] * (self.may_change_formation and not self.draft)
