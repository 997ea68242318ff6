"""A map's labels in the window."""

import pygame

from game.model.battlefield import Label
from tests.support.builders import Table, squad

ABOVE_THE_SQUAD = Label("Gallows Hill", (500.0, 279.0))


def test_a_label_is_written_on_the_table_and_a_unit_s_tag_moves_off_it(sit):
    def tag_and_chalk(*labels):
        table = Table(squad(1, (500, 300)), squad(1, (900, 650)), phase="movement", labels=labels)
        driver = sit(table)
        driver.hover(driver.pixel((100, 100)))
        words = pygame.Rect(0, 0, 60, 10).move_to(center=driver.pixel(ABOVE_THE_SQUAD.at))
        chalk = pygame.mask.from_threshold(driver.picture().subsurface(words), "white", (60, 60, 70))
        return words.collidelist(driver.game.table.canvas.unit_labels) >= 0, chalk.count()

    covered, _ = tag_and_chalk()
    assert covered
    covered, chalk = tag_and_chalk(ABOVE_THE_SQUAD)
    assert not covered and chalk > 40


def test_a_label_fades_while_a_unit_stands_on_it(sit):
    def brightest(squad_at):
        driver = sit(Table(squad(1, squad_at), squad(1, (900, 650)), phase="movement", labels=(ABOVE_THE_SQUAD,)))
        driver.hover(driver.pixel((100, 100)))
        first_word = pygame.Rect(0, 0, 20, 10).move_to(center=driver.pixel((470, 279)))
        return pygame.surfarray.array3d(driver.picture().subsurface(first_word)).min(axis=2).max()

    assert brightest((535, 279)) < 160 < 200 < brightest((200, 500))
