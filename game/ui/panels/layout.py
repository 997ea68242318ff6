"""Where each part of the battle screen goes."""

from pygame import Rect

_TOP, _BOTTOM, _SIDE = 64, 88, 320


class BattleLayout:
    """The rectangles of the screen's parts, in layout units."""

    def __init__(self, area: Rect) -> None:
        self.top = Rect(0, 0, area.width, _TOP)
        self.bottom = Rect(0, area.height - _BOTTOM, area.width, _BOTTOM)
        self.table = Rect(0, _TOP, area.width - _SIDE, area.height - _TOP - _BOTTOM)
        self.side = Rect(self.table.right, _TOP, _SIDE, self.table.height)
        self.instruction = Rect(8, self.bottom.top + 8, self.table.width - 104, 24)
        self.hint_button = Rect(self.instruction.right + 8, self.instruction.top, 80, 24)
        self.units = Rect(8, self.bottom.top + 40, self.instruction.width, 40)
        self.sight_button = Rect(self.hint_button.left, self.units.top, self.hint_button.width, 40)
        self.utility_buttons = Rect(self.side.left + 8, self.instruction.top, _SIDE - 16, 24)
        self.main_buttons = Rect(self.side.left + 8, self.units.top, _SIDE - 16, 40)
