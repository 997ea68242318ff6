"""A bot's file that tours the window as it is loaded, since a bot is the only code that a built folder will run."""

import importlib
import json
import pkgutil
import sys
from importlib import metadata
from pathlib import Path

# The checkout comes last on the path, for the driver alone.
sys.path.append(str(Path(__file__).parents[2]))

import game
from game.bots import Bot, sensible_orders
from game.files.bundled import bundled
from game.files.crash_reports import write_crash_report
from game.ui.battle.result import ResultScreen
from game.ui.graphics.script_runs import Script
from game.ui.graphics.typeface import font_file
from game.ui.menus.campaign import campaign_list
from game.ui.menus.campaign.battle import CampaignBattleScreen
from tests.ui.scripted_player import answer, play_until, setup_of
from tests.ui.window_driver import WindowDriver


class Tourist(Bot):
    def decide(self, battle, decision):
        return sensible_orders(battle, decision)[0].order


assert bundled("maps").parent.name == "bundled"
for module in pkgutil.walk_packages(game.__path__, "game."):
    importlib.import_module(module.name)
assert all(font_file(bold, script).is_file() for bold in (False, True) for script in Script)
report = json.loads(write_crash_report(Path("reports"), ValueError(), "a tour", None, None, []).read_bytes())
assert report["versions"]["steadfast-tactics"] == metadata.version("steadfast-tactics")
assert "pygame-ce" in report["versions"]

driver = WindowDriver(Path("tour"))
driver.press("rules")
driver.window.return_to_main_menu()
driver.open(setup_of("steading", ("human", "normal")))
play_until(driver)
assert driver.battle.result

campaign_list.fresh_seed = lambda: 1
driver.window.return_to_main_menu()
driver.settle()
for button in ("campaigns", "begin", "march", "choose who fights", "to battle"):
    # Campaigns are read in the background.
    while button not in {spot.id for spot in driver.buttons().values()}:
        driver.settle()
    driver.press(button)
while isinstance(driver.screen, CampaignBattleScreen):
    answer(driver)
assert isinstance(driver.screen, ResultScreen)
driver.press("aftermath")
driver.close()
