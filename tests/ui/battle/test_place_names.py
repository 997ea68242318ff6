"""A map's labels in the window."""

import pygame

from game.model.battlefield import Label
from tests.support.builders import Table, squad

ABOVE_THE_SQUAD = Label("Gallows Hill", (500.0, 283.0))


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
