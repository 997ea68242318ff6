"""Where each part of the battle screen goes."""

from pygame import Rect

_TOP, _BOTTOM, _SIDE = 40, 88, 320


class BattleLayout:
    def __init__(self, area: Rect) -> None:
        self.top = Rect(0, 0, area.width, _TOP)
        self.bottom = Rect(0, area.height - _BOTTOM, area.width, _BOTTOM)
        self.table = Rect(0, _TOP, area.width - _SIDE, area.height - _TOP - _BOTTOM)
        self.side = Rect(self.table.right, _TOP, _SIDE, self.table.height)
        self.hint = Rect(8, self.bottom.top + 8, self.table.width - 104, 24)
        self.hint_control = Rect(self.hint.right + 8, self.hint.top, 80, 24)
        self.units = Rect(8, self.bottom.top + 40, self.table.width - 16, 40)
        self.action_buttons = Rect(self.side.left + 8, self.hint.top, _SIDE - 16, 24)
        self.orders = Rect(self.side.left + 8, self.units.top, _SIDE - 16, 40)
