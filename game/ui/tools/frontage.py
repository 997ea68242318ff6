"""The control with which a player sets a regiment's frontage and facing, by dragging or by buttons."""

import math
from collections.abc import Callable
from functools import partial

from game.geometry.formations.blocks import Block
from game.geometry.shapes.arcs import local_coordinates
from game.geometry.shapes.points import as_array, bearing
from game.i18n import tr
from game.model.battle import Battle
from game.model.orders import Reform
from game.model.units import Unit
from game.rules.movement.regiment_moves import frontages
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import draw_handle
from game.ui.tools.pointer import Pointer
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.painter import Action


def frontage_instruction() -> str:
    return tr("Drag a brass handle for the frontage, or anywhere else for the facing.")


def on_handle(block: Block, pointer: Pointer) -> bool:
    """Whether the pointer is on one of the handles, which are at the block's front corners."""
    return any(math.dist(corner, pointer.at) <= pointer.slack for corner in block.outline.corners[:2])


def draw_handles(canvas: TableCanvas, block: Block) -> None:
    for corner in block.outline.corners[:2]:
        draw_handle(canvas, corner)


class FrontageControl:
    """Holds the chosen `files` and `facing`. Dragging a handle changes the files, and any other drag the facing."""

    def __init__(self, unit: Unit, facing: float, files: int) -> None:
        self._unit, self._frontages = unit, frontages(unit)
        self.facing, self.files = facing, self._nearest(files)
        self._held: Block | None = None
        self._widening = False

    @classmethod
    def facing_the_enemy(cls, battle: Battle, unit: Unit) -> "FrontageControl":
        """A control that starts facing the nearest enemy, with the frontage that the army list gives the unit."""
        foe = min(battle.enemies(unit), key=unit.gap_to, default=None)
        return cls(unit, bearing(unit.centre, foe.centre) if foe else 0.0, unit.entry.files or 0)

    def _nearest(self, files: float) -> int:
        return min(self._frontages, key=lambda each: abs(each - files))

    @property
    def order(self) -> Reform:
        """The order to reform as has been chosen."""
        return Reform(self._unit.id, self.facing % 360, self.files)

    def grab(self, ghost: Unit | None, pointer: Pointer) -> bool:
        """Begins a drag on the regiment as it is being previewed. Returns False if there is no block to drag."""
        self._held = ghost.block if ghost else None
        self._widening = self._held is not None and on_handle(self._held, pointer)
        return self._held is not None

    def drop(self) -> None:
        self._held = None

    def point(self, pointer: Pointer | None) -> bool:
        """Follows a drag, and returns whether the files or the facing changed."""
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

        def step_to(files: int) -> Action | None:
            return partial(step, files) if files in self._frontages else None

        return [
            Button("narrower", tr("Narrower"), step_to(self.files - 1), keys.NARROWER),
            Button("wider", tr("Wider"), step_to(self.files + 1), keys.WIDER),
        ]
