"""Positions in which a special rule of shooting changes the right answer."""

import pytest

from game.model.orders import Aim, Charge, Shoot
from game.model.units import Grounded
from game.players.computer.levels import Hard, Normal
from tests.support.builders import CARBINE, Table, squad, terrain, vehicle, weapon

pytestmark = pytest.mark.parametrize("level", [Normal, Hard])
ROCKET = weapon("assault", "rocket", range=366, S=9, AP=1, rules=("one use",))


def order(level, table):
    return level().decide(table.battle, table.decision)


def gun(*rules, type="heavy", **values):
    return weapon(type, "gun", rules=rules, **{"range": 400, "S": 4} | values)


def choosing(firers, left, right):
    """A squad with an enemy at the same distance on either hand. `left` and `right` are those enemies' values."""
    enemies = [squad(5, (x, 420), step=(0, 20), **values) for x, values in ((300, left), (500, right))]
    return Table(squad(4, (400, 200), step=(0, -20), weapons=[firers]), enemies, phase="shooting")


def test_it_pins_the_unit_that_can_be_pinned(level):
    """The unit that is down already is worth a little more."""
    down = squad(10, (300, 420), step=(0, 20), Ld=4, points=11).that(grounded=Grounded.DROPPED)
    enemies = [down, squad(10, (500, 420), step=(0, 20), Ld=4)]
    for rules, target in (((), 1), (("pinning",), 2)):
        table = Table(squad(1, (400, 200), BS=5, weapons=[gun("ignores cover", *rules)]), enemies, phase="shooting")
        assert order(level, table) == Shoot(0, target)


@pytest.mark.parametrize(
    ("rule", "tough"),
    [("poison 2", {"T": 6}), ("damage 3", {"W": 3}), ("ignores cover", {"rules": ["stealth"], "points": 11})],
)
def test_it_turns_a_weapon_on_what_it_is_made_for(level, rule, tough):
    tough = {"points": 13} | tough
    assert order(level, choosing(gun(), {}, tough)) == Shoot(0, 1)
    assert order(level, choosing(gun(rule), {}, tough)) == Shoot(0, 2)


def rocketeers(tank_at, round=1):
    enemies = [squad(5, (300, 500), points=4), vehicle(tank_at, "tank", facing=0, points=150)]
    return Table(squad(2, (300, 200), weapons=[ROCKET, CARBINE]), enemies, phase="shooting", round=round)


def test_it_spends_a_weapon_of_one_use_on_a_tank(level):
    assert order(level, rocketeers((500, 400))) == Shoot(0, 2, spend=("rocket",))


def test_it_keeps_a_weapon_of_one_use_for_a_tank_that_is_yet_to_come(level):
    assert order(level, rocketeers((900, 650))) == Shoot(0, 1)


def test_it_has_no_reason_to_keep_one_in_the_last_round(level):
    assert order(level, rocketeers((900, 650), round=6)) == Shoot(0, 1, spend=("rocket",))


@pytest.mark.parametrize(("rules", "aim"), [((), None), (("medic 4",), Aim(9)), (("army banner",), Aim(9))])
def test_it_picks_out_a_model_that_its_unit_depends_on(level, rules, aim):
    enemy = squad(9, (300, 450)) + squad(1, (480, 450), key="aide", rules=rules, points=11)
    table = Table(squad(1, (400, 200), BS=5, weapons=[gun("precise")]), enemy, phase="shooting")
    assert order(level, table) == Shoot(0, 1, aim=aim)


def test_the_relentless_fire_and_then_charge(level):
    ours = squad(5, (300, 320), A=3, S=5, weapons=[gun(S=2)], rules=["relentless"])
    table = Table(ours, squad(12, (240, 360)), phase="shooting").force(hit=[1] * 5)
    assert (shot := order(level, table)) == Shoot(0, 1)
    assert order(level, table.unopposed(shot).skip_to("charge")) == Charge(0, 1)


@pytest.mark.parametrize(("rules", "moves"), [((), False), (("relentless",), True)])
def test_only_the_relentless_leave_a_good_shot_to_step_into_cover(level, rules, moves):
    ours = squad(3, (300, 200), weapons=[gun(shots=3, S=6)], rules=rules)
    enemy = squad(8, (260, 500), weapons=[CARBINE], points=20)
    table = Table(ours, enemy, terrain("cover", 270, 220, 370, 260, cover=4), phase="movement")
    assert bool(table.give(order(level, table)).unit(0).movers) is moves


def test_it_backs_off_to_its_least_range(level):
    ours = squad(2, (300, 300), A=0, WS=1, weapons=[gun(type="assault", shots=4, S=6, min_range=150)])
    table = Table(ours, squad(5, (270, 420), A=0, points=20), phase="movement")
    table.give(order(level, table)).skip_to("shooting")
    assert order(level, table) == Shoot(0, 1)
