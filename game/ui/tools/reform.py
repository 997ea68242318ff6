"""A regiment's combat reform, and its forming up after a rally."""

from dataclasses import replace
from functools import partial

from game.geometry.formations.blocks import Block
from game.geometry.paths.courses import turn_between
from game.model import decisions as ask
from game.model.orders import Decline, Reform
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.chances import leadership_chance
from game.rules import order_legality
from game.rules.movement.forming_up import formed_up
from game.rules.movement.regiment_moves import block_of
from game.rules.previews import ReformOption, reform_option, reform_options
from game.text.formations import formation_text
from game.ui.odds_cards.charts import ChanceBar
from game.ui.table.arcs import draw_front
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import SEARCHING
from game.ui.tools.frontage import FrontageControl, draw_handles
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompt import Prompt
from game.ui.tools.reactions import Answers, ReactionTool
from game.ui.tools.selection import Selection
from game.ui.tools.tool import refusal_rows
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import CardRow, ChoiceRow, Rows, Spacer, ValueRow, remark
from game.ui.widgets.theme import ACCENT, DIM, TEXT

_LISTED = 4
_HOW = "Drag a brass handle for the frontage, or anywhere else for the facing."


class _FormationTool(ReactionTool):
    """`ghost` is the regiment as the answer would leave it."""

    frontage: FrontageControl
    ghost: Unit | None = None

    def reshape(self) -> None:
        """The array has been changed by hand."""
        self.changed()

    def grab(self, pointer: Pointer) -> bool:
        if self.ghost:
            self.frontage.grab(block_of(self.ghost), pointer)
        return self.ghost is not None

    def point(self, pointer: Pointer | None) -> None:
        if self.frontage.point(pointer):
            self.reshape()

    def drop(self, done: bool) -> None:
        self.frontage.drop()

    def action_buttons(self) -> list[Button]:
        return self.frontage.action_buttons(self.reshape)

    def prompt(self) -> Prompt:
        # A narrow card leaves the middle of the table free for dragging.
        return replace(super().prompt(), width=304)

    def hint(self) -> str:
        return _HOW

    def draw_over(self, canvas: TableCanvas) -> None:
        if self.ghost:
            block = block_of(self.ghost)
            canvas.ghosts(self.battle, self.ghost, ACCENT)
            draw_front(canvas, block.outline, ACCENT)
            draw_handles(canvas, block)


class FormUpTool(_FormationTool):
    def __init__(self, selection: Selection, decision: ask.FormUp) -> None:
        super().__init__(selection, decision, decision.unit)
        self._unit = self.battle.units[decision.unit]
        self.frontage = FrontageControl.facing_the_enemy(self.battle, self._unit)

    def _formed(self, order: Reform) -> tuple[Block | None, Refusal | None]:
        found = formed_up(self.battle, order)
        return found.block if found else None, order_legality.refusal(self.battle, self._decision, order)

    def question(self) -> tuple[Rows, Answers]:
        order = Reform(self._unit.id, self.frontage.facing, self.frontage.files)
        if not (found := self.results.aim(self, order, partial(self._formed, order))):
            return SEARCHING, (("Form up", None),)
        block, refusal = found
        self.ghost = self._unit.formed(block) if block else self.ghost
        if refusal:
            return refusal_rows(refusal), (("Form up", None),)
        assert self.ghost
        return (ValueRow("It would stand", formation_text(self.ghost)), remark(_HOW)), (("Form up", order),)


class CombatReformTool(_FormationTool):
    def __init__(self, selection: Selection, decision: ask.CombatReform) -> None:
        super().__init__(selection, decision, decision.unit)
        self._unit, self._test = self.battle.units[decision.unit], decision.test
        self._now, self._options = reform_option(self.battle, self._unit), reform_options(self.battle, self._unit)
        self._choose(self._options[0])

    def _choose(self, option: ReformOption) -> None:
        self._chosen, self.ghost = option, option.unit
        self.frontage = FrontageControl(self._unit, option.order.facing, option.order.files)
        self.changed()

    def reshape(self) -> None:
        order = Reform(self._unit.id, self.frontage.facing, self.frontage.files)
        if self._unit.locked:
            # In contact, the block snaps to the legal place that is most like what was asked for.
            self._chosen = min(
                self._options,
                key=lambda o: abs(o.order.files - order.files) + abs(turn_between(o.order.facing, order.facing)) / 20,
            )
        else:
            self._chosen = reform_option(self.battle, self._unit, order)
        self.ghost = self._chosen.unit
        self.changed()

    def select_next(self, by: int = 1) -> None:
        index = self._options.index(self._chosen) if self._chosen in self._options else -by
        self._choose(self._options[(index + by) % len(self._options)])

    def _name(self, option: ReformOption) -> str:
        block = block_of(option.unit)
        turn = turn_between(block_of(self._unit).facing, block.facing)
        way = "" if abs(turn) < 30 else ", about" if abs(turn) > 135 else ", right" if turn > 0 else ", left"
        return f"{block.files} by {block.ranks}{way}{' turn' * bool(way)}"

    def _figures(self, option: ReformOption) -> str:
        if not self._unit.locked:
            return "faces away" if option.exposed else "faces the enemy"
        return f"{option.in_contact} in contact" + ", flanked" * bool(option.exposed)

    def question(self) -> tuple[Rows, Answers]:
        listed = self._options[:_LISTED]
        if self._chosen not in listed:
            listed[-1] = self._chosen
        rows: list[CardRow] = [ValueRow(f"Now {self._name(self._now)}", self._figures(self._now), DIM), Spacer()]
        rows += [
            ChoiceRow(
                self._name(each),
                self._figures(each),
                each == self._chosen,
                partial(self._choose, each),
                f"Option {n}",
            )
            for n, each in enumerate(listed, 1)
        ]
        rows += [Spacer(), remark(f"It would stand {formation_text(self._chosen.unit)}.")]
        if self._test:
            rows.append(ChanceBar("It passes the test", leadership_chance(self._test.value)))
        refusal = self.selection.match.engine.check(self._chosen.order)
        answers = ("Reform", None if refusal else self._chosen.order), ("Stay as it is", Decline())
        return (*rows, *(refusal_rows(refusal) if refusal else ())), answers

    def draw_over(self, canvas: TableCanvas) -> None:
        for option in self._options[:_LISTED]:
            canvas.rim(block_of(option.unit).outline, TEXT, 1)
        super().draw_over(canvas)
