"""Flame, and smoke."""

import pytest

from game.model import events as ev
from game.model.orders import Accept, Charge, FireSmoke, Mark, Shoot
from game.model.refusals import RefusalCode
from game.model.units import Grounded
from game.players.sparring.random_player import RandomPlayer
from game.rules.shooting.sight_and_cover import sight
from tests.support.builders import CARBINE, Table, squad, terrain, vehicle, weapon

FLAMER = weapon("assault", "flamer", range=120, S=3, rules=("flame",))
SMOKE = weapon("assault", "smoke", range=300, rules=("blast 40", "smoke"))
FIRE, LAY = Shoot(0, 1), FireSmoke(0, "smoke", (300.0, 250.0))
STRAIGHT_DOWN = (Mark("flamer", (300.0, 700.0)),)


def flamer(**values):
    return squad(1, (300, 100), weapons=[FLAMER], **values)


def shooting(blue, orange, *pieces, **values):
    return Table(blue, orange, *pieces, phase="shooting", **values)


def burnt(table):
    return {event.target: event.hits for event in table.all(ev.AreaHit)}


def test_the_wedge_runs_from_the_base_for_its_range_and_is_a_third_as_wide():
    table = shooting(flamer(), squad(1, (300, 200))).unopposed(FIRE)
    corners = sorted(table.first(ev.FlameFired).wedge.corners)
    assert [each for corner in corners for each in corner] == pytest.approx([280, 227.5, 300, 107.5, 320, 227.5])


@pytest.mark.parametrize(("last", "hits"), [((300, 235), 3), ((300, 235.1), 2), ((327, 227.5), 3), ((328, 227.5), 2)])
def test_each_model_that_it_touches_is_hit_with_no_roll(last, hits):
    table = shooting(flamer(), squad(2, (300, 180), step=(0, 25)) + squad(1, last))
    table.unopposed(Shoot(0, 1, marks=STRAIGHT_DOWN))
    assert burnt(table) == {1: hits} and not table.all(ev.HitRolled)
    assert f"the flame touches {hits} models, with no roll to hit" in table.log


def test_it_allows_no_cover_even_to_those_who_go_to_ground():
    table = shooting(flamer(), squad(1, (300, 200)), terrain("ruins", 250, 190, 350, 250)).force(wound=[4], save=[6])
    assert not table.give(FIRE, Accept()).unit(1).models


def test_it_spares_a_model_that_the_firer_cannot_see():
    wall = terrain("building", 280, 190, 320, 200)
    table = shooting(flamer(), squad(2, (300, 175), step=(0, 40)), wall).unopposed(Shoot(0, 1, marks=STRAIGHT_DOWN))
    assert burnt(table) == {1: 1}


def test_it_hits_every_enemy_unit_that_it_touches():
    table = shooting(flamer(), [squad(1, (300, 160)), squad(2, (290, 210))]).unopposed(FIRE)
    assert burnt(table) == {1: 1, 2: 2}


def test_it_points_where_it_touches_most():
    table = shooting(flamer(), squad(1, (300, 150)) + squad(3, (340, 140), step=(15, 15))).unopposed(FIRE)
    assert burnt(table) == {1: 3}


def test_it_must_touch_the_target():
    order = Shoot(0, 1, marks=(Mark("flamer", (500.0, 100.0)),))
    assert shooting(flamer(), squad(1, (300, 200))).refuses(order) is RefusalCode.FLAME_MISSES


def test_it_must_touch_no_friend_not_even_of_its_own_unit():
    assert shooting([flamer(), squad(1, (300, 150))], squad(1, (300, 200))).refuses(Shoot(0, 2)) is (
        RefusalCode.TOUCHES_FRIEND
    )
    assert shooting(flamer() + squad(1, (300, 120)), squad(1, (300, 200))).refuses(FIRE) is RefusalCode.TOUCHES_FRIEND


@pytest.mark.parametrize(("die", "hits"), [(2, 1), (3, 2), (6, 3)])
def test_in_overwatch_it_makes_d3_hits(die, hits):
    table = Table(squad(5, (260, 200)), flamer(), phase="charge").force(shots=[die]).give(Charge(0, 1), Accept())
    assert table.first(ev.WoundRolled).roll.tries == hits and not table.all(ev.FlameFired)


def test_it_cannot_otherwise_be_a_snap_shot():
    table = shooting([flamer().that(grounded=Grounded.DROPPED), squad(1, (50, 50))], squad(1, (300, 200)))
    assert table.refuses(Shoot(0, 2)) is RefusalCode.AREA_SNAP


