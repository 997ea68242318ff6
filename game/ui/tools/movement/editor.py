"""One unit's move as it is being aimed: its waypoints, the drag that sets its facing, and its preview."""

import math
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar, cast

from game.geometry.shapes.areas import Area
from game.geometry.shapes.points import Point, bearing, path_length
from game.model.orders import Order
from game.model.units import Unit
from game.rules.movement.planners import Plan, Planner
from game.rules.previews import Sighting, sightings, unit_after_plan
from game.text.lists import join_names
from game.text.phrases import pluralised
from game.text.quantities import metres_text
from game.text.refusals import explain
from game.ui.odds_cards.losses import hazard_rows
from game.ui.table.arcs import draw_facing
from game.ui.table.canvas import TableCanvas
from game.ui.table.line_clipping import LinePart, between_bases
from game.ui.tools.async_result import SEARCHING, AsyncResults
from game.ui.tools.pointer import Pointer
from game.ui.tools.tool import refusal_rows
from game.ui.widgets.buttons import ENTER, ESCAPE, Button
from game.ui.widgets.cards import Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, BAD, DIM, HEADING, TEXT

P = TypeVar("P", bound=Planner)

_SPENT = 1.0  # Metres: a leg shorter than this is not worth a waypoint.


def distance_text(plan: Plan) -> str:
    """By the model that pays most."""
    cost, allowance = max(zip(plan.costs, plan.allowances, strict=True))
    return f"{metres_text(cost)} of {metres_text(allowance)}"


