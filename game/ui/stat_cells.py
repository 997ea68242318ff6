"""A profile's stats as the cells of a table, for the unit card and the army builder."""

from typing import NamedTuple

from pygame import Rect

from game.model.profiles import Profile
from game.text.descriptions.units import stats_of
from game.text.value_labels import stat_label
from game.ui.tooltips import term_tooltip
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, DIM, TINY


class StatCell(NamedTuple):
    """One stat as it is shown. `term` is its key in the glossary."""

    heading: str
    value: str
    term: str


def stat_cells(profile: Profile) -> list[StatCell]:
    """A cell for each stat that a card shows. A vehicle's end with its armour and then its hull points."""
    cells = [StatCell(stat_label(stat), _value_text(profile, stat), stat) for stat in stats_of(profile)]
    if profile.armour:
        for side in ("front", "side", "rear"):
            cells.append(StatCell(stat_label(side), str(getattr(profile.armour, side)), "armour"))
        cells.append(StatCell(stat_label("HP"), str(profile.W), "HP"))
    return cells


def is_better(profile: Profile, than: Profile, stat: str) -> bool:
    """Whether one profile has the better value of a stat. For a save, that is the lower."""
    ours, theirs = getattr(profile, stat), getattr(than, stat)
    if stat == "Sv":
        return ours is not None and (theirs is None or bool(ours < theirs))
    return bool(ours > theirs)


def draw_stat_heading(painter: Painter, cell: StatCell, area: Rect, y: int) -> None:
    """Draws the heading at height `y`. The whole of `area` lights it and gives its tooltip."""
    colour = ACCENT if term_tooltip(painter, area, cell.term) else DIM
    painter.text(cell.heading, area.centerx, y, TINY, colour, "centre", area.width - 2)


def _value_text(profile: Profile, stat: str) -> str:
    value = getattr(profile, stat)
    if value is None:
        return "–"
    return f"{value}+" if stat == "Sv" else str(value)
