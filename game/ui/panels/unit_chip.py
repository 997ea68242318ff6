"""One unit in the row below the table. It keeps its name, picture and state at any width."""

from pygame import Rect

from game.model.battle import Battle
from game.model.units import Unit
from game.odds.averages import typical_model
from game.text.units import status_labels, turn_flag_labels
from game.ui.art.icons import icon
from game.ui.art.models.sprites import portrait
from game.ui.graphics.pixels import Colour
from game.ui.table.status_icons import status_icons, strength_text
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BAD, DIM, SMALL, TEXT, TINY

ROOMY = 128


def _short(painter: Painter, name: str, width: int) -> str:
    """The first word or the initials of a name that is too long, with the number that tells it from its namesakes."""
    words = name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdigit() else ""
    first, initials = " ".join(words[:1]).removesuffix("'s"), "".join(word[0].upper() for word in words)
    cut = [first[:letters] for letters in range(len(first), 2 if len(words) == 1 else len(first) - 1, -1)]
    tries = (f"{each} {number}".strip() for each in (" ".join(words), *cut, initials))
    return next((each for each in tries if painter.width(each, TINY) <= width), f"{initials[:2]}{number}")


def draw_chip(painter: Painter, place: Rect, battle: Battle, unit: Unit, lit: bool) -> None:
    colour: Colour = TEXT if lit else DIM
    roomy, profile = place.width >= ROOMY, typical_model(unit).profile
    picture = portrait(profile, battle.armies[unit.side], unit.side, round((30 if roomy else 20) * painter.scale))
    if roomy:
        states = status_labels(unit)
        whole = strength_text(unit) if unit.vehicle else f"{len(unit.models)}/{len(unit.entry.models)}"
        away = ["aboard"] * (unit.aboard is not None) + ["off the table"] * unit.away
        x, width = place.left + 38, place.width - 42
        painter.image(picture, place.left + 19, place.centery)
        painter.text(unit.name, x, place.top + 13, SMALL._replace(bold=True), colour, width=width)
        words = " · ".join([whole, *(states or away or turn_flag_labels(unit)[-1:])])
        painter.text(words, x, place.top + 28, SMALL, BAD if states else DIM, width=width)
        return
    painter.text(_short(painter, unit.name, place.width - 6), place.centerx, place.top + 9, TINY, colour, "centre")
    y, shown = place.bottom - 13, status_icons(battle, unit)
    painter.image(picture, place.left + 13, y)
    x = place.left + 25
    if place.width >= 64 or not shown:
        number = strength_text(unit)
        x += painter.text(number if place.width >= 80 else number.split()[0], x, y, TINY, DIM) + 3
    for sign in shown[: max(1, (place.right - x) // 15)]:
        painter.image(icon(sign.name, round(13 * painter.scale), sign.colour), x + 7, y)
        x += 15
