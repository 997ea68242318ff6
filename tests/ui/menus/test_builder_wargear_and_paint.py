import pygame
import pytest

from game.files.armies.reader import load_army_source
from game.files.armies.regularity import irregularities
from game.pricing.formula import fair_price
from game.pricing.options import fair_option_price
from game.ui.widgets.painter import Painter
from tests.support.sample_army import FULL_ARMY
from tests.support.sample_files import SVG
from tests.ui.form_input import drop, fill, hotspot, write_user_file


@pytest.fixture
def path(tmp_path):
    return write_user_file(tmp_path, "armies/mine.toml", FULL_ARMY)


@pytest.fixture
def builder(driver, path):
    driver.press("Army builder")
    driver.press("Choose mine.toml")
    driver.press("Unit 2")
    return driver


def saved(builder, path):
    builder.press("Save")
    builder.press("Replace")
    return load_army_source(path)


def tips(driver):
    return {spot.id or spot.tip: spot.tip for spot in driver.window.painter.hotspots}


def type_count(builder, name, digits):
    builder.click(hotspot(builder, f"Count {name}").center)
    builder.type(digits)


def test_wargear_is_bought_at_its_price_while_there_is_a_weapon_to_replace(builder, path):
    builder.press("Unit: wargear")
    builder.press("More option relic")
    builder.press("Fewer option flamer")
    type_count(builder, "option mortar", "99")
    assert "No model has a Las carbine left" in tips(builder)["More option flamer"]
    rifles = saved(builder, path).listed.units[1]
    assert {option.key: count for option, count in rifles.options} == {"flamer": 1, "relic": 1, "mortar": 9}
    assert rifles.points == 60 + 5 + 11 + 9 * 20


def test_typing_a_count_loses_no_wargear_on_the_way(builder, path):
    type_count(builder, "trooper", "14")
    rifles = saved(builder, path).listed.units[1]
    assert (len(rifles.models), rifles.points) == (14, 14 * 6 + 2 * 5)


@pytest.mark.parametrize(("typed", "models"), [("0", 1), ("999", 200), ("x", 10)])
def test_a_typed_count_stays_within_what_a_unit_can_be(builder, typed, models):
    type_count(builder, "trooper", typed)
    builder.key(pygame.KSCAN_RETURN)
    assert len(builder.screen.draft.unit.models) == models


def test_a_new_unit_starts_in_its_profiles_formation(builder):
    builder.press("Recruit trooper")
    unit = builder.screen.draft.unit
    assert (len(unit.models), unit.files, unit.name) == (5, 5, "Trooper regiment")


def test_the_card_explains_a_profiles_powers(builder):
    builder.hover(hotspot(builder, "Recruit captain").move(-80, 0).center)
    assert any(tip.startswith("Iron skin: Cast 7+, 180 m") for tip in tips(builder))


def test_an_irregular_list_is_explained_and_marked_and_still_plays(builder):
    assert "Irregular" not in tips(builder)
    builder.press("Fewer trooper")
    sentence = "First rifles has Flamer × 2, and may have 1: one for every 5 models."
    assert sentence in tips(builder)["Irregular"]
    builder.press("Fight with it")
    builder.press("Replace")
    assert sentence in tips(builder)["Irregular 1"] and "Irregular 2" not in tips(builder)
    builder.press("Start the battle")
    assert builder.battle.armies[0].models == 10


def test_a_list_is_filled_filled_another_way_and_cut(driver, tmp_path, monkeypatch):
    monkeypatch.setattr("game.ui.menus.builder.screen.fresh_seed", iter(range(9)).__next__)
    driver.press("Army builder")
    driver.press("Choose thorn")
    draft = driver.screen.draft
    kept = [unit.key for unit in draft.listed.units]
    fill(driver, "Limit", "1500")
    lists = []
    for button in ("Fill to the limit", "Fill another way"):
        driver.press(button)
        assert 1450 <= draft.army.points <= 1500
        assert [unit.key for unit in draft.listed.units][: len(kept)] == kept
        lists.append(draft.listed)
    assert lists[0] != lists[1]
    fill(driver, "Limit", "500")
    driver.press("Cut to the limit")
    driver.press("Cut it")
    driver.press("Save")
    source = load_army_source(next(tmp_path.rglob("*.toml")))
    assert (source.army, irregularities(source.listed)) == (draft.army, [])
    assert 475 <= source.army.points <= 500


def test_colours_are_picked_typed_and_given_back(builder, path):
    builder.press("Colours and figures")
    builder.press("Paint plate #3a5ab4")
    fill(builder, "Colour skin", "#12AB34")
    builder.press("Usual trim")
    builder.press("Done")
    assert dict(saved(builder, path).army.colours) == {"cloth": "#be303e", "plate": "#3a5ab4", "skin": "#12ab34"}


def test_a_dropped_picture_is_copied_beside_the_army(builder, path, tmp_path):
    drop(builder, picture := write_user_file(tmp_path, "desktop/Mine.svg", SVG))
    picture.unlink()
    army = saved(builder, path).army
    assert {model.art for model in army.units[1].models} == {army.pictures[0].key}
    assert "desktop" not in path.read_text("utf-8")


def test_a_picture_is_given_by_its_path_and_taken_away(builder, tmp_path):
    builder.press("Colours and figures")
    draft = builder.window.screens[-2].draft
    builder.press("Figure captain")
    fill(builder, "Picture", "nothing.png")
    builder.press("Use it")
    assert "nothing.png" in builder.window.notices.warnings["picture"]
    write_user_file(tmp_path, "armies/hero.svg", SVG)
    fill(builder, "Picture", '"hero.svg"')
    builder.press("Use it")
    assert (draft.army.units[0].models[0].art[:5], builder.window.notices.warnings) == ("hero-", {})
    builder.press("Usual figure")
    assert draft.army.pictures == ()


def test_a_fair_price_stands_beside_any_other_price(cheap, builder, monkeypatch):
    drawn, draw, draft = [], Painter.text, builder.screen.draft
    monkeypatch.setattr(Painter, "text", lambda self, text, *a, **k: drawn.append(text) or draw(self, text, *a, **k))
    builder.press("Unit: wargear")
    trooper, flamer = draft.unit.main_profile, next(each for each in draft.options if each.key == "flamer")
    assert f"fair price {fair_price(trooper)}" in drawn
    assert f"6 points, fair price {fair_price(trooper)}" in drawn
    assert f"fair price {fair_option_price(flamer, draft.profiles)}" in drawn
