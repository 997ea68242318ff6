"""The sight aid, which shades all that the chosen unit could see from the pointer."""

from functools import partial

from game.geometry.shapes.areas import Area
from game.geometry.shapes.points import Point, as_array
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.shooting.field_of_view import field_of_view
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import AsyncResults

SEEN = (255, 244, 190)


class SightAid:
    """The last shading stays while the next is worked out, so it follows the pointer without holding up a frame."""

    def __init__(self) -> None:
        self._areas: list[Area] = []
        self.caption = ""

    def point(self, results: AsyncResults, battle: Battle, unit: Unit | None, at: Point | None) -> None:
        if at is None or not battle.field.sky.on_table(as_array([at]), 0.0)[0]:
            self._areas, self.caption = [], tr("Point at the table to shade what can be seen from there")
            return
        version = at, unit and unit.id, battle.field, battle.smoke
        if (areas := results.follow("sight", version, partial(field_of_view, battle, unit, at))) is not None:
            self._areas = areas
        level = int(battle.field.relief.levels_at(as_array([at]))[0])
        if unit and level and not unit.flyer:
            self.caption = tr(
                "Shaded: what {unit} could see from here, at level {level}", unit=tr_name(unit.name), level=level
            )
        elif unit:
            self.caption = tr("Shaded: what {unit} could see from here", unit=tr_name(unit.name))
        else:
            self.caption = tr("Shaded: what a model could see from here")

    def draw(self, canvas: TableCanvas) -> None:
        canvas.tint(self._areas, SEEN, 72, 1)
