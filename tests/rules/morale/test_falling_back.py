import math

import pytest

from game.model import events as ev
from game.model.orders import Charge, EndPhase, Shoot
from game.model.refusals import RefusalCode
from game.rules.morale.leadership import leadership
from tests.support.builders import PISTOL, Table, regiment, squad, terrain, vehicle
from tests.support.invariants.battle import gaps

FAR_OFF = squad(1, (1000, 700))


def fleeing(unit, *pieces, orange=FAR_OFF, dice=(3, 3)):
    """It fails to rally, and falls back toward the top edge."""
    table = Table([unit.that(fleeing=True), squad(1, (1000, 20))], orange, *pieces, phase="rally")
    return table.force(leadership=[6, 6], fall_back=dice)


def test_a_unit_tests_on_the_highest_leadership_among_its_living_models():
    table = Table(squad(3, (100, 100)) + squad(1, (160, 100), Ld=9), FAR_OFF, phase="movement")
    assert leadership(table.battle, table.unit(0)).value == 9


@pytest.mark.parametrize(
    ("gap", "Ld", "flees", "tests_on"), [(180, 9, False, 9), (181, 9, False, 7), (50, 9, True, 7), (50, 6, False, 7)]
)
def test_inspiring_presence(gap, Ld, flees, tests_on):
    general = squad(1, (115 + gap, 100), Ld=Ld).that(general=True, fleeing=flees)
    table = Table([squad(1, (100, 100)), general], FAR_OFF, phase="movement")
    assert leadership(table.battle, table.unit(0)).value == tests_on


def test_it_falls_back_2d6_times_15_metres_toward_its_home_edge_unslowed():
    table = fleeing(squad(2, (100, 300)), terrain("woods", 0, 100, 300, 400))
    assert [model.at for model in table.unit(0).models] == [(100, 210), (120, 210)]
    assert table.refuses(table.shift(0, (0, 10))) is RefusalCode.FLEEING


def test_dangerous_ground_still_tests():
    table = fleeing(squad(2, (100, 300)), terrain("dangerous", 0, 250, 1080, 260)).force(danger=[1, 2])
    assert len(table.unit(0).models) == 1


def test_it_goes_round_impassable_ground():
    table = fleeing(squad(1, (100, 300)), terrain("impassable", 0, 250, 120, 260))
    # To the corner, a little way round it, and then straight on.
    tangent = math.sqrt(20**2 + 40**2 - 7.5**2)
    arc = 7.5 * (math.atan2(20, 40) + math.asin(7.5 / math.hypot(20, 40)))
    assert table.unit(0).models[0].at == pytest.approx((127.5, 260 - (90 - tangent - arc)), abs=0.3)


def test_it_goes_round_enemies_and_stops_clear_of_them():
    table = fleeing(squad(3, (100, 300)), orange=squad(3, (100, 260)), dice=(5, 5))
    assert all(model.at[1] < 230 for model in table.unit(0).models)


@pytest.mark.parametrize(("y", "left"), [(97.5, 0), (98, 2)])
def test_it_is_destroyed_when_any_model_reaches_the_edge(y, left):
    assert len(fleeing(squad(2, (100, y), step=(0, 30))).unit(0).models) == left


def test_it_is_destroyed_if_it_has_no_way_out():
    table = fleeing(squad(1, (100, 400)), terrain("impassable", 0, 250, 1080, 260))
    assert table.first(ev.Destroyed).fate is ev.DestructionCause.TRAPPED


def test_a_unit_that_rallies_acts_but_fires_snap_shots_and_cannot_charge():
    blue = [squad(1, (100, 300), weapons=[PISTOL]).that(fleeing=True), squad(1, (200, 300))]
    table = Table(blue, squad(5, (100, 400)), phase="rally").force(leadership=[3, 4], hit=[5])
    table.give(table.shift(0, (0, 20)), EndPhase()).unopposed(Shoot(0, 2))
    assert table.first(ev.HitRolled).roll.needs.value == 6
    assert table.give(EndPhase()).refuses(Charge(0, 2)) is RefusalCode.RALLIED


@pytest.mark.parametrize("dice", [(1, 1), (1, 2), (3, 3)])
def test_a_regiment_with_the_enemy_on_its_home_side_goes_the_whole_distance(dice):
    table = fleeing(regiment(30, (300, 400), files=6, facing=0), orange=regiment(20, (300, 400), files=10), dice=dice)
    steps = table.first(ev.Moved, kind="fall back").steps
    assert len(steps) == 30 and all(15 * sum(dice) - 1e-6 <= step.cost < 15 * sum(dice) + 90 for step in steps)
    assert gaps(table.unit(0).models, table.unit(2).models).min() > 15 - 1e-3


def test_a_model_goes_on_past_friends_who_stand_where_it_would_stop():
    blue = [squad(1, (100, 300)).that(fleeing=True), regiment(10, (100, 225), files=10)]
    table = Table(blue, FAR_OFF, phase="rally").force(leadership=[6, 6], fall_back=[3, 3])
    # The friends cover y = 210 to 225, so the first room is at 202.5.
    assert table.unit(0).centre == pytest.approx((100, 202.5), abs=1.5)


def test_a_model_that_is_cut_off_is_lost_and_the_rest_fall_back():
    pen = [
        terrain("impassable", *box)
        for box in ((80, 280, 120, 290), (80, 310, 120, 320), (80, 280, 90, 320), (110, 280, 120, 320))
    ]
    table = fleeing(squad(2, (100, 300), step=(40, 0)), *pen)
    assert table.first(ev.ModelsLost).models == (0,) and table.unit(0).centre == pytest.approx((140, 210))


@pytest.mark.parametrize("nudge", [-1e-12, 0, 1e-12])
def test_the_choice_between_two_equal_ways_does_not_turn_on_rounding(nudge):
    table = fleeing(squad(1, (100 + nudge, 300)), terrain("impassable", 60, 250, 140, 260))
    assert table.unit(0).centre[0] < 60


def test_a_general_who_is_off_the_table_inspires_nobody():
    pilot = vehicle((120, 100), "flyer", Ld=10).that(general=True, away=True)
    battle = Table([squad(1, (100, 100)), pilot], FAR_OFF, phase="movement").opening
    assert leadership(battle, battle.units[0]).value == 7
