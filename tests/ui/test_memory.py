import weakref

from pygame import Surface

from game.ui.graphics.surface_cache import SurfaceCache
from tests.support.builders import Table, squad


def test_an_album_keeps_the_newest_pictures_that_fit():
    square = SurfaceCache(megabytes=0.1)(lambda name: Surface((100, 100), depth=32))
    first, second = square("a"), square("b")
    assert square("a") is first
    square("c")
    assert square("a") is first and square("b") is not second


def test_an_album_gives_a_picture_that_it_has_no_room_for():
    assert SurfaceCache(megabytes=0.001)(lambda side: Surface((side, side)))(100).size == (100, 100)


def test_a_battle_is_freed_as_soon_as_it_is_left(sit):
    driver = sit(Table(squad(5, (100, 100)), squad(5, (100, 600)), phase="movement"))
    driver.press("Unit 0")
    table = weakref.ref(driver.game.table)
    driver.window.return_to_main_menu()
    driver.settle()
    assert table() is None
