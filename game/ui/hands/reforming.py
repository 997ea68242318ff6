"""A regiment's combat reform, and its forming up after a rally."""

from dataclasses import replace
from functools import partial

from game.geometry.blocks import Block
from game.geometry.courses import turn_between
from game.model import decisions as ask
from game.model.orders import Decline, Reform
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.chances import of_leadership
from game.rules import legality
from game.rules.foresight import Stance, stance, stances
from game.rules.forming_up import formed_up
from game.rules.regiments import block_of
from game.ui.hands.arraying import Array, draw_handles, formation
from game.ui.hands.gauges import Chance
from game.ui.hands.hand import Desk, Pointer, Prompt, refused
from game.ui.hands.later import SEARCHING
from game.ui.hands.reacting import Answers, Reacting
from game.ui.kit.cards import Choice, Gap, Pair, Row, Rows, remark
from game.ui.kit.theme import BRASS, DIM, TEXT
from game.ui.kit.widgets import Button
from game.ui.table.diagrams import draw_front
from game.ui.table.ink import Ink

_LISTED = 4
_HOW = "Drag a brass handle for the frontage, or anywhere else for the facing."


class _Shaping(Reacting):
    """`ghost` is the regiment as the answer would leave it."""

    array: Array
    ghost: Unit | None = None

    def reshape(self) -> None:
        """The array has been changed by hand."""
        self.changed()

    def grab(self, pointer: Pointer) -> bool:
        if self.ghost:
            self.array.grab(block_of(self.ghost), pointer)
        return self.ghost is not None

    def point(self, pointer: Pointer | None) -> None:
        if self.array.point(pointer):
            self.reshape()

    def drop(self, done: bool) -> None:
        self.array.drop()

    def tools(self) -> list[Button]:
        return self.array.tools(self.reshape)

    def prompt(self) -> Prompt:
        # A narrow card leaves the middle of the table free for dragging.
        return replace(super().prompt(), width=304)

    def hint(self) -> str:
        return _HOW

    def draw_over(self, ink: Ink) -> None:
        if self.ghost:
            block = block_of(self.ghost)
            ink.ghosts(self.battle, self.ghost, BRASS)
            draw_front(ink, block.outline, BRASS)
            draw_handles(ink, block)


class FormingUp(_Shaping):
    def __init__(self, desk: Desk, decision: ask.FormUp) -> None:
        super().__init__(desk, decision, decision.unit)
        self._unit = self.battle.units[decision.unit]
        self.array = Array.facing_the_enemy(self.battle, self._unit)

    def _formed(self, order: Reform) -> tuple[Block | None, Refusal | None]:
        found = formed_up(self.battle, order)
        return found.block if found else None, legality.refusal(self.battle, self._decision, order)

    def question(self) -> tuple[Rows, Answers]:
        order = Reform(self._unit.id, self.array.facing, self.array.files)
        if not (found := self.later.aim(self, order, partial(self._formed, order))):
            return SEARCHING, (("Form up", None),)
        block, refusal = found
        self.ghost = self._unit.formed(block) if block else self.ghost
        if refusal:
            return refused(refusal), (("Form up", None),)
        assert self.ghost
        return (Pair("It would stand", formation(self.ghost)), remark(_HOW)), (("Form up", order),)


class CombatReforming(_Shaping):
    def __init__(self, desk: Desk, decision: ask.CombatReform) -> None:
        super().__init__(desk, decision, decision.unit)
        self._unit, self._test = self.battle.units[decision.unit], decision.test
        self._now, self._options = stance(self.battle, self._unit), stances(self.battle, self._unit)
        self._choose(self._options[0])

    def _choose(self, option: Stance) -> None:
        self._chosen, self.ghost = option, option.unit
        self.array = Array(self._unit, option.order.facing, option.order.files)
        self.changed()

    def reshape(self) -> None:
        order = Reform(self._unit.id, self.array.facing, self.array.files)
        if self._unit.locked:
            # In contact, the block snaps to the legal place that is most like what was asked for.
            self._chosen = min(
                self._options,
                key=lambda o: abs(o.order.files - order.files) + abs(turn_between(o.order.facing, order.facing)) / 20,
            )
        else:
            self._chosen = stance(self.battle, self._unit, order)
        self.ghost = self._chosen.unit
        self.changed()

    def select_next(self, by: int = 1) -> None:
        index = self._options.index(self._chosen) if self._chosen in self._options else -by
        self._choose(self._options[(index + by) % len(self._options)])

    def _name(self, option: Stance) -> str:
        block = block_of(option.unit)
        turn = turn_between(block_of(self._unit).facing, block.facing)
        way = "" if abs(turn) < 30 else ", about" if abs(turn) > 135 else ", right" if turn > 0 else ", left"
        return f"{block.files} by {block.ranks}{way}{' turn' * bool(way)}"

    def _figures(self, option: Stance) -> str:
        if not self._unit.locked:
            return "faces away" if option.exposed else "faces the enemy"
        return f"{option.in_contact} in contact" + ", flanked" * bool(option.exposed)

    def question(self) -> tuple[Rows, Answers]:
        listed = self._options[:_LISTED]
        if self._chosen not in listed:
            listed[-1] = self._chosen
        rows: list[Row] = [Pair(f"Now {self._name(self._now)}", self._figures(self._now), DIM), Gap()]
        rows += [
            Choice(
                self._name(each),
                self._figures(each),
                each == self._chosen,
                partial(self._choose, each),
                f"Option {n}",
            )
            for n, each in enumerate(listed, 1)
        ]
        rows += [Gap(), remark(f"It would stand {formation(self._chosen.unit)}.")]
        if self._test:
            rows.append(Chance("It passes the test", of_leadership(self._test.value)))
        refusal = self.desk.match.engine.check(self._chosen.order)
        answers = ("Reform", None if refusal else self._chosen.order), ("Stay as it is", Decline())
        return (*rows, *(refused(refusal) if refusal else ())), answers

    def draw_over(self, ink: Ink) -> None:
        for option in self._options[:_LISTED]:
            ink.rim(block_of(option.unit).outline, TEXT, 1)
        super().draw_over(ink)
