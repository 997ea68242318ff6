"""The result screen's page of turning points: a chart of who was winning, and a card for each point."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from threading import Event

import pygame
from pygame import Rect

from game.geometry.paths.cancellation import cancellable
from game.i18n import tr
from game.model.battle import Phase
from game.model.events import TurnBegan
from game.model.record import Record
from game.players.turning_points import TURNING_POINTS, BattleStory, TurningPoint, battle_story
from game.text.descriptions.units import side_name
from game.text.headlines import headline_text
from game.text.quantities import percent
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.background_tasks import in_background
from game.ui.widgets.buttons import caption, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import ACCENT, BACKGROUND, BODY, BORDER, DIM, FAINT, RAISED, SMALL, STRONG, TEXT, TINY, mixed

_CHART_HEIGHT = 160
_MOST_LABELS = 12


class TurningPointsPage:
    """Works out the battle's story in the background. `watch` opens the replay after so many events."""

    def __init__(self, record: Record, watch: Callable[[int], object]) -> None:
        self._watch, self._stop = watch, Event()
        turns = [(at, event) for at, event in enumerate(record.events) if isinstance(event, TurnBegan)]
        self._rounds = {event.round: at for at, event in reversed(turns)}
        self.story = in_background(partial(cancellable, self._stop, partial(battle_story, record)))

    def close(self) -> None:
        self._stop.set()

    def draw(self, painter: Painter, rect: Rect) -> None:
        story = self.story.result() if self.story.done() else None
        if not story or not story.turning_points:
            words = tr("No one action changed the outcome.") if story else tr("Working out the turning points…")
            painter.box(rect, BACKGROUND, BORDER, 8)
            painter.text(words, *rect.center, BODY, DIM, "centre")
            return
        chart = rect.move_to(height=_CHART_HEIGHT)
        painter.box(chart, BACKGROUND, BORDER, 8)
        self._draw_chart(painter, Rect(chart.left + 40, chart.top + 16, chart.width - 64, chart.height - 44), story)
        below = Rect(rect.left, chart.bottom + 12, rect.width, rect.height - chart.height - 12)
        cards = columns(below, TURNING_POINTS, 16)
        for number, (point, card) in enumerate(zip(story.turning_points, cards, strict=False), 1):
            over = painter.spot(card, f"turning point {number}", partial(self._watch, point.at))
            painter.box(card, RAISED if over else BACKGROUND, ACCENT if over else BORDER, 8)
            _draw_card(painter, card.inflate(-32, -24), number, point)

    def _draw_chart(self, painter: Painter, plot: Rect, story: BattleStory) -> None:
        """A line that rises as the first side's prospects do. Each action has the same width."""
        places = list(story.outcomes)

        def x_of(at: int) -> float:
            return plot.left + plot.width * bisect_left(places, at) / (len(places) - 1)

        def y_of(outcome: float) -> float:
            return plot.bottom - plot.height * outcome

        for side in (0, 1):
            half = Rect(plot.left, plot.top + side * plot.height // 2, plot.width, plot.height // 2)
            painter.fill(half, mixed(BACKGROUND, SIDE_COLOURS[side], 0.12))
            side_mark(painter, side, plot.left - 20, half.centery)
        for number in sorted(self._rounds)[:: -(-len(self._rounds) // _MOST_LABELS)]:
            x = min(round(x_of(self._rounds[number])), plot.right)
            painter.fill(Rect(x, plot.top, 1, plot.height), BORDER)
            painter.text(tr("Round {round}", round=number), x, plot.bottom + 14, TINY, DIM, width=plot.right + 20 - x)
        line = (pygame.Vector2(x_of(at), y_of(outcome)) * painter.scale for at, outcome in story.outcomes.items())
        for a, b in pairwise(line):
            pygame.draw.aaline(painter.surface, TEXT, a, b, round(2 * painter.scale))
        for number, point in enumerate(story.turning_points, 1):
            _draw_number(painter, number, round(x_of(point.at + 1)), round(y_of(point.after)))


def _draw_number(painter: Painter, number: int, x: int, y: int) -> None:
    painter.box(Rect(x - 10, y - 10, 20, 20), ACCENT, radius=10)
    painter.text(str(number), x, y, TINY, BACKGROUND, "centre")


def _draw_card(painter: Painter, room: Rect, number: int, point: TurningPoint) -> None:
    """Tells of the swing from the side that gained by it."""
    gainer = int(point.after < point.before)
    before, usual, after = (percent(abs(gainer - outcome)) for outcome in (point.before, point.usual, point.after))
    _draw_number(painter, number, room.left + 10, room.top + 10)
    caption(painter, tr("Round {round}", round=point.battle.round), room.left + 28, room.top + 10)
    painter.text(tr("Click to watch it"), room.right, room.top + 10, SMALL, FAINT, "right")
    headline = headline_text(point.battle, point.headline)
    painter.paragraph(headline, Rect(room.left, room.top + 28, room.width, 40), STRONG)
    side_mark(painter, gainer, room.left + 8, room.top + 84)
    swing = tr("from {before} to {after}", before=before, after=after)
    taken = painter.text(swing, room.right, room.top + 84, STRONG, SIDE_COLOURS[gainer], "right")
    painter.text(side_name(point.battle, gainer), room.left + 24, room.top + 84, width=room.width - taken - 32)
    painter.fill(Rect(room.left, room.top + 102, room.width, 1), BORDER)
    if point.by_dice:
        cause = tr("It was the dice.")
    elif point.battle.phase in (Phase.RALLY, Phase.FIGHT):
        cause = tr("It was the orders that led to it.")
    else:
        cause = tr("It was the order.")
    painter.text(cause, room.left, room.top + 120, STRONG, ACCENT, width=room.width)
    usually = tr("Average dice would have made it {chance}.", chance=usual)
    painter.text(
        usually if point.usual != point.after else tr("The dice made no difference."),
        room.left,
        room.top + 142,
        SMALL,
        DIM,
    )
