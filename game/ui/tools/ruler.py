"""The ruler, and the enemy's threat range."""

import math
from functools import lru_cache

import shapely

from game.geometry.shapes.areas import Area, buffered, merge_polygons
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import Point, lerp
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.previews import threat
from game.text.quantities import metres_text
from game.ui.table.canvas import TableCanvas
from game.ui.tools.tool import Pointer, Selection, Tool
from game.ui.widgets import keys
from game.ui.widgets.cards import Rows, TextRow, ValueRow, remark
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, HEADING, TEXT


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


@lru_cache(maxsize=8)
def _within(reaches: tuple[tuple[Point, float], ...]) -> list[Area]:
    circles = (buffered(shapely.Point(at), radius, 24) for at, radius in reaches)
    return [Area.of(part) for part in merge_polygons(circles)]


def _reach(unit: Unit, distance: float) -> tuple[tuple[Point, float], ...]:
    return tuple((model.at, distance + model.body.base.radius) for model in unit.models)


def draw_threat(canvas: TableCanvas, battle: Battle, side: int, pointed: Unit | None) -> None:
    """How far the enemies of a side could charge; or, for the one that is pointed at, charge and shoot."""
    enemies = battle.standing(1 - side)
    if pointed and pointed.side != side:
        enemies = [pointed]
        if fire := threat(pointed).fire:
            canvas.tint(_within(_reach(pointed, fire)), TEXT, 0)
    canvas.tint(_within(tuple(each for unit in enemies for each in _reach(unit, threat(unit).charge))), BAD, 46)


def threat_rows(unit: Unit) -> Rows:
    reach = threat(unit)
    fire = (ValueRow("Move and shoot", metres_text(reach.fire)),) if reach.fire else ()
    return (
        ValueRow("Move" if unit.hull else "Move and charge", metres_text(reach.charge), BAD),
        *fire,
        remark("At most, over open ground."),
    )
