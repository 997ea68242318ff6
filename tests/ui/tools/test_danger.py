"""The danger on a move's card, and the threat range on the table."""

import pygame

from game.odds.danger.zones import threat_zones
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle, weapon

MORTAR = weapon("heavy", "mortar", range=720, S=4, rules=("blast 30", "indirect"))


def rest_on(driver, point):
    """Chooses blue's first unit, and leaves the pointer on this point until the card is whole."""
    driver.press("Unit 0")
    driver.hover(driver.pixel(point))
    driver.picture()
    driver.settle()
    return driver.note


def test_the_card_warns_of_knights_beside_a_regiments_flank(sit):
    knights = regiment(5, (660, 400), facing=270, base=20, move=150, S=5, A=2)
    driver = sit(Table(regiment(20, (540, 360)), knights, phase="movement"))
    note = rest_on(driver, (540, 420))
    assert "orange0: charge in the flank: 100%" in note
    assert "Models lost in the fight: about" in note


def test_the_warning_follows_the_pointer(sit):
    driver = sit(Table(squad(1, (540, 200)), squad(5, (500, 495)), phase="movement"))
    # 190 m between the bases, less a move of 90 m, needs a 7.
    assert "orange0: charge: 58%" in rest_on(driver, (540, 330))
    assert "No enemy could charge it" in rest_on(driver, (540, 130))


def test_the_card_counts_fire_after_a_move_from_passengers_and_with_no_sight(sit):
    enemies = [
        squad(1, (100, 700), weapons=[MORTAR]),
        vehicle((900, 600), facing=0, capacity=10, fire_points=0),
        squad(8, (0, 0), weapons=[CARBINE]).that(aboard=2),
    ]
    driver = sit(Table(squad(5, (500, 150)), enemies, terrain("building", 0, 560, 400, 600), phase="movement"))
    note = rest_on(driver, (560, 190))
    assert "orange0: indirect fire" in note
    assert "orange2 (inside): fire" in note


def covers(areas, point):
    return any(area.contains(point) for area in areas)


def zone(enemies, *pieces):
    return threat_zones(Table(squad(1, (20, 20)), enemies, *pieces, phase="movement").opening, 1)[None]


def test_a_zone_is_a_move_and_a_charge_from_the_edge_of_a_base():
    likely, possible, _ = zone(squad(1, (540, 600)))
    assert [covers(possible, (540, 592.5 - metres)) for metres in (265, 275)] == [True, False]
    assert [covers(likely, (540, 592.5 - metres)) for metres in (190, 200)] == [True, False]


def test_a_zone_is_shortened_by_woods_and_stopped_by_a_river():
    possible = zone(squad(1, (540, 600)), terrain("woods", 0, 450, 1080, 550)).possible
    assert [covers(possible, (540, 592.5 - metres)) for metres in (165, 175)] == [True, False]
    assert not covers(zone(squad(1, (540, 600)), terrain("impassable", 0, 520, 1080, 550)).possible, (540, 500))


def test_a_deep_regiment_threatens_nothing_behind_it():
    possible = zone(regiment(30, (540, 400), files=6, facing=0)).possible
    assert covers(possible, (540, 135))
    assert not covers(possible, (540, 560))


def test_a_transports_zone_is_that_of_passengers_who_may_charge():
    def carried(*rules):
        return zone([vehicle((540, 650), *rules, capacity=10), squad(5, (0, 0)).that(aboard=1)]).possible

    assert covers(carried("open-topped"), (540, 280))
    assert not carried()


def test_the_threat_key_gives_the_passengers_reach(sit):
    enemies = [vehicle((540, 650), "open-topped", capacity=10), squad(5, (0, 0)).that(aboard=1)]
    driver = sit(Table(squad(1, (100, 100)), enemies, phase="movement"))
    before = driver.picture().get_at(driver.pixel((540, 400)))
    driver.key(pygame.KSCAN_T)
    driver.hover(driver.on(1))
    assert "Passengers move and charge: 375 m" in driver.note
    assert driver.picture().get_at(driver.pixel((540, 400))).r > before.r + 20
