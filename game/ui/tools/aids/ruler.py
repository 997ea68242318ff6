"""The ruler, and the enemy's threat range."""

import math

from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import Point, lerp
from game.text.quantities import metres_text
from game.ui.table.canvas import TableCanvas
from game.ui.tools.pointer import Pointer
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool
from game.ui.widgets import keys
from game.ui.widgets.cards import TextRow
from game.ui.widgets.theme import ACCENT, BACKGROUND, HEADING


class RulerTool(Tool):
    """Takes the pointer from the hand that is deciding. From a unit it measures as the rules do, from the edge."""

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self._start = self.unit.bases if self.unit and self.unit.on_table else None
        self._line: tuple[Point, Point] | None = None

    def point(self, pointer: Pointer | None) -> None:
        self._line = None
        if pointer and self._start:
            end = _crowd(pointer)
            gaps = self._start.gaps(end)
            first, last = divmod(int(gaps.argmin()), len(end))
            a, b = self._start.bodies[first], end.bodies[last]
            self.shown = self._line = _edge(a, b.at), _edge(b, a.at)
            self.note = (TextRow(metres_text(max(float(gaps.min()), 0.0)), HEADING),)

    def click(self, pointer: Pointer) -> None:
        self._start = _crowd(pointer)

    def hint(self) -> str:
        return f"Ruler: click a unit or a spot to measure from it. {keys.RULER.cap} puts the ruler away."

    def draw_over(self, canvas: TableCanvas) -> None:
        if self._line:
            canvas.line(self._line, BACKGROUND, 4)
            canvas.line(self._line, ACCENT, 2)
            for end in self._line:
                canvas.pin(end, ACCENT)


def _crowd(pointer: Pointer) -> BodyGroup:
    return pointer.unit.bases if pointer.unit else BodyGroup([Body(Base.circle(0.0), pointer.at)])


def _edge(body: Body, toward: Point) -> Point:
    return lerp(body.at, toward, body.base.radius / max(math.dist(body.at, toward), body.base.radius, 1e-9))
