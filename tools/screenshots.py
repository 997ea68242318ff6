"""Takes pictures of the real game: `python -m tools.screenshots [FOLDER] [--size WIDTH HEIGHT] [--only TOUR ...]`.

With no folder it retakes those that docs/ shows. A folder gets every screen, in any `--language`.
"""

import argparse
import os
import tempfile
from concurrent.futures import wait
from pathlib import Path
from unittest import mock

import pygame
from PIL import Image

from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.loader import load_campaign
from game.campaign.files.reader import read_campaign
from game.campaign.headless import play_through, take_step
from game.files.languages import ENGLISH, languages, use_language
from game.geometry.shapes.points import lerp
from game.i18n import tr
from game.model import decisions as ask
from game.model.battle import Phase
from game.rules.melee import charge_phase
from game.rules.melee.charge_path import ChargePath
from game.rules.shooting import shooting_phase
from game.rules.special.vehicle_types import Tank
from game.ui.art.saved_map import scenery_png
from game.ui.battle.start import start_battle
from game.ui.menus.campaign.gains import GainDialog
from game.ui.menus.campaign.screen import open_campaign
from game.ui.menus.error_screen import ErrorScreen
from game.ui.menus.pickers import MapPicker
from game.ui.table.ground.ground_tiles import fine_picture
from tests.ui.scripted_player import nearest, play_until, seat_a_person, setup_of
from tests.ui.window_driver import WindowDriver

SEED = "3"
MAX_BYTES = 400_000
ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"


def write_jpeg(picture, path):
    """Writes the picture at the best quality that fits the docs' limit. Colour at full resolution keeps text sharp."""
    for quality in range(90, 40, -5):
        picture.save(path, quality=quality, subsampling=0, optimize=True)
        if path.stat().st_size < MAX_BYTES:
            return
    raise SystemExit(f"{path} does not fit in {MAX_BYTES:,} bytes. Try a smaller --size.")


def is_in_the_docs(path):
    return any(f"images/{path.name}" in page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))


def save(driver, stem):
    """Saves the window's picture: as a JPEG for the docs if a page shows it, and as a PNG in any other folder."""
    for_docs = stem.parent == IMAGES
    path = stem.with_suffix(".jpg" if for_docs else ".png")
    if for_docs and not is_in_the_docs(path):
        return
    driver.window.notices.clear()
    driver.window.step(0)
    surface = driver.picture()
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    if for_docs:
        write_jpeg(picture, path)
    else:
        picture.save(path, compress_level=1)
    print(f"{path}: {path.stat().st_size // 1000} kB")


def visit(driver, stem, *buttons):
    """Presses the buttons in turn, and saves a picture of the screen that they lead to."""
    for name in buttons:
        driver.press(name)
    if isinstance(gallery := driver.screen, MapPicker):
        for _ in gallery.maps:
            wait(gallery.pictures.values())
            driver.settle()
    driver.hover((0, 0))
    save(driver, stem)


def open_battle(driver, setup, engine=None):
    driver.open(setup, engine)
    fine_picture(setup.map).result()


def attacks(driver, decision, phase, rules, round=2):
    """The units that can attack now, each with its nearest target, the largest first."""
    battle = driver.battle
    if not isinstance(decision, ask.Act) or decision.phase is not phase or battle.round < round:
        return []
    units = sorted(
        (battle.units[id] for id in decision.units if battle.units[id].on_table), key=lambda unit: -len(unit.models)
    )
    pairs = [(unit, nearest(unit, targets)) for unit in units if (targets := rules.targets(battle, unit))]
    return [pair for pair in pairs if phase is not Phase.CHARGE or worth_showing(battle, *pair)]


def worth_showing(battle, unit, target):
    """Whether the charge is at troops, and is likely enough to reach them."""
    return not target.vehicle and (ChargePath(battle, unit, target).needs or 13) <= 9


