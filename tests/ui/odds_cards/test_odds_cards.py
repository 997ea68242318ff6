"""Each figure is worked out from the rulebook in the comment above it."""

import threading

import pytest

from game.ui.odds_cards.charts import LossHistogram, chance_text
from game.ui.tools import shoot
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle, weapon
from tests.ui.window_driver import FRAME

RIFLE = weapon("assault", "rifle", range=366, S=3)
LANCE = weapon("assault", "lance", range=366, S=8, AP=2)


def pointing(sit, table, at=1):
    driver = sit(table)
    driver.hover(driver.on(at))
    return driver


def two_rifles_at_four(**target):
    return Table(squad(2, (300, 200), weapons=(RIFLE,)), squad(4, (300, 400), **target), phase="shooting")


def test_a_volley_shows_its_losses_and_the_chance_of_flight(sit):
    note = pointing(sit, two_rifles_at_four()).note
    # Each shot kills 1/2 × 1/2. One loss is a quarter of the unit, and Ld 7 fails 15/36: 7/16 × 15/36.
    assert "2 shots, hit 4+, wound 4+, no save" in note
    assert "0: 56%, 1: 38%, 2: 6%, 3: 0%, 4: 0%" in note
    assert "Models lost: 0.5 on average" in note
    assert "Flees: 18%" in note
    assert "about" not in note


def test_a_vehicle_shows_its_hull_points_and_its_end(sit):
    table = Table(squad(1, (300, 200), weapons=(LANCE,)), vehicle((300, 400), facing=0), phase="shooting")
    note = pointing(sit, table).note
    # It hits 1/2 and harms armour 12 on 4+. It penetrates on 5+, and AP 2 then explodes it on a 6: 1/2 × 1/3 × 1/6.
    assert "0: 75%, 1: 22%" in note
    assert "Destroyed: 3%\nExplodes: 3%" in note


def test_a_volley_that_can_do_no_harm_says_so_in_place_of_a_chart(sit):
    table = Table(squad(1, (300, 200), weapons=(RIFLE,)), vehicle((300, 400)), phase="shooting")
    assert pointing(sit, table).note.endswith("Nothing in this volley can harm it.")


def test_a_building_has_no_rear(sit):
    house = terrain("building", 260, 300, 340, 360)
    driver = sit(Table(squad(1, (300, 500), weapons=(LANCE,)), squad(1, (900, 100)), house, phase="shooting"))
    driver.hover(driver.pixel((300, 330)))
    assert "S 8 against armour 12" in driver.note
    assert "Explodes" not in driver.note


def test_going_to_ground_shows_both_answers(sit):
    driver = sit(two_rifles_at_four())
    driver.click(driver.on(1))
    down, standing = driver.prompt.split("Standing: no save")
    # A 6+ save leaves 5/24 a shot: (19/24)² to lose nobody, and the rest × 15/36 to flee.
    assert "Down: save 6+" in down and "0: 63%" in down and "Flees: 16%" in down
    assert "0: 56%" in standing and "Flees: 18%" in standing


def charging(gap, **defender):
    return Table(squad(1, (300, 200)), squad(1, (300, 215 + gap), **defender), phase="charge")


def test_a_charge_shows_the_fight_on_both_sides(sit):
    ours, theirs = pointing(sit, charging(100)).note.split("Their losses\n")
    # At the same I, one blow kills 1/4, and the charger's two kill 1 − (3/4)². It wins by killing and living.
    assert "Needs 7 on two dice: 58%" in ours
    assert "win 33%, lose 14%" in ours
    assert "1 blow at I 3\nSlain: 25%" in ours
    assert "2 blows at I 3\nSlain: 44%" in theirs


def test_overwatch_is_counted_on_the_charge_card_and_on_its_prompt(sit):
    driver = pointing(sit, charging(100, weapons=(CARBINE,)))
    # Two snap shots each kill 1/6 × 1/2, so it lives (11/12)², and then rolls 7 or more 21/36.
    assert "Arrives through overwatch: 49%" in driver.note
    assert "win about 33%" in driver.note
    driver.click(driver.on(1))
    assert "If you fire\nIt arrives: 49%\nSlain: 16%" in driver.prompt
    assert "If you hold\nIt arrives: 58%" in driver.prompt


