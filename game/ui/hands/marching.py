"""A regiment's move: a march, or a reform on the spot."""

from game.model.orders import Reform
from game.rules.planning import BlockPlanner, Plan
from game.ui.hands.arraying import Array, draw_handles, formation, on_handle
from game.ui.hands.hand import Pointer
from game.ui.hands.route import Route
from game.ui.kit import keys
from game.ui.kit.cards import Rows, Words, remark
from game.ui.kit.theme import HEADING
from game.ui.kit.widgets import Button
from game.ui.table.ink import Ink

_COST = "A reform takes its whole move, and it cannot charge this turn."


class Marching(Route[BlockPlanner]):
    _array: Array

    @property
    def _may_reform(self) -> bool:
        return self.planner.rolled is None and len(self.planners) == 1

    def _begin_reform(self) -> None:
        block = self.planner.block
        self._array = Array(self.unit, block.facing, block.files)
        self._reform()

    def _reform(self) -> None:
        self.plan = self.draft = self.planner.reform(self._array.facing, self._array.files)

    def redraft(self, draft: Plan, pointer: Pointer | None) -> Plan:
        return self.planner.reform(self._array.facing, self._array.files) if self._array.point(pointer) else draft

    def on_itself(self) -> str:
        if not self._may_reform:
            return "Drag from here to wheel it."
        return "To reform, drag a brass handle for the frontage, or the block for the facing."

    def grab(self, pointer: Pointer) -> bool:
        if not self.draft and self._may_reform and (self.own(pointer) or on_handle(self.planner.block, pointer)):
            self._begin_reform()
        if not self.draft or not self.draft.unit.block:
            return super().grab(pointer)
        self._array.grab(self.draft.unit.block, pointer)
        return True

    def drop(self, done: bool) -> None:
        if self.draft:
            self._array.drop()
        super().drop(done)

    def headline(self, plan: Plan) -> Rows:
        if isinstance(plan.order, Reform):
            return Words(f"Reform: {formation(plan.unit)}", HEADING), remark(_COST)
        return super().headline(plan)

    def hint(self) -> str:
        if self.draft:
            return "Drag a brass handle for the frontage, or anywhere else for the facing. Then confirm."
        return super().hint()

    def tools(self) -> list[Button]:
        if self.draft:
            return self._array.tools(self._reform)
        return [Button("Reform", self._begin_reform, keys.MANOEUVRE, tip=_COST)] * self._may_reform

    def draw_reach(self, ink: Ink) -> None:
        if not self.draft:
            super().draw_reach(ink)

    def draw_over(self, ink: Ink) -> None:
        super().draw_over(ink)
        if self._may_reform and (block := self.draft.unit.block if self.draft else self.planner.block):
            draw_handles(ink, block)
