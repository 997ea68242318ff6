"""An army's size and its list of units, as the screens before a battle show them."""

from collections.abc import Iterable
from functools import lru_cache

from pygame import Rect

from game.files.matchup import field_for
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.profiles import Army, UnitEntry
from game.text.quantities import points_text
from game.ui.art.models.sprites import portrait
from game.ui.art.saved_map import AnyMap
from game.ui.menus.summaries import army_size_text
from game.ui.stat_cells import stat_cells
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BODY, DIM, FAINT, SMALL, STRONG, TEXT

_MOST_PROFILES = 4


def draw_army_size(painter: Painter, room: Rect, army: Army) -> None:
    """Draws the points and the size along the top of the room."""
    painter.text(points_text(army.points), room.left, room.top + 8, STRONG, ACCENT)
    painter.text(army_size_text(army), room.right, room.top + 8, SMALL, DIM, "right")


def draw_army_units(
    painter: Painter, rows: Iterable[tuple[int, Rect]], army: Army, side: int, map: AnyMap | None
) -> None:
    """Draws the units in the rows that a form gives. Those that the map's mission would leave out are faint."""
    fielded = _fielded(map, army, side) if map else army.units
    for index, place in rows:
        entry, y, pitch = army.units[index], place.centery, place.height + 4
        if painter.spot(place):
            painter.spot(place, tip=_stats_text(entry))
        picture = portrait(entry.models[0], army, side, round((pitch - 2) * painter.scale))
        painter.image(picture, place.left + pitch / 2, y)
        colour, number = (TEXT, f"× {len(entry.models)}") if entry in fielded else (FAINT, tr("left out"))
        taken = painter.text(number, place.right - 4, y, BODY, DIM if entry in fielded else FAINT, "right")
        painter.text(
            tr_name(entry.name), place.left + pitch + 8, y, BODY, colour, width=place.width - pitch - taken - 20
        )


def _stats_text(entry: UnitEntry) -> str:
    """A line of stats for each kind of model, by which a player can judge an army that somebody else has made."""
    profiles = list(dict.fromkeys(entry.models))[:_MOST_PROFILES]
    stats = (" ".join(cell.heading + cell.value for cell in stat_cells(profile)) for profile in profiles)
    return "\n".join(f"{tr_name(profile.name)}\n{line}" for profile, line in zip(profiles, stats, strict=True))


@lru_cache(maxsize=2)
def _fielded(map: AnyMap, army: Army, side: int) -> tuple[UnitEntry, ...]:
    """The units that the army would have on this side."""
    both = army, army
    return tuple(unit.entry for unit in Battle.muster(field_for(map.field, both), both).army(side))
