"""What the Shooting and Charge tools share: select a unit, point at an enemy to see the odds, and click it."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from game.geometry.shapes.points import Path
from game.model.decisions import Act
from game.model.orders import Order
from game.model.refusals import Refusal
from game.model.units import Unit
from game.rules import order_legality
from game.rules.shooting.targeting import as_firer
from game.ui.tools.async_result import pending_rows
from game.ui.tools.phase import PhaseTool
from game.ui.tools.pointer import Pointer
from game.ui.tools.selection import Selection
from game.ui.tools.tool import cannot_act_rows, model_positions, refusal_rows
from game.ui.widgets.cards import Rows


class _Preview(NamedTuple):
    """It is kept while the pointer stays on its target and no more answers come in."""

    target: int
    answers_seen: int
    refusal: Refusal | None
    rows: Rows
    lines: list[Path]


class AttackTool(PhaseTool, ABC):
    """`target` is the enemy under the pointer, if the selected unit may attack it."""

    def __init__(self, selection: Selection, decision: Act) -> None:
        super().__init__(selection, decision)
        self._orders: tuple[tuple[Unit, Order], ...] | None = None
        self._preview: _Preview | None = None
        self.target: Unit | None = None
        self.select(self.first_choice())

    def first_choice(self) -> int:
        """The unit that is selected when the decision begins."""
        return self.decision.units[0]

    @abstractmethod
    def order(self, unit: Unit, target: Unit) -> Order:
        """The order for this unit to attack this target."""

    @abstractmethod
    def preview(self, unit: Unit, target: Unit) -> Rows:
        """The card for an attack that is legal."""

    @abstractmethod
    def cannot_attack(self, unit: Unit) -> Refusal | None:
        """Why the unit cannot attack at all, if it cannot."""

    @property
    def attacker(self) -> Unit | None:
        """The selected unit, if it belongs to the side that is deciding."""
        return self.unit if self.unit and self.unit.side == self.side else None

    @property
    def targets(self) -> list[Unit]:
        return self._known_targets or []

    @property
    def _known_targets(self) -> list[Unit] | None:
        """The enemies that the selected unit may attack, or None while that is being worked out."""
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
        self._orders = self._preview = None

    def pointed(self, pointer: Pointer) -> Unit | None:
        """What a click there would attack or select."""
        return pointer.unit

    def point(self, pointer: Pointer | None) -> None:
        self.lines, self.target = [], None
        pointed = self.pointed(pointer) if pointer else None
        if pointer and pointed and pointed.side == self.side and not pointer.resting:
            self.hover_card = cannot_act_rows(refusal) if (refusal := self.cannot_attack(pointed)) else ()
        if not (unit := self.attacker):
            return
        if pointed and pointed.side != self.side:
            order = self.order(unit, pointed)
            # In a list, since None stands for an answer that is not in yet.
            verdict = self.results.aim(
                (order, "legal"), None, lambda: [order_legality.refusal(self.battle, self.decision, order)]
            )
            if not verdict:
                self.hover_card = pending_rows()
                return
            known, answers_seen = self._preview, self.results.poll()
            if not known or (known.target, known.answers_seen) != (pointed.id, answers_seen):
                refusal = verdict[0]
                rows = refusal_rows(refusal) if refusal else self.preview(unit, pointed)
                known = self._preview = _Preview(pointed.id, answers_seen, refusal, rows, self.lines)
            self.hover_card, self.lines = known.rows, known.lines
            self.target = None if known.refusal else pointed
            self.preview_points = model_positions(as_firer(self.battle, unit), pointed)

    def click(self, pointer: Pointer) -> None:
        if self.attacker and (target := self.pointed(pointer)) and target.side != self.side:
            self.selection.give(self.order(self.attacker, target))
        elif pointer.unit:
            super().click(pointer)
