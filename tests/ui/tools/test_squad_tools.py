import math

import pygame
import pytest

from game.model import decisions as ask
from game.model import events as ev
from game.model.battle import Phase
from tests.support.builders import CARBINE, PISTOL, Table, squad, terrain

FAR = squad(3, (900, 650))


def marching(*pieces, count=1):
    return Table([squad(count, (300, 300)), squad(1, (100, 100))], FAR, *pieces, phase="movement")


def facing_off(gap, phase, *pieces, **enemy):
    """Five with carbines and pistols, and five enemies so many metres from their bases."""
    ours = squad(5, (300, 200), weapons=(CARBINE, PISTOL))
    return Table(ours, squad(5, (300, 215 + gap), **enemy), *pieces, phase=phase)


def test_pointing_too_far_goes_as_far_as_the_woods_allow(sit):
    table = marching(terrain("woods", 330, 0, 600, 720))
    driver = sit(table)
    driver.click(driver.on(0))
    driver.hover(driver.pixel((500, 300)))
    assert "90 m of 90 m" in driver.note
    assert "5+ cover" in driver.note
    driver.click(driver.pixel((500, 300)))
    assert table.unit(0).centre == pytest.approx((360, 300), abs=2)


def test_dangerous_ground_and_climbs_are_shown_before_the_move(sit):
    driver = sit(marching(terrain("dangerous", 310, 0, 320, 720), terrain("climbable", 330, 0, 335, 720)))
    driver.click(driver.on(0))
    driver.hover(driver.pixel((360, 300)))
    assert "1 dangerous ground test" in driver.note
    assert "1 climb test: 3 or less, 50%" in driver.note


def test_a_waypoint_bends_the_path(sit):
    table = marching()
    driver = sit(table)
    driver.click(driver.on(0))
    driver.hold(pygame.KSCAN_LSHIFT)
    driver.click(driver.pixel((340, 300)))
    driver.release(pygame.KSCAN_LSHIFT)
    assert not table.all(ev.Moved)
    driver.click(driver.pixel((340, 330)))
    (step,) = table.first(ev.Moved).steps
    assert step.cost == pytest.approx(40 + 30, abs=2)
    assert min(math.dist(point, (340, 300)) for point in step.path) < 2


def test_one_model_is_dragged_alone_and_then_confirmed(sit):
    table = marching(count=3)
    driver = sit(table)
    driver.drag(driver.on(0), driver.pixel((300, 330)))
    assert not table.all(ev.Moved)
    driver.key(pygame.KSCAN_RETURN)
    (step,) = table.first(ev.Moved).steps
    assert step.model == 0
    assert step.path[-1] == pytest.approx((300, 330), abs=2)


def test_a_draft_that_breaks_the_chain_cannot_be_confirmed(sit):
    driver = sit(marching(count=3))
    driver.drag(driver.on(0), driver.pixel((230, 300)))
    assert "one chain" in driver.note
    assert "Confirm move" not in driver.buttons()


def test_the_ruler_measures_between_the_edges_of_bases(sit):
    table = facing_off(200, "shooting")
    driver = sit(table)
    driver.key(pygame.KSCAN_R)
    driver.click(driver.on(0))
    driver.hover(driver.on(1))
    assert driver.note == "200 m"
    driver.click(driver.on(1))
    assert not table.all(ev.OpenedFire)


def test_the_threat_range_is_a_move_and_the_longest_charge(sit):
    driver = sit(marching())
    driver.key(pygame.KSCAN_T)
    driver.hover(driver.on(2))
    assert "Move and charge: 270 m" in driver.note
    assert "over open ground" in driver.note


def test_a_target_shows_its_chain(sit):
    driver = sit(facing_off(150, "shooting", T=4, Sv=5))
    driver.hover(driver.on(1))
    assert "10 shots, hit 4+, wound 5+, save 5+" in driver.note


def test_a_refusal_is_shown_and_changes_nothing(sit):
    table = facing_off(378, "shooting")
    driver = sit(table)
    before = table.battle
    driver.click(driver.on(1))
    assert driver.note == driver.game.selection.refusal_text == "orange0 is out of range by 12 m."
    assert table.battle is before


def test_holding_back_the_carbines_keeps_the_charge(sit):
    table = facing_off(100, "shooting").force(hit=[1] * 5)
    driver = sit(table)
    assert "forbid a charge" in driver.game.tool.warning
    driver.press("Gun carbine")
    assert not driver.game.tool.warning
    driver.click(driver.on(1))
    driver.press("Stay standing")
    assert [hit.weapon for hit in table.all(ev.HitRolled)] == [PISTOL]
    assert table.decision == ask.Act(0, Phase.CHARGE, (0,))


def test_a_charge_shows_its_roll_and_the_overwatch_which_the_enemy_then_decides(sit):
    table = facing_off(100, "charge", weapons=(CARBINE,))
    driver = sit(table)
    driver.hover(driver.on(1))
    assert "Needs 7 on two dice: 58%" in driver.note
    assert "Its overwatch: 10 shots" in driver.note
    driver.click(driver.on(1))
    assert driver.game.tool.prompt().side == 1
    assert "10 shots, hit 6+" in driver.prompt


@pytest.mark.parametrize(("save", "asked"), [(None, True), (4, False)])
def test_going_to_ground_is_asked_only_if_it_improves_a_save(sit, save, asked):
    table = facing_off(300, "shooting", Sv=save)
    driver = sit(table)
    driver.click(driver.on(1))
    assert isinstance(table.decision, ask.GoToGround) == asked


def test_a_reaction_set_to_always_is_not_asked(sit):
    table = facing_off(300, "shooting")
    driver = sit(table)
    driver.press("Menu")
    driver.press("Reactions of: 1")
    driver.press("Side 2 go to ground: always")
    driver.press("Resume")
    driver.click(driver.on(1))
    assert table.first(ev.WentToGround).unit == 1


def test_models_can_be_split_between_two_foes(sit):
    foes = [squad(1, (300, 315), W=9), squad(1, (320, 315), W=9)]
    table = Table(squad(2, (300, 300), I=5), foes, phase="fight", locks=[(0, 1, 2)])
    driver = sit(table)
    driver.click(driver.on(0))
    driver.press("Strike orange1")
    driver.press("Strike orange0")
    assert {(hit.models, hit.target) for hit in table.all(ev.HitRolled, unit=0)} == {((1,), 2), ((0,), 1)}


def test_ending_a_phase_asks_once(sit):
    table = marching()
    driver = sit(table)
    driver.key(pygame.KSCAN_SPACE)
    assert "2 units can still act" in driver.prompt
    driver.key(pygame.KSCAN_ESCAPE)
    assert (driver.prompt, table.battle.phase) == ("", Phase.MOVEMENT)
    driver.key(pygame.KSCAN_SPACE)
    driver.key(pygame.KSCAN_SPACE)
    assert table.battle.phase is Phase.SHOOTING


def test_tab_goes_round_the_units_that_can_act(sit):
    driver, chosen = sit(marching()), []
    for _ in range(3):
        driver.key(pygame.KSCAN_TAB)
        chosen.append(driver.game.selection.selected)
    assert chosen == [0, 1, 0]
