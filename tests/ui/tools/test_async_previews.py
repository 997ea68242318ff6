"""Whatever the pointer asks for is worked out off the drawing thread, and a click waits for it."""

import threading
import time

import pygame
import pytest

from game.geometry.paths.cancellation import Cancelled, cancellable, check_cancelled
from game.model import events as ev
from game.rules import order_legality
from game.rules.deployment import deployment_phase
from game.rules.movement.planners import (
    DisembarkPlanner,
    FlyerPlanner,
    RegimentPlanner,
    SquadPlanner,
    VehiclePlanner,
    planner_for,
)
from game.ui.tools.movement import vehicles
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle
from tests.ui.scripted_player import setup_of
from tests.ui.window_driver import FRAME

FAR = squad(3, (900, 650))


class Gate:
    """Holds up a function until it is opened, as a long search would."""

    def __init__(self, monkeypatch, owner, name):
        self.open, self.entered, self.stopped = threading.Event(), threading.Event(), threading.Event()
        real = getattr(owner, name)

        def slow(*given, **named):
            assert self.open.is_set() or threading.current_thread() is not threading.main_thread()
            self.entered.set()
            try:
                while not self.open.wait(0.002):
                    check_cancelled()
            except Cancelled:
                self.stopped.set()
                raise
            return real(*given, **named)

        monkeypatch.setattr(owner, name, slow)


def click_into(driver, gate, pixel):
    """Frames go on being drawn until the search is overdue."""
    driver.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.post(kind, pos=pixel, button=pygame.BUTTON_LEFT)
    driver.window.step(FRAME)
    assert gate.entered.wait(60)
    while not driver.game.tool.results.overdue:
        time.sleep(0.05)
        driver.window.step(FRAME)


MOVERS = {
    "squad": (SquadPlanner, [squad(3, (300, 200))], (320, 260)),
    "walker": (SquadPlanner, [vehicle((300, 200), "walker")], (320, 260)),
    "regiment": (RegimentPlanner, [regiment(10, (300, 200))], (300, 260)),
    "hull": (VehiclePlanner, [vehicle((300, 200))], (300, 280)),
    "flyer": (FlyerPlanner, [vehicle((300, 100), "flyer")], (300, 400)),
    "passengers": (DisembarkPlanner, [squad(3, (0, 0)).that(aboard=1), vehicle((300, 200), capacity=5)], (300, 280)),
}


@pytest.mark.parametrize("kind", MOVERS)
def test_a_click_gives_the_move_for_its_own_place_when_a_slow_search_ends(sit, monkeypatch, kind):
    planner, units, goal = MOVERS[kind]
    table = Table([*units, squad(1, (800, 100))], FAR, phase="movement")
    driver = sit(table)
    driver.press("Unit 0")
    driver.hover(driver.pixel((250, 300)))
    gate, given = Gate(monkeypatch, planner, "toward"), len(table.engine.events)
    click_into(driver, gate, driver.pixel(goal))
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel((100, 100)), rel=(0, 0), buttons=(0, 0, 0))
    driver.window.step(FRAME)
    assert driver.note == "Looking for a way…" and len(table.engine.events) == given
    gate.open.set()
    driver.settle()
    unit = table.unit(0)
    assert (unit.block.at if unit.block else unit.centre) == pytest.approx(goal, abs=15)


def test_a_tank_shock_waits_for_its_path(sit, monkeypatch):
    table = Table(vehicle((300, 200), "tank"), FAR, phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    driver.press("Tank shock")
    click_into(driver, gate := Gate(monkeypatch, vehicles, "shock_path"), driver.pixel((300, 330)))
    gate.open.set()
    driver.settle()
    assert table.first(ev.ShockDeclared).metres == pytest.approx(130, abs=2)


@pytest.mark.parametrize(("phase", "event"), [("shooting", ev.OpenedFire), ("charge", ev.ChargeDeclared)])
def test_an_attack_waits_to_be_found_legal(sit, monkeypatch, phase, event):
    table = Table(squad(3, (300, 200), weapons=(CARBINE,)), regiment(10, (300, 300), facing=0), phase=phase)
    driver = sit(table)
    click_into(driver, gate := Gate(monkeypatch, order_legality, "refusal"), driver.on(1))
    assert not table.all(event)
    gate.open.set()
    driver.settle()
    assert table.first(event).target == 1


def test_deploying_waits_for_room_to_be_found(driver, monkeypatch):
    driver.open(setup_of("steading"))
    side = driver.engine.decision.side
    spot = driver.battle.field.zones[side].areas[0].inside
    click_into(driver, gate := Gate(monkeypatch, deployment_phase, "near"), driver.pixel(spot))
    assert not driver.battle.standing(side)
    gate.open.set()
    driver.settle()
    assert len(driver.battle.standing(side)) == 1


@pytest.mark.parametrize("way_out", ["Esc", "another unit", "leaving"])
def test_a_slow_search_is_called_off_and_gives_no_order(sit, monkeypatch, way_out):
    table = Table([squad(3, (300, 200)), squad(1, (800, 100))], FAR, phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    click_into(driver, gate := Gate(monkeypatch, SquadPlanner, "toward"), driver.pixel((320, 260)))
    if way_out == "leaving":
        driver.window.return_to_main_menu()
    elif way_out == "Esc":
        driver.hold(pygame.KSCAN_ESCAPE)
        driver.post(pygame.MOUSEMOTION, pos=driver.pixel((250, 250)), rel=(0, 0), buttons=(0, 0, 0))
    else:
        driver.click(driver.buttons()["Unit 1"].rect.center, settle=False)
    driver.window.step(FRAME)
    assert gate.stopped.wait(60)
    gate.open.set()
    driver.settle()
    assert not table.all(ev.Moved)


def test_quick_clicks_are_taken_in_order(sit, monkeypatch):
    table = Table([squad(1, (300, 200)), squad(1, (800, 100)), squad(1, (900, 100))], FAR, phase="movement")
    driver, real = sit(table), SquadPlanner.toward
    monkeypatch.setattr("game.ui.tools.async_result._OVERDUE", 600)
    monkeypatch.setattr(SquadPlanner, "toward", lambda *given: time.sleep(0.03) or real(*given))
    for point in ((300, 200), (300, 260), (800, 100), (800, 160)):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            driver.post(kind, pos=driver.pixel(point), button=pygame.BUTTON_LEFT)
    driver.settle()
    assert [event.unit for event in table.all(ev.Moved)] == [0, 1]


def test_a_real_search_can_be_stopped_and_made_again():
    table = Table(squad(3, (300, 200)), FAR, terrain("impassable", 280, 225, 360, 235), phase="movement")
    planner, stop = planner_for(table.battle, table.unit(0)), threading.Event()
    stop.set()
    with pytest.raises(Cancelled):
        cancellable(stop, lambda: planner.toward((320, 260)))
    assert planner.toward((320, 260)) == planner_for(table.battle, table.unit(0)).toward((320, 260))
