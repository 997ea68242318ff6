import random
import weakref

import pytest
from pygame import Surface

from game.ui.graphics.surface_cache import SurfaceCache
from tests.support.builders import Table, squad


def test_a_cache_keeps_the_newest_pictures_that_fit():
    square = SurfaceCache(megabytes=0.1)(lambda name: Surface((100, 100), depth=32))
    first, second = square("a"), square("b")
    assert square("a") is first
    square("c")
    assert square("a") is first and square("b") is not second


def test_a_cache_gives_a_picture_that_it_has_no_room_for():
    assert SurfaceCache(megabytes=0.001)(lambda side: Surface((side, side)))(100).size == (100, 100)


def test_a_cache_keeps_its_least_number_of_pictures_however_large_and_no_more():
    square = SurfaceCache(pictures=2)(lambda name: Surface((100, 100)))
    first, second, third = map(square, "abc")
    assert square("b") is second and square("c") is third and square("a") is not first


@pytest.mark.parametrize("seed", range(5))
def test_a_cache_never_holds_more_than_its_room(seed):
    chance, alive = random.Random(seed), weakref.WeakSet()
    square = SurfaceCache(megabytes=0.2)(lambda side: Surface((side, side), depth=32))
    for _ in range(500):
        side = chance.randrange(1, 120)
        alive.add(square(side))
        assert square(side).size == (side, side)
        assert sum(4 * each.width * each.height for each in alive) <= 200_000


def test_a_battle_is_freed_as_soon_as_it_is_left(sit):
    driver = sit(Table(squad(5, (100, 100)), squad(5, (100, 600)), phase="movement"))
    driver.press("Unit 0")
    table = weakref.ref(driver.game.table)
    driver.window.return_to_main_menu()
    driver.settle()
    assert table() is None
