"""The ground that a unit could see from a point."""

import shapely

from game.geometry.paths.contours import region_where
from game.geometry.shapes.areas import Area, polygons_in
from game.geometry.shapes.points import Bools, Floats, Point
from game.model.battle import Battle
from game.model.battlefield import TerrainKind
from game.model.units import Unit
from game.rules.areas.smoke import ground_at
from game.rules.movement.spacing import placed_at
from game.rules.shooting.sight_and_cover import SightLines

# The grid that traces an edge may stray by so many metres, and leave specks of so many square metres.
_EDGE, _SPECK = 3.0, 60.0


def field_of_view(battle: Battle, unit: Unit | None, at: Point) -> list[Area]:
    """Where a model would be seen by one of the unit's, or else by a model on foot, that stood at this point."""
    ground = ground_at(battle, at)
    watcher = placed_at(unit, [at]) if unit and unit.vehicle and unit.models else ground

    def seen(points: Floats) -> Bools:
        lines: Bools = SightLines(battle, watcher, ground, points).seen[0]
        return lines

    table = (0.0, 0.0, *battle.field.size)
    # A point in a building would pass for a skimmer on its roof.
    outdoors = shapely.box(*table) - shapely.union_all(battle.field.areas(TerrainKind.BUILDING)).buffer(_EDGE, 1)
    return [Area.of(part) for part in polygons_in(region_where(seen, table) & outdoors) if part.area > _SPECK]
