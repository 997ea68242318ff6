"""The editor that brings a unit out of reserve."""

from collections.abc import Callable
from functools import partial

from game.geometry.shapes.points import Point
from game.i18n import tr, tr_name
from game.model.orders import Order
from game.rules.movement.move_distances import speed
from game.rules.movement.planners import ArrivalPlanner, DropPlanner, Plan, arrival_planners
from game.rules.reserves.dropping import DROP_DISTANCE, enemy_too_near
from game.text.descriptions.units import formation_text
from game.text.descriptions.vehicle_speed import speed_and_fire_text
from game.text.quantities import metres_text
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import AsyncResults
from game.ui.tools.frontage import FrontageControl
from game.ui.tools.movement.editor import MoveEditor
from game.ui.tools.pointer import Pointer
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, BAD, HEADING


class ArrivalEditor(MoveEditor[ArrivalPlanner]):
    """A ghost follows the pointer, over the ground that the unit can walk on to or drop on."""

    def __init__(self, planner: ArrivalPlanner, give: Callable[[Order], None], results: AsyncResults) -> None:
        super().__init__(planner, give, results)
        unit = self.unit
        self._frontage = FrontageControl(unit, 0.0, unit.entry.files) if unit.entry.files else None
        self._ways = arrival_planners(self.battle, unit)
        self.planners = self._ways[:1]
        self._aimed_at: Point | None = None

    @property
    def _dropping(self) -> bool:
        return isinstance(self.planner, DropPlanner)

    @property
    def turns(self) -> bool:
        # A regiment marches straight on.
        return self.unit.vehicle or (self._frontage is not None and self._dropping)

    def _choose(self, way: int) -> None:
        self.results.abandon()
        self.planners, self.plan = [self._ways[way]], None

    def _change_frontage(self) -> None:
        way = self._ways.index(self.planner)
        self._ways = arrival_planners(self.battle, self.unit, self._frontage.files if self._frontage else None)
        self._choose(way)

    def point(self, pointer: Pointer | None) -> Rows:
        self._aimed_at = self.anchor or (pointer.at if pointer else None)
        return super().point(pointer)

    def headline(self, plan: Plan) -> Rows:
        if plan.refusal:
            return ()
        notes: Rows = (remark(formation_text(plan.unit)),) if plan.unit.block else ()
        if plan.unit.hull:
            notes = (remark(speed_and_fire_text(plan.unit, speed(plan.unit))),)
        if not self._dropping:
            return (*super().headline(plan), remark(tr("It comes on from its home edge.")), *notes)
        if not (enemy := self._aimed_at and enemy_too_near(self.battle, self.unit.side, self._aimed_at)):
            return (TextRow(tr("Drop here"), HEADING), *notes)
        why = tr(
            "It must land {distance} or more from {enemy}.",
            distance=metres_text(DROP_DISTANCE),
            enemy=tr_name(enemy.name),
        )
        return (TextRow(tr("Drop as near as it may"), HEADING), remark(why, BAD), *notes)

    def instruction(self) -> str:
        if self._dropping:
            return tr("Click where {unit} should land, outside the red ground.", unit=tr_name(self.unit.name))
        return tr("Click where {unit} should stop, in the lit ground by your home edge.", unit=tr_name(self.unit.name))

    def action_buttons(self) -> list[Button]:
        buttons = self._frontage.action_buttons(self._change_frontage) if self._frontage else []
        if len(self._ways) > 1 and self._dropping:
            tip = tr("It comes on from its home edge instead, and may stop nearer to the enemy.")
            buttons.append(Button("walk on", tr("Walk on"), partial(self._choose, 1), keys.MANOEUVRE, tip=tip))
        elif len(self._ways) > 1:
            buttons.append(Button("drop", tr("Drop"), partial(self._choose, 0), keys.MANOEUVRE))
        return buttons

    def draw_reach(self, canvas: TableCanvas) -> None:
        if isinstance(planner := self.planner, DropPlanner):
            canvas.tint(self.results.get((planner, "barred"), planner.barred) or [], BAD, 60)
        else:
            super().draw_reach(canvas)

    def draw_over(self, canvas: TableCanvas) -> None:
        if not self._dropping:
            edge = self.planner.edge
            canvas.line((edge.point(0.0, 0.0), edge.point(edge.length, 0.0)), ACCENT, 4)
        super().draw_over(canvas)
