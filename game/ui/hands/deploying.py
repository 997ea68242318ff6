"""Placing units in the deployment zone, or aboard a transport."""

from functools import partial

import shapely

from game.geometry.points import Point, bearing
from game.model.decisions import Deployment
from game.model.orders import Board, Deploy
from game.model.refusals import Bar, Refusal
from game.model.units import Unit
from game.model.words.prompts import prompt
from game.model.words.refusals import explain
from game.rules import deployment, zones
from game.rules.transports import check_room
from game.ui.hands.arraying import Array, draw_handles, formation, on_handle
from game.ui.hands.hand import Desk, Hand, Pointer, places
from game.ui.hands.later import SEARCHING
from game.ui.kit.cards import Words, heading
from game.ui.kit.theme import BAD, BODY, GOOD, TEXT
from game.ui.kit.widgets import Button
from game.ui.table.diagrams import draw_facing
from game.ui.table.ink import Ink

_NO_ROOM = "There is no room for it here."
# The pointer draws a unit to the edge of its zone from this far outside, in metres.
_PULL = 90.0


class Deploying(Hand):
    def __init__(self, desk: Desk, decision: Deployment) -> None:
        super().__init__(desk)
        self._decision, self.side, self.ready = decision, decision.side, decision.units
        self._order: Deploy | Board | None = None
        self._ghost: Unit | None = None
        self._drag: tuple[Point, Point] | None = None
        self._last: Point | None = None
        self._trouble = ""
        self._pinned = self._widening = False
        self.select(decision.units[0])

    @property
    def _waiting(self) -> Unit | None:
        return self.unit if self.desk.selected in self._decision.units else None

    def select(self, id: int | None) -> None:
        super().select(id)
        unit, self._drag = self._waiting, None
        self._array = Array(unit, 0.0, unit.entry.files) if unit and unit.entry.files else None
        own = self.battle.standing(self.side)
        self._transports = [each for each in own if unit and not check_room(self.battle, unit, each)]

    def point(self, pointer: Pointer | None) -> None:
        self._order, self._ghost, self._trouble = None, None, ""
        self._pinned = bool(self._array and self._last and (self._widening or (pointer and pointer.shift)))
        if self._drag and pointer:
            self._drag = self._drag[0], pointer.at
        if not (unit := self._waiting):
            return
        if self._drag:
            self._stand(unit, self._drag[0], bearing(*self._drag))
        elif self._pinned and self._array and self._last:
            # A ghost that followed the pointer would keep its handles out of reach.
            self._array.point(pointer)
            self._stand(unit, self._last, None)
        elif pointer and pointer.unit and pointer.unit in self._transports:
            self._order, self.note = Board(unit.id, pointer.unit.id), (heading(f"Start aboard {pointer.unit.name}"),)
        elif pointer and self._near_zone(pointer.at):
            self._last = pointer.at
            self._stand(unit, pointer.at, None)
        elif not pointer and self._array:
            # The ghost stays in view while the frontage is changed by its buttons.
            self._stand(unit, self._last or self.battle.field.zones[unit.side].areas[0].inside, None)
        elif pointer:
            self._trouble = explain(Refusal(Bar.OUTSIDE_ZONE, unit.name))

    def _near_zone(self, point: Point) -> bool:
        return bool(self.battle.field.zones[self._decision.side].shape.distance(shapely.Point(point)) <= _PULL)

    def _stand(self, unit: Unit, point: Point, facing: float | None) -> None:
        aim = point, facing, self._array.files if self._array else None
        if not (found := self.later.aim(unit.id, aim, partial(self._place, unit, *aim))):
            self.note = SEARCHING
            return
        self._order, refusal = found
        if self._order:
            self._ghost = zones.ghost(self.battle, self._order)
            self.shown = places(self._ghost)
            self.note = (Words(formation(self._ghost)),) if self._ghost.block else ()
        self._trouble = explain(refusal) if refusal else "" if self._order else _NO_ROOM
        if self._trouble:
            self.note = (Words(self._trouble, BODY, BAD),)

    def _place(
        self, unit: Unit, point: Point, facing: float | None, files: int | None
    ) -> tuple[Deploy | None, Refusal | None]:
        order = deployment.near(self.battle, unit, point, facing, files)
        return order, deployment.check(self.battle, order) if order else None

    def _give(self) -> None:
        if self._order:
            self.desk.give(self._order)
        else:
            self.desk.complaint = self._trouble

    def click(self, pointer: Pointer) -> None:
        self._give()

    def grab(self, pointer: Pointer) -> bool:
        block = self._ghost.block if self._ghost and self._pinned else None
        if block and self._array and on_handle(block, pointer):
            self._array.grab(block, pointer)
            self._widening = True
        elif (unit := self._waiting) and not unit.squad and self._near_zone(pointer.at):
            self._drag = pointer.at, pointer.at
        return self._widening or self._drag is not None

    def drop(self, done: bool) -> None:
        drag, self._drag, self._widening = self._drag, None, False
        if self._array:
            self._array.drop()
        if done and drag:
            self._give()

    def hint(self) -> str:
        if not (unit := self._waiting):
            return prompt(self.battle, self._decision)
        if self._array:
            return f"Click in your zone to deploy {unit.name}, or drag its facing. Hold Shift to drag its frontage."
        if not unit.squad:
            return f"Click in your zone to deploy {unit.name}, or press there and drag the way that it should face."
        other = "on a marked transport" if self._transports else "choose another unit below"
        return f"Click in your zone to deploy {unit.name}, or {other}."

    def tools(self) -> list[Button]:
        return self._array.tools() if self._array else []

    def buttons(self) -> list[Button]:
        arrange = partial(self.desk.match.arrange, self._decision.side)
        return [Button("Arrange for me", arrange, tip="The computer deploys the rest of your army.")]

    def draw_over(self, ink: Ink) -> None:
        for transport in self._transports:
            ink.brackets(transport, GOOD)
        if ghost := self._ghost:
            colour = BAD if self._trouble else TEXT
            ink.ghosts(self.battle, ghost, colour)
            draw_facing(ink, ghost, colour)
            if ghost.block and self._pinned:
                draw_handles(ink, ghost.block)
        if self._drag:
            ink.arrow(self._drag, TEXT, 2)
