"""One unit in the row below the table. It keeps its name, picture and state at any width."""

from pygame import Rect

from game.model.battle import Battle
from game.model.units import Unit
from game.model.words import labels
from game.odds.averages import usual_model
from game.ui.art.figures import portrait
from game.ui.art.icons import icon
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, DIM, SMALL, TEXT, TINY, Colour
from game.ui.table.signs import signs, strength

ROOMY = 128


def _short(pen: Pen, name: str, width: int) -> str:
    """The first word or the initials of a name that is too long, with the number that tells it from its namesakes."""
    words = name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdigit() else ""
    first, initials = " ".join(words[:1]).removesuffix("'s"), "".join(word[0].upper() for word in words)
    cut = [first[:letters] for letters in range(len(first), 2 if len(words) == 1 else len(first) - 1, -1)]
    tries = (f"{each} {number}".strip() for each in (" ".join(words), *cut, initials))
    return next((each for each in tries if pen.width(each, TINY) <= width), f"{initials[:2]}{number}")


def draw_chip(pen: Pen, place: Rect, battle: Battle, unit: Unit, lit: bool) -> None:
    colour: Colour = TEXT if lit else DIM
    roomy, profile = place.width >= ROOMY, usual_model(unit).profile
    picture = portrait(profile, battle.armies[unit.side], unit.side, round((30 if roomy else 20) * pen.scale))
    if roomy:
        states = labels.states(unit)
        whole = strength(unit) if unit.vehicle else f"{len(unit.models)}/{len(unit.entry.models)}"
        away = ["aboard"] * (unit.aboard is not None) + ["off the table"] * unit.away
        x, width = place.left + 38, place.width - 42
        pen.image(picture, place.left + 19, place.centery)
        pen.text(unit.name, x, place.top + 13, SMALL._replace(bold=True), colour, width=width)
        words = " · ".join([whole, *(states or away or labels.deeds(unit)[-1:])])
        pen.text(words, x, place.top + 28, SMALL, BAD if states else DIM, width=width)
        return
    pen.text(_short(pen, unit.name, place.width - 6), place.centerx, place.top + 9, TINY, colour, "centre")
    y, shown = place.bottom - 13, signs(battle, unit)
    pen.image(picture, place.left + 13, y)
    x = place.left + 25
    if place.width >= 64 or not shown:
        number = strength(unit)
        x += pen.text(number if place.width >= 80 else number.split()[0], x, y, TINY, DIM) + 3
    for sign in shown[: max(1, (place.right - x) // 15)]:
        pen.image(icon(sign.name, round(13 * pen.scale), sign.colour), x + 7, y)
        x += 15
