"""The main menu."""

from functools import cached_property, lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.files.armies import load_army
from game.files.maps import load_map
from game.ui.kit.pen import Pen, Pixel
from game.ui.kit.theme import BAD, BRASS, DIM, HEADING, LOGO, NIGHT, SMALL, TEXT
from game.ui.kit.widgets import ENTER, Button
from game.ui.match import USUAL_ARMIES, USUAL_MAP, USUAL_PLAYERS, Setup
from game.ui.screens.battle import BattleScreen
from game.ui.screens.options import Options
from game.ui.screens.setup import SetupScreen
from game.ui.table.backdrop import fine_picture, first_picture
from game.ui.window import Screen


class Menu(Screen):
    @cached_property
    def _quick(self) -> Setup:
        map, armies = load_map(USUAL_MAP), (load_army(USUAL_ARMIES[0]), load_army(USUAL_ARMIES[1]))
        return Setup(map, armies, USUAL_PLAYERS, 0, map.field.rounds)

    def _quick_battle(self) -> None:
        setup = self._quick.again()
        self.window.push(BattleScreen(self.window, setup, setup.start()))

    def draw(self, pen: Pen) -> None:
        window, map = self.window, self._quick.map
        first, fine = first_picture(map), fine_picture(map)
        pen.surface.blit(_scene(fine.result() if fine.done() else first, pen.surface.size))
        left, top = 96, pen.area.centery - 176
        pen.text("Steadfast", left - 2, top, LOGO, TEXT)
        pen.fill(Rect(left, top + 48, 304, 2), BRASS)
        pen.text("A tabletop wargame", left, top + 72, HEADING._replace(bold=False), DIM)
        buttons = (
            Button("Quick battle", self._quick_battle, ENTER, lit=True),
            Button("Set up a battle", lambda: window.push(SetupScreen(window))),
            Button("Settings", lambda: window.push(Options(window, {0: "Side 1", 1: "Side 2"}))),
            Button("Quit", window.quit),
        )
        for row, button in enumerate(buttons):
            button.draw(pen, Rect(left, top + 128 + 56 * row, 304, 48))
        pen.paragraph(window.store.trouble, Rect(left, top + 368, 304, 96), SMALL, BAD)


@lru_cache(maxsize=1)
def _scene(table: Surface, size: Pixel) -> Surface:
    """The table, fading into the dark behind the words."""
    part = Rect((0, 0), size).fit(table.get_rect())
    scene = pygame.transform.smoothscale(table.subsurface(part), size)
    shade = Surface((256, 1), pygame.SRCALPHA)
    shade.fill(NIGHT)
    pygame.surfarray.pixels_alpha(shade)[:, 0] = np.interp(range(256), (0, 80, 110, 190), (248, 232, 170, 30))
    scene.blit(pygame.transform.smoothscale(shade, size))
    return scene
