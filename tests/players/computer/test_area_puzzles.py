"""Positions in which a blast, a flame, a grenade or smoke is the right answer, or the wrong one."""

import pytest

from game.model import events as ev
from game.model.orders import Shoot
from game.odds.areas import order_odds
from game.players.computer.levels import Hard, Normal
from game.rules.shooting.sight_and_cover import sight
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, weapon

SHELL = weapon("heavy", "shell", range=700, S=5, rules=("blast 25",))
MORTAR = weapon("heavy", "mortar", range=700, S=5, rules=("blast 25", "indirect"))
SMOKE = weapon("heavy", "smoke", range=700, rules=("blast 45", "smoke"))
FLAMER = weapon("assault", "flamer", range=120, S=5, rules=("flame",))
GRENADE = weapon("grenade", "frag", range=120, S=5, rules=("blast 20",))
REPEATER = weapon("heavy", "repeater", range=600, S=5, shots=4)
POPGUN = weapon("heavy", "popgun", range=700, S=2)

pytestmark = pytest.mark.parametrize("level", [Normal, Hard])


def gun(*weapons, at=(300, 100), **values):
    return squad(1, at, weapons=weapons, **({"A": 0, "points": 30} | values))


def crowd(x=300, y=400, **values):
    return regiment(15, (x, y), facing=0, **values)


def play_turn(level, table):
    player = level()
    while table.decision and table.battle.side == 0:
        table.give(player.decide(table.battle, table.decision))
    return table


def order(level, table):
    return level().decide(table.battle, table.decision)


def test_it_shells_the_crowd_and_not_the_lone_man(level):
    table = Table(gun(SHELL), [squad(1, (200, 300), points=20), crowd(500)], phase="shooting")
    assert order(level, table) == Shoot(0, 2)


def test_it_shells_the_man_who_stands_among_others(level):
    orange = [squad(1, (200 + 300 * (n > 0) + 20 * (n > 1), 400 + 20 * (n > 2))) for n in range(4)]
    assert order(level, Table(gun(SHELL), orange, phase="shooting")).target != 1


@pytest.mark.parametrize(("friends_at", "fires"), [(434, False), (600, True)])
def test_it_never_risks_more_friends_than_enemies(level, friends_at, fires):
    friends = regiment(40, (300, friends_at), files=10, facing=0, A=0)
    table = Table([gun(SHELL, BS=1), friends], squad(1, (300, 400)), phase="shooting")
    odds = order_odds(table.battle, Shoot(0, 2))
    assert (1 in odds and odds[1].mean > odds[2].mean) is not fires
    assert bool(play_turn(level, table).all(ev.BlastLanded)) is fires


def test_it_holds_back_the_blast_and_fires_the_rest(level):
    mixed = gun(SHELL, BS=1) + squad(3, (320, 100), key="rifleman", weapons=[CARBINE])
    table = Table([mixed, regiment(40, (300, 434), files=10, facing=0)], squad(1, (300, 400)), phase="shooting")
    assert order(level, table) == Shoot(0, 2, withheld=("shell",))


def test_a_mortar_stays_behind_its_wall_and_fires(level):
    table = Table(gun(MORTAR), crowd(), terrain("building", 240, 130, 360, 150), phase="movement")
    assert play_turn(level, table).all(ev.BlastLanded) and table.unit(0).centre == (300, 100)


def test_a_flamer_walks_into_range_and_burns_several(level):
    table = play_turn(level, Table(gun(FLAMER, at=(300, 240)), crowd(A=0), phase="movement"))
    assert table.first(ev.AreaHit).hits >= 3


def test_a_cannon_changes_to_grapeshot_at_a_crowd_that_is_near(level):
    cannon = gun(weapon("heavy", "ball", range=700, S=9), FLAMER, at=(300, 340))
    assert order(level, Table(cannon, crowd(), phase="shooting")) == Shoot(0, 1, withheld=("ball",))


@pytest.mark.parametrize(("y", "grenade"), [(300, "frag"), (200, None)])
def test_it_throws_a_grenade_at_a_crowd_in_range(level, y, grenade):
    table = Table(squad(3, (280, y), A=0, weapons=[CARBINE, GRENADE]), crowd(), phase="shooting")
    assert order(level, table).grenade == grenade


def crossing(*enemy_weapons):
    blue = [gun(POPGUN, SMOKE, at=(100, 100), BS=5), squad(8, (450, 250), A=0)]
    return Table(blue, squad(3, (500, 600), weapons=enemy_weapons), phase="shooting")


def test_it_smokes_the_open_crossing(level):
    table = play_turn(level, crossing(REPEATER).force(hit=[6]))
    assert table.all(ev.SmokeFired) and not sight(table.battle, table.unit(2), table.unit(1)).any()


def test_it_lays_no_smoke_against_an_enemy_without_guns(level):
    assert not play_turn(level, crossing()).all(ev.SmokeFired)


def test_its_smoke_waits_until_its_friends_have_fired(level):
    blue = [gun(SMOKE, at=(100, 100)), squad(8, (450, 300), A=0, weapons=[CARBINE])]
    table = play_turn(level, Table(blue, squad(3, (500, 600), W=3, weapons=[REPEATER]), phase="shooting"))
    shots = table.all(ev.OpenedFire | ev.SmokeFired)
    assert [type(event) for event in shots] == [ev.OpenedFire, ev.SmokeFired]
