"""Selecting by a box, moving as a group, and ordering a run with a move."""

import pygame
import pytest

from game.model import decisions as ask
from game.model import events as ev
from game.model.battle import Phase
from game.model.events import MoveKind
from game.rules.shooting import shooting_phase
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle
from tests.ui.sample_battles import press_with_ctrl
from tests.ui.scripted_player import nearest

FAR = squad(3, (900, 650))


def line():
    """Three units whose middle is at x = 300, and a fourth that keeps the phase open."""
    return Table(
        [squad(3, (80, 100)), regiment(10, (300, 115)), vehicle((500, 100)), squad(1, (900, 100))],
        FAR,
        phase="movement",
    )


def box(driver, corner=(30, 30), other=(600, 200)):
    driver.drag(driver.pixel(corner), driver.pixel(other))


def click_holding(driver, key, pixel):
    driver.hold(key)
    driver.click(pixel)
    driver.release(key)


def depths(table):
    return [unit.centre[1] for unit in table.battle.army(0)]


def test_a_box_selects_a_line_which_moves_and_is_undone_in_one_step(sit):
    driver = sit(table := line())
    box(driver)
    driver.hover(driver.pixel((300, 500)))
    assert driver.game.selection.group == (0, 1, 2) and "3 units move 90 m" in driver.note
    assert [plan.unit.centre[1] for plan in driver.game.tool.group.plan.plans] == pytest.approx([190] * 3, abs=1)
    driver.click(driver.pixel((300, 500)))
    assert depths(table) == pytest.approx([190, 190, 190, 100], abs=1)
    press_with_ctrl(driver, pygame.KSCAN_Z)
    assert depths(table) == pytest.approx([100] * 4) and not driver.game.match.can_undo
    press_with_ctrl(driver, pygame.KSCAN_Y)
    assert depths(table) == pytest.approx([190, 190, 190, 100], abs=1)


def test_a_group_is_warned_of_charges(sit):
    driver = sit(Table([squad(3, (100, 100)), squad(3, (900, 100))], squad(5, (100, 340)), phase="movement"))
    box(driver, other=(1000, 200))
    driver.hover(driver.pixel((520, 500)))
    assert "orange0 at blue0" in driver.note and "blue1" not in driver.note


def test_shift_adds_and_removes_and_a_right_click_lets_go(sit):
    driver = sit(line())
    box(driver)
    click_holding(driver, pygame.KSCAN_LSHIFT, driver.on(3))
    click_holding(driver, pygame.KSCAN_LSHIFT, driver.on(1))
    assert driver.game.selection.group == (0, 2, 3)
    driver.click(driver.pixel((300, 500)), pygame.BUTTON_RIGHT)
    assert driver.game.selection.group == () and not driver.engine.orders_given
    box(driver, other=(200, 200))
    assert driver.game.selection.selected == 0


def test_the_right_button_pans_while_the_left_draws_a_box(sit):
    driver = sit(line())
    driver.wheel(driver.pixel((540, 360)), 4)
    origin = driver.game.table.camera.origin
    driver.drag((400, 400), (500, 450))
    assert driver.game.table.camera.origin == origin
    driver.drag((400, 400), (500, 450), pygame.BUTTON_RIGHT)
    assert driver.game.table.camera.origin == (origin[0] + 100, origin[1] + 50)


def test_a_run_that_is_ordered_with_a_move_is_rolled_in_the_shooting_phase(sit):
    driver = sit(table := line().force(run=[2]))
    driver.click(driver.on(0))
    driver.hold(pygame.KSCAN_LCTRL)
    driver.hover(driver.pixel((100, 240)))
    # It has 50 m to go after its move, which takes a 4.
    assert "Gets there, over open ground: 50%" in driver.note
    click_holding(driver, pygame.KSCAN_LCTRL, driver.pixel((100, 240)))
    assert depths(table)[0] == pytest.approx(190, abs=1) and not table.all(ev.DistanceRolled)
    driver.press("End phase")
    driver.press("End it")
    assert table.after(table.first(ev.DistanceRolled, kind=MoveKind.RUN)).phase is Phase.SHOOTING
    assert depths(table)[0] == pytest.approx(220, abs=1) and isinstance(table.decision, ask.Act)


def test_a_run_that_would_take_a_terrain_test_waits_for_the_player(sit):
    embers = terrain("dangerous", 0, 215, 1080, 400)
    driver = sit(table := Table(squad(3, (80, 100)), FAR, embers, phase="movement").force(run=[5]))
    driver.click(driver.on(0))
    click_holding(driver, pygame.KSCAN_LCTRL, driver.pixel((100, 300)))
    assert driver.game.match.question == ask.ExtraMove(0, 0, MoveKind.RUN, 75) and not table.all(ev.DangerTested)


@pytest.mark.parametrize("way", ["undo", "cancel run"])
def test_a_run_is_called_off_by_its_button_or_with_its_move(sit, way):
    driver = sit(table := line())
    driver.click(driver.on(0))
    driver.key(pygame.KSCAN_E)
    driver.click(driver.pixel((100, 400)))
    assert [run.unit for run in driver.game.match.planned_runs] == [0]
    driver.click(driver.on(0))
    driver.press(way)
    driver.press("End phase")
    driver.press("End it")
    assert table.battle.phase is Phase.SHOOTING and not table.all(ev.DistanceRolled)


def test_a_group_runs_for_its_places_each_by_its_own_die(sit):
    driver = sit(table := line().force(run=[3, 3]))
    box(driver)
    click_holding(driver, pygame.KSCAN_LCTRL, driver.pixel((300, 260)))
    driver.press("End phase")
    driver.press("End it")
    assert depths(table) == pytest.approx([235, 235, 260, 100], abs=3)


@pytest.mark.parametrize("runs", [False, True])
def test_a_first_turn_with_ten_units_takes_at_most_fifteen_inputs(sit, runs):
    """Every unit moves, and then shoots or runs. A click, a drag and a key each count as one."""
    army = [squad(4, (70 + 100 * n, 150), weapons=[CARBINE]) for n in range(10)]
    enemy = [squad(12, (100 + 320 * n, 545), Sv=2, Ld=12) for n in range(3)]
    driver = sit(table := Table(army, enemy, phase="movement"))
    inputs, post = [], driver.post
    driver.post = lambda kind, **details: (inputs.append(kind), post(kind, **details))
    box(driver, (20, 60), (1060, 250))
    if runs:
        driver.hold(pygame.KSCAN_LCTRL)
    driver.click(driver.pixel((550, 450)))
    while table.battle.side == 0:
        unit = driver.game.tool.unit
        driver.click(driver.on(nearest(unit, shooting_phase.targets(table.battle, unit)).id))
    acted = table.all(ev.Moved, kind=MoveKind.RUN) if runs else table.all(ev.OpenedFire)
    assert len(table.all(ev.Moved, kind=MoveKind.MOVE)) == len({event.unit for event in acted}) == 10
    assert inputs.count(pygame.MOUSEBUTTONDOWN) + inputs.count(pygame.KEYDOWN) <= 15
