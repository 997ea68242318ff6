"""The Charge phase."""

from functools import partial

from game.geometry.arcs import Quarter
from game.model.orders import Charge
from game.model.refusals import Refusal
from game.model.units import Unit
from game.model.words.refusals import explain
from game.rules.onsets import LONGEST_CHARGE, Onset
from game.rules.readiness import cannot_charge
from game.ui.hands.attacking import Attacking
from game.ui.hands.charge_cards import approach, fight_rows
from game.ui.hands.hand import Pointer, places
from game.ui.hands.later import PATIENCE, PENDING
from game.ui.kit.cards import Rows, heading
from game.ui.kit.theme import BAD, TEXT
from game.ui.table.diagrams import block_arc, draw_block_arcs, mark_side
from game.ui.table.ink import Ink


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
        return unit.formed(block) if unit and self.target and block else None

    def hint(self) -> str:
        if not (unit := self.attacker) or self._measured is None:
            return super().hint()
        if barred := cannot_charge(unit):
            return explain(barred)
        if self.targets:
            return f"Click a marked enemy for {unit.name} to charge."
        return f"{unit.name} has no enemy that it can charge. Point at one to see why."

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
