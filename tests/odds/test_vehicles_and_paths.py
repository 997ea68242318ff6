import random

import icepool
import pytest

from game.model.orders import Defy, Shock
from game.model.profiles import Armour
from game.odds.matchups import matchup
from game.odds.paths import path_odds, plan_odds
from game.odds.shocks import glories, glory_odds, shock_odds
from game.rules.movement.planners import planner_for
from tests.odds.random_units import entry, seeds, troops
from tests.support.builders import Table, profile, squad, terrain, weapon

TANK = {"key": "tank", "armour": Armour(14, 12, 10), "hull": (50.0, 30.0), "W": 3, "WS": 0}


def unit_of(*profiles):
    return matchup(entry(profiles), entry([profile()])).units[0]


@seeds(20, 200)
def test_a_dangerous_path_equals_icepool(seed):
    chance = random.Random(seed)
    profiles = troops(chance, 8)
    tests, lost = [chance.randint(0, 4) for _ in profiles], icepool.Die([0])
    for each, count in zip(profiles, tests, strict=True):
        wound = ((icepool.d6 == 1) & (icepool.d6 < (each.feel_no_pain or 7))).if_else(1, 0)
        lost += ((count @ wound) >= each.W).if_else(1, 0) if count else 0
    expected = [float(lost.probability(count)) for count in range(len(profiles) + 1)]
    assert path_odds(unit_of(*profiles), tests).lost == pytest.approx(expected, abs=1e-9)


def test_a_walker_loses_a_hull_point_for_each_failure_and_a_hull_stops_at_the_first():
    walker = path_odds(unit_of(profile(rules=["walker"], armour=Armour(11, 11, 10), W=2)), [3]).hull
    assert walker.hull_points_lost == pytest.approx([125 / 216, 75 / 216, 16 / 216])
    assert walker.immobilised == 0
    tank = path_odds(unit_of(profile(**TANK)), [2]).hull
    assert tank.hull_points_lost == pytest.approx([25 / 36, 11 / 36, 0, 0])
    assert tank.immobilised == pytest.approx(11 / 36)


def test_a_plan_carries_its_own_risks():
    embers = terrain("dangerous", 0, 210, 1080, 220)
    battle = Table(squad(3, (300, 200)), squad(1, (900, 600)), embers, phase="movement").opening
    assert plan_odds(battle, planner_for(battle, battle.units[0]).toward((320, 260))).mean == pytest.approx(3 / 6)


def lane(orange, *pieces):
    return Table(squad(1, (300, 400), rules=["tank", "heavy"], **TANK), orange, *pieces, phase="movement").opening


def test_a_tank_must_get_through_the_woods_to_shock_anybody():
    odds = shock_odds(lane(squad(3, (280, 310)), terrain("woods", 200, 385, 400, 395)), Shock(0, 0, 90))
    assert odds.flees == ((1, pytest.approx(5 / 6 * 15 / 36)),)
    assert (odds.arrives, odds.ram) == (pytest.approx(5 / 6), None)


def test_a_heavy_tank_rams_a_building_at_strength_ten_and_is_hit_back_at_eight():
    ram = shock_odds(lane(squad(1, (900, 600)), terrain("building", 250, 280, 350, 330)), Shock(0, 0, 90)).ram
    assert ram.target.hull.hull_points_lost == pytest.approx([1 / 6, 5 / 6, 0, 0])
    assert ram.tank.hull.hull_points_lost == pytest.approx([5 / 6, 1 / 6, 0, 0])


def test_death_or_glory():
    lance = weapon("heavy", "lance", range=300, S=10, AP=2)
    battle = lane(squad(1, (300, 310)) + squad(1, (320, 310), key="lancer", weapons=[lance]))
    odds = glory_odds(battle, battle.units[1], Defy(1, "lance"), 0)
    # A 4 glances, and 5 or 6 penetrates. Then 3 stuns, 4 and 5 immobilise an unarmed tank, and 6 explodes it.
    assert (odds.crushed, odds.stops, odds.dives) == pytest.approx((1 / 2, 2 / 9, 5 / 18))
    # No blow could harm it.
    assert glories(battle, battle.units[1], 0) == [(Defy(1, "lance"), odds)]


def test_death_or_glory_offers_each_attack_once_and_the_likeliest_to_stop_the_tank_first():
    # S 10 penetrates on 5 or 6, and with no AP stops it on half of those: 1/6. S 9 with AP 1 on 5/6 of its 6s: 5/36.
    guns = weapon("heavy", "lance", range=300, S=9, AP=1), weapon("heavy", "maul", range=300, S=10)
    dear = squad(1, (300, 310), key="dear", points=50, weapons=guns)
    battle = lane(dear + squad(2, (320, 310), key="cheap", points=5, weapons=guns))
    ranked = glories(battle, battle.units[1], 0)
    assert [answer for answer, _ in ranked] == [Defy(1, "maul"), Defy(1, "lance")]
    assert [odds.stops for _, odds in ranked] == pytest.approx([1 / 6, 5 / 36])
