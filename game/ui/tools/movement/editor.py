"""The base class of the editors, with which a player plans one unit's move: its waypoints, facing and preview."""

import math
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar, cast

from game.geometry.shapes.areas import Area
from game.geometry.shapes.points import Point, bearing, path_length
from game.i18n import tr, tr_name, tr_plural, translatable
from game.model.events import Exited
from game.model.orders import Order
from game.model.units import Unit
from game.rules.missions.move_preview import events_after_move
from game.rules.movement.planners import Plan, Planner
from game.rules.previews import Sighting, sightings, unit_after_plan
from game.text.lists import join_names
from game.text.quantities import metres_text
from game.text.refusals import explain
from game.ui.odds_cards.losses import hazard_rows
from game.ui.odds_cards.scenario import move_outcome_rows
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import draw_facing
from game.ui.table.marks.line_clipping import LinePart, between_bases
from game.ui.tools.async_result import AsyncResults, searching_rows
from game.ui.tools.pointer import Pointer
from game.ui.tools.tool import refusal_rows
from game.ui.widgets.buttons import ENTER, ESCAPE, Button
from game.ui.widgets.cards import Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, BAD, DIM, HEADING, TEXT

P = TypeVar("P", bound=Planner)

_SHORTEST_LEG = 1.0  # Metres: a leg shorter than this is not worth a waypoint.
# A card names so many enemies, and only counts them if there are more.
_MOST_NAMED = 2


def cost_and_allowance(plan: Plan) -> dict[str, str]:
    """The movement used and allowed, for the model that uses most, as the fields of a sentence."""
    cost, allowance = max(zip(plan.costs, plan.allowances, strict=True))
    return {"cost": metres_text(cost), "allowance": metres_text(allowance)}


def _sighting_rows(seen: list[Sighting]) -> Rows:
    """Says whom the unit could attack from the end of its move, and who could only see it there."""
    if not seen:
        return (remark(tr("Out of every enemy's sight")),)
    groups = (
        (translatable("Could shoot {units}"), ACCENT, [each for each in seen if each.in_our_range]),
        (translatable("Could charge {units}"), ACCENT, [each for each in seen if each.chargeable]),
        (translatable("Only in sight of {units}"), DIM, [e for e in seen if not (e.in_reach or e.in_their_range)]),
    )
    return tuple(remark(tr(message, units=_enemy_names(group)), colour) for message, colour, group in groups if group)


def _enemy_names(seen: list[Sighting]) -> str:
    if len(seen) > _MOST_NAMED:
        return tr_plural("{count} unit", "{count} units", len(seen))
    return join_names(tr_name(each.enemy.name) for each in seen)


