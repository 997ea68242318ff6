"""The card after a fight: both scores added up, and why each break test is what it is."""

from pygame import Rect

from game.files.glossary import terms_in
from game.model.rolls import ReasonCode, RollLimit
from game.odds.chances import leadership_chance
from game.text.quantities import percent, roll_under_text
from game.text.reasons import reason_text
from game.text.units import side_name
from game.ui.animation.fight_report import FightReport
from game.ui.tooltips import term_tooltip
from game.ui.widgets.cards import CardRow, DiceFacesRow, Divider, Rows, TextRow, ValueRow, height_of, remark
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BORDER, DIM, FAINT, GOOD, HEADING, SMALL, STRONG, TEXT

_PARTS = {ReasonCode.SLAIN: "Slain", ReasonCode.RANKS: "Ranks", ReasonCode.FLANK: "Flank", ReasonCode.REAR: "Rear"}
_TERMS = {"Ranks": "counting rank", "Flank": "arcs", "Rear": "arcs"}
_COLOURS = {ReasonCode.STEADFAST: GOOD, ReasonCode.DISRUPTED: BAD}
_LINE = 18


def verdict(report: FightReport) -> str:
    scored = report.scored
    if scored.loser is None:
        return "Nobody is left" if all(scored.wiped_out) else "The fight is a draw"
    winner = side_name(report.battle, 1 - scored.loser)
    if scored.wiped_out[scored.loser]:
        return f"{winner} wipes out its foe"
    return f"{winner} wins by {abs(scored.scores[0].total - scored.scores[1].total)}"


def sums(report: FightReport) -> list[tuple[str, int, int]]:
    """Each part of the score that either side has, and then the totals."""
    sides = [{part.why: part.values[0] for part in score.parts} for score in report.scored.scores]
    whys = dict.fromkeys((ReasonCode.SLAIN, *sides[0], *sides[1]))
    lines = [(_PARTS.get(why, why.capitalize()), sides[0].get(why, 0), sides[1].get(why, 0)) for why in whys]
    return [*lines, ("Score", report.scored.scores[0].total, report.scored.scores[1].total)]


def _test(report: FightReport, id: int, limit: RollLimit) -> Rows:
    rows: list[CardRow] = [
        Divider(),
        ValueRow(
            report.battle.units[id].name,
            f"{roll_under_text(limit.value)}, {percent(leadership_chance(limit.value))}",
            ACCENT,
        ),
        remark(", ".join(reason_text(each) for each in limit.reasons if each.why not in _COLOURS)),
    ]
    rows += [TextRow(reason_text(each), STRONG, _COLOURS[each.why]) for each in limit.reasons if each.why in _COLOURS]
    for test in (test for test in report.tests if test.unit == id):
        rows.append(
            DiceFacesRow(tuple((die, test.passed) for die in test.dice), "It holds." if test.passed else "It flees.")
        )
    return tuple(rows)


def break_tests(report: FightReport) -> list[Rows]:
    return [_test(report, id, limit) for id, limit in report.scored.tests]


def draw_fight_card(painter: Painter, rect: Rect, report: FightReport) -> int:
    """Returns where it ends. Tests that do not fit are left to the log."""
    inside, lines, rows = rect.inflate(-24, -16), sums(report), Rows()
    head = 56 + _LINE * len(lines)
    for test in break_tests(report):
        if head + height_of((*rows, *test), painter.scale, inside.width) <= inside.height:
            rows = (*rows, *test)
    frame = Rect(rect.topleft, (rect.width, head + height_of(rows, painter.scale, inside.width) + 16))
    painter.box(frame, BACKGROUND, ACCENT, 6)
    painter.text(verdict(report), inside.left, inside.top + 12, HEADING, width=inside.width)
    columns = inside.left + 104, inside.left + 222
    for side, x in enumerate(columns):
        units = [report.battle.units[id] for id in report.scored.units if report.battle.units[id].side == side]
        name = units[0].name if len(units) == 1 else f"{len(units)} units"
        width = painter.text(name, x + 9, inside.top + 39, SMALL, DIM, "centre", 96)
        side_mark(painter, side, x - width / 2 - 1, inside.top + 39)
    for index, (name, *values) in enumerate(lines):
        total = index == len(lines) - 1
        y, style = inside.top + 59 + _LINE * index + 4 * total, STRONG if total else SMALL
        if total:
            painter.fill(Rect(inside.left, y - 11, inside.width, 1), BORDER)
        term_tooltip(painter, Rect(inside.left, y - _LINE // 2, inside.width, _LINE), _TERMS.get(name, "fight score"))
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
