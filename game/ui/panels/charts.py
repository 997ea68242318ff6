"""The result screen's charts: the rounds, the units and the luck."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect

from game.model.battle import Battle
from game.odds.luck import Fortune, Luck
from game.odds.tally import Service
from game.ui.art.figures import portrait
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, BODY, BRASS, DIM, EDGE, FAINT, GOOD, NIGHT, RAISED, SMALL, STRONG, TEXT, TINY, mixed
from game.ui.kit.widgets import caption, side_mark

UNIT_ROWS = 9
_MOST_LABELS = 8


def draw_rounds(pen: Pen, room: Rect, title: str, figures: Sequence[tuple[int, int]]) -> None:
    """`figures` holds both sides' at the start, and after each round."""
    caption(pen, title, room.left, room.top + 8)
    plot = Rect(room.left + 40, room.top + 40, room.width - 88, room.height - 72)
    most = max(2, *map(max, figures))
    most += -most % (2 if most < 20 else 10 if most < 200 else 100)

    def place(number: int, value: float) -> tuple[float, float]:
        return plot.left + plot.width * number / max(len(figures) - 1, 1), plot.bottom - plot.height * value / most

    for value in (0, most // 2, most):
        pen.fill(Rect(place(0, value), (plot.width, 1)), RAISED if value else EDGE)
        pen.text(str(value), plot.left - 14, place(0, value)[1], SMALL, FAINT, "right")
    marked = range(0, len(figures), -(-len(figures) // _MOST_LABELS))
    for number in marked:
        pen.text(str(number or "Start"), place(number, 0)[0], plot.bottom + 20, SMALL, DIM, "centre")
    ends = [place(0, value)[1] for value in figures[-1]]
    for side in (0, 1):
        points = [place(number, pair[side]) for number, pair in enumerate(figures)]
        for a, b in pairwise(pygame.Vector2(point) * pen.scale for point in points):
            pygame.draw.aaline(pen.surface, SIDE_COLOURS[side], a, b, round(3 * pen.scale))
        for number in marked:
            side_mark(pen, side, *points[number])
        # The two last figures keep clear of each other.
        upper = (ends[side], side) < (ends[1 - side], 1 - side)
        y = ends[side] + max(0.0, 8 - abs(ends[0] - ends[1]) / 2) * (-1 if upper else 1)
        pen.text(str(figures[-1][side]), plot.right + 14, y, STRONG, SIDE_COLOURS[side])


def draw_units(pen: Pen, room: Rect, battle: Battle, units: Sequence[Service], most: int) -> None:
    """`most` is the number of points that fills a bar."""
    left, slew, bar = room.right - 252, room.right - 200, room.right - 176
    caption(pen, "Unit", room.left, room.top + 8)
    pen.text("LEFT", left, room.top + 8, TINY, DIM, "right")
    pen.text("KILLS", slew, room.top + 8, TINY, DIM, "right")
    caption(pen, "Points destroyed", bar, room.top + 8)
    for row, unit in enumerate(units):
        y, living = room.top + 40 + 33 * row, unit.models - unit.lost
        profile = battle.units[unit.unit].entry.models[0]
        pen.image(portrait(profile, battle.armies[unit.side], unit.side, round(28 * pen.scale)), room.left + 14, y)
        pen.text(unit.name, room.left + 36, y, BODY, TEXT if living else DIM, width=left - room.left - 104)
        pen.text(f"{living} of {unit.models}", left, y, BODY, TEXT if living else BAD, "right")
        pen.text(str(unit.slew), slew, y, BODY, TEXT if unit.slew else FAINT, "right")
        pen.fill(Rect(bar, y - 4, 136, 8), RAISED)
        pen.fill(Rect(bar, y - 4, 136 * unit.earned // most, 8), SIDE_COLOURS[unit.side])
        pen.fill(Rect(bar + 134 * unit.cost // most, y - 8, 2, 16), TEXT)
        pen.text(str(unit.earned), room.right, y, STRONG, TEXT if unit.earned else FAINT, "right")
        tip = f"Cost: {unit.cost} points. Destroyed: {unit.earned} points. Wounds dealt: {unit.wounds}."
        pen.spot(Rect(room.left, y - 17, room.width, 34), tip=tip)


def draw_luck(pen: Pen, room: Rect, side: int, fortune: Fortune) -> None:
    overall = fortune.overall
    if not overall.rolls:
        pen.text("It made no roll that could have gone either way.", *room.center, BODY, DIM, "centre")
        return
    verdict = "Normal luck" if overall.normal else "Lucky" if overall.passed > overall.high else "Unlucky"
    after = room.left + 12 + pen.text(verdict, room.left, room.top + 8, STRONG, BRASS)
    pen.text(f"Better than {overall.percentile:.0%} of battles with fair dice.", after, room.top + 9, SMALL, DIM)
    pen.text("PASSED", room.right - 80, room.top + 40, TINY, DIM, "right")
    pen.text("NORMAL", room.right, room.top + 40, TINY, DIM, "right")
    rows = ("all rolls", overall), *fortune.kinds.items()
    for row, (name, luck) in enumerate(rows):
        y, style = room.top + 72 + 38 * row, BODY if row else STRONG
        pen.text(name.capitalize(), room.left, y, style)
        _draw_range(pen, Rect(room.left + 104, y - 6, room.width - 288, 12), side, luck)
        colour = TEXT if luck.normal else GOOD if luck.passed > luck.high else BAD
        pen.text(f"{luck.passed} of {luck.rolls}", room.right - 80, y, style, colour, "right")
        pen.text(f"{luck.low}–{luck.high}", room.right, y, BODY, DIM, "right")
        pen.spot(Rect(room.left, y - 17, room.width, 34), tip=f"{luck.expected:.1f} were expected to pass.")


def _draw_range(pen: Pen, rect: Rect, side: int, luck: Luck) -> None:
    """What was expected is in the middle of every row, so that good and bad luck line up."""
    reach = max(
        1.5 * (luck.high - luck.expected), 1.5 * (luck.expected - luck.low), abs(luck.passed - luck.expected), 1
    )

    def x_of(passed: float) -> int:
        return rect.centerx + round((passed - luck.expected) / reach * rect.width / 2)

    pen.fill(Rect(rect.left, rect.centery, rect.width, 1), EDGE)
    band = Rect(x_of(luck.low), rect.top, max(x_of(luck.high) - x_of(luck.low), 2), rect.height)
    pen.fill(band, mixed(NIGHT, SIDE_COLOURS[side], 0.28))
    pen.fill(Rect(rect.centerx, rect.top - 3, 1, rect.height + 6), DIM)
    side_mark(pen, side, x_of(luck.passed), rect.centery)