class MoveEditor(Generic[P]):
    """Turns the pointer into a plan for a move, and a click into its order. Each waypoint adds a planner.

    `plan` is what is being previewed. `draft` is a plan that waits to be confirmed with a button. `anchor` is where
    the drag that sets the facing began.
    """

    def __init__(self, planner: P, give: Callable[[Order], None], results: AsyncResults) -> None:
        self.results = results
        self.battle, self.unit, self.give = planner.battle, planner.unit, give
        self.planners = [planner]
        self._waypoints: list[Point] = []
        self.plan: Plan | None = None
        self.draft: Plan | None = None
        self.anchor: Point | None = None
        self._dragged_to: Point | None = None
        self.sightings: list[Sighting] = []
        self._line_parts: list[list[LinePart]] = []

    @property
    def planner(self) -> P:
        return self.planners[-1]

    @property
    def turns(self) -> bool:
        """Whether the player chooses the unit's facing."""
        return not self.unit.loose

    def own(self, pointer: Pointer) -> bool:
        """Whether the pointer is on a model of the unit that is moving."""
        return pointer.model is not None and pointer.unit is not None and pointer.unit.id == self.unit.id

    def takes(self, pointer: Pointer) -> bool:
        """Whether a click there belongs to this move, rather than selecting another unit."""
        if self.draft or not pointer.unit or pointer.unit.side != self.unit.side:
            return True
        # Its own label lies just where a short move would end.
        if pointer.model is None and pointer.unit.id == self.unit.id:
            return True
        # A model may stand under a flyer.
        passes = pointer.model is not None and pointer.unit.flyer != self.unit.flyer
        return passes and any(area.contains(pointer.at) for area in self.reach())

    def point(self, pointer: Pointer | None) -> Rows:
        """Plans the move toward the pointer, and returns the rows of its card."""
        # Asked for first, or a restless pointer would keep it waiting behind the lines of sight.
        self.reach()
        planner = self.planner
        if self.draft:
            self.plan = self.draft = self.redraft(self.draft, pointer)
        elif self.anchor:
            self._dragged_to = pointer.at if pointer else self._dragged_to or self.anchor
            aim = self.anchor, bearing(self.anchor, self._dragged_to)
            self.plan = self.results.aim((planner, "plan"), aim, partial(planner.toward, *aim))
        elif pointer and self.takes(pointer):
            mark = pointer.at, pointer.unit and pointer.unit.id
            self.plan = self.results.aim((planner, "plan"), mark, partial(self.toward, planner, pointer))
        else:
            self.plan, self.sightings, self._line_parts = self.planner.stay() if self._waypoints else None, [], []
            return (remark(self.hover_text()),) if pointer and self.own(pointer) else ()
        if not self.plan:
            return searching_rows()
        after = unit_after_plan(self.battle, self.plan)
        shown = after.on_table and not (after.holds and self.plan.refusal)
        look = partial(self._look_ahead, self.plan, after)
        seen = self.results.follow((self, "sight"), self.plan.order, look) if shown else None
        self.sightings, self._line_parts, outcome = seen or ([], [], ())
        rows = self.rows(self.plan)
        return rows if seen is None else (*rows, *outcome, *_sighting_rows(self.sightings))

    def _look_ahead(self, plan: Plan, after: Unit) -> tuple[list[Sighting], list[list[LinePart]], Rows]:
        """The enemies in sight after the move, the parts of each line of sight that no base hides, and what follows."""
        events = [] if plan.refusal else events_after_move(self.battle, after)
        seen, units = [] if Exited(after.id) in events else sightings(self.battle, after), self.battle.standing()
        outcome = move_outcome_rows(self.battle, after.side, events)
        return seen, [between_bases(each.line, units) for each in seen], outcome

    def toward(self, planner: P, pointer: Pointer) -> Plan:
        """Plans a move toward the pointer. It runs in the background, when `self.planner` may have changed."""
        return planner.toward(pointer.at)

    def redraft(self, draft: Plan, pointer: Pointer | None) -> Plan:
        """The draft as it is after the pointer has moved."""
        return draft

    def draft_order(self, draft: Plan) -> Order:
        """The order that confirming the draft gives."""
        return draft.order

    def hover_text(self) -> str:
        """What to say while the pointer is on the unit itself."""
        return tr("Drag from here to turn it on the spot.") if self.turns else ""

    def click(self, pointer: Pointer) -> None:
        """Gives the order for the plan, or with Shift held, adds a waypoint."""
        if not self.plan or self.draft:
            return
        if not pointer.shift or self.unit.flyer or not self.unit.on_table or self.unit.holds:
            self.give(self.plan.order)
        elif path_length(self.plan.way) > path_length(self.planner.stay().way) + _SHORTEST_LEG:
            self.results.abandon()
            self.planners.append(cast(P, self.planner.via(self.plan)))
            self._waypoints.append(self.plan.way[-1])

    def grab(self, pointer: Pointer) -> bool:
        if self.turns and (self.own(pointer) or self.takes(pointer)):
            self.anchor, self._dragged_to = self.planner.start if self.own(pointer) else pointer.at, None
        return self.anchor is not None

    def drop(self, done: bool) -> None:
        anchor, self.anchor = self.anchor, None
        if done and anchor and self.plan:
            self.give(self.plan.order)

    def back(self) -> bool:
        if self.draft or self.anchor:
            self.draft = self.plan = self.anchor = None
        elif self._waypoints:
            self.results.abandon()
            self.planners.pop()
            self._waypoints.pop()
        else:
            return False
        return True

    def instruction(self) -> str:
        if self.turns:
            return tr(
                "Click to move {unit}, or press there and drag the way that it should face.",
                unit=tr_name(self.unit.name),
            )
        return tr("Click to move {unit}. Shift-click adds a waypoint.", unit=tr_name(self.unit.name))

    def action_buttons(self) -> list[Button]:
        return []

    def buttons(self) -> list[Button]:
        """The buttons that cancel or confirm a draft, if there is one."""
        if not self.draft:
            return []
        refusal = self.draft.refusal
        confirm = None if refusal else partial(self.give, self.draft_order(self.draft))
        return [
            Button("cancel", tr("Cancel"), self.back, ESCAPE),
            Button(
                "confirm move", tr("Confirm move"), confirm, ENTER, lit=True, tip=explain(refusal) if refusal else ""
            ),
        ]

    def headline(self, plan: Plan) -> Rows:
        """The first rows of the plan's card."""
        return (TextRow(tr("{cost} of {allowance}", **cost_and_allowance(plan)), HEADING),)

    def rows(self, plan: Plan) -> Rows:
        return (
            *self.headline(plan),
            *(refusal_rows(plan.refusal) if plan.refusal else ()),
            *hazard_rows(self.battle, plan),
        )

    def reach(self) -> list[Area]:
        """The ground that the unit can reach. It is empty until that has been worked out."""
        planner = self.planners[0 if self.draft else -1]
        return self.results.get(planner, lambda: planner.outline) or []

    def draw_reach(self, canvas: TableCanvas) -> None:
        canvas.tint(self.reach(), TEXT, 40)

    def draw_under(self, canvas: TableCanvas) -> None:
        self.draw_reach(canvas)

    def draw_among(self, canvas: TableCanvas) -> None:
        if not self.plan:
            return
        for each, parts in zip(self.sightings, self._line_parts, strict=True):
            for part in parts:
                if each.in_reach:
                    canvas.line(part, ACCENT, 1.5)
                if each.in_their_range:
                    canvas.dashes(*part, BAD, 2, dash=10)
                elif not each.in_reach:
                    canvas.dashes(*part, TEXT, 1, dash=7)

    def draw_over(self, canvas: TableCanvas) -> None:
        if not (plan := self.plan):
            return
        colour = BAD if plan.refusal else TEXT
        if self.draft and self.unit.loose:
            for path in plan.paths:
                canvas.line(path, TEXT, 1.5)
        elif not self.draft and len(plan.way) > 1:
            canvas.arrow(plan.way, TEXT, 2)
        for waypoint in self._waypoints:
            canvas.pin(waypoint, ACCENT, 4)
        canvas.ghosts(self.battle, plan.unit, colour)
        draw_facing(canvas, plan.unit, colour)
        if self.anchor and self._dragged_to and math.dist(self.anchor, self._dragged_to) > _SHORTEST_LEG:
            canvas.arrow((self.anchor, self._dragged_to), ACCENT, 2)
        for model, tests in zip(plan.unit.models, plan.dangers, strict=True):
            if tests:
                canvas.rim(model.body, BAD, 2)
