import json
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
# The checkout comes last on the path, for the driver alone.
IN_THE_WINDOW = """
import sys
from pathlib import Path
sys.path.append(sys.argv[1])
from tests.ui.window_driver import WindowDriver
from tests.ui.scripted_player import setup_of

driver = WindowDriver(Path("home"))
driver.press("rules")
driver.window.return_to_main_menu()
driver.open(setup_of("steading", ("grab", "rush")))
assert driver.battle.result
driver.close()
"""


def test_the_wheel_plays_and_draws_a_battle_away_from_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist() if ".dist-info/" not in name} == {"game"}
        wheel.extractall(site := tmp_path / "site")

    def python(*arguments):
        return subprocess.run([sys.executable, *arguments], cwd=site, check=True, capture_output=True, text=True).stdout

    found = python("-c", "from game.files.bundled import bundled; print(bundled('maps'))")
    assert Path(found.strip()) == site.resolve() / "game" / "bundled" / "maps"
    python("-c", "from game.files.help.rulebook import pages; assert pages()['regiments.md'].title == 'Regiments'")
    assert (site / "game" / "bundled" / "docs" / "rules" / "images" / "arcs.png").is_file()
    python("-c", "from game.files.exercises.lessons import lessons; assert lessons()['moving'].armies")
    python("-c", "from game.files.exercises.challenges import challenges; assert challenges()['flank'].armies")
    played = python("-m", "game", "simulate", "steading", "--games", "1", "--save", "saves", "--json")
    assert json.loads(played)["games"] == 1
    python("-m", "game", "render", "ford", "-o", "ford.png")
    assert (site / "ford.png").read_bytes().startswith(b"\x89PNG")
    python("-c", IN_THE_WINDOW, ROOT)
    assert list((site / "home" / "saves").iterdir())
    python("-m", "game", "new-map", "mine")
    assert json.loads(python("-m", "game", "check", "mine/my-map.tmx", "--json"))["problems"] == []
