"""Who takes the wounds."""

import pytest

from game.model import events as ev
from game.model.orders import Shoot, Strike
from game.odds.fights import fight_odds, meeting_odds
from game.odds.volleys import shot_odds
from game.rules.previews import going_to_ground_helps
from game.rules.shooting.shooting_phase import check_shot, volley_if_grounded
from game.rules.wounds.wound_allocation import allocation_order
from tests.support.builders import Table, regiment, squad, terrain, vehicle, weapon

FAR_OFF = squad(1, (1000, 20))


def order(target):
    shooter, unit = Table(squad(1, (100, 100)), target, phase="shooting").opening.units
    return [model.id for model in allocation_order(unit, [shooter])]


def test_the_cheapest_go_first_then_the_last_listed_profile_then_the_nearest_and_characters_last():
    hero = squad(1, (100, 120), key="hero", rules=["character"], points=1)
    sergeant = squad(1, (100, 140), key="sergeant", points=20)
    gunner, troopers = squad(1, (100, 160), key="gunner"), squad(2, (100, 180), step=(0, 20))
    assert order(squad(1, (100, 220), key="recruit", points=5) + hero + sergeant + gunner + troopers) == [
        0,
        4,
        5,
        3,
        2,
        1,
    ]


def test_a_regiment_loses_its_cheapest_from_the_back():
    block = regiment(6, (100, 200), files=3, facing=0) + regiment(1, (0, 0), key="champion", points=30)
    block.spots = block.spots[:1]
    assert order(block) == [5, 4, 3, 2, 1, 0, 6]


def hounds_on_a_squad():
    led = squad(1, (100, 115), key="sergeant", Ld=9, points=20, I=1) + squad(4, (120, 115), I=1)
    return Table(squad(5, (100, 100), I=5), led, phase="fight", locks=[(0, 1)])


def test_a_sergeant_in_contact_outlives_his_troopers():
    table = hounds_on_a_squad().force(hit=[6, 6, 1, 1, 1], wound=[6, 6])
    assert 0 not in table.first(ev.Slain, unit=1).models


def test_the_odds_on_the_table_are_those_of_a_meeting_in_the_open():
    battle = hounds_on_a_squad().opening
    staged = meeting_odds(battle, *battle.units, charged=False)
    assert fight_odds(battle, *battle.units).defender.flees == pytest.approx(staged.defender.flees)


def test_two_enemies_wound_the_same_model_until_it_dies():
    left, right = squad(1, (84.5, 100), I=6), squad(1, (135.2, 100), I=5)
    table = Table([left, right], squad(2, (100, 100), W=2, I=1), phase="fight", locks=[(2, 0, 1)])
    assert table.force(hit=[6, 6], wound=[6, 6]).give(Strike(0)).first(ev.Slain).unit == 2


def one_in_sight():
    """The dearest of four stands clear of a wall."""
    guns = [weapon("assault", key, range=500, S=10, shots=3) for key in ("first", "second")]
    firers = squad(1, (100, 100), weapons=guns[:1]) + squad(1, (100, 80), weapons=guns[1:])
    target = squad(1, (100, 300), points=50) + squad(3, (140, 300))
    return Table([firers, FAR_OFF], target, terrain("building", 115, 250, 300, 270), phase="shooting")


def test_shots_wound_only_models_that_some_firer_sees_and_the_rest_are_lost():
    table = one_in_sight().force(hit=[6] * 3, wound=[6] * 3).unopposed(Shoot(0, 2))
    assert [model.id for model in table.unit(2).models] == [1, 2, 3]
    assert len(table.all(ev.HitRolled)) == 1


def test_the_odds_spare_the_hidden_too():
    lives = (7 / 12) ** 6
    assert shot_odds(one_in_sight().opening, Shoot(0, 2)).lost == pytest.approx((lives, 1 - lives, 0, 0, 0))


PISTOL = weapon("pistol", range=183, S=3)
CARBINE = weapon("rapid fire", "carbine", range=366, S=3)
LANCE = weapon("heavy", "lance", range=500, S=8, AP=2)
STORM = weapon("assault", "storm", range=500, S=5, shots=4)


@pytest.mark.parametrize("listed", [1, -1])
@pytest.mark.parametrize(
    ("guns", "target", "fires"),
    [
        ((PISTOL, CARBINE), squad(5, (100, 250)), CARBINE),
        ((LANCE, STORM), squad(5, (100, 250)), STORM),
        ((LANCE, STORM), squad(5, (100, 250), Sv=2), LANCE),
        ((LANCE, STORM), vehicle((100, 250), facing=0), LANCE),
    ],
)
def test_the_passenger_who_would_do_most_harm_takes_the_fire_point(guns, target, fires, listed):
    first, second = (squad(1, (0, 0), weapons=[gun]) for gun in guns[::listed])
    blue = [vehicle((100, 100), capacity=2, fire_points=1), (first + second).that(aboard=0)]
    table = Table(blue, target, phase="shooting").unopposed(Shoot(1, 2))
    assert [event.weapon for event in table.all(ev.HitRolled)] == [fires]


def test_going_to_ground_can_change_who_takes_the_fire_point():
    # Of three wounds that pierce 5+ armour, 3 go unsaved, or 2.5 with a 6+ cover save. Of four that do not, 2.67.
    piercing = weapon("assault", "piercing", range=500, S=5, AP=5, shots=3)
    riders = squad(1, (0, 0), weapons=[piercing]) + squad(1, (0, 0), weapons=[STORM])
    blue = [vehicle((100, 100), capacity=2, fire_points=1), riders.that(aboard=0)]
    battle, shot = Table(blue, squad(5, (100, 250), Sv=5), phase="shooting").opening, Shoot(1, 2)
    assert [each(battle, shot).attacks[0].weapon for each in (check_shot, volley_if_grounded)] == [piercing, STORM]
    assert going_to_ground_helps(battle, shot)
