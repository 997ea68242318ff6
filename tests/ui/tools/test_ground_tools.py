import pygame

from game.model import events as ev
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, weapon

HILL = terrain("hill", 300, 100, 700, 300)
FAR = squad(3, (900, 650))


def chosen(sit, table):
    driver = sit(table)
    driver.press("Unit 0")
    return driver


def test_a_bridge_is_shot_down_with_the_mouse(sit):
    pieces = terrain("impassable", 0, 330, 1080, 390), terrain("bridge", 440, 320, 560, 400, hp=1)
    gun = squad(1, (500, 100), weapons=[weapon("heavy", "cannon", range=600, S=8)])
    table = Table(gun, [squad(2, (530, 360)), FAR], *pieces, phase="shooting").force(hit=[6], armour=[6])
    driver = chosen(sit, table)
    driver.hover(driver.pixel((460, 360)))
    assert "Shoot at Bridge" in driver.note and "If it falls, orange0 loses 2 models." in driver.note
    driver.click(driver.pixel((460, 360)))
    assert table.first(ev.ModelsLost).mishap is ev.LossCause.FELL


def test_the_cards_say_what_higher_ground_gives(sit):
    archers, target = regiment(20, (500, 290), weapons=[CARBINE]), squad(3, (480, 330))
    driver = chosen(sit, Table(archers, target, HILL, phase="shooting"))
    driver.hover(driver.pixel((500, 330)))
    assert "15 of 20 fire, three ranks from higher ground" in driver.note
    driver.hover(driver.pixel((350, 150)))
    assert "at level 1" in driver.note
    driver = chosen(sit, Table(squad(1, (500, 360)), squad(1, (500, 295)), HILL, phase="charge"))
    driver.hover(driver.pixel((500, 295)))
    assert "They have the higher ground: +1 to their score." in driver.note


def test_the_sight_key_shades_what_could_be_seen_from_the_pointer(sit):
    driver = chosen(sit, Table(squad(3, (100, 100)), FAR, HILL, phase="shooting"))

    def colours():
        driver.hover(driver.pixel((500, 450)))
        picture = driver.picture()
        return [picture.get_at(driver.pixel(point)) for point in ((800, 450), (500, 50))]

    in_view, hidden = colours()
    driver.key(pygame.KSCAN_L)
    shaded, still_hidden = colours()
    assert shaded != in_view and still_hidden == hidden
    driver.key(pygame.KSCAN_L)
    assert colours() == [in_view, hidden]
