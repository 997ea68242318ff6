"""The editors for squads and walkers: dragging one model alone, and getting into and out of transports
and buildings.
"""

import math
from functools import partial

from game.i18n import tr, tr_name, translatable
from game.model.orders import Move
from game.model.units import TurnFlag, Unit
from game.rules.garrisons import building_at
from game.rules.movement.planners import DisembarkPlanner, Plan, SquadPlanner
from game.rules.previews import unit_after_plan
from game.rules.vehicles.embarking import EMBARKING_RANGE
from game.text.quantities import metres_text
from game.ui.odds_cards.garrisons import occupy_heading
from game.ui.table.canvas import TableCanvas
from game.ui.tools.movement.editor import MoveEditor, cost_and_allowance
from game.ui.tools.pointer import Pointer
from game.ui.widgets.cards import CardRow, Rows, TextRow, remark
from game.ui.widgets.theme import BAD, GOOD, HEADING

_OUT_OF_VEHICLE = (
    translatable("Disembark from {transport}"),
    translatable("It moves {cost} of {allowance} from the hull."),
)
_OUT_OF_BUILDING = translatable("Leave {transport}"), translatable("It moves {cost} of {allowance} from the walls.")


class SquadMoveEditor(MoveEditor[SquadPlanner]):
    # The draft as it was when a model was picked up, and that model.
    _dragged: tuple[Plan, int] | None = None

    def _transport(self, pointer: Pointer) -> Unit | None:
        """The friendly transport or the building under the pointer, if this is a move that could end in one."""
        if not self.unit.squad or self.planner.rolled is not None:
            return None
        if not (other := pointer.unit):
            return building_at(self.battle, pointer.at)
        return other if other.side == self.unit.side and other.models[0].profile.capacity else None

    def takes(self, pointer: Pointer) -> bool:
        return super().takes(pointer) or self._transport(pointer) is not None

    def toward(self, planner: SquadPlanner, pointer: Pointer) -> Plan:
        transport = self._transport(pointer)
        return planner.aboard(transport) if transport else super().toward(planner, pointer)

    def headline(self, plan: Plan) -> Rows:
        if isinstance(plan.order, Move) and plan.order.embark is not None:
            transport = self.battle.target(plan.order.embark)
            rule = tr(
                "Every model must be able to move to within {distance} of it.", distance=metres_text(EMBARKING_RANGE)
            )
            if self.battle.building(transport.id):
                return occupy_heading(transport), remark(rule)
            return TextRow(tr("Embark on {transport}", transport=tr_name(transport.name)), HEADING), remark(rule)
        return super().headline(plan)

    def draw_under(self, canvas: TableCanvas) -> None:
        super().draw_under(canvas)
        if self.plan and isinstance(order := self.plan.order, Move) and self.battle.building(order.embark or 0):
            canvas.target(self.battle, self.battle.target(order.embark or 0), BAD if self.plan.refusal else GOOD)

    def redraft(self, draft: Plan, pointer: Pointer | None) -> Plan:
        if self._dragged is None or not pointer:
            return draft
        before, model = self._dragged
        work = partial(self.planners[0].alone, before, model, pointer.at)
        return self.results.aim((self, before.order, model), pointer.at, work) or draft

    def hover_text(self) -> str:
        return super().hover_text() or tr("Drag a model to move it alone.")

    def grab(self, pointer: Pointer) -> bool:
        if self.turns:
            return super().grab(pointer)
        ghosts = self.draft.unit.models if self.draft else ()
        held = (ghost for ghost in ghosts if math.dist(ghost.at, pointer.at) <= ghost.body.base.radius + 2)
        if not (model := next(held, pointer.model if self.own(pointer) else None)):
            return False
        self.draft = self.draft or self.planner.stay()
        self._dragged = self.draft, model.id
        return True

    def drop(self, done: bool) -> None:
        self._dragged = None
        super().drop(done)

    def instruction(self) -> str:
        return tr("Drag more models, then confirm the move.") if self.draft else super().instruction()


class DisembarkEditor(MoveEditor[DisembarkPlanner]):
    def headline(self, plan: Plan) -> Rows:
        transport = self.battle.target(self.unit.inside or 0)
        title, distance = _OUT_OF_BUILDING if self.unit.holds else _OUT_OF_VEHICLE
        rows: list[CardRow] = [TextRow(tr(title, transport=tr_name(transport.name)), HEADING)]
        if not plan.refusal:
            rows.append(remark(tr(distance, **cost_and_allowance(plan))))
        if TurnFlag.CLIMBED_OUT in unit_after_plan(self.battle, plan).turn_flags:
            rows.append(remark(tr("It cannot charge this turn."), BAD))
        else:
            rows.append(remark(tr("It may still charge."), GOOD))
        if self.unit.holds:
            return tuple(rows)
        return *rows, remark(tr("{transport} cannot move afterwards.", transport=tr_name(transport.name)))

    def instruction(self) -> str:
        return tr("Click where {unit} should get out.", unit=tr_name(self.unit.name))
