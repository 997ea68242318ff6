"""Blasts and indirect fire. The firer stands at (300, 100), and its target 300 m below."""

import math

import pytest

from game.model import events as ev
from game.model.events import KindOfTest
from game.model.orders import Aim, Charge, EndPhase, Mark, Shoot
from game.model.profiles import ShotDice
from game.model.refusals import RefusalCode
from game.model.units import BodyPart, Grounded
from game.odds.area_hits import hit_chances
from game.odds.areas import order_odds
from game.rules.shooting.shooting_phase import check_shot
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle, weapon

FIRE = Shoot(0, 1)
WALL = terrain("building", 200, 200, 400, 220)
FAR_AWAY = squad(1, (1000, 700))


def shell(*rules, radius=20, type="heavy", **values):
    return weapon(type, "shell", **({"range": 600, "S": 3} | values), rules=(f"blast {radius}", *rules))


def gunner(*rules, count=1, BS=3, **values):
    return squad(count, (300, 100), BS=BS, weapons=[shell(*rules, **values)])


def shooting(blue, orange, *pieces, **values):
    return Table(blue, orange, *pieces, phase="shooting", **values)


def hits(table):
    return {event.target: event.hits for event in table.all(ev.AreaHit)}


def attack_of(table, order=FIRE):
    return check_shot(table.battle, order).attacks[0]


def test_a_blast_20_at_bs_3_touches_a_lone_model_two_thirds_of_the_time():
    table = shooting(gunner(), squad(1, (300, 400)))
    assert hit_chances(table.battle, attack_of(table))[1] == pytest.approx((1 / 3, 1 / 2 + 1 / 2 * 1 / 3))


def test_a_hit_lands_on_the_best_model_and_hits_each_that_it_touches():
    crowd = squad(1, (240, 400)) + squad(3, (280, 400))
    table = shooting(gunner(), crowd).force(hit=[4], wound=[4, 4, 1]).unopposed(FIRE)
    assert table.first(ev.BlastLanded).circle.at == (300, 400)
    assert hits(table) == {1: 3} and len(table.unit(1).models) == 2
    assert "a hit on 4+. The blast lands on its mark." in table.log and "orange0 takes 3 hits" in table.log


@pytest.mark.parametrize(("apart", "touched"), [(27.5, 2), (27.6, 1)])
def test_a_circle_touches_a_base_at_its_rim(apart, touched):
    table = shooting(gunner(), squad(2, (300, 400), step=(apart, 0))).force(hit=[6]).unopposed(FIRE)
    assert hits(table) == {1: touched}


def test_a_mark_centres_the_circle_on_the_nearest_model():
    order = Shoot(0, 1, marks=(Mark("shell", (275, 390)),))
    table = shooting(gunner(), squad(3, (280, 400))).force(hit=[6]).unopposed(order)
    assert table.first(ev.BlastLanded).circle.at == (280, 400) and hits(table) == {1: 2}


@pytest.mark.parametrize(
    ("pieces", "at", "code"),
    [([], (300, 720 - 8), RefusalCode.MARK_OUT_OF_RANGE), ([WALL], (300, 400), RefusalCode.MARK_OUT_OF_SIGHT)],
)
def test_the_marked_model_must_be_visible_and_in_range(pieces, at, code):
    table = shooting(gunner(range=590), squad(1, at) + squad(1, (700, 300)), *pieces)
    assert table.refuses(Shoot(0, 1, marks=(Mark("shell", at),))) is code
    assert not table.refuses(FIRE)


def test_a_circle_may_touch_no_friend():
    table = shooting([gunner(), squad(1, (300, 375))], squad(3, (300, 400)))
    assert table.refuses(Shoot(0, 2, marks=(Mark("shell", (300, 400)),))) is RefusalCode.TOUCHES_FRIEND
    assert attack_of(table, Shoot(0, 2)).template.shape.at != (300, 400)


def test_a_circle_may_touch_no_locked_unit():
    blue, orange = [gunner(), squad(1, (340, 400))], [squad(1, (300, 400)), squad(1, (325, 400))]
    assert shooting(blue, orange, locks=[(1, 3)]).refuses(Shoot(0, 2)) is RefusalCode.TOUCHES_FIGHT


