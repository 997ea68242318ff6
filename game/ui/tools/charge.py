"""The tool for the Charge phase."""

from functools import partial

from game.geometry.shapes.arcs import Quarter
from game.i18n import tr, tr_name, translatable
from game.model.orders import Charge
from game.model.refusals import Refusal
from game.model.units import Face, Unit
from game.rules.eligibility import cannot_charge, cannot_flee_charge
from game.rules.melee.charge_path import LONGEST_CHARGE, ChargePath
from game.text.refusals import explain
from game.ui.odds_cards.charge import charge_summary, fight_rows
from game.ui.odds_cards.garrisons import storming_rows
from game.ui.odds_cards.retreats import target_flees_rows
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import block_arc, draw_block_arcs, mark_side
from game.ui.tools.async_result import WAIT_SECONDS, pending_rows
from game.ui.tools.attack import AttackTool
from game.ui.tools.pointer import Pointer
from game.ui.tools.tool import model_positions
from game.ui.widgets.cards import Rows, heading
from game.ui.widgets.theme import BAD, TEXT

_REGIMENT_TITLES = {
    Face.FRONT: translatable("Charge {unit} in the front"),
    Face.FLANK: translatable("Charge {unit} in the flank"),
    Face.REAR: translatable("Charge {unit} in the rear"),
}


class ChargeTool(AttackTool):
    _charge_path: ChargePath | None = None

    def order(self, unit: Unit, target: Unit) -> Charge:
        return Charge(unit.id, target.id)

    def cannot_attack(self, unit: Unit) -> Refusal | None:
        return cannot_charge(unit)

    def preview(self, unit: Unit, target: Unit) -> Rows:
        order = self.order(unit, target)
        if not (known := self.results.get(order, partial(charge_summary, self.battle, order), WAIT_SECONDS)):
            self._charge_path = None
            return heading(tr("Charge {unit}", unit=tr_name(target.name))), *pending_rows()
        charge_path = self._charge_path = known.forecast.charge_path
        title = _REGIMENT_TITLES[charge_path.face] if target.block else translatable("Charge {unit}")
        rows: Rows = heading(tr(title, unit=tr_name(target.name))), *storming_rows(target), *known.rows
        if charge_path.needs is None or not charge_path.path:
            return rows
        self.lines = [charge_path.path]
        rows += self.results.rows((order, "fight"), partial(fight_rows, self.battle, order, known.forecast))
        if cannot_flee_charge(target):
            return rows
        return *rows, *self.results.rows((order, "flee"), partial(target_flees_rows, self.battle, order))

    def point(self, pointer: Pointer | None) -> None:
        super().point(pointer)
        if ghost := self._ghost:
            self.preview_points += model_positions(ghost)

    @property
    def _ghost(self) -> Unit | None:
        """The charging regiment as it would stand on arriving."""
        unit, block = self.attacker, self._charge_path.block if self._charge_path else None
        return unit.formed(block) if unit and self.target and block else None

    def instruction(self) -> str:
        if not (unit := self.attacker) or self._known_targets is None:
            return super().instruction()
        if refusal := cannot_charge(unit):
            return explain(refusal)
        if self.targets:
            return tr("Click a marked enemy for {unit} to charge.", unit=tr_name(unit.name))
        return tr("{unit} has no enemy that it can charge. Point at one to see why.", unit=tr_name(unit.name))

    def draw_under(self, canvas: TableCanvas) -> None:
        if (unit := self.attacker) and unit.block and unit.id in self.decision.units:
            canvas.tint(block_arc(unit.block.outline, Quarter.FRONT, LONGEST_CHARGE), TEXT, 26, 1)
        if self.target and self.target.block and self._charge_path:
            draw_block_arcs(canvas, self.target.block.outline, self._charge_path.quarter)

    def draw_over(self, canvas: TableCanvas) -> None:
        target = self.target
        if ghost := self._ghost:
            canvas.ghosts(self.battle, ghost, TEXT)
        if target and target.block and self._charge_path:
            mark_side(canvas, target.block.outline, self._charge_path.quarter)
        for line in self.lines:
            canvas.arrow(line, TEXT)
        for each in self.targets:
            if not target or each.id != target.id:
                canvas.brackets(each, BAD)
            elif not each.block:
                canvas.brackets(each, TEXT)
