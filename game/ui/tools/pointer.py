"""Finds what is under the pointer on the table."""

from typing import NamedTuple

from game.geometry.shapes.points import Point
from game.model.battle import Battle
from game.model.units import Model, Unit
from game.ui.table.view import TableView
from game.ui.tooltips import unit_topic
from game.ui.widgets import keys
from game.ui.widgets.painter import Pixel
from game.ui.window import Window


class Pointer(NamedTuple):
    """Where the pointer is on the table, and what stands there. On a unit's label it has the unit but no model.

    `slack` is how many metres it may miss a handle by. It is `resting` if it has not moved since the last order or
    selection, and so is on that unit only by chance.
    """

    at: Point
    unit: Unit | None = None
    model: Model | None = None
    shift: bool = False
    slack: float = 10.0
    resting: bool = False
    ctrl: bool = False


def pointer_at(window: Window, table: TableView, battle: Battle, pixel: Pixel) -> Pointer | None:
    """What is at this pixel. Returns None if it is off the table, or a card covers it."""
    camera = table.camera
    if not camera.view.collidepoint(pixel) or window.painter.hotspot_at(pixel):
        return None
    unit, model = table.pick(battle, pixel)
    shift, ctrl = (bool(window.held.intersection(each)) for each in (keys.SHIFTS, keys.CTRLS))
    return Pointer(camera.point(pixel), unit, model, shift, slack=10 * camera.scale / camera.zoom, ctrl=ctrl)


def help_topic_at_pointer(window: Window, table: TableView, battle: Battle) -> str:
    """The glossary's term for the unit, objective or terrain under the pointer, if there is any."""
    if not (pointer := pointer_at(window, table, battle, window.pointer)):
        return ""
    if pointer.unit:
        return unit_topic(battle, pointer.unit)
    if table.objective_at(battle, pointer.at) is not None:
        return "objective"
    pieces = table.terrain_at(battle, pointer.at)
    return pieces[-1].kind if pieces else ""
