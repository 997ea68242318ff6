"""The main menu."""

from pygame import Rect

from game.files.armies import load_army
from game.files.maps import load_map
from game.ui.art.emblem import emblem, title_picture
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, BRASS, HEADING, LOGO, SMALL, TEXT
from game.ui.kit.widgets import ENTER, Button, columns
from game.ui.match import USUAL_ARMIES, USUAL_MAP, USUAL_PLAYERS, Setup, fresh_seed
from game.ui.screens.battle import BattleScreen
from game.ui.screens.options import Options
from game.ui.screens.setup import SetupScreen
from game.ui.window import Screen


class Menu(Screen):
    def _quick_battle(self) -> None:
        map, armies = load_map(USUAL_MAP), (load_army(USUAL_ARMIES[0]), load_army(USUAL_ARMIES[1]))
        setup = Setup(map, armies, USUAL_PLAYERS, fresh_seed(), map.field.rounds)
        self.window.push(BattleScreen(self.window, setup, setup.start()))

    def draw(self, pen: Pen) -> None:
        window, middle, top = self.window, pen.area.centerx, pen.area.height // 2 - 272
        pen.surface.blit(title_picture(pen.surface.size))
        pen.image(emblem(round(128 * pen.scale)), middle, top)
        pen.text("Steadfast", middle, top + 104, LOGO, TEXT, "centre")
        pen.text("A tabletop wargame", middle, top + 156, HEADING._replace(bold=False), BRASS, "centre")
        buttons = (
            Button("Quick battle", self._quick_battle, ENTER, lit=True),
            Button("Set up a battle", lambda: window.push(SetupScreen(window))),
            Button("Settings", lambda: window.push(Options(window, {0: "Side 1", 1: "Side 2"}))),
            Button("Quit", window.quit),
        )
        row = Rect(middle - 400, top + 200, 800, 48)
        for button, place in zip(buttons, columns(row, len(buttons), 16), strict=True):
            button.draw(pen, place)
        pen.paragraph(window.store.trouble, row.move(0, 56), SMALL, BAD)
