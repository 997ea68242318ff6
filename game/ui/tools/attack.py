"""Choosing a unit and then pointing at an enemy, as in the Shooting and Charge phases."""

from abc import ABC, abstractmethod

from game.geometry.shapes.points import Path
from game.model.decisions import Act
from game.model.orders import Order
from game.model.refusals import Refusal
from game.model.units import Unit
from game.rules import order_legality
from game.rules.shooting.targeting import as_firer
from game.ui.tools.async_result import PENDING
from game.ui.tools.phase import PhaseTool
from game.ui.tools.pointer import Pointer
from game.ui.tools.selection import Selection
from game.ui.tools.tool import cannot_act_rows, model_positions, refusal_rows
from game.ui.widgets.cards import Rows


class AttackTool(PhaseTool, ABC):
    def __init__(self, selection: Selection, decision: Act) -> None:
        super().__init__(selection, decision)
        self._orders: tuple[tuple[Unit, Order], ...] | None = None
        # The last preview, which holds while the pointer stays on that target and no more odds come in.
        self._seen: tuple[tuple[int, int], Refusal | None, Rows, list[Path]] | None = None
        self.target: Unit | None = None
        self.select(self.first_choice())

    def first_choice(self) -> int:
        return self.decision.units[0]

    @abstractmethod
    def order(self, unit: Unit, target: Unit) -> Order: ...

    @abstractmethod
    def preview(self, unit: Unit, target: Unit) -> Rows:
        """Of an order that is legal."""

    @abstractmethod
    def barred(self, unit: Unit) -> Refusal | None: ...

    @property
    def attacker(self) -> Unit | None:
        return self.unit if self.unit and self.unit.side == self.side else None

    @property
    def targets(self) -> list[Unit]:
        return self._measured or []

    @property
    def _measured(self) -> list[Unit] | None:
        """The enemies that the chosen unit may attack, or None while that is being worked out."""
        if not (unit := self.attacker):
            return []
        if self._orders is None:
            self._orders = tuple((enemy, self.order(unit, enemy)) for enemy in self.battle.enemies(unit))
        orders, battle, decision = self._orders, self.battle, self.decision
        topic = tuple(order for _, order in orders)
        return self.results.get(
            topic, lambda: [enemy for enemy, order in orders if not order_legality.refusal(battle, decision, order)]
        )

    def select(self, id: int | None) -> None:
        super().select(id)
        self.target = None
        self.changed()

    def changed(self) -> None:
        self._orders = self._seen = None

    def pointed(self, pointer: Pointer) -> Unit | None:
        return pointer.unit

    def point(self, pointer: Pointer | None) -> None:
        self.lines, self.target = [], None
        pointed = self.pointed(pointer) if pointer else None
        if pointer and pointed and pointed.side == self.side and not pointer.resting:
            self.note = cannot_act_rows(barred) if (barred := self.barred(pointed)) else ()
        if not (unit := self.attacker):
            return
        if pointed and pointed.side != self.side:
            order = self.order(unit, pointed)
            # In a list, since None stands for an answer that is not in yet.
            verdict = self.results.aim(
                (order, "legal"), None, lambda: [order_legality.refusal(self.battle, self.decision, order)]
            )
            if not verdict:
                self.note = PENDING
                return
            asked = pointed.id, self.results.poll()
            if not self._seen or self._seen[0] != asked:
                refusal = verdict[0]
                rows = refusal_rows(refusal) if refusal else self.preview(unit, pointed)
                self._seen = asked, refusal, rows, self.lines
            _, refusal, self.note, self.lines = self._seen
            self.target, self.shown = (
                None if refusal else pointed,
                model_positions(as_firer(self.battle, unit), pointed),
            )

    def click(self, pointer: Pointer) -> None:
        if self.attacker and (target := self.pointed(pointer)) and target.side != self.side:
            self.selection.give(self.order(self.attacker, target))
        elif pointer.unit:
            super().click(pointer)