def test_a_pursuit_shows_the_chance_to_catch(sit):
    table = Table(squad(1, (300, 200), I=4), squad(2, (300, 215), step=(0, 15)), phase="fight", locks=[(0, 1)])
    driver = sit(table.force(hit=[6, 1], wound=[6], leadership=[6, 6]))
    # With 1 more I it fails only when the quarry's die is 2 or more higher: 10 of 36.
    assert "Catch orange0: I 4 against I 3: 72%" in driver.prompt


def test_a_dangerous_path_shows_what_it_may_cost(sit):
    mines = terrain("dangerous", 0, 320, 1080, 330)
    driver = sit(Table(squad(2, (300, 300)), squad(1, (900, 650)), mines, phase="movement"))
    driver.click(driver.on(0))
    driver.hover(driver.pixel((310, 370)))
    # Each dies on a 1: 25, 10 and 1 in 36.
    assert "0: 69%, 1: 28%, 2: 3%" in driver.note


def test_a_slow_card_fills_in_while_frames_go_on_and_is_then_kept(sit, monkeypatch):
    gate, asked, real = threading.Event(), [], shoot.volley_rows

    def slow(*question):
        asked.append(gate.wait(30))
        return real(*question)

    monkeypatch.setattr(shoot, "volley_rows", slow)
    driver = sit(two_rifles_at_four())
    driver._motion(driver.on(1))
    driver.window.step(FRAME)
    assert "2 shots" in driver.note and "Working out the odds" in driver.note
    gate.set()
    for pixel in (driver.on(1), (5, 300), driver.on(1)):
        driver.hover(pixel)
    assert "Flees: 18%" in driver.note
    assert asked == [True]


@pytest.mark.parametrize(("chance", "words"), [(0, "0%"), (0.001, "under 1%"), (0.999, "over 99%"), (1, "100%")])
def test_a_chance_is_never_rounded_to_a_certainty(chance, words):
    assert chance_text(chance) == words


def test_a_wide_spread_is_gathered_into_few_bars_that_leave_nothing_out():
    bars = LossHistogram((1 / 32,) * 32).text
    assert bars == ", ".join([*(f"{n}–{n + 3}: 12%" for n in range(0, 28, 4)), "28+: 12%"])


def test_a_ram_shows_both_hits(sit):
    driver = sit(Table(vehicle((300, 200), "tank"), vehicle((300, 350), facing=0), phase="movement"))
    driver.click(driver.on(0))
    driver.press("Tank shock")
    driver.hover(driver.pixel((300, 370)))
    dealt, taken = driver.note.split("You take")
    # Half of armour 12 is S 6, and a tank adds 1. Against armour 12 those harm on a 6, and on 5+.
    assert "0: 67%, 1: 33%" in dealt
    assert "0: 83%, 1: 17%" in taken


def test_a_choice_of_foe_shows_each_side_by_side(sit):
    foes = [squad(1, (300, 215)), squad(1, (300, 185), T=4)]
    driver = sit(Table(squad(1, (300, 200), I=5), foes, phase="fight", locks=[(0, 1, 2)]))
    # One blow hits 1/2, and wounds 1/2 or 1/3.
    assert "wound 4+, no save\nSlain: about 25%" in driver.prompt
    assert "wound 5+, no save\nSlain: about 17%" in driver.prompt


def test_a_choice_of_foe_gives_a_supporting_model_one_blow(sit):
    foes = [squad(1, (292, 207.5)), squad(1, (308, 207.5))]
    driver = sit(Table(regiment(6, (300, 200), files=3, A=3, I=5), foes, phase="fight", locks=[(0, 1, 2)]))
    # The middle file touches both: 3 blows from its first model and 1 from the one behind kill 1 − (3/4)⁴.
    assert driver.prompt.count("Slain: about 68%") == 2
