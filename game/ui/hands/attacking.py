"""Choosing a unit and then pointing at an enemy, as in the Shooting phase; and the Charge phase."""

from abc import ABC, abstractmethod
from functools import partial

from game.geometry.arcs import Quarter
from game.geometry.points import Path
from game.model.decisions import Act
from game.model.orders import Charge, Order
from game.model.refusals import Refusal
from game.model.units import Unit
from game.model.words.refusals import explain
from game.rules import legality
from game.rules.onsets import LONGEST_CHARGE, Onset
from game.rules.ranging import as_firer
from game.rules.readiness import cannot_charge
from game.rules.regiments import marching
from game.ui.hands.acting import Acting
from game.ui.hands.charge_cards import approach, fight_rows
from game.ui.hands.hand import Desk, Pointer, places, refused
from game.ui.hands.later import PATIENCE, PENDING
from game.ui.hands.numbers import heading
from game.ui.kit.cards import Rows
from game.ui.kit.theme import BAD, TEXT
from game.ui.table.diagrams import block_arc, draw_block_arcs, mark_side
from game.ui.table.ink import Ink


class Attacking(Acting, ABC):
    def __init__(self, desk: Desk, decision: Act) -> None:
        super().__init__(desk, decision)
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
        return self.later.get(
            topic, lambda: [enemy for enemy, order in orders if not legality.refusal(battle, decision, order)]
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
        if pointed and pointed.side == self.side and (barred := self.barred(pointed)):
            self.note = refused(barred)
        if not (unit := self.attacker):
            return
        if pointed and pointed.side != self.side:
            asked = pointed.id, self.later.poll()
            if not self._seen or self._seen[0] != asked:
                refusal = self.desk.match.engine.check(self.order(unit, pointed))
                rows = refused(refusal) if refusal else self.preview(unit, pointed)
                self._seen = asked, refusal, rows, self.lines
            _, refusal, self.note, self.lines = self._seen
            self.target, self.shown = None if refusal else pointed, places(as_firer(self.battle, unit), pointed)

    def click(self, pointer: Pointer) -> None:
        if self.attacker and (target := self.pointed(pointer)) and target.side != self.side:
            self.desk.give(self.order(self.attacker, target))
        elif pointer.unit:
            super().click(pointer)


class Charging(Attacking):
    _onset: Onset | None = None

    def order(self, unit: Unit, target: Unit) -> Charge:
        return Charge(unit.id, target.id)

    def barred(self, unit: Unit) -> Refusal | None:
        return cannot_charge(unit)

    def preview(self, unit: Unit, target: Unit) -> Rows:
        order = self.order(unit, target)
        if not (known := self.later.get(order, partial(approach, self.battle, order), PATIENCE)):
            self._onset = None
            return heading(f"Charge {target.name}"), *PENDING
        onset = self._onset = known.forecast.onset
        rows = heading(f"Charge {target.name}" + f" in the {onset.face}" * bool(target.block)), *known.rows
        if onset.needs is None or not onset.path:
            return rows
        self.lines = [onset.path]
        return *rows, *self.later.rows((order, "fight"), partial(fight_rows, self.battle, order, known.forecast))

    def point(self, pointer: Pointer | None) -> None:
        super().point(pointer)
        if ghost := self._ghost:
            self.shown += places(ghost)

    @property
    def _ghost(self) -> Unit | None:
        unit, block = self.attacker, self._onset.block if self._onset else None
        return marching(unit).formed(block) if unit and self.target and block else None

    def hint(self) -> str:
        if not (unit := self.attacker) or self._measured is None:
            return super().hint()
        if barred := cannot_charge(unit):
            return explain(barred)
        if self.targets:
            return f"Click a marked enemy for {unit.name} to charge."
        return f"{unit.name} sees no enemy near enough to charge."

    def draw_under(self, ink: Ink) -> None:
        if (unit := self.attacker) and unit.block and unit.id in self.decision.units:
            ink.wash(block_arc(unit.block.outline, Quarter.FRONT, LONGEST_CHARGE), TEXT, 26, 1)
        if self.target and self.target.block and self._onset:
            draw_block_arcs(ink, self.target.block.outline, self._onset.quarter)

    def draw_over(self, ink: Ink) -> None:
        target = self.target
        if ghost := self._ghost:
            ink.ghosts(self.battle, ghost, TEXT)
        if target and target.block and self._onset:
            mark_side(ink, target.block.outline, self._onset.quarter)
        for line in self.lines:
            ink.arrow(line, TEXT)
        for each in self.targets:
            if not target or each.id != target.id:
                ink.brackets(each, BAD)
            elif not each.block:
                ink.brackets(each, TEXT)
