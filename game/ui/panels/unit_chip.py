"""A unit's chip in the row below the table. It always shows the unit's whole name."""

from enum import Enum, auto

from pygame import Rect, Surface

from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.units import Unit
from game.odds.averages import typical_model
from game.text.descriptions.units import status_labels, turn_flag_labels
from game.text.scenarios.arrivals import absence_text
from game.ui.art.icons import icon
from game.ui.art.models.sprites import portrait
from game.ui.art.unit_kinds import kind_icon, kind_of
from game.ui.graphics.pixels import Colour
from game.ui.table.status_icons import reserve_icon, status_icons, strength_text
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BAD, DIM, SMALL, TEXT, TINY, fitted

# A name that is wider than this is cut short, so that one unit cannot take the row.
_LONGEST_NAME = 200
_SIGN = 15
_BOLD = SMALL._replace(bold=True)


class ChipStyle(Enum):
    """The ways to lay out a chip, from the widest to the smallest."""

    ROOMY = auto()  # A picture, beside the name and a line of words.
    STACKED = auto()  # The name, over a picture and signs.
    SLIM = auto()  # Half as tall: the name, and what signs there is room for.


def least_width(painter: Painter, unit: Unit, style: ChipStyle) -> int:
    """The width that a chip needs for the unit's whole name."""
    if style is ChipStyle.ROOMY:
        return max(min(painter.width(tr_name(unit.name), _BOLD), _LONGEST_NAME) + 44, 134)
    name = min(painter.width(tr_name(unit.name), TINY), _LONGEST_NAME) + 8
    return max(name, 56) if style is ChipStyle.STACKED else name


def draw_chip(painter: Painter, place: Rect, battle: Battle, unit: Unit, style: ChipStyle, lit: bool) -> None:
    draw = {ChipStyle.ROOMY: _draw_roomy, ChipStyle.STACKED: _draw_stacked, ChipStyle.SLIM: _draw_slim}[style]
    draw(painter, place, battle, unit, TEXT if lit else DIM)


def _portrait(painter: Painter, battle: Battle, unit: Unit, size: int) -> Surface:
    return portrait(typical_model(unit).profile, battle.armies[unit.side], unit.side, round(size * painter.scale))


def _draw_roomy(painter: Painter, place: Rect, battle: Battle, unit: Unit, colour: Colour) -> None:
    x, width = place.left + 38, place.width - 42
    painter.image(_portrait(painter, battle, unit, 30), place.left + 19, place.centery)
    painter.text(tr_name(unit.name), x, place.top + 13, _BOLD, colour, width=width)
    facts = [strength_text(unit) if unit.vehicle else f"{len(unit.models)}/{len(unit.entry.models)}"]
    tone = DIM
    if states := status_labels(unit):
        facts, tone = facts + states, BAD
    elif unit.absence:
        facts, tone = [absence_text(battle, unit).label], ACCENT
    elif unit.in_reserve:
        sign = reserve_icon(battle, unit)
        facts, tone = [sign.label], sign.colour
    elif unit.aboard is not None:
        facts.append(tr("Aboard"))
    elif unit.away:
        facts.append(tr("Off the table"))
    else:
        facts += turn_flag_labels(unit)[-1:]
    line = " · ".join(facts)
    if fitted(line, SMALL, painter.scale, width)[1] != line:
        # The unit's card has the rest.
        line = (states or facts)[0]
    painter.text(line, x, place.top + 28, SMALL, tone, width=width)


def _draw_stacked(painter: Painter, place: Rect, battle: Battle, unit: Unit, colour: Colour) -> None:
    painter.text(tr_name(unit.name), place.left + 4, place.top + 9, TINY, colour, width=place.width - 6)
    x, y, statuses = place.left + 25, place.bottom - 13, status_icons(battle, unit)
    painter.image(_portrait(painter, battle, unit, 20), place.left + 13, y)
    if place.width >= (72 if unit.vehicle else 56) or not statuses:
        x += painter.text(strength_text(unit), x, y, TINY, DIM) + 3
    for status in statuses[: max(1, (place.right - x) // _SIGN)]:
        painter.image(icon(status.name, round(13 * painter.scale), status.colour), x + 7, y)
        x += _SIGN


def _draw_slim(painter: Painter, place: Rect, battle: Battle, unit: Unit, colour: Colour) -> None:
    pixels, room = round(12 * painter.scale), (place.width - least_width(painter, unit, ChipStyle.SLIM)) // _SIGN
    x = place.left + 4
    if room > 0:
        painter.image(kind_icon(kind_of(unit.entry), pixels, colour), x + 6, place.centery)
        x += _SIGN
    painter.text(tr_name(unit.name), x, place.centery, TINY, colour, width=place.right - x - 2)
    for index, status in enumerate(status_icons(battle, unit)[: max(room - 1, 0)]):
        painter.image(icon(status.name, pixels, status.colour), place.right - 10 - _SIGN * index, place.centery)
