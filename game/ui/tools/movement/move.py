"""The tools for the Movement phase, and for moves whose distance is rolled."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.i18n import tr, tr_name
from game.model.decisions import Act, ExtraMove
from game.model.events import BrokeRanks
from game.model.orders import Decline, Order, Withdraw
from game.model.refusals import Refusal
from game.model.units import Unit
from game.rules.eligibility import cannot_move, cannot_withdraw
from game.rules.movement.planners import (
    ArrivalPlanner,
    DisembarkPlanner,
    FlyerPlanner,
    Planner,
    RegimentPlanner,
    SquadPlanner,
    VehiclePlanner,
    planner_for,
)
from game.rules.reserves.waiting import cannot_arrive
from game.rules.vehicles import flying
from game.rules.vehicles.disembarking import cannot_disembark
from game.text.descriptions.reserves import last_chance_text
from game.text.prompts import prompt
from game.text.refusals import explain
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import AsyncResults
from game.ui.tools.movement.arrivals import ArrivalEditor
from game.ui.tools.movement.editor import MoveEditor
from game.ui.tools.movement.regiments import BrokenRanksEditor, RegimentMoveEditor
from game.ui.tools.movement.squads import DisembarkEditor, SquadMoveEditor
from game.ui.tools.movement.vehicles import FlyerMoveEditor, TankMoveEditor, VehicleMoveEditor
from game.ui.tools.phase import PhaseTool
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompts.prompt import Prompt
from game.ui.tools.prompts.retreats import WITHDRAWAL_TERMS, withdrawal_rows
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool, cannot_act_rows, model_positions
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button, digit_key
from game.ui.widgets.cards import Divider, Rows, TextRow, remark
from game.ui.widgets.theme import STRONG


def editor_for(planner: Planner, give: Callable[[Order], None], results: AsyncResults) -> MoveEditor[Any]:
    """The editor that suits this kind of planner."""
    match planner:
        case RegimentPlanner():
            return RegimentMoveEditor(planner, give, results)
        case VehiclePlanner():
            return (TankMoveEditor if TankMoveEditor.suits(planner) else VehicleMoveEditor)(planner, give, results)
        case FlyerPlanner():
            return FlyerMoveEditor(planner, give, results)
        case ArrivalPlanner():
            return ArrivalEditor(planner, give, results)
        case DisembarkPlanner():
            return DisembarkEditor(planner, give, results)
    assert isinstance(planner, SquadPlanner)
    return (BrokenRanksEditor if planner.unit.out_of_ranks else SquadMoveEditor)(planner, give, results)


class MoveEditorTool(Tool):
    """A tool that passes the pointer and the drawing to a move editor, when it has one."""

    editor: MoveEditor[Any] | None = None

    def point(self, pointer: Pointer | None) -> None:
        if editor := self.editor:
            self.hover_card = editor.point(pointer)
            self.preview_points, self.lines = (), []
            if editor.plan:
                self.preview_points = model_positions(editor.plan.unit)
                if editor.unit.on_table:
                    self.preview_points += model_positions(editor.unit)
                self.lines = [each.line for each in editor.sightings]

    def grab(self, pointer: Pointer) -> bool:
        return self.editor is not None and self.editor.grab(pointer)

    def drop(self, done: bool) -> None:
        if self.editor:
            self.editor.drop(done)

    def action_buttons(self) -> list[Button]:
        return self.editor.action_buttons() if self.editor else []

    def draw_under(self, canvas: TableCanvas) -> None:
        if self.editor:
            self.editor.draw_under(canvas)

    def draw_among(self, canvas: TableCanvas) -> None:
        if self.editor:
            self.editor.draw_among(canvas)

    def draw_over(self, canvas: TableCanvas) -> None:
        if self.editor:
            self.editor.draw_over(canvas)


class MoveTool(MoveEditorTool, PhaseTool):
    """The tool for the Movement phase. Selecting a unit that can move opens an editor for it."""

    def __init__(self, selection: Selection, decision: Act) -> None:
        super().__init__(selection, decision)
        # Breaking ranks is only the start of a unit's move.
        last = selection.match.engine.events[-1:]
        self.select(next((event.unit for event in last if isinstance(event, BrokeRanks)), None))

    def select(self, id: int | None) -> None:
        super().select(id)
        unit = self.unit
        self.editor = None
        self.results.abandon()
        if unit and id in self.decision.units:
            self.editor = editor_for(planner_for(self.battle, unit), self.give_move, self.results)
        elif unit and unit.side == self.side and not self._withdrawer and (refusal := self._cannot_move(unit)):
            self.selection.refusal_text = explain(refusal)

    def give_move(self, order: Order) -> None:
        self.selection.give(order)

    @property
    def _withdrawer(self) -> Unit | None:
        """The selected unit, if it may withdraw."""
        return self.unit if self.selection.selected in self.decision.withdrawers else None

    def prompt(self) -> Prompt | None:
        if not (unit := self._withdrawer):
            return super().prompt()
        question = TextRow(tr("{unit} is locked in melee. Withdraw?", unit=tr_name(unit.name)), STRONG)
        rows: Rows = question, Divider(), *withdrawal_rows(self, unit), Divider(), remark(tr(WITHDRAWAL_TERMS))
        answers = (
            Button("withdraw", tr("Withdraw"), partial(self.selection.give, Withdraw(unit.id)), digit_key(1)),
            Button("fight on", tr("Fight on"), self.back, digit_key(2)),
        )
        return Prompt(unit.side, rows, answers, model_positions(unit, *(self.battle.units[id] for id in unit.foes)))

    def _cannot_move(self, unit: Unit) -> Refusal | None:
        if unit.locked and unit.squad and not unit.holds:
            return cannot_withdraw(unit)
        if unit.flyer:
            return flying.check(self.battle, flying.straight_on(self.battle, unit), flat_out=False)
        if unit.in_reserve and unit.aboard is None:
            return cannot_arrive(self.battle, unit)
        return cannot_move(unit) if unit.inside is None else cannot_disembark(self.battle, unit)

    def action_buttons(self) -> list[Button]:
        if not self.unit or self.unit.side != self.side or not (passengers := self.battle.passengers(self.unit)):
            return super().action_buttons()
        refusal = self._cannot_move(passengers)
        action, tip = (
            None if refusal else partial(self.select, passengers.id),
            explain(refusal) if refusal else tr_name(passengers.name),
        )
        return [*super().action_buttons(), Button("disembark", tr("Disembark"), action, keys.AIM, tip=tip)]

    def point(self, pointer: Pointer | None) -> None:
        super().point(pointer)
        friend = pointer.unit if pointer and pointer.unit and pointer.unit.side == self.side else None
        aimed = self.results.behind or (self.editor is not None and self.editor.plan is not None)
        if pointer and friend and not (aimed or pointer.resting) and (refusal := self._cannot_move(friend)):
            self.hover_card = cannot_act_rows(refusal)
        elif friend and friend.id in self.decision.withdrawers and not (aimed or self._withdrawer):
            self.hover_card = (remark(tr("It is locked in melee. Click it to see whether it could withdraw.")),)

    def click(self, pointer: Pointer) -> None:
        friend = pointer.unit if pointer.unit and pointer.unit.side == self.side else None
        if self.editor and self.editor.takes(pointer):
            self.editor.click(pointer)
        elif not friend or friend.id != self.selection.selected:
            super().click(pointer)

    def grab(self, pointer: Pointer) -> bool:
        if not self.editor and pointer.unit and pointer.model and pointer.unit.id in self.decision.units:
            self.select(pointer.unit.id)
        return super().grab(pointer)

    def back(self) -> bool:
        return (self.editor is not None and self.editor.back()) or super().back()

    def instruction(self) -> str:
        return self.editor.instruction() if self.editor else self.ending_warning() or super().instruction()

    def ending_warning(self) -> str:
        return last_chance_text(self.battle)

    def buttons(self) -> list[Button]:
        return (self.editor.buttons() if self.editor else []) or super().buttons()


class ExtraMoveTool(MoveEditorTool):
    """The tool for a run, or for a winner's move after a fight."""

    editor: MoveEditor[Any]

    def __init__(self, selection: Selection, decision: ExtraMove) -> None:
        super().__init__(selection)
        self._decision, self.side, self.ready = decision, decision.side, (decision.unit,)
        planner = planner_for(self.battle, self.battle.units[decision.unit], decision.metres)
        self.editor = editor_for(planner, selection.give, self.results)
        self.select(decision.unit)

    def select(self, id: int | None) -> None:
        super().select(self._decision.unit)

    def click(self, pointer: Pointer) -> None:
        if self.editor.takes(pointer):
            self.editor.click(pointer)

    def back(self) -> bool:
        return self.editor.back()

    def instruction(self) -> str:
        return self.editor.instruction() if self.editor.draft else prompt(self.battle, self._decision)

    def buttons(self) -> list[Button]:
        stay = tr("Stay in the fight") if self.editor.unit.locked else tr("Stay here")
        return self.editor.buttons() or [
            Button("stay here", stay, partial(self.selection.give, Decline()), keys.END_PHASE)
        ]
