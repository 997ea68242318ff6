"""No name in the row of units, and no button's label, is cut short."""

import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from game.files.armies.reader import load_army
from game.files.languages import languages, use_language
from game.model.battle import Battle
from game.model.units import TurnFlag
from game.ui.graphics.surface_cache import interface_cache
from game.ui.graphics.typeface import Typeface
from game.ui.panels.layout import BattleLayout
from game.ui.panels.unit_chip import ChipStyle, draw_chip, least_width
from game.ui.panels.unit_row import draw_units
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import scale_for
from tests.support.builders import Table, field, squad
from tests.support.generators import ARMIES

SIZES = (1280, 720), (1260, 750), (1280, 648), (1024, 696), (1920, 1080)


@pytest.fixture
def written(monkeypatch):
    """All the words that are drawn from now on."""
    words, render = set(), Typeface.render
    pygame.font.init()
    interface_cache.clear()
    monkeypatch.setattr(Typeface, "render", lambda face, text, colour: words.add(text) or render(face, text, colour))
    return words


def row(battle, size, selected=None):
    painter, chosen = Painter(Surface(size), scale_for(size)), []
    place = BattleLayout(painter.area).units
    draw_units(painter, place, battle, 0, (), () if selected is None else (selected,), chosen.append)
    rects = [spot.rect for spot in painter.hotspots]
    assert all(painter.pixels(place).contains(rect) for rect in rects)
    assert all(rect.collidelist(rects[:index]) < 0 for index, rect in enumerate(rects))
    return {spot.id: spot for spot in painter.hotspots}, chosen


@pytest.mark.parametrize("name", ARMIES)
def test_the_row_shows_every_unit_of_a_built_in_army_by_its_whole_name(written, name):
    army = load_army(name)
    battle = Battle.muster(field(), (army, army))
    for size in SIZES:
        chips, _ = row(battle, size)
        assert list(chips) == [f"Unit {id}" for id in range(len(army.units))]
    assert not [words for words in written if "…" in words]


@pytest.mark.parametrize("language", languages())
def test_the_narrowest_roomy_chip_says_whole_words_whatever_its_unit_has_done(written, language):
    use_language(language)
    army = load_army("watch")
    battle, painter = Battle.muster(field(), (army, army)), Painter(Surface(SIZES[0]), 1)
    for unit in battle.army(0):
        place = Rect(0, 0, least_width(painter, unit, ChipStyle.ROOMY), 40)
        flagged = (replace(unit, turn_flags=frozenset({flag})) for flag in TurnFlag)
        for each in (*flagged, replace(unit, fleeing=True, grounded=1), replace(unit, grounded=1)):
            draw_chip(painter, place, battle, each, ChipStyle.ROOMY, True)
    assert written
    assert not [words for words in written if "…" in words]


def test_an_army_too_large_for_the_row_is_shown_a_page_at_a_time(written):
    army = load_army("watch-large")
    army = type(army)(name="Host", units=3 * army.units)
    battle, seen, selected = Battle.muster(field(), (army, army)), [], None
    while selected != 0:
        chips, chosen = row(battle, SIZES[0], selected)
        chips.pop("more units").action()
        seen, (selected,) = seen + list(chips), chosen
    assert seen == [f"Unit {id}" for id in range(len(army.units))]
    assert not [words for words in written if "…" in words]


def test_no_button_of_a_battle_is_cut_in_a_window_of_an_odd_size(sit, cheap, written):
    driver = sit(Table(squad(3, (300, 200)), squad(3, (300, 650)), phase="movement"))
    driver.click(driver.on(0))
    driver.hover((0, 0))
    written.clear()
    interface_cache.clear()
    driver.window.frame.minimum_size = 1, 1
    for size in (*SIZES, *((width, 750) for width in range(1100, 1280, 30))):
        driver.resize(size)
        assert not [words for words in written if "…" in words and words != "Looking for danger…"], size