class MoveEditor(Generic[P]):
    """`draft` is a plan that waits to be confirmed. `anchor` is where a drag that sets the facing began."""

    def __init__(self, planner: P, give: Callable[[Order], None], results: AsyncResults) -> None:
        self.results = results
        self.battle, self.unit, self.give = planner.battle, planner.unit, give
        self.planners = [planner]
        self._waypoints: list[Point] = []
        self.plan: Plan | None = None
        self.draft: Plan | None = None
        self.anchor: Point | None = None
        self._pull: Point | None = None
        self.sightings: list[Sighting] = []
        self._stretches: list[list[LinePart]] = []

    @property
    def planner(self) -> P:
        return self.planners[-1]

    @property
    def turns(self) -> bool:
        """Whether the player chooses its facing."""
        return not self.unit.loose

    def own(self, pointer: Pointer) -> bool:
        return pointer.model is not None and pointer.unit is not None and pointer.unit.id == self.unit.id

    def takes(self, pointer: Pointer) -> bool:
        """Whether a click there is for the move, and does not choose another unit."""
        if self.draft or not pointer.unit or pointer.unit.side != self.unit.side:
            return True
        # A model may stand under a flyer.
        passes = pointer.model is not None and pointer.unit.flyer != self.unit.flyer
        return passes and any(area.contains(pointer.at) for area in self.reach())

    def point(self, pointer: Pointer | None) -> Rows:
        """Returns the card to show."""
        # Asked for first, or a restless pointer would keep it waiting behind the lines of sight.
        self.reach()
        planner = self.planner
        if self.draft:
            self.plan = self.draft = self.redraft(self.draft, pointer)
        elif self.anchor:
            self._pull = pointer.at if pointer else self._pull or self.anchor
            aim = self.anchor, bearing(self.anchor, self._pull)
            self.plan = self.results.aim((planner, "plan"), aim, partial(planner.toward, *aim))
        elif pointer and self.takes(pointer):
            mark = pointer.at, pointer.unit and pointer.unit.id
            self.plan = self.results.aim((planner, "plan"), mark, partial(self.toward, planner, pointer))
        else:
            self.plan, self.sightings, self._stretches = self.planner.stay() if self._waypoints else None, [], []
            return (remark(self.hover_text()),) if pointer and self.own(pointer) else ()
        if not self.plan:
            return SEARCHING
        after = unit_after_plan(self.battle, self.plan)
        look = partial(self._look, after)
        seen = self.results.follow((self, "sight"), self.plan.order, look) if after.on_table else None
        self.sightings, self._stretches = seen or ([], [])
        return (*self.rows(self.plan), *(() if seen is None else self._sights()))

    def _look(self, after: Unit) -> tuple[list[Sighting], list[list[LinePart]]]:
        """With the parts of each line that show."""
        seen, units = sightings(self.battle, after), self.battle.standing()
        return seen, [between_bases(each.line, units) for each in seen]

    def toward(self, planner: P, pointer: Pointer) -> Plan:
        """It runs in the background, by which time the route may have another planner."""
        return planner.toward(pointer.at)

    def redraft(self, draft: Plan, pointer: Pointer | None) -> Plan:
        return draft

    def draft_order(self, draft: Plan) -> Order:
        """What confirming it gives."""
        return draft.order

    def hover_text(self) -> str:
        return "Drag from here to turn it on the spot." if self.turns else ""

    def click(self, pointer: Pointer) -> None:
        if not self.plan or self.draft:
            return
        if not pointer.shift or self.unit.flyer or not self.unit.on_table:
            self.give(self.plan.order)
        elif path_length(self.plan.way) > path_length(self.planner.stay().way) + _SPENT:
            self.results.abandon()
            self.planners.append(cast(P, self.planner.via(self.plan)))
            self._waypoints.append(self.plan.way[-1])

    def grab(self, pointer: Pointer) -> bool:
        if self.turns and (self.own(pointer) or self.takes(pointer)):
            self.anchor, self._pull = self.planner.start if self.own(pointer) else pointer.at, None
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

    def hint(self) -> str:
        if self.turns:
            return f"Click to move {self.unit.name}, or press there and drag the way that it should face."
        return f"Click to move {self.unit.name}. Shift-click adds a waypoint."

    def action_buttons(self) -> list[Button]:
        return []

    def buttons(self) -> list[Button]:
        """Those of a draft."""
        if not self.draft:
            return []
        refusal = self.draft.refusal
        confirm = None if refusal else partial(self.give, self.draft_order(self.draft))
        return [
            Button("cancel", "Cancel", self.back, ESCAPE),
            Button("confirm move", "Confirm move", confirm, ENTER, lit=True, tip=explain(refusal) if refusal else ""),
        ]

    def headline(self, plan: Plan) -> Rows:
        return (TextRow(distance_text(plan), HEADING),)

    def rows(self, plan: Plan) -> Rows:
        return (
            *self.headline(plan),
            *(refusal_rows(plan.refusal) if plan.refusal else ()),
            *hazard_rows(self.battle, plan),
        )

    def _sights(self) -> Rows:
        seen, rows = self.sightings, []
        for words, colour, names in (
            ("Could shoot", ACCENT, [each.enemy.name for each in seen if each.in_our_range]),
            ("Could charge", ACCENT, [each.enemy.name for each in seen if each.chargeable]),
            ("Could be shot by", BAD, [each.enemy.name for each in seen if each.in_their_range]),
            ("Only in sight of", DIM, [e.enemy.name for e in seen if not (e.in_reach or e.in_their_range)]),
        ):
            if names:
                rows.append(
                    remark(f"{words} {join_names(names) if len(names) < 3 else pluralised(len(names), 'unit')}", colour)
                )
        return tuple(rows) if seen else (remark("Out of every enemy's sight"),)

    def reach(self) -> list[Area]:
        """Where it can go, once that is worked out."""
        planner = self.planners[0 if self.draft else -1]
        return self.results.get(planner, lambda: planner.outline) or []

    def draw_reach(self, canvas: TableCanvas) -> None:
        canvas.tint(self.reach(), TEXT, 40)

    def draw_under(self, canvas: TableCanvas) -> None:
        self.draw_reach(canvas)

    def draw_among(self, canvas: TableCanvas) -> None:
        for each, stretches in zip(self.sightings, self._stretches, strict=True) if self.plan else ():
            for stretch in stretches:
                if each.in_reach:
                    canvas.line(stretch, ACCENT, 1.5)
                if each.in_their_range:
                    canvas.dashes(*stretch, BAD, 2, dash=10)
                elif not each.in_reach:
                    canvas.dashes(*stretch, TEXT, 1, dash=7)

    def draw_over(self, canvas: TableCanvas) -> None:
        if not (plan := self.plan):
            return
        colour = BAD if plan.refusal else TEXT
        if self.draft:
            for path in plan.paths if self.unit.loose else ():
                canvas.line(path, TEXT, 1.5)
        elif len(plan.way) > 1:
            canvas.arrow(plan.way, TEXT, 2)
        for waypoint in self._waypoints:
            canvas.pin(waypoint, ACCENT, 4)
        canvas.ghosts(self.battle, plan.unit, colour)
        draw_facing(canvas, plan.unit, colour)
        if self.anchor and self._pull and math.dist(self.anchor, self._pull) > _SPENT:
            canvas.arrow((self.anchor, self._pull), ACCENT, 2)
        for model, tests in zip(plan.unit.models, plan.dangers, strict=True):
            if tests:
                canvas.rim(model.body, BAD, 2)
