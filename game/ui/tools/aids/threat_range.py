"""The threat range: how far enemy units could charge and shoot in their next turn."""

from functools import lru_cache

import shapely

from game.geometry.shapes.areas import Area, buffered, merge_polygons
from game.geometry.shapes.points import Point
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.previews import threat
from game.text.quantities import metres_text
from game.ui.table.canvas import TableCanvas
from game.ui.widgets.cards import Rows, ValueRow, remark
from game.ui.widgets.theme import BAD, TEXT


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
