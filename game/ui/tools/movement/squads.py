"""The moves of squads and walkers: dragging one model, and getting into and out of transports."""

import math
from functools import partial

from game.model.orders import Move
from game.model.units import TurnFlag, Unit
from game.rules.movement.planners import DisembarkPlanner, Plan, SquadPlanner
from game.rules.previews import unit_after_plan
from game.rules.vehicles.embarking import EMBARKING_RANGE
from game.text.quantities import metres_text
from game.ui.tools.movement.editor import MoveEditor, distance_text
from game.ui.tools.pointer import Pointer
from game.ui.widgets.cards import Rows, TextRow, remark
from game.ui.widgets.theme import BAD, GOOD, HEADING


class SquadMoveEditor(MoveEditor[SquadPlanner]):
    # The draft as it was when a model was picked up, and that model.
    _dragged: tuple[Plan, int] | None = None

    def _transport(self, pointer: Pointer) -> Unit | None:
        other = pointer.unit
        if not other or other.side != self.unit.side or not self.unit.squad or self.planner.rolled is not None:
            return None
        return other if other.models[0].profile.capacity else None

    def takes(self, pointer: Pointer) -> bool:
        return super().takes(pointer) or self._transport(pointer) is not None

    def toward(self, planner: SquadPlanner, pointer: Pointer) -> Plan:
        transport = self._transport(pointer)
        return planner.aboard(transport) if transport else super().toward(planner, pointer)

    def headline(self, plan: Plan) -> Rows:
        if isinstance(plan.order, Move) and plan.order.embark is not None:
            rule = f"Every model must be able to move to within {metres_text(EMBARKING_RANGE)} of it."
            return TextRow(f"Embark on {self.battle.units[plan.order.embark].name}", HEADING), remark(rule)
        return super().headline(plan)

    def redraft(self, draft: Plan, pointer: Pointer | None) -> Plan:
        if self._dragged is None or not pointer:
            return draft
        before, model = self._dragged
        work = partial(self.planners[0].alone, before, model, pointer.at)
        return self.results.aim((self, before.order, model), pointer.at, work) or draft

    def hover_text(self) -> str:
        return super().hover_text() or "Drag a model to move it alone."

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

    def hint(self) -> str:
        return "Drag more models, then confirm the move." if self.draft else super().hint()


class DisembarkEditor(MoveEditor[DisembarkPlanner]):
    def headline(self, plan: Plan) -> Rows:
        transport = self.battle.units[self.unit.aboard or 0]
        closed = TurnFlag.CLIMBED_OUT in unit_after_plan(self.battle, plan).turn_flags
        return (
            TextRow(f"Disembark from {transport.name}", HEADING),
            *(() if plan.refusal else (remark(f"It moves {distance_text(plan)} from the hull."),)),
            remark("It cannot charge this turn.", BAD) if closed else remark("It may still charge.", GOOD),
            remark(f"{transport.name} cannot move afterwards."),
        )

    def hint(self) -> str:
        return f"Click where {self.unit.name} should get out."
