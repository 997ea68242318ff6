"""The tool for orders, spells and war cries: point at a unit to see the odds, and click it."""

from functools import partial

from game.cache import cached_property
from game.geometry.shapes.areas import Area, buffered
from game.geometry.shapes.bodies import shape_of
from game.i18n import tr, tr_name
from game.model.decisions import Act, UsePowers
from game.model.orders import Cast
from game.model.powers import art_of
from game.model.units import Unit
from game.rules.powers.casters import PowerChoice, cannot_use, casts_of, check_cast
from game.rules.powers.weapons import power_volley
from game.rules.shooting.volleys import Volley
from game.text.prompts import prompt
from game.text.refusals import explain
from game.ui.art.power_colours import POWER_COLOURS
from game.ui.odds_cards.powers import power_rows
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import template_area
from game.ui.tools.async_result import pending_rows
from game.ui.tools.phase import PhaseTool
from game.ui.tools.pointer import Pointer
from game.ui.tools.selection import Selection
from game.ui.tools.tool import model_positions, refusal_rows
from game.ui.widgets.buttons import ESCAPE, Button
from game.ui.widgets.cards import Rows
from game.ui.widgets.theme import BAD, GOOD, TEXT


def _as_act(decision: Act | UsePowers) -> Act:
    return decision if isinstance(decision, Act) else Act(decision.side, decision.phase, (), decision.casters)


class OnlyPowersTool(PhaseTool):
    """The tool for a phase in which nothing is left but powers, until one is chosen from the panel."""

    def __init__(self, selection: Selection, decision: UsePowers) -> None:
        super().__init__(selection, _as_act(decision))
        self._question, self.ready = decision, decision.casters
        self.select(selection.selected if selection.selected in decision.casters else decision.casters[0])

    def instruction(self) -> str:
        return prompt(self.battle, self._question)


class CastTool(PhaseTool):
    """Aims the chosen power. `target` is the unit under the pointer, if the power may be tried on it."""

    def __init__(self, selection: Selection, decision: Act | UsePowers, choice: PowerChoice) -> None:
        super().__init__(selection, _as_act(decision))
        self._choice, self.ready = choice, tuple(sorted({*self.decision.units, *decision.casters}))
        self._unit = self.battle.units[choice.unit]
        self._caster, self._colour = self._unit.model(choice.model), POWER_COLOURS[art_of(choice.power)]
        self.target: Unit | None = None
        self._areas: list[Area] = []
        selection.selected = choice.unit

    def select(self, id: int | None) -> None:
        """Choosing another unit puts the power away."""
        super().select(id)
        if id not in (None, self._unit.id):
            self.selection.power = None

    def back(self) -> bool:
        if self.prompt():
            self.selection.selected = self._unit.id
            return super().back()
        self.selection.power, self.selection.refusal_text = None, ""
        return True

    @cached_property
    def _range(self) -> Area:
        return Area.of(buffered(shape_of(self._caster.body), self._choice.power.reach, 24))

    @property
    def targets(self) -> list[Unit] | None:
        """The units on which the power may be tried, or None while that is being worked out."""
        casts = partial(casts_of, self.battle, self._choice)
        return self.results.get("targets", lambda: [self.battle.units[order.target] for order in casts()])

    def _preview(self, order: Cast) -> tuple[Rows, bool, list[Area]]:
        """The card for a target, whether it is a legal one, and the ground that a blast or a flame would cover."""
        battle, power = self.battle, self._choice.power
        if refusal := check_cast(battle, order):
            return refusal_rows(refusal), False, []
        volley = power.weapon and power_volley(battle, order.unit, order.model, power, order.target)
        templates = [attack.template for attack in volley.area_attacks] if isinstance(volley, Volley) else []
        return power_rows(battle, order), True, [template_area(each.shape) for each in templates if each]

    def point(self, pointer: Pointer | None) -> None:
        self.target, self.lines, self._areas = None, [], []
        if not pointer or not pointer.unit or self.prompt():
            return
        order = self._choice.on(pointer.unit)
        if not (preview := self.results.aim(order, None, partial(self._preview, order))):
            self.hover_card = pending_rows()
            return
        self.hover_card, legal, self._areas = preview
        self.preview_points = model_positions(self._unit, pointer.unit)
        if legal:
            self.target, self.lines = pointer.unit, [(self._caster.at, pointer.unit.centre)]

    def click(self, pointer: Pointer) -> None:
        if pointer.unit:
            self.selection.give(self._choice.on(pointer.unit))

    def instruction(self) -> str:
        power = self._choice.power
        if refusal := cannot_use(self._unit, self._caster, power):
            return explain(refusal)
        if self.targets == []:
            return tr("{power} has no target. Point at a unit to see why.", power=tr_name(power.name))
        return tr(
            "Click a marked unit for {model} to try {power} on.",
            model=tr_name(self._caster.profile.name),
            power=tr_name(power.name),
        )

    def buttons(self) -> list[Button]:
        return [Button("put away", tr("Cancel"), self.back, ESCAPE), *super().buttons()]

    def draw_under(self, canvas: TableCanvas) -> None:
        canvas.tint([self._range], self._colour, 26, 2)
        canvas.tint(self._areas, self._colour, 110, 2)

    def draw_over(self, canvas: TableCanvas) -> None:
        for start, end in self.lines:
            canvas.dashes(start, end, self._colour, 2)
        for each in self.targets or ():
            colour = GOOD if each.side == self.side else BAD
            canvas.brackets(each, TEXT if self.target and each.id == self.target.id else colour)
