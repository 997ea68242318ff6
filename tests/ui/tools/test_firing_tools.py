import math

import pygame
import pytest

from game.model import events as ev
from game.model.orders import FireSmoke, Split
from tests.support.builders import CARBINE, Table, squad, terrain, vehicle, weapon

HOWITZER = weapon("heavy", "howitzer", range=600, S=8, AP=3, rules=("blast 20",))
MORTAR = weapon("heavy", "mortar", range=600, min_range=120, S=8, rules=("blast 20", "indirect"))
FLAMER = weapon("assault", "flamer", range=120, S=3, rules=("flame",))
SMOKE = weapon("heavy", "smoke", range=400, S=1, rules=("blast 40", "smoke"))
GRENADE = weapon("grenade", "frag", range=120, S=3, rules=("blast 15",))
LANCE = weapon("heavy", "lance", range=400, S=8, AP=2)
# It keeps the phase from ending, with its morale tests, once the firer has fired.
IDLE = squad(1, (900, 60))


def firing(guns, enemy, *pieces, friend=IDLE):
    return Table([squad(1, (300, 200), weapons=guns), friend], enemy, *pieces, phase="shooting")


def line_at(y, count=5):
    """Fearless, so that it is never asked whether it goes to ground."""
    return squad(count, (260, y), rules=("fearless",))


def mixed_squad(*more):
    ours = squad(3, (300, 200), weapons=(CARBINE, *more)) + squad(1, (360, 200), key="lancer", weapons=(LANCE,))
    return Table([ours, IDLE], [line_at(300), vehicle((500, 400))], phase="shooting")


def last_order(driver):
    return driver.engine.record().orders[-1]


def test_a_blast_starts_at_the_best_place_and_then_follows_the_pointer(sit):
    table = firing((HOWITZER,), line_at(400)).force(hit=[6])
    driver = sit(table)
    driver.click(driver.on(2))
    assert "covers 3 models" in driver.note and "This is the best place." in driver.note
    assert not table.all(ev.OpenedFire)
    driver.hover(driver.pixel((380, 420)))
    assert "covers 2 models" in driver.note and "best place" not in driver.note
    driver.click(driver.pixel((380, 420)))
    assert table.first(ev.BlastLanded).circle.at == (340, 400)


@pytest.mark.parametrize("confirm", [lambda d: d.click(d.on(2)), lambda d: d.key(pygame.KSCAN_RETURN)])
def test_a_second_click_or_enter_takes_the_best_place(sit, confirm):
    table = firing((HOWITZER,), line_at(400, count=3)).force(hit=[6])
    driver = sit(table)
    driver.click(driver.on(2))
    confirm(driver)
    assert table.first(ev.BlastLanded).circle.at == (280, 400)


def test_a_blast_at_one_model_takes_one_click_and_its_card_gives_the_risk_to_friends(sit):
    table = firing((HOWITZER,), line_at(400, count=1), friend=squad(1, (320, 400)))
    driver = sit(table)
    driver.hover(driver.on(2))
    # 1/2 + 1/2 × 1/3 to touch it, and 5/6 to wound.
    assert "Slain: 56%" in driver.note and "A miss lands 15 m to 45 m away" in driver.note
    # The friend is 60 m off, so only a miss of 45 m toward 3 o'clock reaches it: 1/2 × 1/36 × 5/6.
    assert "Harms your blue1: 1%" in driver.note
    driver.click(driver.on(2))
    assert table.all(ev.BlastLanded)


def test_the_card_gives_the_chance_of_each_loss_among_friends(sit):
    friends = squad(2, (320, 392), step=(0, 16))
    driver = sit(firing((HOWITZER,), line_at(400, count=1), friend=friends))
    driver.hover(driver.on(2))
    # A miss of 45 m touches both at 3 o'clock, and one at 2 or 4. Each has 1/72, and a hit kills on 5/6.
    one, two = (2 * 5 / 6 + 10 / 36) / 72, 25 / 36 / 72
    assert f"Models lost: 1 ({one:.1%}), 2 ({two:.1%})" in driver.note


def test_a_circle_that_would_touch_a_friend_says_so_and_is_not_fired(sit):
    table = firing((HOWITZER,), line_at(400), friend=squad(1, (365, 400)))
    driver = sit(table)
    driver.click(driver.on(2))
    driver.click(driver.pixel((340, 420)))
    assert driver.note == driver.game.selection.refusal_text == "That would touch your own blue1."
    driver.press("Cancel")
    assert "End phase" in driver.buttons() and not table.all(ev.OpenedFire)


def test_indirect_fire_at_what_nobody_sees_hits_on_a_6_and_scatters_farther(sit):
    driver = sit(firing((MORTAR,), line_at(450), terrain("building", 0, 280, 1080, 320)))
    driver.hover(driver.on(2))
    assert "hit 6+" in driver.note and "15 m to 90 m" in driver.note


