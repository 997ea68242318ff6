"""Shooting from a building and at it, and storming it."""

import pytest

from game.model import decisions as ask
from game.model import events as ev
from game.model.orders import Charge, EndPhase, Shock, Shoot, Strike
from game.model.refusals import RefusalCode as Why
from game.odds.areas import order_odds
from game.odds.charges import ChargeForecast
from game.rules.shooting.shooting_phase import check_shot
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle
from tests.support.garrisons import BOTTOM, CANNON, FLAMER, MORTAR, TOP, house

HOUSE = 2
MISSES = [1] * 80


def siege(attacker, garrison=None, *pieces, phase="shooting", building=None, **values):
    garrison = garrison or squad(8, (0, 0))
    return Table(attacker, garrison, building or house(), *pieces, phase=phase, held={1: 0}, **values)


def north(gap, count=1, **values):
    """A line of models so far from the north wall."""
    return squad(count, (460, TOP - gap - 7.5), step=(16, 0), **values)


@pytest.mark.parametrize(("gap", "shots"), [(183, 8), (184, 4)])
def test_one_model_fires_from_each_fire_point_measuring_from_the_walls(gap, shots):
    table = siege(north(gap), squad(8, (0, 0), weapons=[CARBINE]), side=1)
    assert [attack.count for attack in check_shot(table.battle, Shoot(1, 0)).attacks] == [shots]


def test_nobody_fires_from_a_building_with_no_fire_points():
    table = siege(north(50), squad(8, (0, 0), weapons=[CARBINE]), building=house(fire_points=0))
    assert check_shot(table.battle, Shoot(1, 0)).code is Why.NO_FIRE_POINTS


@pytest.mark.parametrize(("gap", "seen"), [(60, True), (30, False)])
def test_a_garrison_sees_over_woods_and_is_seen_but_not_by_those_close_behind_them(gap, seen):
    woods = terrain("woods", 0, 220, 1080, 280, blocks_sight=True)
    table = siege(squad(1, (500, 220 - gap), weapons=[CARBINE]), squad(2, (0, 0), weapons=[CARBINE]), woods)
    assert [hasattr(check_shot(table.opening, Shoot(*ids)), "attacks") for ids in ((0, 1), (1, 0))] == [seen] * 2


def test_a_garrison_saves_on_3_and_cannot_go_to_ground():
    table = siege(north(183, weapons=[CARBINE]))
    assert order_odds(table.battle, Shoot(0, 1))[1].mean == pytest.approx(2 * 1 / 2 * 1 / 2 * 1 / 3)
    table.force(hit=[6, 6], wound=[6, 6], save=[3, 2]).give(Shoot(0, 1))
    assert len(table.unit(1).models) == 7 and not isinstance(table.decision, ask.GoToGround)


def test_a_flame_makes_d6_hits_that_cover_does_not_save():
    table = siege(north(100, weapons=[FLAMER]))
    losses = order_odds(table.battle, Shoot(0, 1))[1]
    assert losses.exact and losses.mean == pytest.approx(3.5 * 2 / 3)
    assert losses.lost[6] == pytest.approx(1 / 6 * (2 / 3) ** 6)
    table.force(garrison_hits=[5], wound=[6, 6, 6, 1, 1], leadership=[1, 1]).give(Shoot(0, 1))
    assert table.first(ev.AreaHit).hits == 5 and len(table.unit(1).models) == 5
    assert "It touches the building that orange0 holds, and makes 5 hits." in table.log


def test_a_blast_aimed_at_the_walls_makes_d6_hits_on_the_garrison_which_has_its_cover():
    table = siege(north(200, weapons=[MORTAR])).force(hit=[6], garrison_hits=[2], wound=[6, 6], save=[3, 2])
    assert len(table.give(Shoot(0, HOUSE)).unit(1).models) == 7


def test_no_blast_may_be_aimed_to_touch_a_building_that_friends_hold():
    blue = [north(200, weapons=[MORTAR]), squad(3, (0, 0))]
    table = Table(blue, squad(1, (500, TOP - 16)), house(), phase="shooting", held={1: 0})
    assert table.refuses(Shoot(0, 2)) is Why.TOUCHES_FRIEND


def test_walls_cannot_be_shot_with_friends_inside_or_a_fight_at_them():
    gunner = north(200, weapons=[CANNON])
    table = Table([gunner, north(0)], squad(1, (0, 0)), house(), phase="shooting", held={2: 0}, locks=[(1, 2)])
    assert table.refuses(Shoot(0, 3)) is Why.TARGET_LOCKED
    table = Table([gunner, north(0)], squad(1, (20, 700)), house(), phase="shooting", held={1: 0})
    assert table.refuses(Shoot(0, 3)) is Why.NOT_AN_ENEMY


