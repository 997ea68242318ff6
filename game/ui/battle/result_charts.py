"""The result screen's charts: the rounds, the units and the luck."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect

from game.i18n import tr, tr_context, tr_name, tr_plural
from game.model.battle import Battle
from game.odds.sampling.luck import Luck, SideLuck
from game.odds.tally import UnitTally
from game.text.quantities import decimal_text, percent
from game.text.value_labels import label
from game.ui.art.models.sprites import portrait
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.widgets.buttons import caption
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import (
    ACCENT,
    BACKGROUND,
    BAD,
    BODY,
    BORDER,
    DIM,
    FAINT,
    GOOD,
    RAISED,
    SMALL,
    STRONG,
    TEXT,
    TINY,
    mixed,
)

UNIT_ROWS = 9
_MOST_LABELS = 8


def draw_rounds(painter: Painter, room: Rect, title: str, figures: Sequence[tuple[int, int]]) -> None:
    """A line chart with a line for each side. `figures` has both sides' values at the start and after each round."""
    caption(painter, title, room.left, room.top + 8)
    plot = Rect(room.left + 40, room.top + 40, room.width - 88, room.height - 72)
    most = max(2, *map(max, figures))
    most += -most % (2 if most < 20 else 10 if most < 200 else 100)

    def place(number: int, value: float) -> tuple[float, float]:
        return plot.left + plot.width * number / max(len(figures) - 1, 1), plot.bottom - plot.height * value / most

    for value in (0, most // 2, most):
        painter.fill(Rect(place(0, value), (plot.width, 1)), RAISED if value else BORDER)
        painter.text(str(value), plot.left - 14, place(0, value)[1], SMALL, FAINT, "right")
    marked = range(0, len(figures), -(-len(figures) // _MOST_LABELS))
    for number in marked:
        name = str(number) if number else tr_context("of the battle", "Start")
        painter.text(name, place(number, 0)[0], plot.bottom + 20, SMALL, DIM, "centre")
    ends = [place(0, value)[1] for value in figures[-1]]
    for side in (0, 1):
        points = [place(number, pair[side]) for number, pair in enumerate(figures)]
        for a, b in pairwise(pygame.Vector2(point) * painter.scale for point in points):
            pygame.draw.aaline(painter.surface, SIDE_COLOURS[side], a, b, round(3 * painter.scale))
        for number in marked:
            side_mark(painter, side, *points[number])
        # The two last figures keep clear of each other.
        upper = (ends[side], side) < (ends[1 - side], 1 - side)
        y = ends[side] + max(0.0, 8 - abs(ends[0] - ends[1]) / 2) * (-1 if upper else 1)
        painter.text(str(figures[-1][side]), plot.right + 14, y, STRONG, SIDE_COLOURS[side])


def draw_units(painter: Painter, room: Rect, battle: Battle, units: Sequence[UnitTally], most: int) -> None:
    """A table of what each unit did. `most` is the number of points that fills a bar."""
    left, kills, bar = room.right - 252, room.right - 200, room.right - 176
    caption(painter, tr("Unit"), room.left, room.top + 8)
    painter.text(tr_context("models that remain", "LEFT"), left, room.top + 8, TINY, DIM, "right")
    painter.text(tr("KILLS"), kills, room.top + 8, TINY, DIM, "right")
    caption(painter, tr("Points destroyed"), bar, room.top + 8)
    for row, unit in enumerate(units):
        y, living = room.top + 40 + 33 * row, len(battle.units[unit.unit].models)
        profile = battle.units[unit.unit].entry.models[0]
        painter.image(
            portrait(profile, battle.armies[unit.side], unit.side, round(28 * painter.scale)), room.left + 14, y
        )
        painter.text(tr_name(unit.name), room.left + 36, y, BODY, TEXT if living else DIM, width=left - room.left - 104)
        painter.text(
            tr("{number} of {total}", number=living, total=unit.models), left, y, BODY, TEXT if living else BAD, "right"
        )
        painter.text(str(unit.kills), kills, y, BODY, TEXT if unit.kills else FAINT, "right")
        painter.fill(Rect(bar, y - 4, 136, 8), RAISED)
        painter.fill(Rect(bar, y - 4, 136 * unit.earned // most, 8), SIDE_COLOURS[unit.side])
        painter.fill(Rect(bar + 134 * unit.cost // most, y - 8, 2, 16), TEXT)
        painter.text(str(unit.earned), room.right, y, STRONG, TEXT if unit.earned else FAINT, "right")
        tip = " ".join(
            (
                tr_plural("Cost: {count} point.", "Cost: {count} points.", unit.cost),
                tr_plural("Destroyed: {count} point.", "Destroyed: {count} points.", unit.earned),
                tr("Wounds dealt: {number}.", number=unit.wounds),
            )
        )
        painter.spot(Rect(room.left, y - 17, room.width, 34), tip=tip)


def draw_luck(painter: Painter, room: Rect, side: int, side_luck: SideLuck) -> None:
    """A table of how many rolls of each kind a side passed, against what fair dice would usually give."""
    overall = side_luck.overall
    if not overall.rolls:
        painter.text(tr("It made no roll that could have gone either way."), *room.center, BODY, DIM, "centre")
        return
    verdict = tr("Normal luck") if overall.normal else tr("Lucky") if overall.passed > overall.high else tr("Unlucky")
    after = room.left + 12 + painter.text(verdict, room.left, room.top + 8, STRONG, ACCENT)
    rank = tr("Better than {share} of battles with fair dice.", share=percent(overall.percentile))
    painter.text(rank, after, room.top + 9, SMALL, DIM)
    painter.text(tr("PASSED"), room.right - 80, room.top + 40, TINY, DIM, "right")
    painter.text(tr("NORMAL"), room.right, room.top + 40, TINY, DIM, "right")
    rows = (tr("All rolls"), overall), *((label(kind), luck) for kind, luck in side_luck.kinds.items())
    for row, (name, luck) in enumerate(rows):
        y, style = room.top + 72 + 38 * row, BODY if row else STRONG
        painter.text(name, room.left, y, style)
        _draw_range(painter, Rect(room.left + 104, y - 6, room.width - 288, 12), side, luck)
        colour = TEXT if luck.normal else GOOD if luck.passed > luck.high else BAD
        painter.text(
            tr("{number} of {total}", number=luck.passed, total=luck.rolls), room.right - 80, y, style, colour, "right"
        )
        painter.text(f"{luck.low}–{luck.high}", room.right, y, BODY, DIM, "right")
        tip = tr("{number} were expected to pass.", number=decimal_text(luck.expected))
        painter.spot(Rect(room.left, y - 17, room.width, 34), tip=tip)


def _draw_range(painter: Painter, rect: Rect, side: int, luck: Luck) -> None:
    """Draws the normal band and the side's mark. The expected number is at the middle, so that all rows line up."""
    reach = max(
        1.5 * (luck.high - luck.expected), 1.5 * (luck.expected - luck.low), abs(luck.passed - luck.expected), 1
    )

    def x_of(passed: float) -> int:
        return rect.centerx + round((passed - luck.expected) / reach * rect.width / 2)

    painter.fill(Rect(rect.left, rect.centery, rect.width, 1), BORDER)
    band = Rect(x_of(luck.low), rect.top, max(x_of(luck.high) - x_of(luck.low), 2), rect.height)
    painter.fill(band, mixed(BACKGROUND, SIDE_COLOURS[side], 0.28))
    painter.fill(Rect(rect.centerx, rect.top - 3, 1, rect.height + 6), DIM)
    side_mark(painter, side, x_of(luck.passed), rect.centery)
