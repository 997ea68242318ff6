"""Placing units in the deployment zone."""

from functools import partial

import shapely

from game.model.decisions import Deployment
from game.model.orders import Deploy
from game.model.refusals import Bar, Refusal
from game.model.words.prompts import prompt
from game.model.words.refusals import explain
from game.rules import deployment
from game.rules.spacing import placed
from game.ui.hands.hand import Desk, Hand, Pointer, places, refused
from game.ui.kit.cards import Words
from game.ui.kit.theme import BAD, BODY, TEXT
from game.ui.kit.widgets import Button
from game.ui.table.ink import Ink

_NO_ROOM = "There is no room for it here."
# The pointer draws a unit to the edge of its zone from this far outside, in metres.
_PULL = 90.0


class Deploying(Hand):
    def __init__(self, desk: Desk, decision: Deployment) -> None:
        super().__init__(desk)
        self._decision, self.side, self.ready = decision, decision.side, decision.units
        self._order: Deploy | None = None
        self._trouble = ""
        self.select(decision.units[0])

    def point(self, pointer: Pointer | None) -> None:
        self._order, self._trouble = None, ""
        unit = self.unit
        if not pointer or not unit or unit.id not in self._decision.units:
            return
        if self.battle.field.zones[unit.side].shape.distance(shapely.Point(pointer.at)) > _PULL:
            self._trouble = explain(Refusal(Bar.OUTSIDE_ZONE, unit.name))
            return
        self._order = deployment.near(self.battle, unit, pointer.at)
        if not self._order:
            self._trouble, self.note = _NO_ROOM, (Words(_NO_ROOM, BODY, BAD),)
            return
        self.shown = places(placed(unit, self._order.spots))
        refusal = deployment.check(self.battle, self._order)
        self._trouble = explain(refusal) if refusal else ""
        self.note = refused(refusal) if refusal else ()

    def click(self, pointer: Pointer) -> None:
        if self._order:
            self.desk.give(self._order)
        else:
            self.desk.complaint = self._trouble

    def hint(self) -> str:
        if self.unit and self.unit.id in self._decision.units:
            return f"Click in your zone to deploy {self.unit.name}, or choose another unit below."
        return prompt(self.battle, self._decision)

    def buttons(self) -> list[Button]:
        arrange = partial(self.desk.match.arrange, self._decision.side)
        return [Button("Arrange for me", arrange, tip="The computer deploys the rest of your army.")]

    def draw_over(self, ink: Ink) -> None:
        if self._order:
            unit = placed(self.battle.units[self._order.unit], self._order.spots)
            facing = deployment.deployed(self.battle, self._order).facing
            ink.ghosts(self.battle, unit, BAD if self._trouble else TEXT, facing)