@pytest.mark.parametrize(("die", "metres"), [(1, 15), (2, 15), (3, 30), (4, 30), (5, 45), (6, 45)])
@pytest.mark.parametrize(("hour", "way"), [(12, (0, -1)), (3, (1, 0)), (7, (-0.5, math.sqrt(0.75)))])
def test_a_miss_lands_d3_times_15_m_away_toward_an_hour_of_the_clock(die, metres, hour, way):
    table = shooting(gunner(), squad(1, (300, 400))).force(hit=[3], scatter=[die], hour=[hour]).unopposed(FIRE)
    assert table.first(ev.BlastLanded).circle.at == pytest.approx((300 + metres * way[0], 400 + metres * way[1]))
    assert hits(table) == ({1: 1} if metres == 15 else {})
    assert f"lands {metres} m away, toward {hour} o'clock" in table.log.replace("\xa0", " ")


def test_twin_rolls_again_before_the_shell_scatters():
    table = shooting(gunner("twin"), squad(1, (300, 400))).force(hit=[1, 4]).unopposed(FIRE)
    assert table.first(ev.BlastLanded).circle.at == (300, 400)


def test_a_miss_hits_friend_and_foe_and_friends_test_their_morale():
    blue, orange = [gunner(), squad(4, (345, 400), Ld=2)], [squad(1, (300, 400)), squad(1, (345, 380))]
    table = shooting(blue, orange).force(hit=[1], scatter=[6], hour=[3], wound=[6, 1, 1], leadership=[6, 6])
    table.unopposed(Shoot(0, 2)).give(EndPhase())
    assert hits(table) == {1: 2, 3: 1}
    assert table.first(ev.Tested, unit=1).trial is KindOfTest.MORALE and table.all(ev.Fled, unit=1)
    assert "blue1 takes 2 hits from its own side's shell." in table.log


def test_a_locked_unit_that_a_stray_shell_breaks_leaves_its_fight():
    blue, orange = [gunner(), squad(1, (365, 385))], [squad(1, (300, 400)), squad(2, (345, 400))]
    table = shooting(blue, orange, locks=[(1, 3)])
    table.force(hit=[1], scatter=[3], hour=[3], wound=[6], leadership=[6, 6]).unopposed(Shoot(0, 2))
    table.skip_to("movement", side=1)
    assert table.all(ev.Fled, unit=3) and not table.unit(1).locked


def test_the_wounds_of_a_blast_need_no_sight():
    corner = terrain("building", 305, 370, 400, 385)
    table = shooting(gunner(), squad(2, (295, 400), step=(25, 0)), corner).force(hit=[6], wound=[6, 6], save=[1, 1])
    assert not table.unopposed(FIRE).unit(1).models


def test_every_circle_of_a_volley_is_placed_before_anyone_is_removed():
    table = shooting(gunner(count=2), [squad(3, (280, 400)), FAR_AWAY]).force(hit=[6, 6], wound=[6, 6, 1, 1, 1, 1])
    assert [event.hits for event in table.unopposed(FIRE).all(ev.AreaHit)] == [3, 3]


def test_each_of_a_random_number_of_shots_lands_by_itself():
    table = shooting(gunner(shot_dice=ShotDice.D3), squad(1, (300, 400), W=5))
    table.force(shots=[3], hit=[6, 1], scatter=[6], hour=[1]).unopposed(FIRE)
    assert len(table.all(ev.BlastLanded)) == 2 and hits(table) == {1: 1}


@pytest.mark.parametrize(("facing", "glances_on"), [(0, 6), (90, 5), (180, 4)])
def test_a_vehicle_is_hit_on_the_side_that_faces_the_firer_wherever_the_shell_lands(facing, glances_on):
    table = shooting(gunner(S=6), vehicle((300, 400), facing=facing)).force(hit=[1], scatter=[3], hour=[6])
    assert table.unopposed(FIRE).first(ev.ArmourRolled).roll.needs.value == glances_on


def test_flyers_are_spared():
    table = shooting(gunner(S=10), [squad(1, (300, 400)), vehicle((300, 400), "flyer")]).force(hit=[6])
    assert table.refuses(Shoot(0, 2)) is RefusalCode.AREA_AT_FLYER
    assert hits(table.unopposed(FIRE)) == {1: 1}


@pytest.mark.parametrize("state", [{"movers": (0,)}, {"grounded": Grounded.DROPPED}])
def test_a_blast_cannot_be_a_snap_shot(state):
    table = shooting([gunner().that(**state), squad(1, (50, 50))], squad(1, (300, 400)))
    assert table.refuses(Shoot(0, 2)) is RefusalCode.AREA_SNAP


def test_a_blast_is_not_fired_in_overwatch():
    table = Table(squad(1, (300, 200)), gunner(type="assault"), phase="charge").give(Charge(0, 1))
    assert table.all(ev.DistanceRolled) and not table.all(ev.OpenedFire)


