from fractions import Fraction

import pytest

from game.model.rolls import Reason, ReasonCode, RollLimit
from game.odds import chances
from game.rules.dice import Dice, Purpose
from game.rules.wounds import target_numbers
from tests.support.builders import profile


@pytest.mark.parametrize(
    ("BS", "first", "second"),
    [(1, 6, None), (3, 4, None), (4, 3, None), (5, 2, None), (6, 2, 6), (8, 2, 4), (10, 2, 2)],
)
def test_to_hit_with_a_shot(BS, first, second):
    hit, again = target_numbers.to_hit_shooting(BS)
    assert (hit.value, again and again.value) == (first, second)


def test_bs_8_hits_eleven_times_in_twelve():
    first, second = map(chances.pass_chance, target_numbers.to_hit_shooting(8))
    assert first + (1 - first) * second == pytest.approx(Fraction(11, 12))


def test_a_snap_shot_needs_a_6_and_has_no_second_roll():
    hit, again = target_numbers.to_hit_shooting(9, ReasonCode.SNAP_OVERWATCH)
    assert (hit.value, again) == (6, None)


@pytest.mark.parametrize(("S", "needs"), [(10, 2), (7, 2), (6, 3), (5, 4), (4, 5), (3, 6), (2, 6), (1, None)])
def test_to_wound_toughness_5(S, needs):
    assert target_numbers.to_wound(S, 5).value == needs


@pytest.mark.parametrize(("WS", "target", "needs"), [(3, 4, 4), (4, 3, 3), (3, 3, 4), (3, 6, 4), (3, 7, 5), (1, 0, 1)])
def test_to_hit_in_melee(WS, target, needs):
    assert target_numbers.to_hit_melee(WS, target).value == needs


@pytest.mark.parametrize(
    ("saves", "AP", "cover", "needs"),
    [
        ({"Sv": 6}, None, None, 6),
        ({"Sv": 6}, 6, None, None),
        ({"Sv": 3}, 4, None, 3),
        ({"Sv": 3}, 2, 5, 5),
        ({"Sv": 3}, None, 5, 3),
        ({"Sv": 2, "invulnerable": 4}, 1, 5, 4),
        ({"Sv": 1}, None, None, 2),
        ({}, None, None, None),
    ],
)
def test_one_save_the_best_that_is_allowed(saves, AP, cover, needs):
    assert target_numbers.to_save(profile(**saves), AP, cover and Reason(ReasonCode.COVER, (cover,))).value == needs


def test_the_most_common_value_is_the_higher_on_a_tie():
    assert target_numbers.most_common([3, 3, 5]) == 3
    assert target_numbers.most_common([3, 3, 4, 4]) == 4


def test_a_characteristic_test_passes_on_a_1_and_fails_on_a_6():
    assert [chances.characteristic_chance(value) * 6 for value in (0, 1, 3, 6, 10)] == [1, 1, 3, 5, 5]


def test_a_leadership_test_always_passes_on_a_double_1():
    assert [round(chances.leadership_chance(RollLimit(value)) * 36) for value in (-2, 2, 7, 12)] == [1, 1, 21, 36]


def test_dice_are_fair():
    faces = Dice(7).roll(60_000, Purpose.HIT)
    # 20.5 is the chi-squared value that a fair die passes once in a thousand tries.
    assert sum((faces.count(face) - 10_000) ** 2 / 10_000 for face in range(1, 7)) < 20.5


def test_forced_dice_come_first_and_only_for_their_purpose():
    dice = Dice(1)
    dice.force(Purpose.HIT, 6, 1)
    assert dice.roll(3, Purpose.SAVE) == Dice(1).roll(3, Purpose.SAVE)
    assert dice.roll(2, Purpose.HIT) == (6, 1)
    with pytest.raises(ValueError, match="1 to 6"):
        dice.force(Purpose.HIT, 7)
