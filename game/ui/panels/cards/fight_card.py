"""The card that follows a fight: how each side's score adds up, and the reasons for each break test."""

from typing import NamedTuple

from pygame import Rect

from game.files.help.glossary import terms_in
from game.i18n import tr, tr_name, tr_plural, translatable
from game.model.rolls import ReasonCode, RollLimit
from game.odds.chances import leadership_chance
from game.text.descriptions.units import side_name
from game.text.quantities import percent, roll_under_text
from game.text.roll_reasons import reason_text
from game.ui.animation.fight_report import FightReport
from game.ui.tooltips import term_tooltip
from game.ui.widgets.cards import CardRow, DiceFacesRow, Divider, Rows, TextRow, ValueRow, height_of, remark
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import (
    ACCENT,
    BACKGROUND,
    BAD,
    BORDER,
    DIM,
    FAINT,
    GOOD,
    HEADING,
    SMALL,
    STRONG,
    TEXT,
    wrapped,
)

# The label and the glossary's term for each part of a score.
_PARTS = {
    ReasonCode.SLAIN: (translatable("Kills"), "fight score"),
    ReasonCode.RANKS: (translatable("Ranks"), "counting rank"),
    ReasonCode.FLANK: (translatable("Flank"), "arcs"),
    ReasonCode.REAR: (translatable("Rear"), "arcs"),
    ReasonCode.BANNER: (translatable("Banner"), "banner"),
    ReasonCode.HIGH_GROUND: (translatable("Higher ground"), "level"),
}
_COLOURS = {ReasonCode.STEADFAST: GOOD, ReasonCode.DISRUPTED: BAD}
_LINE = 18
_NAME_WIDTH, _NAME_LINE = 104, 14


class ScoreLine(NamedTuple):
    """One line of the sum, with each side's number. `term` is its key in the glossary."""

    name: str
    values: tuple[int, int]
    term: str


def verdict(report: FightReport) -> str:
    scored = report.scored
    if scored.loser is None:
        return tr("Nobody is left") if all(scored.wiped_out) else tr("The fight is a draw")
    winner = side_name(report.battle, 1 - scored.loser)
    if scored.wiped_out[scored.loser]:
        return tr("{side} wipes out its foe", side=winner)
    return tr("{side} wins by {margin}", side=winner, margin=abs(scored.scores[0].total - scored.scores[1].total))


def score_lines(report: FightReport) -> list[ScoreLine]:
    """Each part of the score that either side has, and then the totals."""
    scores, lines = report.scored.scores, []
    first, second = ({part.why: part.values[0] for part in score.parts} for score in scores)
    for why in dict.fromkeys((ReasonCode.SLAIN, *first, *second)):
        name, term = _PARTS[why]
        lines.append(ScoreLine(tr(name), (first.get(why, 0), second.get(why, 0)), term))
    return [*lines, ScoreLine(tr("Score"), (scores[0].total, scores[1].total), "fight score")]


def _break_test_rows(report: FightReport, id: int, limit: RollLimit) -> Rows:
    rows: list[CardRow] = [
        Divider(),
        ValueRow(
            tr_name(report.battle.units[id].name),
            f"{roll_under_text(limit.value)} ({percent(leadership_chance(limit))})",
            ACCENT,
        ),
        remark(", ".join(reason_text(each) for each in limit.reasons if each.why not in _COLOURS)),
    ]
    rows += [TextRow(reason_text(each), STRONG, _COLOURS[each.why]) for each in limit.reasons if each.why in _COLOURS]
    if limit.again:
        rows.append(remark(tr("{rule}: a failure is rolled again", rule=reason_text(limit.again)), GOOD))
    for test in (test for test in report.tests if test.unit == id):
        result = tr("It holds.") if test.passed else tr("It flees.")
        dice = (*((die, False) for die in test.failed_dice), *((die, test.passed) for die in test.dice))
        rows.append(DiceFacesRow(dice, result) if dice else remark(result))
    return tuple(rows)


def break_tests(report: FightReport) -> list[Rows]:
    return [_break_test_rows(report, id, limit) for id, limit in report.scored.tests]


def _fighters_name(report: FightReport, side: int) -> str:
    units = [report.battle.units[id] for id in report.scored.units if report.battle.units[id].side == side]
    return tr_name(units[0].name) if len(units) == 1 else tr_plural("{count} unit", "{count} units", len(units))


def draw_fight_card(painter: Painter, rect: Rect, report: FightReport) -> int:
    """Draws the card, and returns the y at which it ends. Break tests that do not fit are left to the log."""
    inside, lines, rows = rect.inflate(-24, -16), score_lines(report), Rows()
    names = [wrapped(_fighters_name(report, side), SMALL, painter.scale, _NAME_WIDTH) for side in (0, 1)]
    second_line = _NAME_LINE * any(len(name) > 1 for name in names)
    head = 56 + second_line + _LINE * len(lines)
    for test in break_tests(report):
        if head + height_of((*rows, *test), painter.scale, inside.width) <= inside.height:
            rows = (*rows, *test)
    frame = Rect(rect.topleft, (rect.width, head + height_of(rows, painter.scale, inside.width) + 16))
    painter.box(frame, BACKGROUND, ACCENT, 6)
    painter.text(verdict(report), inside.left, inside.top + 12, HEADING, width=inside.width)
    columns = inside.left + 100, inside.left + 222
    for side, (x, (first, *rest)) in enumerate(zip(columns, names, strict=True)):
        width = painter.text(first, x + 9, inside.top + 39, SMALL, DIM, "centre", _NAME_WIDTH)
        side_mark(painter, side, x - width / 2 - 1, inside.top + 39)
        painter.text(" ".join(rest), x + 9, inside.top + 39 + _NAME_LINE, SMALL, DIM, "centre", _NAME_WIDTH)
    for index, (name, values, term) in enumerate(lines):
        total = index == len(lines) - 1
        y, style = inside.top + 59 + second_line + _LINE * index + 4 * total, STRONG if total else SMALL
        if total:
            painter.fill(Rect(inside.left, y - 11, inside.width, 1), BORDER)
        term_tooltip(painter, Rect(inside.left, y - _LINE // 2, inside.width, _LINE), term)
        painter.text(name, inside.left, y, style, TEXT if total else DIM)
        for side, (x, value) in enumerate(zip(columns, values, strict=True)):
            won = total and report.scored.loser == 1 - side
            painter.text(
                str(value) if value or total else "–",
                x,
                y,
                style,
                ACCENT if won else TEXT if value else FAINT,
                "centre",
            )
    top = inside.top + head
    for row in rows:
        place = Rect(inside.left, top, inside.width, row.size(painter.scale, inside.width)[1])
        row.draw(painter, place)
        named = terms_in(row.text) if isinstance(row, TextRow) else []
        term_tooltip(painter, place, named[0][0] if named else "break test")
        top = place.bottom
    return frame.bottom