def test_a_garrison_flames_from_its_walls():
    table = siege(north(119), squad(1, (0, 0), weapons=[FLAMER]), side=1).unopposed(Shoot(1, 0))
    assert table.first(ev.FlameFired).wedge.apex == pytest.approx((460, TOP)) and table.first(ev.AreaHit).target == 0


def test_when_the_building_falls_the_garrison_gets_out_and_tests():
    table = siege(north(200, weapons=[CANNON]), building=house(hp=1))
    assert order_odds(table.battle, Shoot(0, HOUSE))[HOUSE].wiped_out == pytest.approx(1 / 2 * 5 / 6)
    table.force(hit=[6], armour=[2], leadership=[3, 4]).give(Shoot(0, HOUSE))
    out = table.after(table.first(ev.Tested, trial="morale", passed=True)).units[1]
    assert len(out.models) == 8 and not out.holds and all(model.at[1] <= BOTTOM + 52.5 + 1e-6 for model in out.models)


def test_a_tank_rams_the_walls_and_does_not_shock_the_garrison():
    table = siege(vehicle((500, 220), "tank"), phase="movement").force(armour=[1, 1]).give(Shock(0, 180, 150))
    assert table.first(ev.Rammed).target == HOUSE and not table.all(ev.Tested) and not table.all(ev.FightBegan)


def test_a_garrison_that_fails_a_morale_test_leaves_by_the_far_side():
    table = siege([squad(1, (300, 360), weapons=[CARBINE])])
    table.force(hit=[6, 6], wound=[6, 6], save=[1, 1], leadership=[6, 6]).give(Shoot(0, 1))
    assert all(x > 550 for x, _ in table.first(ev.Disembarked).spots) and table.all(ev.Moved, kind="fall back")


@pytest.mark.parametrize("attacker", [north(100, 5), regiment(10, (500, TOP - 100))], ids=["squad", "regiment"])
def test_a_charge_is_measured_to_the_walls_and_meets_no_overwatch(attacker):
    table = siege(attacker, squad(8, (0, 0), weapons=[CARBINE]), phase="charge", retreats=True)
    assert ChargeForecast(table.battle, Charge(0, 1)).odds().arrives == pytest.approx(21 / 36)
    table.force(charge=[3, 4], hit=MISSES, leadership=[1, 1]).give(Charge(0, 1))
    assert table.first(ev.Locked).foes == (1,) and "blue0 storms the building that orange0 holds." in table.log


def test_a_charge_may_reach_a_corner():
    table = siege(squad(1, (450 - 67.5 * 0.6, TOP - 67.5 * 0.8)), phase="charge")
    assert ChargeForecast(table.battle, Charge(0, 1)).charge_path.cost == pytest.approx(60, abs=0.5)


def test_ten_models_a_side_fight_with_no_bonus_for_charging_or_ranks():
    table = siege(regiment(30, (500, TOP - 30), rules=["impact 1"]), squad(12, (0, 0)), phase="charge")
    table.force(hit=MISSES, leadership=[1, 1]).give(Charge(0, 1))
    assert {each.unit: each.roll.tries for each in table.all(ev.HitRolled)} == {0: 10, 1: 10}
    # The garrison has the higher ground, and six ranks neither score nor make the regiment Steadfast.
    scored = table.first(ev.FightScored)
    assert [score.total for score in scored.scores] == [0, 1] and scored.tests[0][1].value == 6


def test_attackers_share_their_ten_places_and_the_dearest_take_them():
    blue = [north(0, 6), squad(6, (460, BOTTOM + 7.5), step=(16, 0), points=20)]
    table = Table(blue, squad(3, (0, 0)), house(), phase="fight", held={2: 0}, locks=[(2, 0, 1)])
    table.force(hit=MISSES).give(Strike(0))
    assert {each.unit: each.roll.tries for each in table.all(ev.HitRolled)[:3]} == {0: 4, 1: 6, 2: 3}


def test_a_garrison_that_breaks_leaves_by_the_far_side_and_is_not_pursued():
    table = siege(north(30, 5, I=4), phase="charge")
    fight = ChargeForecast(table.battle, Charge(0, 1)).fight()
    assert fight.defender.flees > 0 and fight.defender.caught == 0
    table.force(hit=[6, 6, 6, 1, 1, *MISSES], wound=[6] * 3, leadership=[6, 6]).give(Charge(0, 1))
    assert all(y > BOTTOM for _, y in table.first(ev.Disembarked).spots) and "by the far side" in table.log
    assert table.decision == ask.ExtraMove(0, 0, "follow up", table.decision.metres)


def test_a_garrison_that_wins_stays_in_its_building():
    table = siege(north(30, 5), phase="charge").force(hit=MISSES, leadership=[6, 6]).give(Charge(0, 1))
    assert table.all(ev.Fled, unit=0) and table.unit(1).holds and not table.all(ev.PursuitRolled)
    assert table.decision.side == 1 and not table.refuses(EndPhase())