def test_a_blast_cannot_be_aimed():
    table = shooting(gunner(BS=5), squad(1, (300, 400), rules=["character"]))
    assert table.refuses(Shoot(0, 1, aim=Aim(0, BodyPart.BODY))) is RefusalCode.AREA_AIMED


@pytest.mark.parametrize(
    ("pieces", "friends", "needs", "scatters"),
    [([], [], 3, 45), ([WALL], [squad(1, (600, 400))], 4, 90), ([WALL], [], 6, 90)],
)
def test_indirect_fire_is_worse_with_only_a_friends_sight_and_worse_again_with_none(pieces, friends, needs, scatters):
    table = shooting([gunner("indirect", BS=4), *friends], squad(1, (300, 400)), *pieces)
    table.force(hit=[needs - 1], scatter=[6], hour=[6]).unopposed(Shoot(0, 1 + len(friends)))
    landed = table.first(ev.BlastLanded)
    assert landed.roll.needs.value == needs and landed.circle.at == pytest.approx((300, 400 + scatters))


def test_a_blast_that_is_not_indirect_needs_sight():
    assert shooting(gunner(), squad(1, (300, 400)), WALL).refuses(FIRE) is RefusalCode.OUT_OF_SIGHT


@pytest.mark.parametrize(
    ("rules", "top", "saved"), [((), 340, True), (("indirect",), 340, False), (("indirect",), 385, True)]
)
def test_against_indirect_fire_only_the_area_that_a_model_stands_in_gives_cover(rules, top, saved):
    table = shooting(gunner(*rules), squad(1, (300, 400)), terrain("cover", 200, top, 400, top + 30, cover=4))
    table.force(hit=[6], wound=[6], save=[4]).unopposed(FIRE)
    assert bool(table.unit(1).models) is saved


def test_a_regiment_loses_its_models_from_the_back_wherever_the_shell_lands():
    table = shooting(gunner(), regiment(20, (300, 400), facing=0)).force(hit=[6], wound=[6] * 2 + [1] * 7)
    assert hits(table.unopposed(FIRE)) == {1: 9}
    assert table.unit(1).block.count == 18


GRENADE = weapon("grenade", "frag", range=120, S=3, rules=("blast 15",))


def test_one_model_throws_a_grenade_in_place_of_its_gun():
    table = shooting(squad(3, (280, 300), weapons=[CARBINE, GRENADE]), squad(1, (300, 400), W=9))
    table.unopposed(Shoot(0, 1, grenade="frag"))
    (thrown,), (fired,) = table.all(ev.BlastLanded), table.all(ev.HitRolled)
    assert sorted((thrown.model, *fired.models)) == [0, 1, 2] and fired.roll.tries == 4


def test_a_grenade_is_thrown_only_if_the_order_names_it_or_no_gun_can_fire():
    armed, unarmed = (squad(2, (300, 300), weapons=guns) for guns in ([GRENADE, CARBINE], [GRENADE]))
    assert not shooting(armed, squad(1, (300, 400))).unopposed(FIRE).all(ev.BlastLanded)
    assert len(shooting(unarmed, squad(1, (300, 400))).unopposed(FIRE).all(ev.BlastLanded)) == 1


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (Shoot(0, 1, grenade="frag"), RefusalCode.OUT_OF_RANGE),
        (Shoot(0, 1, grenade="carbine"), RefusalCode.NOT_A_GRENADE),
        (Shoot(0, 1, grenade="bottle"), RefusalCode.NOT_A_GRENADE),
        (Shoot(0, 1, marks=(Mark("carbine", (300.0, 400.0)),)), RefusalCode.COVERS_NO_AREA),
        (Shoot(0, 1, marks=(Mark("frag", (math.nan, 400.0)),)), RefusalCode.MALFORMED),
    ],
)
def test_a_bad_grenade_or_mark_is_refused(order, code):
    assert shooting(squad(2, (300, 100), weapons=[CARBINE, GRENADE]), squad(1, (300, 400))).refuses(order) is code


def test_the_odds_give_the_chance_of_a_friends_loss():
    # Of the 36 misses, those of 45 m at 2, 3 and 4 o'clock and of 30 m at the same hours come within 27.5 m.
    table = shooting([gunner(), squad(1, (345, 400))], squad(1, (300, 400)))
    odds = order_odds(table.battle, Shoot(0, 2))
    assert odds[2].lost[1] == pytest.approx(2 / 3 * 1 / 2) and odds[1].lost[1] == pytest.approx(1 / 2 * 6 / 36 * 1 / 2)
