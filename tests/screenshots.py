"""Retakes docs/images from the real game: `python -m tests.screenshots [FOLDER] [--size WIDTH HEIGHT]`."""

import argparse
import os
import tempfile
from pathlib import Path
from unittest import mock

import pygame

from game.geometry.points import between
from game.model import decisions as ask
from game.model.battle import Phase
from game.model.profiles import Tag
from game.rules import charges, shooting
from game.ui.table.backdrop import fine_picture
from tests.ui.driver import Driver
from tests.ui.general import nearest, play_until, seat_a_person, setup_of

SEED = "3"
LARGEST = 1_000_000


def save(driver, path):
    driver.window.notices.clear()
    driver.window.step(0)
    picture = driver.picture()
    # The grain of the ground packs badly, so colours are coarsened until the file is small enough.
    for step in (1, 2, 4, 6, 8, 12):
        coarse = (pygame.surfarray.array3d(picture).astype(int) + step // 2) // step * step
        pygame.image.save(pygame.surfarray.make_surface(coarse.clip(0, 255)), path)
        if path.stat().st_size < LARGEST:
            break
    print(f"{path}: {path.stat().st_size // 1000} kB")


def attacks(driver, decision, phase, rules, round=2):
    """The units that can attack now, each with its nearest target, the largest first."""
    battle = driver.battle
    if not isinstance(decision, ask.Act) or decision.phase is not phase or battle.round < round:
        return []
    units = sorted(
        (battle.units[id] for id in decision.units if battle.units[id].on_table), key=lambda unit: -len(unit.models)
    )
    return [(unit, nearest(unit, targets)) for unit in units if (targets := rules.targets(battle, unit))]


def look(driver, unit, point, zoom):
    driver.key(pygame.KSCAN_HOME)
    driver.wheel(driver.pixel(between(unit.centre, point, 0.5)), zoom)
    driver.press(f"Unit {unit.id}")
    driver.picture()
    driver.hover(driver.pixel(point))


def take(driver, folder):
    save(driver, folder / "menu.png")
    driver.press("Army builder")
    driver.press("Choose march")
    save(driver, folder / "builder.png")
    driver.press("Back")
    driver.press("Set up a battle")
    seat_a_person(driver)
    driver.type(SEED)
    save(driver, folder / "setup.png")
    driver.press("Start the battle")
    fine_picture(driver.game.match.setup.map).result()

    play_until(driver, lambda decision: driver.battle.round == 2 and isinstance(decision, ask.Act))
    unit = max((driver.battle.units[id] for id in driver.engine.decision.units), key=lambda unit: len(unit.models))
    goal = nearest(unit, driver.battle.enemies(unit)).centre
    look(driver, unit, unit.centre + (pygame.Vector2(goal) - unit.centre).normalize() * 64, 1)
    save(driver, folder / "moving.png")

    for name, phase, rules in (("shooting", Phase.SHOOTING, shooting), ("charging", Phase.CHARGE, charges)):
        driver.key(pygame.KSCAN_HOME)
        play_until(driver, lambda decision, phase=phase, rules=rules: attacks(driver, decision, phase, rules))
        unit, target = min(attacks(driver, driver.engine.decision, phase, rules), key=lambda pair: pair[1].vehicle)
        look(driver, unit, target.models[0].at, 2)
        save(driver, folder / f"{name}.png")

    driver.key(pygame.KSCAN_HOME)
    play_until(driver, lambda decision: isinstance(decision, ask.Overwatch))
    save(driver, folder / "reaction.png")
    play_until(driver)
    save(driver, folder / "result.png")
    driver.press("Watch the replay")
    driver.click(driver.screen.timeline.area.center)
    save(driver, folder / "replay.png")


def take_vehicles(driver, folder):
    play_until(driver, lambda decision: isinstance(decision, ask.Act))
    battle = driver.battle
    tank = next(battle.units[id] for id in driver.engine.decision.units if battle.units[id].has(Tag.TANK))
    foe = nearest(tank, battle.enemies(tank))
    look(driver, tank, tank.centre + (pygame.Vector2(foe.centre) - tank.centre).normalize() * 130, 1)
    save(driver, folder / "driving.png")


def take_regiments(driver, folder):
    def at_blocks(decision):
        pairs = attacks(driver, decision, Phase.CHARGE, charges)
        return [(unit, target) for unit, target in pairs if unit.block and target.block]

    play_until(driver, at_blocks)
    unit, target = at_blocks(driver.engine.decision)[0]
    look(driver, unit, target.centre, 3)
    save(driver, folder / "regiments.png")
    driver.key(pygame.KSCAN_HOME)
    play_until(driver, lambda decision: isinstance(decision, ask.CombatReform))
    driver.hover((0, 0))
    save(driver, folder / "fight.png")


def take_skirmish(driver, folder):
    def shots(decision):
        return attacks(driver, decision, Phase.SHOOTING, shooting, round=1)

    play_until(driver, shots)
    unit, target = shots(driver.engine.decision)[0]
    driver.press(f"Unit {unit.id}")
    driver.press("Aim")
    driver.click(driver.on(target.id))
    driver.hover(driver.buttons()["Aim left-arm"].rect.center)
    save(driver, folder / "aiming.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent.parent / "docs" / "images")
    parser.add_argument("--size", nargs=2, type=int, default=(1280, 720))
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    # Some screens name the player's folder, so it is the usual one in a home of its own.
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, HOME=home, USERPROFILE=home):
        driver = Driver(Path(home, ".local", "share", "steadfast"), tuple(args.size))
        take(driver, args.folder)
        for map, scenes in (("ford", take_vehicles), ("heath", take_regiments), ("steading", take_skirmish)):
            driver.window.go_home()
            driver.open(setup_of(map))
            fine_picture(driver.game.match.setup.map).result()
            scenes(driver, args.folder)
        driver.window.go_home()
        driver.settle()
        driver.press("Saved battles")
        save(driver, args.folder / "saves.png")


if __name__ == "__main__":
    main()
