"""The tools for a regiment's combat reform, and for forming up after a rally."""

from functools import partial

from game.geometry.formations.blocks import Block
from game.geometry.paths.courses import turn_between
from game.i18n import tr, tr_plural, translatable
from game.model import decisions as ask
from game.model.orders import Decline, Reform
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.chances import leadership_chance
from game.rules import order_legality
from game.rules.melee.ranks_and_flanks import counting_ranks
from game.rules.melee.reform_options import ReformOption, reform_option, reform_options
from game.rules.movement.forming_up import formed_up
from game.rules.movement.regiment_moves import block_of
from game.text.descriptions.units import formation_text
from game.ui.odds_cards.charts import ChanceBar
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import draw_front
from game.ui.tools.async_result import searching_rows
from game.ui.tools.frontage import FrontageControl, draw_handles, frontage_instruction
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompts.reactions import Answers, ReactionTool
from game.ui.tools.selection import Selection
from game.ui.tools.tool import refusal_rows
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import CardRow, ChoiceRow, Rows, Spacer, ValueRow, remark
from game.ui.widgets.theme import ACCENT, DIM, TEXT

_MOST_LISTED = 4


class _FormationTool(ReactionTool):
    """A question that is answered by shaping a regiment. `ghost` is the regiment as the answer would leave it."""

    frontage: FrontageControl
    ghost: Unit | None = None

    def reshape(self) -> None:
        """Called when the player has changed the frontage or the facing."""
        self.changed()

    def grab(self, pointer: Pointer) -> bool:
        return self.frontage.grab(self.ghost, pointer)

    def point(self, pointer: Pointer | None) -> None:
        if self.frontage.point(pointer):
            self.reshape()

    def drop(self, done: bool) -> None:
        self.frontage.drop()

    def action_buttons(self) -> list[Button]:
        return self.frontage.action_buttons(self.reshape)

    def instruction(self) -> str:
        return frontage_instruction()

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
        order = self.frontage.order
        if not (found := self.results.aim(self, order, partial(self._formed, order))):
            return searching_rows(), ((tr("Form up"), None),)
        block, refusal = found
        self.ghost = self._unit.formed(block) if block else self.ghost
        if refusal:
            return refusal_rows(refusal), ((tr("Form up"), None),)
        assert self.ghost
        rows = ValueRow(tr("It would stand"), formation_text(self.ghost)), remark(frontage_instruction())
        return rows, ((tr("Form up"), order),)


class CombatReformTool(_FormationTool):
    """Lists the best reforms, and lets the player shape another by dragging."""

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
        order = self.frontage.order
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
        if abs(turn) < 30:
            name = translatable("{files} by {ranks}")
        elif abs(turn) > 135:
            name = translatable("{files} by {ranks}, about turn")
        elif turn > 0:
            name = translatable("{files} by {ranks}, right turn")
        else:
            name = translatable("{files} by {ranks}, left turn")
        return tr(name, files=block.files, ranks=block.ranks)

    def _contact_text(self, option: ReformOption) -> str:
        if not self._unit.locked:
            return tr("faces away") if option.exposed else tr("faces the enemy")
        if option.exposed:
            return tr_plural("{count} in contact, flanked", "{count} in contact, flanked", option.in_contact)
        return tr_plural("{count} in contact", "{count} in contact", option.in_contact)

    def question(self) -> tuple[Rows, Answers]:
        listed = self._options[:_MOST_LISTED]
        if self._chosen not in listed:
            listed[-1] = self._chosen
        now = block_of(self._unit)
        rows: list[CardRow] = [
            ValueRow(
                tr("Now {files} by {ranks}", files=now.files, ranks=now.ranks), self._contact_text(self._now), DIM
            ),
            Spacer(),
        ]
        rows += [
            ChoiceRow(
                self._name(each),
                self._contact_text(each),
                each == self._chosen,
                partial(self._choose, each),
                f"Option {n}",
            )
            for n, each in enumerate(listed, 1)
        ]
        formation = tr_plural(
            "It would stand {files} wide, {count} counting rank.",
            "It would stand {files} wide, {count} counting ranks.",
            counting_ranks(self._chosen.unit),
            files=block_of(self._chosen.unit).files,
        )
        rows += [Spacer(), remark(formation)]
        if self._test:
            rows.append(ChanceBar(tr("It passes the test"), leadership_chance(self._test)))
        refusal = self.selection.match.engine.check(self._chosen.order)
        if refusal:
            rows += refusal_rows(refusal)
        return tuple(rows), ((tr("Reform"), None if refusal else self._chosen.order), (tr("Stay as it is"), Decline()))

    def draw_over(self, canvas: TableCanvas) -> None:
        for option in self._options[:_MOST_LISTED]:
            canvas.rim(block_of(option.unit).outline, TEXT, 1)
        super().draw_over(canvas)
