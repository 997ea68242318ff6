"""The frames in which screens are laid out: a page, a panel and a dialog."""

from pygame import Rect

from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BORDER, PANEL

_LARGEST_PAGE = Rect(0, 0, 1472, 816)


def page(painter: Painter) -> Rect:
    """The room that a screen has when it fills the window."""
    return painter.area.inflate(-64, -48).clip(_LARGEST_PAGE.move_to(center=painter.area.center))


def panel(painter: Painter, rect: Rect) -> Rect:
    """Draws a panel, and returns the room inside it."""
    painter.box(rect, PANEL, BORDER, 8)
    return rect.inflate(-32, -32)


def dialog(painter: Painter, width: int, height: int) -> Rect:
    """Draws a panel in the middle of the window, and returns the room inside it."""
    rect = Rect(0, 0, width, height).move_to(center=painter.area.center)
    painter.box(rect, PANEL, BORDER, 8)
    return rect.inflate(-64, -48)