def point_at(driver, unit, point, zoom):
    """Chooses the unit, zooms in between it and the point, and puts the pointer on the point."""
    driver.key(pygame.KSCAN_HOME)
    driver.wheel(driver.pixel(lerp(unit.centre, point, 0.5)), zoom)
    driver.press(f"Unit {unit.id}")
    driver.picture()
    driver.hover(driver.pixel(point))
    # The search for danger starts once the pointer has rested.
    driver.window.step(0.2)
    driver.hover(driver.pixel(point))


def take_menus(driver, folder):
    save(driver, folder / "menu")
    visit(driver, folder / "armies", "Army builder")
    visit(driver, folder / "builder", "Choose march", "Unit 2", "Unit: wargear")
    visit(driver, folder / "settings", "Back", "Settings")
    visit(driver, folder / "keys", "Settings: keys")
    visit(driver, folder / "rules", "Done", "Rules")
    visit(driver, folder / "lessons", "Close", "Learn to play")
    driver.press("Lesson 2")
    fine_picture(driver.game.match.setup.map).result()
    visit(driver, folder / "lesson", "Next")
    visit(driver, folder / "lesson-paused", "Menu")
    visit(driver, folder / "maps", "Leave", "Back", "Set up a battle", "All maps")
    driver.press("Back")
    seat_a_person(driver)
    driver.type(SEED)
    visit(driver, folder / "setup")
    driver.window.push(
        ErrorScreen(driver.window, ["ValueError: an example", tr("A report is in {path}", path="reports/example.txt")])
    )
    save(driver, folder / "error")


def take_battle(driver, folder):
    open_battle(driver, setup_of("ford"))
    driver.hover(driver.pixel(driver.battle.field.zones[driver.engine.decision.side].shape.centroid.coords[0]))
    save(driver, folder / "deploying")
    visit(driver, folder / "paused", "Menu")
    driver.press("Resume")
    play_until(driver, lambda decision: driver.battle.round == 2 and isinstance(decision, ask.Act))
    unit = max((driver.battle.units[id] for id in driver.engine.decision.units), key=lambda unit: len(unit.models))
    goal = nearest(unit, driver.battle.enemies(unit)).centre
    point_at(driver, unit, unit.centre + (pygame.Vector2(goal) - unit.centre).normalize() * 64, 1)
    save(driver, folder / "moving")

    for name, phase, rules in (("shooting", Phase.SHOOTING, shooting_phase), ("charging", Phase.CHARGE, charge_phase)):
        driver.key(pygame.KSCAN_HOME)
        play_until(driver, lambda decision, phase=phase, rules=rules: attacks(driver, decision, phase, rules))
        unit, target = min(attacks(driver, driver.engine.decision, phase, rules), key=lambda pair: pair[1].vehicle)
        point_at(driver, unit, target.models[0].at, 2)
        save(driver, folder / name)

    driver.click(driver.pixel(target.models[0].at))
    driver.key(pygame.KSCAN_HOME)
    play_until(driver, lambda decision: isinstance(decision, ask.Overwatch))
    save(driver, folder / "reaction")
    play_until(driver)
    driver.screen.turning_points.story.result()
    save(driver, folder / "result")
    visit(driver, folder / "result-units", "Page: units")
    visit(driver, folder / "result-luck", "Page: luck")
    driver.press("Watch the replay")
    driver.click(driver.screen.timeline.area.center)
    save(driver, folder / "replay")
    visit(driver, folder / "take-over", "Take over from here")


def take_vehicles(driver, folder):
    open_battle(driver, setup_of("ford"))
    play_until(driver, lambda decision: isinstance(decision, ask.Act))
    battle = driver.battle
    tank = next(battle.units[id] for id in driver.engine.decision.units if battle.units[id].has(Tank.name))
    foe = nearest(tank, battle.enemies(tank))
    point_at(driver, tank, tank.centre + (pygame.Vector2(foe.centre) - tank.centre).normalize() * 130, 1)
    save(driver, folder / "driving")


