"""Who won, why, and what it cost."""

from pygame import Rect

from game.model.battle import Battle
from game.model.words.log import outcome
from game.model.words.terms import side_name
from game.ui.art.figures import portrait
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.kit.pen import Action, Pen
from game.ui.kit.theme import BAD, BODY, BRASS, DIM, EDGE, HEADING, NIGHT, RAISED, SMALL, STRONG, TEXT, TITLE
from game.ui.kit.widgets import ESCAPE, Button, button_row, caption, columns, side_mark
from game.ui.screens.options import dialog
from game.ui.window import Screen, Window

_MOST_ROWS = 10


class ResultScreen(Screen):
    over = True

    def __init__(self, window: Window, battle: Battle, play_again: Action) -> None:
        super().__init__(window)
        self._battle, self._play_again = battle, play_again

    def draw(self, pen: Pen) -> None:
        battle, result = self._battle, self._battle.result
        assert result
        rows = min(max(len(army.units) for army in battle.armies), _MOST_ROWS)
        room = dialog(pen, 880, 352 + 32 * rows)
        title = "A draw" if result.winner is None else f"Victory for {side_name(battle, result.winner)}"
        colour = BRASS if result.winner is None else SIDE_COLOURS[result.winner]
        pen.text(title, room.centerx, room.top + 20, TITLE, colour, "centre", room.width)
        why = f"{outcome(battle, result)} The battle ended in round {battle.round}."
        pen.text(why, room.centerx, room.top + 56, BODY, DIM, "centre", room.width)
        for side, column in enumerate(columns(Rect(room.left, room.top + 88, room.width, 152 + 32 * rows), 2, 16)):
            pen.box(column, NIGHT, SIDE_COLOURS[side] if side == result.winner else EDGE, 8)
            self._draw_side(pen, column.inflate(-32, -24), side)
        buttons = (
            Button("Look at the table", self.window.pop, ESCAPE),
            Button("Play again", self._play_again, lit=True),
            Button("Main menu", self.window.go_home),
        )
        button_row(pen, Rect(room.left, room.bottom - 40, room.width, 40), buttons)

    def _draw_side(self, pen: Pen, room: Rect, side: int) -> None:
        battle, army = self._battle, self._battle.armies[side]
        units = [unit for unit in battle.units if unit.side == side]
        side_mark(pen, side, room.left + 8, room.top + 14)
        pen.text(side_name(battle, side), room.left + 24, room.top + 14, HEADING, width=room.width - 24)
        figures = {
            "Score": battle.score[side],
            "Points destroyed": battle.destroyed_by(side),
            "Models lost": army.models - sum(len(unit.models) for unit in units),
        }
        for (name, figure), cell in zip(figures.items(), columns(room, 3), strict=True):
            pen.text(str(figure), cell.centerx, room.top + 60, TITLE, TEXT, "centre")
            pen.text(name, cell.centerx, room.top + 88, SMALL, DIM, "centre")
        shown = units if len(units) <= _MOST_ROWS else units[: _MOST_ROWS - 1]
        caption(pen, "Still standing", room.left, room.top + 118)
        for row, unit in enumerate(shown):
            y, left, whole = room.top + 144 + 32 * row, len(unit.models), len(unit.entry.models)
            pen.image(portrait(unit.entry.models[0], army, side, round(28 * pen.scale)), room.left + 14, y)
            pen.text(unit.name, room.left + 36, y, BODY, TEXT if left else DIM, width=room.width - 200)
            pen.fill(Rect(room.right - 160, y - 3, 88, 6), RAISED)
            pen.fill(Rect(room.right - 160, y - 3, 88 * left // whole, 6), SIDE_COLOURS[side])
            pen.text(f"{left} of {whole}", room.right, y, STRONG, TEXT if left else BAD, "right")
        if more := len(units) - len(shown):
            pen.text(f"and {more} more units", room.left + 36, room.top + 144 + 32 * len(shown), BODY, DIM)
