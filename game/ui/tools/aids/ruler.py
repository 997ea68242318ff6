"""The ruler, which measures from a unit or a spot to whatever is under the pointer."""

import math

from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import Point, lerp
from game.i18n import tr
from game.text.quantities import metres_text
from game.ui.table.canvas import TableCanvas
from game.ui.tools.pointer import Pointer
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool
from game.ui.widgets import keys
from game.ui.widgets.cards import TextRow
from game.ui.widgets.theme import ACCENT, BACKGROUND, HEADING


class RulerTool(Tool):
    """Takes the pointer from the decision's tool. It measures units as the rules do, between their nearest edges."""

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self._start = self.unit.bases if self.unit and self.unit.on_table else None
        self._line: tuple[Point, Point] | None = None

    def point(self, pointer: Pointer | None) -> None:
        self._line = None
        if pointer and self._start:
            end = _bases_at(pointer)
            gaps = self._start.gaps(end)
            first, last = divmod(int(gaps.argmin()), len(end))
            a, b = self._start.bodies[first], end.bodies[last]
            self.preview_points = self._line = _edge(a, b.at), _edge(b, a.at)
            self.hover_card = (TextRow(metres_text(max(float(gaps.min()), 0.0)), HEADING),)

    def click(self, pointer: Pointer) -> None:
        self._start = _bases_at(pointer)

    def instruction(self) -> str:
        return tr("Ruler: click a unit or a spot to measure from it. {key} puts the ruler away.", key=keys.RULER.cap)

    def draw_over(self, canvas: TableCanvas) -> None:
        if self._line:
            canvas.line(self._line, BACKGROUND, 4)
            canvas.line(self._line, ACCENT, 2)
            for end in self._line:
                canvas.pin(end, ACCENT)


def _bases_at(pointer: Pointer) -> BodyGroup:
    """The bases of the unit under the pointer, or else a base of no size where the pointer is."""
    return pointer.unit.bases if pointer.unit else BodyGroup([Body(Base.circle(0.0), pointer.at)])


def _edge(body: Body, toward: Point) -> Point:
    return lerp(body.at, toward, body.base.radius / max(math.dist(body.at, toward), body.base.radius, 1e-9))
