"""Keeping a unit in reserve, bringing it on and dropping it, by the mouse."""

import math

import pytest

from game.files.settings import AnimationSpeed
from game.model import events as ev
from game.ui.table.status_icons import status_icons
from tests.support.builders import Table, regiment, squad, vehicle

NOWHERE = (0, 0)
HOME, ENEMY = squad(1, (900, 100)), squad(1, (500, 500))


def waiting(placed, round=2):
    return Table([placed.that(away=True), HOME], ENEMY, phase="movement", round=round)


def test_a_transport_and_its_passengers_are_kept_in_reserve_but_not_the_general(sit):
    army = [vehicle(NOWHERE, capacity=5).that(deployed=False), squad(2, NOWHERE).that(deployed=False)]
    table = Table([*army, squad(9, NOWHERE).that(general=True, deployed=False)], ENEMY, phase="deployment", round=0)
    driver = sit(table)
    driver.press("Keep in reserve")
    driver.press("Board blue0")
    assert [unit.in_reserve for unit in driver.battle.army(0)] == [True, True, False]
    assert "Keep in reserve" not in driver.buttons()
    assert "general" in next(spot.tip for spot in driver.window.painter.hotspots if spot.id == "reserve")


def test_a_drop_says_why_it_cannot_land_nearer_and_then_lands(sit):
    driver = sit(table := waiting(squad(4, NOWHERE, rules=["drop"])))
    driver.window.settings.speed = AnimationSpeed.FAST
    driver.press("Unit 0")
    driver.hover(driver.pixel((420, 500)))
    assert "135 m or more from orange0" in driver.note.replace("\xa0", " ")
    driver.hover(goal := driver.pixel((200, 500)))
    assert "Drop here" in driver.note
    driver.click(goal)
    assert table.first(ev.Arrived).dropped and math.dist(table.unit(0).centre, (200, 500)) < 15


def test_a_unit_that_could_drop_walks_on_instead(sit):
    driver = sit(table := waiting(squad(4, NOWHERE, rules=["drop"])))
    driver.press("Unit 0")
    driver.press("Walk on")
    driver.click(driver.pixel((200, 50)))
    assert not table.first(ev.Arrived).dropped and math.dist(table.unit(0).centre, (200, 50)) < 15


def test_a_regiment_walks_on_at_a_wider_frontage_as_far_as_it_can(sit):
    driver = sit(table := waiting(regiment(12, NOWHERE)))
    driver.press("Unit 0")
    driver.press("Wider")
    driver.click(driver.pixel((300, 300)))
    assert table.unit(0).block.files == 6 and table.unit(0).block.pose == pytest.approx((300, 90, 180), abs=2)


def test_it_is_too_early_in_round_1(sit):
    driver = sit(waiting(squad(4, NOWHERE), round=1))
    driver.press("Unit 0")
    assert "before round 2" in driver.game.selection.refusal_text


@pytest.mark.parametrize(("round", "sign"), [(3, "In reserve"), (4, "Last chance to arrive")])
def test_the_last_round_warns_before_the_phase_ends(sit, round, sign):
    driver = sit(table := waiting(squad(4, NOWHERE), round))
    assert [each.label for each in status_icons(table.battle, table.unit(0))] == [sign]
    driver.press("End phase")
    assert ("blue0 must arrive" in driver.prompt) == (round == 4)
