"""A regiment's move: a march, a reform on the spot, breaking ranks, and forming up again."""

from functools import partial
from typing import TypeVar

from game.model.orders import BreakRanks, Order, Reform
from game.model.refusals import Bar, Refusal
from game.model.units import Deed
from game.model.words.refusals import explain
from game.rules.planning import BlockPlanner, Plan, Planner, SquadPlanner, reform_plan
from game.ui.hands.arraying import Array, draw_handles, formation, on_handle
from game.ui.hands.hand import Pointer
from game.ui.hands.later import SEARCHING
from game.ui.hands.route import Route
from game.ui.hands.walking import Walking
from game.ui.kit import keys
from game.ui.kit.cards import Rows, Words, remark
from game.ui.kit.theme import BRASS, HEADING
from game.ui.kit.widgets import Button
from game.ui.table.ink import Ink

P = TypeVar("P", bound=Planner)

_REFORM = "A reform takes its whole move, and it cannot charge this turn."
_FORM_UP = "Forming up takes its whole move, and it cannot charge this turn."
_BREAK_RANKS = (
    "Move as a squad does, to climb or to pass a narrow place. Until it forms up again, which takes a whole move, "
    "it has no ranks, fires snap shots, and cannot charge, embark or go to ground."
)
_LOOSE = "Out of ranks: it fires snap shots, and cannot charge until it has formed up."


class _Arraying(Route[P]):
    """While it has an `array`, its draft is a block on the spot, whose frontage and facing the player sets."""

    array: Array | None = None

    @property
    def may_array(self) -> bool:
        return self.planner.rolled is None and len(self.planners) == 1

    def begin(self, array: Array) -> None:
        self.array, self.draft = array, self.planner.stay()

    def drafted(self, draft: Plan) -> Order:
        return self._reform(self.array) if self.array else super().drafted(draft)

    def _reform(self, array: Array) -> Reform:
        return Reform(self.unit.id, array.facing % 360, array.files)

    def redraft(self, draft: Plan, pointer: Pointer | None) -> Plan:
        if not self.array:
            return super().redraft(draft, pointer)
        self.array.point(pointer)
        order = self._reform(self.array)
        return self.later.aim(self.array, order, partial(reform_plan, self.battle, order)) or draft

    def grab(self, pointer: Pointer) -> bool:
        if not self.array or not self.draft:
            return super().grab(pointer)
        if block := self.draft.unit.block:
            self.array.grab(block, pointer)
        return True

    def drop(self, done: bool) -> None:
        if self.array:
            self.array.drop()
        super().drop(done)

    def back(self) -> bool:
        self.array = None
        return super().back()

    def headline(self, plan: Plan) -> Rows:
        if not self.array:
            return super().headline(plan)
        if not isinstance(plan.order, Reform):
            return SEARCHING
        if self.unit.block:
            return Words(f"Reform: {formation(plan.unit)}", HEADING), remark(_REFORM)
        return Words(f"Form up: {formation(plan.unit)}", HEADING), remark(_FORM_UP)

    def hint(self) -> str:
        if not self.array or not self.draft:
            return super().hint()
        if self.draft.refusal:
            return explain(self.draft.refusal)
        return "Drag a brass handle for the frontage, or anywhere else for the facing. Then confirm."

    def draw_reach(self, ink: Ink) -> None:
        if not self.array:
            super().draw_reach(ink)

    def draw_over(self, ink: Ink) -> None:
        super().draw_over(ink)
        if self.may_array and (block := (self.draft.unit if self.draft else self.unit).block):
            draw_handles(ink, block)


class Marching(_Arraying[BlockPlanner]):
    def _begin_reform(self) -> None:
        self.begin(Array(self.unit, self.planner.block.facing, self.planner.block.files))

    def on_itself(self) -> str:
        if not self.may_array:
            return "Drag from here to wheel it."
        return "To reform, drag a brass handle for the frontage, or the block for the facing."

    def grab(self, pointer: Pointer) -> bool:
        if not self.draft and self.may_array and (self.own(pointer) or on_handle(self.planner.block, pointer)):
            self._begin_reform()
        return super().grab(pointer)

    def tools(self) -> list[Button]:
        if self.array:
            return self.array.tools()
        reform = Button("Reform", self._begin_reform, keys.MANOEUVRE, tip=_REFORM)
        scatter = Button("Break ranks", partial(self.give, BreakRanks(self.unit.id)), keys.AIM, tip=_BREAK_RANKS)
        return [reform, scatter] * self.may_array


class Filing(_Arraying[SquadPlanner], Walking):
    """A regiment that is out of its ranks."""

    def _begin_forming_up(self) -> None:
        self.begin(Array.facing_the_enemy(self.battle, self.unit))

    def headline(self, plan: Plan) -> Rows:
        return *super().headline(plan), *(() if self.array else (remark(_LOOSE, BRASS),))

    def tools(self) -> list[Button]:
        if self.array:
            return self.array.tools()
        if Deed.BROKE_RANKS in self.unit.deeds:
            button = Button("Form up", None, keys.MANOEUVRE, tip=explain(Refusal(Bar.BROKE_RANKS, self.unit.name)))
        else:
            button = Button("Form up", self._begin_forming_up, keys.MANOEUVRE, tip=_FORM_UP)
        return [button] * (self.may_array and not self.draft)
