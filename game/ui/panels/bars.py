"""The bars above and below the table."""

from collections.abc import Callable, Collection
from functools import partial

from pygame import Rect

from game.model.battle import TURN, Battle, Phase
from game.model.units import Unit
from game.model.words.terms import side_name
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.help.tips import explain, meaning, unit_topic
from game.ui.kit import theme
from game.ui.kit.pen import Action, Pen
from game.ui.kit.theme import BODY, BRASS, DIM, EDGE, FAINT, NIGHT, PANEL, RAISED, STRONG, TEXT, Colour
from game.ui.kit.widgets import Button, columns, side_mark
from game.ui.panels.chips import ROOMY, draw_chip

_NARROWEST, _WIDEST = 40, 176


def draw_top(pen: Pen, rect: Rect, battle: Battle, menu: Button, open_rules: Action) -> None:
    pen.fill(rect, PANEL)
    pen.spot(rect)
    y, deploying = rect.centery, battle.phase is Phase.DEPLOYMENT
    pen.text("Deployment" if deploying else f"Round {battle.round} of {battle.field.rounds}", 16, y, theme.HEADING)
    explain(pen, Rect(8, 0, 144, rect.height), "deployment phase" if deploying else "round")
    x = 160
    for phase in TURN:
        name = phase.capitalize()
        place = Rect(x, y - 12, pen.width(name, STRONG) + 24, 24)
        explain(pen, place, f"{phase} phase")
        if phase is battle.phase and not battle.result:
            pen.box(place, SIDE_COLOURS[battle.side], radius=12)
            pen.text(name, *place.center, STRONG, NIGHT, "centre")
        else:
            pen.text(name, *place.center, BODY, FAINT if deploying else DIM, "centre")
        if phase is not TURN[-1]:
            pen.text("›", place.right + 10, y - 1, BODY, FAINT, "centre")
        x = place.right + 20
    button = Rect(rect.right - 80, 8, 72, 24)
    menu.draw(pen, button)
    rules = Button("Rules", open_rules, tip="F1 opens the page for whatever is under the pointer.")
    rules.draw(pen, button.move(-80, 0))
    middle = button.left - 312
    pen.text(f"{battle.score[0]} : {battle.score[1]}", middle, y, theme.HEADING, TEXT, "centre")
    side_mark(pen, 0, middle - 48, y)
    side_mark(pen, 1, middle + 48, y)
    pen.text(side_name(battle, 0), middle - 64, y, STRONG, TEXT, "right", 160)
    pen.text(side_name(battle, 1), middle + 64, y, STRONG, TEXT, "left", 160)
    pen.spot(Rect(middle - 56, 0, 112, rect.height), tip=meaning("score"), topic="score")


def draw_hint(pen: Pen, rect: Rect, battle: Battle, side: int | None, text: str, colour: Colour) -> None:
    """Led by the name of the side that must decide."""
    left = rect.left
    if side is not None:
        name = side_name(battle, side)
        badge = Rect(left, rect.top, min(pen.width(name, STRONG), 184) + 24, rect.height)
        pen.box(badge, SIDE_COLOURS[side], radius=12)
        pen.text(name, *badge.center, STRONG, NIGHT, "centre", 188)
        left = badge.right
    pen.text(text, left + 8, rect.centery, BODY, colour, width=rect.right - left - 8)


def draw_units(
    pen: Pen,
    rect: Rect,
    battle: Battle,
    side: int,
    ready: Collection[int],
    selected: int | None,
    choose: Callable[[int], object],
) -> Unit | None:
    """One side's living units, with those still to act lit. Returns the one under the pointer."""
    units = [unit for unit in battle.units if unit.side == side and unit.models]
    most = (rect.width + 4) // (_NARROWEST + 4)
    # Of a very large army, it shows the part round the chosen unit.
    index = next((index for index, unit in enumerate(units) if unit.id == selected), 0)
    units = units[max(0, min(index - most // 2, len(units) - most)) :][:most]
    row = Rect(rect.topleft, (min(rect.width, len(units) * (_WIDEST + 8) - 8), rect.height))
    pointed = None
    for unit, place in zip(units, columns(row, len(units), 4), strict=True):
        lit, chosen, roomy = unit.id in ready, unit.id == selected, place.width >= ROOMY
        topic = unit_topic(battle, unit) if pen.pixels(place).collidepoint(pen.pointer) else ""
        over = pen.spot(place, f"Unit {unit.id}", partial(choose, unit.id), "" if roomy else unit.name, topic=topic)
        pointed = unit if over else pointed
        fill = theme.mixed(RAISED, BRASS, 0.16) if chosen else EDGE if over else RAISED if lit else NIGHT
        pen.box(place, fill, TEXT if chosen else BRASS if lit else RAISED)
        draw_chip(pen, place, battle, unit, lit or chosen)
    return pointed
