"""One squad's move as it is being aimed: its waypoints, the models dragged alone, and its preview."""

import math
from collections.abc import Callable
from functools import partial

from game.geometry.points import Point, bearing, length
from game.model.battle import Battle
from game.model.orders import Order
from game.model.units import Unit
from game.model.words.labels import percent
from game.model.words.refusals import explain
from game.model.words.terms import count, listed, metres
from game.odds.chances import of_characteristic
from game.rules.foresight import Sighting, sightings
from game.rules.planning import Plan, SquadPlanner
from game.rules.travel import climbing
from game.ui.hands.hand import Pointer, refused
from game.ui.hands.numbers import remark
from game.ui.kit.cards import Row, Rows, Words
from game.ui.kit.theme import BAD, BRASS, DIM, HEADING, NIGHT, TEXT
from game.ui.kit.widgets import ENTER, ESCAPE, Button
from game.ui.table.ink import Ink

_SPENT = 1.0  # Metres: a leg shorter than this is not worth a waypoint.


class Route:
    """`draft` is a plan made by dragging models, which waits to be confirmed."""

    def __init__(self, battle: Battle, unit: Unit, rolled: float | None, give: Callable[[Order], None]) -> None:
        self._battle, self.unit, self._give = battle, unit, give
        self._planners = [SquadPlanner(battle, unit, rolled)]
        self._waypoints: list[Point] = []
        self.plan: Plan | None = None
        self.draft: Plan | None = None
        self._dragged: int | None = None
        self.sightings: list[Sighting] = []

    def point(self, pointer: Pointer | None) -> Rows:
        """Returns the card to show."""
        planner = self._planners[-1]
        if self.draft:
            if self._dragged is not None and pointer:
                self.draft = self._planners[0].alone(self.draft, self._dragged, pointer.at)
            self.plan = self.draft
        elif not pointer or (pointer.unit and pointer.unit.side == self.unit.side):
            self.plan, self.sightings = planner.stay() if self._waypoints else None, []
            return (remark("Drag a model to move it alone."),) if pointer and self._own(pointer) else ()
        else:
            self.plan = planner.toward(pointer.at)
        self.sightings = sightings(self._battle, self.plan.unit)
        return self._rows(self.plan)

    def _own(self, pointer: Pointer) -> bool:
        return pointer.model is not None and pointer.unit is not None and pointer.unit.id == self.unit.id

    def click(self, pointer: Pointer) -> None:
        if not self.plan or self.draft:
            return
        if not pointer.shift:
            self._give(self.plan.order)
        elif length(self.plan.way) > length(self._planners[-1].stay().way) + _SPENT:
            self._planners.append(self._planners[-1].via(self.plan))
            self._waypoints.append(self.plan.way[-1])

    def grab(self, pointer: Pointer) -> bool:
        ghosts = self.draft.unit.models if self.draft else ()
        held = (ghost for ghost in ghosts if math.dist(ghost.at, pointer.at) <= ghost.body.base.radius + 2)
        if not (model := next(held, pointer.model if self._own(pointer) else None)):
            return False
        self.draft, self._dragged = self.draft or self._planners[-1].stay(), model.id
        return True

    def drop(self) -> None:
        self._dragged = None

    def back(self) -> bool:
        if self.draft:
            self.draft = self.plan = self._dragged = None
        elif self._waypoints:
            self._planners.pop()
            self._waypoints.pop()
        else:
            return False
        return True

    def hint(self) -> str:
        if self.draft:
            return "Drag more models, then confirm the move."
        return f"Click to move {self.unit.name}. Shift-click adds a waypoint."

    def buttons(self) -> list[Button]:
        """Those of a draft."""
        if not self.draft:
            return []
        refusal = self.draft.refusal
        confirm = None if refusal else partial(self._give, self.draft.order)
        return [
            Button("Cancel", self.back, ESCAPE),
            Button("Confirm move", confirm, ENTER, lit=True, tip=explain(refusal) if refusal else ""),
        ]

    def _rows(self, plan: Plan) -> Rows:
        cost, allowance = max(zip(plan.costs, plan.allowances, strict=True))
        rows: list[Row] = [Words(f"{metres(cost)} of {metres(allowance)}", HEADING)]
        if plan.refusal:
            rows += refused(plan.refusal)
        if tests := sum(plan.dangers):
            rows.append(remark(f"{count(tests, 'dangerous ground test')}: each 1 is a wound", BAD))
        if plan.climbs:
            limit = climbing(self.unit).value
            odds = f"{limit} or less, {percent(of_characteristic(limit))}"
            rows.append(remark(f"{count(plan.climbs, 'climb test')}: {odds}", BAD))
        seen = self.sightings
        for words, colour, names in (
            ("Could shoot", BRASS, [each.enemy.name for each in seen if each.in_our_range]),
            ("Could charge", BRASS, [each.enemy.name for each in seen if each.chargeable]),
            ("Could be shot by", BAD, [each.enemy.name for each in seen if each.in_their_range]),
            ("Only in sight of", DIM, [e.enemy.name for e in seen if not (e.in_reach or e.in_their_range)]),
        ):
            if names:
                rows.append(remark(f"{words} {listed(names) if len(names) < 3 else count(len(names), 'unit')}", colour))
        return (*rows, *([] if seen else [remark("Out of every enemy's sight")]))

    def draw_under(self, ink: Ink) -> None:
        ink.wash(self._planners[0 if self.draft else -1].outline, TEXT, 40)
        for each in self.sightings if self.plan else ():
            if each.in_reach:
                ink.line(each.line, BRASS, 1.5)
            if each.in_their_range:
                ink.dashes(*each.line, BAD, 2)
            elif not each.in_reach:
                ink.dashes(*each.line, TEXT, 1, dash=4)

    def draw_over(self, ink: Ink) -> None:
        if not (plan := self.plan):
            return
        if self.draft:
            for path in plan.order.paths:
                ink.line(path, TEXT, 1.5)
        elif len(plan.way) > 1:
            ink.arrow(plan.way, TEXT, 2)
        for waypoint in self._waypoints:
            ink.dot(waypoint, NIGHT, 6)
            ink.dot(waypoint, BRASS, 4)
        facing = bearing(plan.way[-2], plan.way[-1]) if len(plan.way) > 1 and not self.draft else None
        ink.ghosts(self._battle, plan.unit, BAD if plan.refusal else TEXT, facing)
        for model, tests in zip(plan.unit.models, plan.dangers, strict=True):
            if tests:
                ink.rim(model.body, BAD, 2)
