"""A stand-in for a person at the mouse, who closes with the enemy, shoots, runs and charges."""

import math

import pygame

from game.files.maps.loader import load_map
from game.files.matchup import armies_for
from game.geometry.shapes.points import lerp
from game.model import decisions as ask
from game.model.battle import Phase
from game.players.registry import PLAYER_NAMES
from game.rules.melee import charge_phase
from game.rules.shooting import shooting_phase
from game.rules.shooting.targeting import as_firer
from game.ui.match_setup import DEFAULT_PLAYERS, BattleSetup


def setup_of(name, players=("human", "human"), seed=3):
    """A built-in map with its own armies."""
    map = load_map(name)
    armies = armies_for(map, None)
    return BattleSetup(map, armies, players, seed, map.field.rounds)


def seat_a_person(driver):
    """On the set-up screen, in the computer's usual seat."""
    for _ in range(PLAYER_NAMES.index(DEFAULT_PLAYERS[1])):
        driver.press("Player 2: previous")


def nearest(unit, others):
    return min(others, key=unit.gap_to)


def advance(driver, unit):
    """Clicks on free ground toward the nearest enemy."""
    battle = driver.battle
    start = as_firer(battle, unit).centre
    goal = min((enemy.centre for enemy in battle.enemies(unit)), key=lambda at: math.dist(at, start), default=start)
    for share in (1.0, 0.8, 0.6, 0.4):
        pixel = driver.pixel(lerp(start, goal, share))
        friend, _ = driver.game.table.pick(battle, pixel)
        if driver.battle is battle and not (friend and friend.side == unit.side):
            driver.click(pixel)


def end_phase(driver):
    driver.key(pygame.KSCAN_SPACE)
    if "End it" in driver.buttons():
        driver.press("End it")


def act(driver, decision):
    battle = driver.battle
    for id in decision.units:
        unit = battle.units[id]
        driver.press(f"Unit {id}")
        if decision.phase is Phase.MOVEMENT:
            advance(driver, unit)
        elif targets := (shooting_phase if decision.phase is Phase.SHOOTING else charge_phase).targets(battle, unit):
            driver.click(driver.on(nearest(unit, targets).id))
            # Each blast or flame waits to be placed.
            while any(spot.id == "best place" for spot in driver.buttons().values()):
                driver.press("best place")
        elif not shooting_phase.check_run(battle, unit) and not charge_phase.targets(battle, unit):
            driver.press("Flat out" if unit.hull else "Run")
        if driver.engine.decision is not decision:
            return
    end_phase(driver)


def answer(driver):
    """Answers the decision that is waiting."""
    decision = driver.engine.decision
    match decision:
        case ask.Deployment():
            if not driver.battle.standing(decision.side):
                driver.click(driver.pixel(driver.battle.field.zones[decision.side].shape.centroid.coords[0]))
            if driver.engine.decision is decision:
                driver.press("Arrange for me")
        case ask.Act():
            act(driver, decision)
        case ask.UsePowers():
            end_phase(driver)
        case ask.ExtraMove():
            advance(driver, driver.battle.units[decision.unit])
            if driver.engine.decision is decision:
                driver.press("stay here")
        case ask.GoToGround():
            driver.press("Go to ground" if len(driver.engine.events) % 4 == 0 else "Stay standing")
        case _:
            driver.key(pygame.KSCAN_1)
    assert driver.engine.decision is not decision, f"the window did not answer {decision}"


def play_until(driver, reached=lambda decision: False):
    """Returns the kinds of decision that were answered on the way."""
    answered = set()
    while (decision := driver.engine.decision) and not reached(decision):
        answered.add(type(decision))
        answer(driver)
    return answered
