"""The Movement phase, and the moves whose distance is rolled."""

from functools import partial

from game.model.decisions import Act, ExtraMove
from game.model.orders import Decline
from game.model.words.prompts import prompt
from game.model.words.refusals import explain
from game.rules.readiness import cannot_move
from game.ui.hands.acting import Acting
from game.ui.hands.hand import Desk, Hand, Pointer, places, refused
from game.ui.hands.route import Route
from game.ui.kit.widgets import SPACE, Button
from game.ui.table.ink import Ink


class Steering(Hand):
    """Passes the pointer to a route, when it has one."""

    route: Route | None = None

    def point(self, pointer: Pointer | None) -> None:
        if route := self.route:
            self.note = route.point(pointer)
            self.shown = places(route.unit, route.plan.unit) if route.plan else ()
            self.lines = [each.line for each in route.sightings] if route.plan else []

    def grab(self, pointer: Pointer) -> bool:
        return self.route is not None and self.route.grab(pointer)

    def drop(self) -> None:
        if self.route:
            self.route.drop()

    def draw_under(self, ink: Ink) -> None:
        if self.route:
            self.route.draw_under(ink)

    def draw_over(self, ink: Ink) -> None:
        if self.route:
            self.route.draw_over(ink)


class Moving(Steering, Acting):
    def __init__(self, desk: Desk, decision: Act) -> None:
        super().__init__(desk, decision)
        self.select(None)

    def select(self, id: int | None) -> None:
        super().select(id)
        unit = self.unit
        self.route = Route(self.battle, unit, None, self.desk.give) if unit and id in self.decision.units else None
        if unit and unit.side == self.side and (barred := cannot_move(unit)):
            self.desk.complaint = explain(barred)

    def point(self, pointer: Pointer | None) -> None:
        super().point(pointer)
        if pointer and pointer.unit and pointer.unit.side == self.side and (barred := cannot_move(pointer.unit)):
            self.note = refused(barred)

    def click(self, pointer: Pointer) -> None:
        friend = pointer.unit if pointer.unit and pointer.unit.side == self.side else None
        if self.route and (self.route.draft or not friend):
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

    route: Route

    def __init__(self, desk: Desk, decision: ExtraMove) -> None:
        super().__init__(desk)
        self._decision, self.side, self.ready = decision, decision.side, (decision.unit,)
        self.route = Route(self.battle, self.battle.units[decision.unit], decision.metres, desk.give)
        self.select(decision.unit)

    def select(self, id: int | None) -> None:
        super().select(self._decision.unit)

    def click(self, pointer: Pointer) -> None:
        if not pointer.unit or pointer.unit.side != self.side:
            self.route.click(pointer)

    def back(self) -> bool:
        return self.route.back()

    def hint(self) -> str:
        return self.route.hint() if self.route.draft else prompt(self.battle, self._decision)

    def buttons(self) -> list[Button]:
        return self.route.buttons() or [Button("Stay here", partial(self.desk.give, Decline()), SPACE)]
