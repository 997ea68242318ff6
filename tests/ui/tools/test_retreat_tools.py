"""Fleeing a charge, withdrawing, hit and run and the musician's march, by mouse."""

import pytest

from game.model import events as ev
from game.model.orders import Charge, Reform
from tests.support.builders import CARBINE, Table, regiment, squad

FAR = squad(1, (900, 100)), squad(1, (900, 650))
HARMLESS = {"S": 1, "T": 6}


def facing(**target):
    """The gap is 2 pips. The charge reaches a unit that flees if it rolls 2 more: 435 times in 1,296."""
    blue, orange = squad(1, (300, 300)), squad(1, (300, 345), **target)
    return Table([blue, FAR[0]], [orange, FAR[1]], phase="charge", retreats=True)


def locked(phase, *rules):
    blue, orange = squad(3, (300, 300), rules=rules, **HARMLESS), squad(3, (300, 315), **HARMLESS)
    return Table([blue, FAR[0]], [orange, FAR[1]], phase=phase, locks=[(0, 2)], retreats=True).force(initiative=[1])


@pytest.mark.parametrize(("rules", "flees"), [((), True), (("fearless",), False)])
def test_the_chargers_card_says_that_the_target_may_flee(sit, rules, flees):
    driver = sit(facing(rules=rules))
    driver.press("Unit 0")
    driver.hover(driver.on(2))
    assert ("It may flee instead\nYou still reach it: 34%" in driver.note) is flees


@pytest.mark.parametrize(("weapons", "others"), [([CARBINE], {"Fire overwatch", "Hold fire"}), ([], {"Stand"})])
def test_one_prompt_has_every_answer_to_a_charge(sit, weapons, others):
    table = facing(weapons=weapons).force(fall_back=[3, 3], charge=[1, 1]).give(Charge(0, 2))
    driver = sit(table)
    assert others <= driver.buttons().keys()
    assert "It arrives: 100%" in driver.prompt and "You get away: 66%" in driver.prompt
    driver.press("Flee")
    assert table.first(ev.Fled).from_charge


def test_a_locked_squad_is_clicked_to_withdraw_it(sit):
    driver = sit(table := locked("movement"))
    driver.click(driver.on(0))
    assert "Initiative test: 3 or less: 50%" in driver.prompt
    driver.press("Withdraw")
    driver.click(driver.pixel((320, 230)))
    assert table.all(ev.Moved, kind="withdraw") and not table.unit(0).locked


def test_it_is_offered_when_no_other_unit_can_move(sit):
    table = locked("movement")
    driver = sit(table.give(table.shift(1, (0, 10))))
    assert "Withdraw blue0" in driver.buttons()
    driver.press("Fight on")
    assert table.battle.phase == "shooting"


def test_hit_and_run(sit):
    driver = sit(table := locked("fight", "hit and run").force(hit_and_run=[3, 3]))
    assert "50%" in driver.prompt and "30 m to 180 m" in driver.prompt
    driver.press("Hit and run")
    driver.click(driver.pixel((320, 230)))
    assert table.all(ev.Moved, kind="hit and run") and not table.unit(0).locked


def test_a_regiment_marches_on_after_its_reform(sit):
    table = Table(regiment(10, (300, 300), rules=["musician"]), FAR[1], phase="movement").give(Reform(0, 90, 5))
    driver = sit(table)
    driver.click(driver.pixel((450, 285)))
    assert max(step.cost for step in table.first(ev.Moved, kind="after a reform").steps) == pytest.approx(45, abs=0.1)
