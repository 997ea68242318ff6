"""The row of units below the table. Its chips grow plainer as the army grows, so that every name stays whole."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import accumulate

from pygame import Rect

from game.i18n import tr_plural
from game.model.battle import Battle
from game.model.units import Unit
from game.ui.panels.unit_chip import ChipStyle, draw_chip, least_width
from game.ui.tooltips import unit_topic
from game.ui.widgets.buttons import Button
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BORDER, RAISED, TEXT, mixed

_GAP, _MOST_SPARE = 3, 56
_PAGE_BUTTON = 44


def draw_units(
    painter: Painter,
    rect: Rect,
    battle: Battle,
    side: int,
    ready: Collection[int],
    selected: Sequence[int],
    choose: Callable[[int], object],
) -> Unit | None:
    """Draws a chip for each of a side's living units, lit if it can still act. Returns the one under the pointer."""
    units = [unit for unit in battle.units if unit.side == side and unit.models]
    for style in ChipStyle:
        widths = [least_width(painter, unit, style) for unit in units]
        if places := _places(rect, widths, style):
            break
    if units and not places:
        units, places = _draw_page(painter, rect, units, widths, next(iter(selected), None), choose)
    pointed = None
    for unit, place in zip(units, places, strict=True):
        lit, chosen = unit.id in ready, unit.id in selected
        topic = unit_topic(battle, unit) if painter.pixels(place).collidepoint(painter.pointer) else ""
        over = painter.spot(place, f"Unit {unit.id}", partial(choose, unit.id), topic=topic)
        pointed = unit if over else pointed
        fill = mixed(RAISED, ACCENT, 0.16) if chosen else BORDER if over else RAISED if lit else BACKGROUND
        painter.box(place, fill, TEXT if chosen else ACCENT if lit else RAISED)
        draw_chip(painter, place, battle, unit, style, lit or chosen)
    return pointed


def _places(rect: Rect, widths: Sequence[int], style: ChipStyle) -> list[Rect]:
    """A place for each chip, or none if they do not all fit. Slim chips stand in two lines."""
    if style is not ChipStyle.SLIM or len(widths) < 2:
        return _line(rect, widths)
    ends = list(accumulate(width + _GAP for width in widths))
    split = min(range(1, len(widths)), key=lambda count: abs(2 * ends[count - 1] - ends[-1]))
    upper = rect.move_to(height=rect.height // 2 - 1)
    places = _line(upper, widths[:split]) + _line(upper.move_to(bottom=rect.bottom), widths[split:])
    return places if len(places) == len(widths) else []


def _line(rect: Rect, widths: Sequence[int]) -> list[Rect]:
    """Places side by side that share out the spare room, or none if there is too little."""
    spare = min((rect.width + _GAP - sum(widths)) / max(len(widths), 1) - _GAP, _MOST_SPARE)
    if spare < 0:
        return []
    lefts = accumulate((width + spare + _GAP for width in widths), initial=float(rect.left))
    return [Rect(left, rect.top, width + spare, rect.height) for left, width in zip(lefts, widths, strict=False)]


def _draw_page(
    painter: Painter,
    rect: Rect,
    units: list[Unit],
    widths: Sequence[int],
    selected: int | None,
    choose: Callable[[int], object],
) -> tuple[list[Unit], list[Rect]]:
    """Gives the page of units that holds the selected one, and their places. Draws the button for the next page."""
    room, first = rect.move_to(width=rect.width - _PAGE_BUTTON - _GAP), 0
    index = next((index for index, unit in enumerate(units) if unit.id == selected), 0)
    while True:
        end = first + 1
        while end < len(units) and _places(room, widths[first : end + 1], ChipStyle.SLIM):
            end += 1
        if index < end:
            break
        first = end
    others = len(units) - (end - first)
    tip = tr_plural("There is {count} more unit.", "There are {count} more units.", others)
    button = Button("more units", f"+{others}", partial(choose, units[end % len(units)].id), tip=tip)
    button.draw(painter, Rect(room.right + _GAP, rect.top, _PAGE_BUTTON, rect.height))
    return units[first:end], _places(room, widths[first:end], ChipStyle.SLIM) or [room]
