"""The timeline below a replay: a track with each turn in its side's colour, and a tick above it for each loss."""

from itertools import pairwise

from pygame import Rect

from game.i18n import tr
from game.model.events import TurnBegan
from game.model.record import Record
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import DIM, FAINT, PANEL, TEXT, TINY, mixed


class ReplayTimeline:
    """A place on the timeline is a number of events. `turns` has the place at which each turn has just begun."""

    def __init__(self, record: Record) -> None:
        self._length = max(len(record.events), 1)
        self.turns = {at: event for at, event in enumerate(record.events, 1) if isinstance(event, TurnBegan)}
        self._losses = [
            (at, old.side, len(old.models) - len(new.models))
            for at, (before, after) in enumerate(pairwise(record.battles()), 1)
            for old, new in zip(before.units, after.units, strict=True)
            if len(new.models) < len(old.models)
        ]
        self.area = Rect(0, 0, 1, 1)

    def place_at(self, x: int) -> int:
        """The place under this x, which is in pixels, as `area` is."""
        return round(self._length * (x - self.area.left) / self.area.width)

    def draw(self, painter: Painter, rect: Rect, now: int) -> None:
        self.area = painter.pixels(rect)

        def x_of(place: int) -> int:
            return rect.left + round(rect.width * place / self._length)

        track, labelled, round_number = rect.top + 18, rect.left - 1, 0
        for begin, end in pairwise((0, *self.turns, self._length)):
            turn = self.turns.get(begin)
            colour = SIDE_COLOURS[turn.side] if turn else FAINT
            part = Rect(x_of(begin), track, max(x_of(end) - x_of(begin) - 2, 1), 6)
            painter.fill(part, mixed(PANEL, colour, 0.35))
            if now > begin:
                painter.fill(part.clip(rect.left, track, x_of(now) - rect.left, 6), colour)
            if turn and turn.round != round_number and labelled < part.left < rect.right - 48:
                round_number = turn.round
                name = tr("Round {round}", round=turn.round)
                labelled = part.left + 8 + painter.text(name, part.left, track + 16, TINY, DIM)
        for at, side, lost in self._losses:
            height = min(3 + 2 * lost, 14)
            colour = SIDE_COLOURS[side] if at <= now else mixed(PANEL, SIDE_COLOURS[side], 0.5)
            painter.fill(Rect(x_of(at) - 1, track - 2 - height, 2, height), colour)
        painter.box(Rect(x_of(now) - 5, track - 7, 10, 20), TEXT, PANEL, 4)
