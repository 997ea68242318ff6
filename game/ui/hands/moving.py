"""The Movement phase, and the moves whose distance is rolled."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.model.decisions import Act, ExtraMove
from game.model.events import BrokeRanks
from game.model.orders import Decline, Order
from game.model.refusals import Refusal
from game.model.units import Unit
from game.model.words.prompts import prompt
from game.model.words.refusals import explain
from game.rules import flying
from game.rules.disembarking import cannot_disembark
from game.rules.planning import (
    BlockPlanner,
    FlightPlanner,
    HullPlanner,
    LandingPlanner,
    Planner,
    SquadPlanner,
    planner_for,
)
from game.rules.readiness import cannot_move
from game.ui.hands.acting import Acting
from game.ui.hands.driving import Driving, Flying, Tanking
from game.ui.hands.hand import Desk, Hand, Pointer, places, spent
from game.ui.hands.later import Later
from game.ui.hands.marching import Filing, Marching
from game.ui.hands.route import Route
from game.ui.hands.walking import Landing, Walking
from game.ui.kit import keys
from game.ui.kit.widgets import Button
from game.ui.table.ink import Ink


def route_for(planner: Planner, give: Callable[[Order], None], later: Later) -> Route[Any]:
    match planner:
        case BlockPlanner():
            return Marching(planner, give, later)
        case HullPlanner():
            return (Tanking if Tanking.suits(planner) else Driving)(planner, give, later)
        case FlightPlanner():
            return Flying(planner, give, later)
        case LandingPlanner():
            return Landing(planner, give, later)
    assert isinstance(planner, SquadPlanner)
    return (Filing if planner.unit.out_of_ranks else Walking)(planner, give, later)


class Steering(Hand):
    """Passes the pointer to a route, when it has one."""

    route: Route[Any] | None = None

    def point(self, pointer: Pointer | None) -> None:
        if route := self.route:
            self.note = route.point(pointer)
            self.shown = places(route.plan.unit, *[route.unit] * route.unit.on_table) if route.plan else ()
            self.lines = [each.line for each in route.sightings] if route.plan else []

    def grab(self, pointer: Pointer) -> bool:
        return self.route is not None and self.route.grab(pointer)

    def drop(self, done: bool) -> None:
        if self.route:
            self.route.drop(done)

    def tools(self) -> list[Button]:
        return self.route.tools() if self.route else []

    def draw_under(self, ink: Ink) -> None:
        if self.route:
            self.route.draw_under(ink)

    def draw_among(self, ink: Ink) -> None:
        if self.route:
            self.route.draw_among(ink)

    def draw_over(self, ink: Ink) -> None:
        if self.route:
            self.route.draw_over(ink)


class Moving(Steering, Acting):
    def __init__(self, desk: Desk, decision: Act) -> None:
        super().__init__(desk, decision)
        # Breaking ranks is only the start of a unit's move.
        last = desk.match.engine.events[-1:]
        self.select(next((event.unit for event in last if isinstance(event, BrokeRanks)), None))

    def select(self, id: int | None) -> None:
        super().select(id)
        unit = self.unit
        self.route = None
        self.later.abandon()
        if unit and id in self.decision.units:
            self.route = route_for(planner_for(self.battle, unit), self.desk.give, self.later)
        elif unit and unit.side == self.side and (barred := self._barred(unit)):
            self.desk.complaint = explain(barred)

    def _barred(self, unit: Unit) -> Refusal | None:
        if unit.flyer:
            return flying.check(self.battle, flying.straight_on(self.battle, unit), flat_out=False)
        return cannot_move(unit) if unit.aboard is None else cannot_disembark(self.battle, unit)

    def tools(self) -> list[Button]:
        if not self.unit or self.unit.side != self.side or not (riders := self.battle.passengers(self.unit)):
            return super().tools()
        barred = self._barred(riders)
        action, tip = None if barred else partial(self.select, riders.id), explain(barred) if barred else riders.name
        return [*super().tools(), Button("Disembark", action, keys.AIM, tip=tip)]

    def point(self, pointer: Pointer | None) -> None:
        super().point(pointer)
        friend = pointer.unit if pointer and pointer.unit and pointer.unit.side == self.side else None
        aimed = self.later.behind or (self.route is not None and self.route.plan is not None)
        if pointer and friend and not (aimed or pointer.resting) and (barred := self._barred(friend)):
            self.note = spent(barred)

    def click(self, pointer: Pointer) -> None:
        friend = pointer.unit if pointer.unit and pointer.unit.side == self.side else None
        if self.route and self.route.takes(pointer):
            self.route.click(pointer)
        elif not friend or friend.id != self.desk.selected:
            super().click(pointer)

    def grab(self, pointer: Pointer) -> bool:
        if not self.route and pointer.unit and pointer.model and pointer.unit.id in self.decision.units:
            self.select(pointer.unit.id)
        return super().grab(pointer)

    def back(self) -> bool:
        return (self.route is not None and self.route.back()) or super().back()

    def hint(self) -> str:
        return self.route.hint() if self.route else super().hint()

    def buttons(self) -> list[Button]:
        return (self.route.buttons() if self.route else []) or super().buttons()


class MovingOn(Steering):
    """A run, or a winner's move after a fight."""

    route: Route[Any]

    def __init__(self, desk: Desk, decision: ExtraMove) -> None:
        super().__init__(desk)
        self._decision, self.side, self.ready = decision, decision.side, (decision.unit,)
        planner = planner_for(self.battle, self.battle.units[decision.unit], decision.metres)
        self.route = route_for(planner, desk.give, self.later)
        self.select(decision.unit)

    def select(self, id: int | None) -> None:
        super().select(self._decision.unit)

    def click(self, pointer: Pointer) -> None:
        if self.route.takes(pointer):
            self.route.click(pointer)

    def back(self) -> bool:
        return self.route.back()

    def hint(self) -> str:
        return self.route.hint() if self.route.draft else prompt(self.battle, self._decision)

    def buttons(self) -> list[Button]:
        return self.route.buttons() or [Button("Stay here", partial(self.desk.give, Decline()), keys.END_PHASE)]