def test_a_flame_turns_with_the_pointer_and_must_touch_its_target(sit):
    table = firing((FLAMER,), line_at(300))
    driver = sit(table)
    driver.click(driver.on(2))
    driver.click(driver.pixel((400, 200)))
    assert "must touch a model of orange0" in driver.game.selection.refusal_text
    driver.click(driver.pixel((350, 300)))
    wedge = table.first(ev.FlameFired).wedge
    (x, y), (left, right) = wedge.apex, wedge.corners[1:]
    assert (left[0] + right[0] - 2 * x) / (left[1] + right[1] - 2 * y) == pytest.approx(50 / 100, abs=0.03)


def test_a_flame_at_a_vehicle_has_a_card(sit):
    driver = sit(firing((weapon("assault", range=120, S=7, rules=("flame",)),), vehicle((300, 300), facing=0)))
    driver.hover(driver.on(2))
    assert "glance 5, penetrate 6+" in driver.note


def test_the_card_says_why_a_flame_is_left_out_of_a_volley(sit):
    ours = squad(1, (300, 200), key="burner", weapons=(FLAMER,)) + squad(1, (300, 260), weapons=(CARBINE,))
    driver = sit(Table(ours, squad(1, (300, 300)), phase="shooting"))
    driver.hover(driver.on(1))
    assert "The flamer cannot fire. That would touch your own blue0." in driver.note


def test_smoke_is_aimed_at_the_ground_and_then_hides_what_its_card_said(sit):
    table = firing((SMOKE,), line_at(500, count=1), friend=squad(1, (260, 200), weapons=(CARBINE,))).force(hit=[4])
    driver = sit(table)
    driver.press("Unit 0")
    driver.press("Smoke")
    driver.click(driver.pixel((300, 690)))
    assert "too far" in driver.game.selection.refusal_text
    driver.hover(driver.pixel((270, 350)))
    assert "Lands on the mark: 50%" in driver.note and "Hides blue1 from orange0." in driver.note
    driver.click(driver.pixel((270, 350)))
    assert isinstance(last_order(driver), FireSmoke)
    assert math.dist(table.battle.smoke[0].circle.at, (270, 350)) < 2
    driver.hover(driver.pixel((280, 355)))
    assert "Smoke" in driver.note
    driver.hover(driver.on(2))
    assert "sight" in driver.note


def test_a_grenade_is_thrown_only_once_it_is_taken_up(sit):
    table = mixed_squad(GRENADE)
    driver = sit(table)
    driver.hover(driver.on(2))
    assert "frag" not in driver.note and "6 shots" in driver.note
    driver.press("Grenade")
    driver.click(driver.on(2))
    assert "frag" in driver.note and "4 shots" in driver.note
    driver.press("Best place")
    assert last_order(driver).grenade == "frag" and len(table.all(ev.BlastLanded)) == 1


def test_a_unit_that_could_split_its_fire_still_fires_a_volley_with_one_click(sit):
    driver = sit(mixed_squad())
    assert "Split fire" in driver.buttons()
    driver.click(driver.on(2))
    assert last_order(driver).targets == (2,)


def test_split_fire_gives_each_weapon_a_target_and_fires_only_when_told(sit):
    table = mixed_squad()
    driver = sit(table)
    driver.press("Split fire")
    assert "Fire" not in driver.buttons()
    driver.click(driver.on(2))
    driver.click(driver.on(2))
    driver.press("Back")
    assert "carbine: orange0\nlance: Choose a target" in driver.prompt
    driver.hover(driver.on(3))
    assert "Shoot at orange1" in driver.note and "carbine" not in driver.note
    driver.click(driver.on(3))
    assert not table.all(ev.OpenedFire)
    driver.press("Fire")
    order = driver.engine.record().orders[0]
    assert (order.target, order.split) == (2, (Split(3, ("lance",)),))


def test_split_fire_places_a_blast_and_lays_smoke_in_the_same_order(sit):
    tank = vehicle((300, 150), weapons=(HOWITZER, SMOKE, LANCE))
    table = Table([tank, IDLE], line_at(400), phase="shooting").force(hit=[6, 6])
    driver = sit(table)
    driver.key(pygame.KSCAN_X)
    driver.click(driver.on(2))
    driver.click(driver.pixel((380, 420)))
    driver.press("split smoke")
    driver.click(driver.pixel((500, 300)))
    assert "smoke: The ground" in driver.prompt
    driver.key(pygame.KSCAN_RETURN)
    assert last_order(driver).withheld == ("lance",)
    assert table.first(ev.BlastLanded).circle.at == (340, 400)
    assert math.dist(table.battle.smoke[0].circle.at, (500, 300)) < 2
