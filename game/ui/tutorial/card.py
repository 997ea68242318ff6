"""The card above the table, on which a lesson or a challenge has its say."""

from pygame import Rect

from game.ui.panels.layout import BattleLayout
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, PANEL, TextStyle, mixed

CARD_WORDS = TextStyle(15, 21)


def layout_under_card(painter: Painter, height: int) -> BattleLayout:
    """The battle screen's layout, with the table made shorter by the card's height."""
    layout = BattleLayout(painter.area)
    layout.table = Rect(0, layout.table.top + height, layout.table.width, layout.table.height - height)
    return layout


def draw_card_frame(painter: Painter, height: int) -> Rect:
    """Draws the empty card, and returns the room inside it."""
    rect = BattleLayout(painter.area).table.move_to(height=height)
    painter.fill(rect, BACKGROUND)
    painter.spot(rect)
    painter.box(rect.inflate(-16, -8), mixed(PANEL, ACCENT, 0.08), mixed(PANEL, ACCENT, 0.6), 8)
    return rect.inflate(-48, -24)
