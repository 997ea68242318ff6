"""The threat range: how far enemy units could charge and shoot in their next turn."""

from functools import lru_cache

import shapely

from game.geometry.shapes.areas import Area, buffered, merge_polygons
from game.geometry.shapes.points import Point
from game.i18n import tr
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.previews import threat
from game.text.quantities import metres_text
from game.ui.table.canvas import TableCanvas
from game.ui.widgets.cards import Rows, ValueRow, remark
from game.ui.widgets.theme import BAD, TEXT


@lru_cache(maxsize=8)
def _merged(circles: tuple[tuple[Point, float], ...]) -> list[Area]:
    """The ground that these circles cover. Each is a centre and a radius."""
    discs = (buffered(shapely.Point(at), radius, 24) for at, radius in circles)
    return [Area.of(part) for part in merge_polygons(discs)]


def _circles(unit: Unit, distance: float) -> tuple[tuple[Point, float], ...]:
    """A circle for each model, out to this distance from the edge of its base."""
    return tuple((model.at, distance + model.body.base.radius) for model in unit.models)


def draw_threat(canvas: TableCanvas, battle: Battle, side: int, pointed: Unit | None) -> None:
    """Tints how far a side's enemies could charge. If one is pointed at, shows its charge and its fire alone."""
    enemies = battle.standing(1 - side)
    if pointed and pointed.side != side:
        enemies = [pointed]
        if fire := threat(pointed).fire:
            canvas.tint(_merged(_circles(pointed, fire)), TEXT, 0)
    canvas.tint(_merged(tuple(each for unit in enemies for each in _circles(unit, threat(unit).charge))), BAD, 46)


def threat_rows(unit: Unit) -> Rows:
    reach = threat(unit)
    fire = (ValueRow(tr("Move and shoot"), metres_text(reach.fire)),) if reach.fire else ()
    return (
        ValueRow(tr("Move") if unit.hull else tr("Move and charge"), metres_text(reach.charge), BAD),
        *fire,
        remark(tr("At most, over open ground.")),
    )
