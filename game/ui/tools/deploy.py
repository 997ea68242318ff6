"""The tool for deployment: it places units in the deployment zone, aboard a transport or in a building."""

from functools import partial

import shapely

from game.geometry.shapes.points import Point, bearing
from game.i18n import tr, tr_name, tr_plural
from game.model.decisions import Deployment
from game.model.orders import Board, Deploy, Reserve
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.deployment import deployment_phase, zone_placement
from game.rules.garrisons import building_at, holdable
from game.rules.reserves.waiting import cannot_reserve, points_to_spare
from game.rules.vehicles.embarking import check_room
from game.text.descriptions.reserves import arrival_text
from game.text.descriptions.units import formation_text
from game.text.prompts import prompt
from game.text.refusals import explain
from game.ui.odds_cards.garrisons import occupy_heading
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import draw_facing
from game.ui.tools.async_result import searching_rows
from game.ui.tools.frontage import FrontageControl, draw_handles, on_handle
from game.ui.tools.pointer import Pointer
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool, model_positions
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import TextRow, heading
from game.ui.widgets.theme import BAD, BODY, GOOD, TEXT

# A unit snaps to the edge of its zone while the pointer is no more than this many metres outside.
_SNAP_DISTANCE = 90.0


class DeployTool(Tool):
    """A ghost of the unit follows the pointer. A drag sets its facing, or with Shift held, a regiment's frontage."""

    def __init__(self, selection: Selection, decision: Deployment) -> None:
        super().__init__(selection)
        self._decision, self.side, self.ready = decision, decision.side, decision.units
        self._order: Deploy | Board | None = None
        self._ghost: Unit | None = None
        self._drag: tuple[Point, Point] | None = None
        self._last_point: Point | None = None
        self._refusal_text = ""
        self._pinned = self._widening = False
        self.select(decision.units[0])

    @property
    def _undeployed(self) -> Unit | None:
        """The selected unit, if it has still to be deployed."""
        return self.unit if self.selection.selected in self._decision.units else None

    def select(self, id: int | None) -> None:
        super().select(id)
        unit, self._drag = self._undeployed, None
        self._frontage = FrontageControl(unit, 0.0, unit.entry.files) if unit and unit.entry.files else None
        own = self.battle.standing(self.side)
        self._transports = [each for each in own if unit and not check_room(self.battle, unit, each)]
        buildings = holdable(self.battle)
        self._buildings = [
            each for each in buildings if unit and not deployment_phase.check_boarding(self.battle, unit, each)
        ]

    def point(self, pointer: Pointer | None) -> None:
        self._order, self._ghost, self._refusal_text = None, None, ""
        self._pinned = bool(self._frontage and self._last_point and (self._widening or (pointer and pointer.shift)))
        if self._drag and pointer:
            self._drag = self._drag[0], pointer.at
        if not (unit := self._undeployed):
            return
        if self._drag:
            self._preview_at(unit, self._drag[0], bearing(*self._drag))
        elif self._pinned and self._frontage and self._last_point:
            # A ghost that followed the pointer would keep its handles out of reach.
            self._frontage.point(pointer)
            self._preview_at(unit, self._last_point, None)
        elif pointer and pointer.unit and pointer.unit in self._transports:
            self._order = Board(unit.id, pointer.unit.id)
            self.hover_card = (heading(tr("Start aboard {transport}", transport=tr_name(pointer.unit.name))),)
        elif pointer and (building := building_at(self.battle, pointer.at)) and building in self._buildings:
            self._order, self._ghost = Board(unit.id, building.id), self.battle.as_garrison(unit, building.id)
            self.hover_card = (occupy_heading(building),)
        elif pointer and self._near_zone(pointer.at):
            self._last_point = pointer.at
            self._preview_at(unit, pointer.at, None)
        elif not pointer and self._frontage:
            # The ghost stays in view while the frontage is changed by its buttons.
            self._preview_at(unit, self._last_point or self.battle.field.zones[unit.side].areas[0].inside, None)
        elif pointer:
            self._refusal_text = explain(Refusal(RefusalCode.OUTSIDE_ZONE, unit.name))

    def _near_zone(self, point: Point) -> bool:
        return bool(self.battle.field.zones[self._decision.side].shape.distance(shapely.Point(point)) <= _SNAP_DISTANCE)

    def _preview_at(self, unit: Unit, point: Point, facing: float | None) -> None:
        """Previews the unit at the nearest place to this point that has room for it."""
        aim = point, facing, self._frontage.files if self._frontage else None
        if not (found := self.results.aim(unit.id, aim, partial(self._place, unit, *aim))):
            self.hover_card = searching_rows()
            return
        self._order, refusal = found
        if self._order:
            self._ghost = zone_placement.as_deployed(self.battle, self._order)
            self.preview_points = model_positions(self._ghost)
            self.hover_card = (TextRow(formation_text(self._ghost)),) if self._ghost.block else ()
        if refusal:
            self._refusal_text = explain(refusal)
        elif not self._order:
            self._refusal_text = tr("There is no room for it here.")
        if self._refusal_text:
            self.hover_card = (TextRow(self._refusal_text, BODY, BAD),)

    def _place(
        self, unit: Unit, point: Point, facing: float | None, files: int | None
    ) -> tuple[Deploy | None, Refusal | None]:
        order = deployment_phase.near(self.battle, unit, point, facing, files)
        return order, deployment_phase.check(self.battle, order) if order else None

    def _give(self) -> None:
        if self._order:
            self.selection.give(self._order)
        else:
            self.selection.refusal_text = self._refusal_text

    def click(self, pointer: Pointer) -> None:
        self._give()

    def grab(self, pointer: Pointer) -> bool:
        block = self._ghost.block if self._ghost and self._pinned else None
        if block and self._frontage and on_handle(block, pointer):
            self._frontage.grab(self._ghost, pointer)
            self._widening = True
        elif (unit := self._undeployed) and not unit.squad and self._near_zone(pointer.at):
            self._drag = pointer.at, pointer.at
        return self._widening or self._drag is not None

    def drop(self, done: bool) -> None:
        drag, self._drag, self._widening = self._drag, None, False
        if self._frontage:
            self._frontage.drop()
        if done and drag:
            self._give()

    def instruction(self) -> str:
        if not (unit := self._undeployed):
            return prompt(self.battle, self._decision)
        if self._frontage:
            return tr(
                "Click in your zone to deploy {unit}, or drag its facing. Hold Shift to drag its frontage.",
                unit=tr_name(unit.name),
            )
        if not unit.squad:
            return tr(
                "Click in your zone to deploy {unit}, or press there and drag the way that it should face.",
                unit=tr_name(unit.name),
            )
        if self._buildings:
            return tr(
                "Click in your zone to deploy {unit}, or on anything marked to start in it.", unit=tr_name(unit.name)
            )
        if self._transports:
            return tr("Click in your zone to deploy {unit}, or on a marked transport.", unit=tr_name(unit.name))
        return tr("Click in your zone to deploy {unit}, or choose another unit below.", unit=tr_name(unit.name))

    def action_buttons(self) -> list[Button]:
        buttons = self._frontage.action_buttons() if self._frontage else []
        return [*buttons, *self._reserve_buttons(unit)] if (unit := self._undeployed) else buttons

    def _reserve_buttons(self, unit: Unit) -> list[Button]:
        """A button to keep the unit in reserve, and one for each transport there that has room for it."""
        battle = self.battle
        spare = tr_plural(
            "The reserve has room for {count} more point.",
            "The reserve has room for {count} more points.",
            points_to_spare(battle, unit.side),
        )

        def button(id: str, label: str, order: Reserve | Board, refusal: Refusal | None) -> Button:
            tip = explain(refusal) if refusal else f"{arrival_text(battle, unit)} {spare}"
            return Button(id, label, None if refusal else partial(self.selection.give, order), tip=tip)

        buttons = [button("reserve", tr("Keep in reserve"), Reserve(unit.id), cannot_reserve(battle, unit))]
        for hull in (each for each in battle.army(unit.side) if each.in_reserve and not check_room(battle, unit, each)):
            label, refusal = (
                tr("Board {transport}", transport=tr_name(hull.name)),
                deployment_phase.check_boarding(battle, unit, hull),
            )
            buttons.append(button(f"board {hull.id}", label, Board(unit.id, hull.id), refusal))
        return buttons

    def buttons(self) -> list[Button]:
        arrange = partial(self.selection.match.arrange, self._decision.side)
        return [
            Button(
                "arrange for me", tr("Arrange for me"), arrange, tip=tr("The computer deploys the rest of your army.")
            )
        ]

    def draw_over(self, canvas: TableCanvas) -> None:
        for transport in (*self._transports, *self._buildings):
            canvas.target(self.battle, transport, GOOD)
        if ghost := self._ghost:
            colour = BAD if self._refusal_text else TEXT
            canvas.ghosts(self.battle, ghost, colour)
            draw_facing(canvas, ghost, colour)
            if ghost.block and self._pinned:
                draw_handles(canvas, ghost.block)
        if self._drag:
            canvas.arrow(self._drag, TEXT, 2)