def smoker(*weapons, count=1):
    return squad(count, (300, 100), weapons=weapons or [SMOKE])


def sees(table):
    return bool(sight(table.battle, table.unit(1), table.unit(0)).any())


def test_smoke_may_be_aimed_at_the_ground_and_blocks_sight_until_its_firers_next_turn():
    table = shooting(smoker(), squad(1, (300, 400), weapons=[CARBINE]))
    assert sees(table)
    table.force(hit=[4]).give(LAY).skip_to("shooting", side=1)
    assert table.refuses(Shoot(1, 0)) is RefusalCode.OUT_OF_SIGHT
    assert sees(table.skip_to("movement", side=0)) and not table.battle.smoke
    assert "blue0 fires smoke." in table.log and "Smoke blocks sight" in table.log


def test_smoke_that_misses_scatters():
    table = shooting(smoker(), squad(1, (300, 400))).force(hit=[3], scatter=[5], hour=[9]).give(LAY)
    assert table.battle.smoke[0].circle.at == pytest.approx((255, 250)) and sees(table)


def test_smoke_harms_nobody_and_may_be_laid_on_anyone():
    table = shooting([smoker(), squad(1, (300, 240))], squad(1, (300, 270))).force(hit=[6]).give(LAY)
    assert table.battle.smoke and not table.all(ev.AreaHit) and not table.all(ev.WoundRolled)


def test_smoke_blocks_sight_at_any_height():
    table = shooting(smoker(), [vehicle((300, 400), "flyer"), squad(1, (900, 600))])
    assert sees(table) and not sees(table.force(hit=[6]).give(LAY))


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (FireSmoke(0, "smoke", (300.0, 408.0)), RefusalCode.MARK_OUT_OF_RANGE),
        (FireSmoke(0, "smoke", (300.0, -1.0)), RefusalCode.MARK_OFF_TABLE),
        (FireSmoke(0, "smoke", (100.0, 100.0)), RefusalCode.MARK_OUT_OF_SIGHT),
        (FireSmoke(0, "carbine", (300.0, 250.0)), RefusalCode.NOT_SMOKE),
        (FireSmoke(1, "smoke", (300.0, 250.0)), RefusalCode.NOT_YOURS),
    ],
)
def test_smoke_needs_a_place_on_the_table_in_range_and_in_sight(order, code):
    table = shooting(smoker(CARBINE, SMOKE), squad(1, (300, 400)), terrain("building", 180, 50, 200, 150))
    assert table.refuses(order) is code


def test_smoke_takes_the_units_shooting():
    table = shooting([smoker(CARBINE, SMOKE), squad(1, (50, 50))], squad(1, (600, 100))).give(LAY)
    assert table.decision.units == (1,) and table.refuses(Shoot(0, 2))


def test_one_model_throws_smoke_while_the_rest_fire_and_it_hides_nobody_from_them():
    pot = weapon("grenade", "pot", range=150, rules=("blast 40", "smoke", "one use"))
    table = shooting(smoker(CARBINE, pot, count=3), squad(1, (300, 400))).force(hit=[6])
    table.unopposed(Shoot(0, 1, marks=(Mark("pot", (310.0, 200.0)),)))
    assert len(table.battle.smoke) == 1 and len(table.first(ev.HitRolled).models) == 2
    assert len(table.first(ev.WeaponSpent).models) == 1


def test_a_vehicle_and_its_passengers_flame_from_its_hull():
    truck = vehicle((300, 100), "open-topped", capacity=5, weapons=[FLAMER])
    table = shooting([truck, flamer().that(aboard=0)], squad(1, (300, 240), W=5))
    table.unopposed(Shoot(1, 2)).unopposed(Shoot(0, 2))
    assert [event.wedge.apex for event in table.all(ev.FlameFired)] == [pytest.approx((300, 130))] * 2


def test_the_random_player_lays_smoke_throws_grenades_and_chooses_marks():
    frag = weapon("grenade", "frag", range=120, S=3, rules=("blast 15",))
    table = shooting(smoker(CARBINE, SMOKE, frag), squad(2, (300, 200)))
    orders = [RandomPlayer(seed).decide(table.battle, table.decision) for seed in range(40)]
    assert any(isinstance(order, FireSmoke) for order in orders)
    assert any(isinstance(order, Shoot) and order.grenade and order.marks for order in orders)
