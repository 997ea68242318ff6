"""The bars above and below the table."""

from pygame import Rect

from game.i18n import tr
from game.model.battle import TURN, Battle, Phase
from game.text.descriptions.units import side_name
from game.text.value_labels import label
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.pixels import Colour
from game.ui.panels.goal_bar import draw_goals
from game.ui.tooltips import definition, term_tooltip
from game.ui.widgets import theme
from game.ui.widgets.buttons import Button
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import BACKGROUND, BODY, DIM, FAINT, PANEL, STRONG, TEXT

_GOALS = 24


def draw_top(painter: Painter, rect: Rect, battle: Battle, menu: Button, open_rules: Action) -> None:
    """Draws the top bar: the round, the phases, the score, the buttons for the rules and the menu, and the goals."""
    painter.fill(rect, PANEL)
    painter.spot(rect)
    draw_goals(painter, Rect(rect.left, rect.bottom - _GOALS, rect.width, _GOALS), battle)
    rect = rect.move_to(height=rect.height - _GOALS)
    y, deploying = rect.centery, battle.phase is Phase.DEPLOYMENT
    title = (
        label(battle.phase)
        if deploying
        else tr("Round {round} of {rounds}", round=battle.round, rounds=battle.field.rounds)
    )
    painter.text(title, 16, y, theme.HEADING)
    term_tooltip(painter, Rect(8, 0, 144, rect.height), "deployment phase" if deploying else "round")
    width = max(72, menu.width(painter))
    button = Rect(rect.right - 8 - width, 8, width, 24)
    menu.draw(painter, button)
    rules = Button("rules", tr("Rules"), open_rules, tip=tr("F1 opens the page for whatever is under the pointer."))
    rules.draw(painter, Rect(button.left - 88, 8, 80, 24))
    middle = button.left - 312
    painter.text(f"{battle.score[0]} : {battle.score[1]}", middle, y, theme.HEADING, TEXT, "centre")
    side_mark(painter, 0, middle - 48, y)
    side_mark(painter, 1, middle + 48, y)
    taken = painter.text(side_name(battle, 0), middle - 64, y, STRONG, TEXT, "right", 160)
    painter.text(side_name(battle, 1), middle + 64, y, STRONG, TEXT, "left", 160)
    painter.spot(Rect(middle - 56, 0, 112, rect.height), tip=definition("score"), topic="score")
    _draw_phases(painter, Rect(160, y - 12, middle - 64 - taken - 168, 24), battle)


def _draw_phases(painter: Painter, room: Rect, battle: Battle) -> None:
    """The phases in a row, with the present one lit. They close up if their names are long."""
    widths = [painter.width(label(phase), STRONG) + 24 for phase in TURN]
    x, gap = room.left, min(20, max(4, (room.width - sum(widths)) // (len(TURN) - 1)))
    for phase, width in zip(TURN, widths, strict=True):
        place = room.move_to(left=x, width=width)
        term_tooltip(painter, place, f"{phase} phase")
        if phase is battle.phase and not battle.result:
            painter.box(place, SIDE_COLOURS[battle.side], radius=12)
            painter.text(label(phase), *place.center, STRONG, BACKGROUND, "centre")
        else:
            painter.text(
                label(phase), *place.center, BODY, FAINT if battle.phase is Phase.DEPLOYMENT else DIM, "centre"
            )
        if phase is not TURN[-1]:
            painter.text("›", place.right + gap / 2, place.centery - 1, BODY, FAINT, "centre")
        x = place.right + gap


def draw_instruction(painter: Painter, rect: Rect, battle: Battle, side: int | None, text: str, colour: Colour) -> None:
    """Draws the line that tells the player what to do, after a badge with the name of the side that must decide."""
    left = rect.left
    if side is not None:
        name = side_name(battle, side)
        badge = Rect(left, rect.top, min(painter.width(name, STRONG), 184) + 24, rect.height)
        painter.box(badge, SIDE_COLOURS[side], radius=12)
        painter.text(name, *badge.center, STRONG, BACKGROUND, "centre", 188)
        left = badge.right
    painter.text(text, left + 8, rect.centery, BODY, colour, width=rect.right - left - 8)
