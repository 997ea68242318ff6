import time

import pygame

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.ui.battle import start
from game.ui.battle.briefing import BriefingScreen
from game.ui.map_watcher import MapWatcher
from game.ui.match_setup import BattleSetup
from tests.ui.window_driver import FRAME

MAP = """<map orientation="orthogonal" width="40" height="30" tilewidth="15" tileheight="15">
<properties><property name="army1" value="march-skirmish"/><property name="army2" value="thorn-skirmish"/>
<property name="briefing" value="Hold &lt;b&gt;the wood&lt;/b&gt;."/></properties>
<objectgroup name="things"><object id="1" template="piece.tx" x="200" y="180"/>{}</objectgroup></map>"""
PIECE = '<template><object class="{}" width="90" height="60"/></template>'


def until(driver, done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.05)
        driver.window.step(FRAME)


def test_a_saved_map_restarts_the_battle_and_a_broken_one_leaves_it(driver, tmp_path):
    (path := tmp_path / "mine.tmx").write_text(MAP.format(""))
    (piece := tmp_path / "piece.tx").write_text(PIECE.format("woods"))

    def load():
        map = load_map(path)
        return BattleSetup(map, tuple(load_army(name) for name in map.armies), ("human", "human"), 1, 6)

    driver.open(setup := load())
    watcher, warnings = MapWatcher(driver.window, setup, load), lambda: driver.window.notices.warnings
    driver.press("Arrange for me")
    driver.wheel((300, 200), 3)
    view, first = (driver.game.table.camera.zoom, driver.game.table.camera.origin), driver.game

    piece.write_text(PIECE.format("building"))
    until(driver, lambda: driver.game is not first)
    assert [piece.kind for piece in driver.battle.field.terrain] == ["building"]
    assert not driver.battle.standing()
    assert (driver.game.table.camera.zoom, driver.game.table.camera.origin) == view

    good = driver.game
    path.write_text(MAP.format('<object id="2" class="dificult" x="9" y="9" width="30" height="30"/>'))
    until(driver, warnings)
    assert "dificult" in warnings()["the map"]
    assert driver.game is good

    path.write_text(MAP.format(""))
    until(driver, lambda: driver.game is not good)
    assert not warnings()
    watcher.stop()


def test_a_scenario_opens_with_its_armies_its_briefing_and_its_units(driver, tmp_path):
    key = load_army("march-skirmish").units[0].key
    side = '<properties><property name="side" value="1"/></properties>'
    unit = f'<object id="2" name="{key}" class="unit" x="300" y="60">{side}<point/></object>'
    (tmp_path / "mine.tmx").write_text(MAP.format(unit))
    (tmp_path / "piece.tx").write_text(PIECE.format("woods"))
    driver.press("Set up a battle")
    driver.post(pygame.DROPFILE, file=str(tmp_path / "mine.tmx"))
    driver.settle()
    driver.press("Start the battle")
    assert isinstance(driver.screen, BriefingScreen)
    assert driver.battle.armies == (load_army("march-skirmish"), load_army("thorn-skirmish"))
    assert [unit.entry.key for unit in driver.game.match.queue.battle.standing()] == [key]
    driver.press("To battle")
    assert driver.screen is driver.game


def test_a_unit_that_the_map_places_and_the_army_lacks_is_named_once_at_each_start(driver, tmp_path):
    side = '<properties><property name="side" value="1"/></properties>'
    text = MAP.format(f'<object id="2" name="ogres" class="unit" x="300" y="60">{side}<point/></object>')
    (path := tmp_path / "mine.tmx").write_text(text)
    (tmp_path / "piece.tx").write_text(PIECE.format("woods"))

    def load():
        map = load_map(path)
        return BattleSetup(map, tuple(load_army(name) for name in map.armies), ("human", "human"), 1, 6)

    def warnings():
        return " ".join(driver.window.notices.warnings.values())

    start.start_battle(driver.window, setup := load(), setup.start())
    assert warnings().count("ogres") == 1
    watcher = MapWatcher(driver.window, setup, load)
    path.write_text(text.replace("ogres", "giants"))
    until(driver, lambda: "ogres" not in warnings())
    watcher.stop()
    assert warnings().count("giants") == 1