def take_regiments(driver, folder):
    def at_blocks(decision):
        pairs = attacks(driver, decision, Phase.CHARGE, charge_phase)
        return [(unit, target) for unit, target in pairs if unit.block and target.block]

    open_battle(driver, setup_of("heath"))
    play_until(driver, at_blocks)
    unit, target = at_blocks(driver.engine.decision)[0]
    point_at(driver, unit, target.centre, 3)
    save(driver, folder / "regiments")
    driver.key(pygame.KSCAN_HOME)
    play_until(driver, lambda decision: isinstance(decision, ask.CombatReform))
    driver.hover((0, 0))
    save(driver, folder / "fight")


def take_skirmish(driver, folder):
    def shots(decision):
        return attacks(driver, decision, Phase.SHOOTING, shooting_phase, round=1)

    start_battle(driver.window, setup := setup_of("steading"), setup.start())
    fine_picture(setup.map).result()
    driver.settle()
    save(driver, folder / "briefing")
    driver.press("To battle")
    play_until(driver, shots)
    unit, target = shots(driver.engine.decision)[0]
    driver.press(f"Unit {unit.id}")
    driver.press("Aim")
    driver.click(driver.on(target.id))
    driver.hover(driver.buttons()["Aim left-arm"].rect.center)
    save(driver, folder / "aiming")


def take_blast(driver, folder):
    """The mortar of the lesson on blasts, since a friend stands near its target."""
    driver.press("Learn to play")
    driver.press("Lesson 7")
    fine_picture(driver.game.match.setup.map).result()
    for name in ("Do it for me", "Next"):
        driver.press(name)
    runner = driver.screen.runner
    driver.click(driver.on(runner.unit("mortars").id))
    driver.click(driver.on(runner.unit("mob").id))
    save(driver, folder / "blast")


def take_campaign(driver, folder):
    """The computer plays the first battles of a campaign, and later the rest."""
    match = CampaignMatch(load_campaign(read_campaign("lamp-road"), int(SEED), "normal").with_scenery(scenery_png))
    while len(match.progress.past) < 4:
        take_step(match, "hard", "normal")
    open_campaign(driver.window, match.save)
    driver.settle()
    visit(driver, folder / "aftermath")
    visit(driver, folder / "gains", "go on")
    if isinstance(driver.screen, GainDialog):
        driver.press("choose for me")
    visit(driver, folder / "camp", "Page: camp")
    visit(driver, folder / "roster", "Page: roster")
    visit(driver, folder / "campaign", "Page: road")
    play_through(match, "hard", "normal")
    open_campaign(driver.window, match.save)
    driver.settle()
    visit(driver, folder / "ending")


def take_saves(driver, folder):
    """Pictures the list of saves, which the earlier tours have filled."""
    visit(driver, folder / "saves", "Saved battles")
    visit(driver, folder / "question", "Delete")


TOURS = {
    "menus": take_menus,
    "battle": take_battle,
    "vehicles": take_vehicles,
    "regiments": take_regiments,
    "skirmish": take_skirmish,
    "blast": take_blast,
    "campaign": take_campaign,
    "saves": take_saves,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=IMAGES)
    parser.add_argument("--size", nargs=2, type=int, default=(1280, 720))
    parser.add_argument("--only", nargs="+", choices=TOURS, default=TOURS)
    parser.add_argument("--language", choices=languages(), default=ENGLISH)
    args = parser.parse_args()
    use_language(args.language)
    args.folder.mkdir(parents=True, exist_ok=True)
    # Some screens name the player's folder, so it is the usual one in a home of its own.
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, HOME=home, USERPROFILE=home):
        driver = WindowDriver(Path(home, ".local", "share", "steadfast"), tuple(args.size))
        for name in args.only:
            TOURS[name](driver, args.folder)
            driver.window.return_to_main_menu()
            driver.settle()
        driver.close()


if __name__ == "__main__":
    main()
