"""The card after a fight: both scores added up, and why each break test is what it is."""

from pygame import Rect

from game.files.glossary import named_in
from game.model.rolls import Limit, Why
from game.model.words.labels import percent
from game.model.words.terms import at_most, reason, side_name
from game.odds.chances import of_leadership
from game.ui.animation.reports import Report
from game.ui.help.tips import explain
from game.ui.kit.cards import Dice, Divider, Pair, Row, Rows, Words, height_of, remark
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, BRASS, DIM, EDGE, FAINT, GOOD, HEADING, NIGHT, SMALL, STRONG, TEXT
from game.ui.kit.widgets import side_mark

_PARTS = {Why.SLAIN: "Slain", Why.RANKS: "Ranks", Why.FLANK: "Flank", Why.REAR: "Rear"}
_TERMS = {"Ranks": "counting rank", "Flank": "arcs", "Rear": "arcs"}
_COLOURS = {Why.STEADFAST: GOOD, Why.DISRUPTED: BAD}
_LINE = 18


def verdict(report: Report) -> str:
    scored = report.scored
    if scored.loser is None:
        return "Nobody is left" if all(scored.wiped_out) else "The fight is a draw"
    winner = side_name(report.battle, 1 - scored.loser)
    if scored.wiped_out[scored.loser]:
        return f"{winner} wipes out its foe"
    return f"{winner} wins by {abs(scored.scores[0].total - scored.scores[1].total)}"


def sums(report: Report) -> list[tuple[str, int, int]]:
    """Each part of the score that either side has, and then the totals."""
    sides = [{part.why: part.values[0] for part in score.parts} for score in report.scored.scores]
    whys = dict.fromkeys((Why.SLAIN, *sides[0], *sides[1]))
    lines = [(_PARTS.get(why, why.capitalize()), sides[0].get(why, 0), sides[1].get(why, 0)) for why in whys]
    return [*lines, ("Score", report.scored.scores[0].total, report.scored.scores[1].total)]


def _test(report: Report, id: int, limit: Limit) -> Rows:
    rows: list[Row] = [
        Divider(),
        Pair(report.battle.units[id].name, f"{at_most(limit.value)}, {percent(of_leadership(limit.value))}", BRASS),
        remark(", ".join(reason(each) for each in limit.reasons if each.why not in _COLOURS)),
    ]
    rows += [Words(reason(each), STRONG, _COLOURS[each.why]) for each in limit.reasons if each.why in _COLOURS]
    for test in (test for test in report.tests if test.unit == id):
        rows.append(Dice(tuple((die, test.passed) for die in test.dice), "It holds." if test.passed else "It flees."))
    return tuple(rows)


def break_tests(report: Report) -> list[Rows]:
    return [_test(report, id, limit) for id, limit in report.scored.tests]


def draw_fight_card(pen: Pen, rect: Rect, report: Report) -> int:
    """Returns where it ends. Tests that do not fit are left to the log."""
    inside, lines, rows = rect.inflate(-24, -16), sums(report), Rows()
    head = 56 + _LINE * len(lines)
    for test in break_tests(report):
        if head + height_of((*rows, *test), pen.scale, inside.width) <= inside.height:
            rows = (*rows, *test)
    frame = Rect(rect.topleft, (rect.width, head + height_of(rows, pen.scale, inside.width) + 16))
    pen.box(frame, NIGHT, BRASS, 6)
    pen.text(verdict(report), inside.left, inside.top + 12, HEADING, width=inside.width)
    columns = inside.left + 104, inside.left + 222
    for side, x in enumerate(columns):
        units = [report.battle.units[id] for id in report.scored.units if report.battle.units[id].side == side]
        name = units[0].name if len(units) == 1 else f"{len(units)} units"
        width = pen.text(name, x + 9, inside.top + 39, SMALL, DIM, "centre", 96)
        side_mark(pen, side, x - width / 2 - 1, inside.top + 39)
    for index, (name, *values) in enumerate(lines):
        total = index == len(lines) - 1
        y, style = inside.top + 59 + _LINE * index + 4 * total, STRONG if total else SMALL
        if total:
            pen.fill(Rect(inside.left, y - 11, inside.width, 1), EDGE)
        explain(pen, Rect(inside.left, y - _LINE // 2, inside.width, _LINE), _TERMS.get(name, "fight score"))
        pen.text(name, inside.left, y, style, TEXT if total else DIM)
        for side, (x, value) in enumerate(zip(columns, values, strict=True)):
            won = total and report.scored.loser == 1 - side
            pen.text(
                str(value) if value or total else "–", x, y, style, BRASS if won else TEXT if value else FAINT, "centre"
            )
    top = inside.top + head
    for row in rows:
        place = Rect(inside.left, top, inside.width, row.size(pen.scale, inside.width)[1])
        row.draw(pen, place)
        named = named_in(row.text) if isinstance(row, Words) else []
        explain(pen, place, named[0][0] if named else "break test")
        top = place.bottom
    return frame.bottom
