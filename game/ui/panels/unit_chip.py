"""A unit's chip in the row below the table. It shows the unit's name, picture and state at any width."""

from pygame import Rect, Surface

from game.i18n import tr
from game.model.battle import Battle
from game.model.units import Unit
from game.odds.averages import typical_model
from game.text.arrivals import absence_text
from game.text.units import status_labels, turn_flag_labels
from game.ui.art.icons import icon
from game.ui.art.models.sprites import portrait
from game.ui.graphics.pixels import Colour
from game.ui.table.status_icons import reserve_icon, status_icons, strength_text
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BAD, DIM, SMALL, TEXT, TINY

# A chip that is at least this wide has room for the whole name and a line of words.
ROOMY = 128


def _short_name(painter: Painter, name: str, width: int) -> str:
    """Shortens a name to its first word or its initials if it is too long. A number at its end is always kept."""
    words = name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdigit() else ""
    first, initials = " ".join(words[:1]).removesuffix("'s"), "".join(word[0].upper() for word in words)
    cut = [first[:letters] for letters in range(len(first), 2 if len(words) == 1 else len(first) - 1, -1)]
    tries = (f"{each} {number}".strip() for each in (" ".join(words), *cut, initials))
    return next((each for each in tries if painter.width(each, TINY) <= width), f"{initials[:2]}{number}")


def draw_chip(painter: Painter, place: Rect, battle: Battle, unit: Unit, lit: bool) -> None:
    draw = _draw_roomy if place.width >= ROOMY else _draw_narrow
    draw(painter, place, battle, unit, TEXT if lit else DIM)


def _portrait(painter: Painter, battle: Battle, unit: Unit, size: int) -> Surface:
    return portrait(typical_model(unit).profile, battle.armies[unit.side], unit.side, round(size * painter.scale))


def _draw_roomy(painter: Painter, place: Rect, battle: Battle, unit: Unit, colour: Colour) -> None:
    x, width = place.left + 38, place.width - 42
    painter.image(_portrait(painter, battle, unit, 30), place.left + 19, place.centery)
    painter.text(unit.name, x, place.top + 13, SMALL._replace(bold=True), colour, width=width)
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
    painter.text(" · ".join(facts), x, place.top + 28, SMALL, tone, width=width)


def _draw_narrow(painter: Painter, place: Rect, battle: Battle, unit: Unit, colour: Colour) -> None:
    painter.text(_short_name(painter, unit.name, place.width - 6), place.centerx, place.top + 9, TINY, colour, "centre")
    x, y, statuses = place.left + 25, place.bottom - 13, status_icons(battle, unit)
    painter.image(_portrait(painter, battle, unit, 20), place.left + 13, y)
    if place.width >= 64 or not statuses:
        number = unit.models[0].profile.W if unit.vehicle else len(unit.models)
        x += painter.text(strength_text(unit) if place.width >= 80 else str(number), x, y, TINY, DIM) + 3
    for status in statuses[: max(1, (place.right - x) // 15)]:
        painter.image(icon(status.name, round(13 * painter.scale), status.colour), x + 7, y)
        x += 15
