"""Entering, leaving, shooting at and storming a building, by the mouse."""

from game.model import events as ev
from tests.support.builders import Table, squad, terrain
from tests.support.garrisons import CANNON, FLAMER, house

FAR = squad(3, (900, 650))
SPARE = squad(1, (900, 100))
ROOF = (460, 390)


def test_a_click_on_a_building_enters_it_and_another_brings_the_squad_out(sit):
    table = Table([squad(5, (460, 280)), SPARE], FAR, house(), phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    driver.hover(driver.pixel(ROOF))
    assert "Occupy Mill" in driver.note and "4 models can fire from it." in driver.note
    driver.click(driver.pixel(ROOF))
    assert table.unit(0).holds

    table = Table([squad(5, (0, 0)), SPARE], FAR, house(), phase="movement", held={0: 0})
    driver = sit(table)
    driver.click(driver.pixel(ROOF))
    driver.hover(driver.pixel((500, 450)))
    assert "Leave Mill" in driver.note and "It cannot charge this turn." in driver.note
    driver.click(driver.pixel((500, 450)))
    assert table.all(ev.Disembarked, unit=0)


def test_the_player_chooses_between_the_garrison_and_the_walls(sit):
    gunner = squad(1, (500, 100), weapons=[CANNON])
    table = Table([gunner, SPARE], squad(5, (0, 0)), house(), phase="shooting", held={2: 0})
    driver = sit(table)
    driver.hover(driver.pixel(ROOF))
    assert "Shoot at orange0" in driver.note and "Hold Shift" in driver.note
    driver.press("walls")
    driver.hover(driver.pixel(ROOF))
    # Ld 7 fails 15 times in 36.
    assert "Shoot at Mill" in driver.note and "flees 42% of the time" in driver.note
    driver.click(driver.pixel(ROOF))
    assert table.first(ev.OpenedFire).target == 3


def test_the_cards_give_the_rules_for_flame_and_for_storming(sit):
    for phase, words in (("shooting", "d6 hits on orange0"), ("charge", "up to ten models a side")):
        blue = [squad(1, (500, 250), weapons=[FLAMER]), SPARE]
        driver = sit(Table(blue, squad(5, (0, 0)), house(), phase=phase, held={2: 0}))
        driver.hover(driver.pixel(ROOF))
        assert words in driver.note


def test_a_click_on_a_building_in_the_zone_deploys_a_squad_in_it(sit):
    waiting = squad(5, (0, 0)).that(deployed=False)
    cottage = terrain("building", 100, 50, 200, 130, capacity=5)
    table = Table([waiting, SPARE], FAR, cottage, phase="deployment", round=0)
    driver = sit(table)
    driver.hover(driver.pixel((150, 90)))
    assert "Occupy Building" in driver.note and "Nobody can fire from it." in driver.note
    driver.click(driver.pixel((150, 90)))
    assert table.unit(0).holds


def test_a_buildings_card_leaves_out_the_hill_under_it(sit):
    driver = sit(Table(SPARE, FAR, terrain("hill", 300, 200, 700, 600), house(), phase="movement"))
    driver.hover(driver.pixel(ROOF))
    assert "Mill" in driver.note and "Hill" not in driver.note
    driver.hover(driver.pixel((650, 550)))
    assert "Hill" in driver.note
