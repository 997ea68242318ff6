"""Choosing a regiment's frontage and facing, by its handles or by buttons."""

import math
from collections.abc import Callable
from functools import partial

from game.geometry.formations.blocks import Block
from game.geometry.shapes.arcs import local_coordinates
from game.geometry.shapes.points import as_array, bearing
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.movement.regiment_moves import frontages
from game.ui.table.arcs import draw_handle
from game.ui.table.canvas import TableCanvas
from game.ui.tools.pointer import Pointer
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button


def on_handle(block: Block, pointer: Pointer) -> bool:
    return any(math.dist(corner, pointer.at) <= pointer.slack for corner in block.outline.corners[:2])


def draw_handles(canvas: TableCanvas, block: Block) -> None:
    for corner in block.outline.corners[:2]:
        draw_handle(canvas, corner)


class FrontageControl:
    """A drag from a front corner changes `files`, and any other turns the block toward the pointer."""

    def __init__(self, unit: Unit, facing: float, files: int) -> None:
        self._frontages = frontages(unit)
        self.facing, self.files = facing, self._nearest(files)
        self._held: Block | None = None
        self._widening = False

    @classmethod
    def facing_the_enemy(cls, battle: Battle, unit: Unit) -> "FrontageControl":
        """With the frontage of its army list."""
        foe = min(battle.enemies(unit), key=unit.gap_to, default=None)
        return cls(unit, bearing(unit.centre, foe.centre) if foe else 0.0, unit.entry.files or 0)

    def _nearest(self, files: float) -> int:
        return min(self._frontages, key=lambda each: abs(each - files))

    def grab(self, block: Block, pointer: Pointer) -> None:
        self._held, self._widening = block, on_handle(block, pointer)

    def drop(self) -> None:
        self._held = None

    def point(self, pointer: Pointer | None) -> bool:
        """Returns whether that changed anything."""
        before = self.facing, self.files
        if pointer and self._held and self._widening:
            right = float(local_coordinates(self._held.outline, as_array([pointer.at]))[0][0])
            self.files = self._nearest(2 * abs(right) / self._held.size)
        elif pointer and self._held:
            self.facing = bearing(self._held.outline.at, pointer.at)
        return (self.facing, self.files) != before

    def action_buttons(self, changed: Callable[[], object] = lambda: None) -> list[Button]:
        def step(files: int) -> None:
            self.files = files
            changed()

        ways = ("Narrower", self.files - 1, keys.NARROWER), ("Wider", self.files + 1, keys.WIDER)
        return [
            Button(key.name, name, partial(step, to) if to in self._frontages else None, key) for name, to, key in ways
        ]
