import pytest

from game.model.refusals import RefusalCode
from game.odds.powers import power_odds
from tests.support.builders import Table, squad
from tests.support.powers import bolt, cast, caster, power


def odds_of(spell, target, *friends, **values):
    blue = [caster((300, 200), spell, **values), squad(5, (400, 200)), *friends]
    return power_odds(Table(blue, squad(3, (300, 400), Sv=4), phase="shooting").opening, cast(target))


@pytest.mark.parametrize(("needs", "ways"), [(2, 35), (3, 35), (4, 33), (5, 30), (6, 26), (7, 21), (8, 15), (12, 1)])
def test_a_number_is_cast_on_two_dice_but_never_on_a_double_one(needs, ways):
    odds = odds_of(power(cast=needs, stats={"T": 1}), 1)
    assert (odds.works, odds.backfires) == pytest.approx((ways / 36, 1 / 36))


@pytest.mark.parametrize(("rules", "chance"), [((), 21 / 36), (("army banner",), 119 / 144), (("fearless",), 1)])
def test_an_order_has_the_chance_of_a_leadership_test_and_no_risk(rules, chance):
    odds = odds_of(power(cast=None, stats={"T": 1}), 1, rules=rules)
    assert (odds.works, odds.backfires) == pytest.approx((chance, 0))


def test_a_weapon_hits_with_every_shot():
    # Three hits, each of which wounds on 3+ and is saved on 4+.
    assert odds_of(bolt(), 2).losses[2].lost == pytest.approx((8 / 27, 12 / 27, 6 / 27, 1 / 27))


def test_a_weapon_meets_the_stats_that_its_own_power_leaves():
    cursed = power(target="enemy", range=240.0, weapon=bolt().weapon, stats={"T": -1})
    assert odds_of(cursed, 2).losses[2].mean == pytest.approx(3 * 5 / 6 / 2)


def test_a_blast_never_scatters():
    # The circle on the middle model touches all three.
    losses = odds_of(bolt(shots=1, rules=("blast 20",)), 2).losses
    assert losses[2].mean == pytest.approx(3 * 2 / 3 / 2)


def test_an_illegal_power_has_a_refusal_and_no_odds():
    assert odds_of(bolt(), 1).code is RefusalCode.NOT_AN_ENEMY
