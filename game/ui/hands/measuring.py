"""The ruler, and the enemy's threat range."""

import math
from functools import lru_cache

import shapely

from game.geometry.areas import Area, merged, widened
from game.geometry.bodies import Base, Body, Crowd
from game.geometry.points import Point, between
from game.model.battle import Battle
from game.model.units import Unit
from game.model.words.terms import metres
from game.rules.foresight import threat
from game.ui.hands.hand import Desk, Hand, Pointer
from game.ui.kit import keys
from game.ui.kit.cards import Pair, Rows, Words, remark
from game.ui.kit.theme import BAD, BRASS, HEADING, NIGHT, TEXT
from game.ui.table.ink import Ink


class Ruler(Hand):
    """Takes the pointer from the hand that is deciding. From a unit it measures as the rules do, from the edge."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._start = self.unit.crowd if self.unit and self.unit.on_table else None
        self._line: tuple[Point, Point] | None = None

    def point(self, pointer: Pointer | None) -> None:
        self._line = None
        if pointer and self._start:
            end = _crowd(pointer)
            gaps = self._start.gaps(end)
            first, last = divmod(int(gaps.argmin()), len(end))
            a, b = self._start.bodies[first], end.bodies[last]
            self.shown = self._line = _edge(a, b.at), _edge(b, a.at)
            self.note = (Words(metres(max(float(gaps.min()), 0.0)), HEADING),)

    def click(self, pointer: Pointer) -> None:
        self._start = _crowd(pointer)

    def hint(self) -> str:
        return f"Ruler: click a unit or a spot to measure from it. {keys.RULER.cap} puts the ruler away."

    def draw_over(self, ink: Ink) -> None:
        if self._line:
            ink.line(self._line, NIGHT, 4)
            ink.line(self._line, BRASS, 2)
            for end in self._line:
                ink.pin(end, BRASS)


def _crowd(pointer: Pointer) -> Crowd:
    return pointer.unit.crowd if pointer.unit else Crowd([Body(Base.circle(0.0), pointer.at)])


def _edge(body: Body, toward: Point) -> Point:
    return between(body.at, toward, body.base.radius / max(math.dist(body.at, toward), body.base.radius, 1e-9))


@lru_cache(maxsize=8)
def _within(reaches: tuple[tuple[Point, float], ...]) -> list[Area]:
    circles = (widened(shapely.Point(at), radius, 24) for at, radius in reaches)
    return [Area.of(part) for part in merged(circles)]


def _reach(unit: Unit, distance: float) -> tuple[tuple[Point, float], ...]:
    return tuple((model.at, distance + model.body.base.radius) for model in unit.models)


def draw_threat(ink: Ink, battle: Battle, side: int, pointed: Unit | None) -> None:
    """How far the enemies of a side could charge; or, for the one that is pointed at, charge and shoot."""
    enemies = battle.standing(1 - side)
    if pointed and pointed.side != side:
        enemies = [pointed]
        if fire := threat(pointed).fire:
            ink.wash(_within(_reach(pointed, fire)), TEXT, 0)
    ink.wash(_within(tuple(each for unit in enemies for each in _reach(unit, threat(unit).charge))), BAD, 46)


def threat_rows(unit: Unit) -> Rows:
    reach = threat(unit)
    fire = (Pair("Move and shoot", metres(reach.fire)),) if reach.fire else ()
    return (
        Pair("Move" if unit.hull else "Move and charge", metres(reach.charge), BAD),
        *fire,
        remark("At most, over open ground."),
    )
