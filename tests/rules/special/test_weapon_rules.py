"""The rules that change a weapon's dice, and random shots. Those about choosing a shot are in test_firing_rules.py."""

import pytest

from game.model import events as ev
from game.model.events import DamageResult, KindOfTest
from game.model.orders import Accept, Aim, Charge, Shoot
from game.model.profiles import ShotDice
from game.model.units import BodyPart
from game.odds.volleys import shot_odds
from tests.rules.special.positions import SHOOT, shooting, troops
from tests.support.builders import Table, squad, terrain, vehicle, weapon

WOOD = terrain("cover", 250, 380, 450, 420, cover=4)


def armed(*rules, count=1, BS=3, **values):
    return squad(
        count, (300, 200), BS=BS, weapons=[weapon("assault", "rifle", rules=rules, **{"range": 366, "S": 3} | values)]
    )


def tank(*rules):
    return vehicle((300, 400), *rules or ["tank"], facing=0)


def fired(table, **dice):
    return table.force(**dice).unopposed(SHOOT)


def left(table):
    return [model.profile.W for model in table.unit(1).models]


@pytest.mark.parametrize(("rules", "kills"), [((), 1 / 4), (("twin",), 3 / 8), (("barbed",), 3 / 8)])
def test_example_one_shot_at_a_model_with_no_save(rules, kills):
    assert shot_odds(shooting(troops(1), rules=rules).opening, SHOOT).lost[1] == pytest.approx(kills)


def test_example_rending_against_a_model_too_tough_to_wound():
    assert shot_odds(shooting(troops(1, T=7, Sv=2), rules=["rending"]).opening, SHOOT).lost[1] == pytest.approx(1 / 12)


def test_example_damage_2_needs_two_wounds_to_kill_a_model_of_w3():
    for wounds, W in (([4, 1], [1, 3, 3, 3, 3]), ([4, 4], [3, 3, 3, 3])):
        table = fired(shooting(troops(5, W=3), 2, ["damage 2"]), hit=[4, 4], wound=wounds)
        assert sorted(left(table)) == W


def test_example_an_armour_breaker_of_s6_glances_armour_12():
    hull = shot_odds(shooting(tank(), rules=["armour-breaker"], S=6).opening, SHOOT).hull
    assert hull.hull_points_lost[1] == pytest.approx(1 / 2 * 11 / 36)


def test_twin_rolls_its_misses_again_on_the_same_number():
    table = fired(shooting(troops(5), 3, ["twin"]), hit=[4, 3, 1, 4, 3], wound=[4, 4])
    hit = table.first(ev.HitRolled)
    assert (hit.second.dice, hit.second.needs.value, len(left(table))) == ((4, 3), 4, 3)
    assert "Twin" in table.log


def test_twin_and_a_high_bs_roll_again_only_once_on_the_better_number():
    table = fired(Table(armed("twin", BS=7), troops(5), phase="shooting"), hit=[1, 1, 6])
    hit = table.first(ev.HitRolled)
    assert (hit.second.needs.value, hit.hits) == (2, 0)


def test_barbed_rolls_its_failures_to_wound_again():
    table = fired(shooting(troops(5), 3, ["barbed"]), hit=[4, 4, 4], wound=[4, 3, 3, 4, 3])
    assert [event.roll.dice for event in table.all(ev.WoundRolled)] == [(4, 3, 3), (4, 3)]
    assert len(left(table)) == 3 and "Barbed" in table.log


def test_a_rending_six_wounds_anything_with_no_armour_save():
    table = fired(shooting(troops(3, T=7, Sv=2), 2, ["rending"]), hit=[4, 4], wound=[5, 6], save=[6])
    assert len(left(table)) == 2 and "Rending" in table.log


def test_rending_wounds_are_taken_first():
    """The cheap model has no armour, so the rending wound is wasted on it, and the other saves the ordinary one."""
    target = troops(1, points=5) + squad(1, (320, 400), key="knight", Sv=2)
    table = fired(shooting(target, 2, ["rending"]), hit=[4, 4], wound=[4, 6], save=[2])
    assert [model.profile.key for model in table.unit(1).models] == ["knight"]


def test_a_rending_wound_still_allows_cover_and_invulnerable_saves():
    for target, pieces in ((troops(1, Sv=2, invulnerable=4), []), (troops(1, Sv=2), [WOOD])):
        table = fired(Table(armed("rending"), target, *pieces, phase="shooting"), hit=[4], wound=[6], save=[4])
        assert table.first(ev.SaveRolled).roll.needs.value == 4 and left(table) == [1]


@pytest.mark.parametrize(("S", "T", "needs"), [(3, 9, 4), (3, 4, 4), (5, 3, 2)])
def test_poison_wounds_on_its_number_or_the_tables_if_that_is_better(S, T, needs):
    table = fired(shooting(troops(3, T=T), 2, ["poison 4"], S), hit=[4, 4], wound=[needs, needs - 1])
    assert len(left(table)) == 2 and ("Poison 4+" in table.log) is (needs == 4)


def test_damage_does_not_carry_over_and_feel_no_pain_is_rolled_once_for_a_wound():
    table = shooting(troops(3, W=2, feel_no_pain=5), 2, ["damage 3"])
    fired(table, hit=[4, 4], wound=[4, 4], feel_no_pain=[5, 4])
    assert table.first(ev.FeelNoPainRolled).roll.dice == (5, 4) and left(table) == [2, 2]
    assert "Damage 3" in table.log


def test_damage_rolls_that_many_hit_locations():
    table = fired(shooting(troops(1, "monster", W=4), 1, ["damage 2"]), hit=[4], wound=[4], location=[1, 3])
    assert table.unit(1).models[0].injuries.hit == (BodyPart.LEFT_LEG, BodyPart.LEFT_ARM)


def test_an_aimed_shot_chooses_only_the_first_location_of_its_damage():
    table = Table(armed("damage 2"), troops(1, "monster", W=4), phase="shooting")
    table.force(hit=[5], wound=[4], location=[1]).unopposed(Shoot(0, 1, aim=Aim(0, BodyPart.RIGHT_ARM)))
    assert set(table.unit(1).models[0].injuries.hit) == {BodyPart.RIGHT_ARM, BodyPart.LEFT_LEG}


@pytest.mark.parametrize("rule", ["rending", "poison 2", "damage 3", "barbed"])
@pytest.mark.parametrize(("S", "die", "HP"), [(5, 6, 3), (6, 5, 3), (6, 6, 2)])
def test_the_rules_of_wounding_do_nothing_to_a_vehicle(rule, S, die, HP):
    assert left(fired(shooting(tank(), 1, [rule], S), hit=[4], armour=[die, 6])) == [HP]


def test_an_armour_breaker_keeps_the_higher_of_two_dice():
    table = fired(shooting(tank(), 2, ["armour-breaker"], 6), hit=[4, 4], armour=[6, 1, 5, 5])
    assert table.first(ev.ArmourRolled).roll.dice == (6, 5) and left(table) == [2]
    assert "Armour-breaker" in table.log


@pytest.mark.parametrize(
    ("rules", "AP", "result"),
    [
        ((), None, DamageResult.WEAPON_DESTROYED),
        (("armour-breaker",), None, DamageResult.IMMOBILISED),
        (("armour-breaker",), 2, DamageResult.IMMOBILISED),
        (("armour-breaker",), 1, DamageResult.EXPLODES),
    ],
)
def test_an_armour_breaker_rolls_for_damage_as_ap_2_at_worst(rules, AP, result):
    target = vehicle((300, 400), "tank", facing=0, weapons=[weapon("heavy", range=100, S=3)])
    table = fired(Table(armed(*rules, S=8, AP=AP), target, phase="shooting"), hit=[4], armour=[6, 6], damage=[5])
    assert table.first(ev.DamageRolled).damage is result


def test_an_armour_breaker_pierces_no_more_of_the_armour_of_troops():
    assert left(fired(shooting(troops(1, Sv=4), 1, ["armour-breaker"]), hit=[4], wound=[4], save=[4])) == [1]


@pytest.mark.parametrize(("rules", "needs"), [((), 4), (("ignores cover",), 6)])
def test_ignoring_cover_leaves_only_the_armour_save(rules, needs):
    table = fired(Table(armed(*rules), troops(1, Sv=6), WOOD, phase="shooting"), hit=[4], wound=[4], save=[5])
    assert table.first(ev.SaveRolled).roll.needs.value == needs and ("Ignores cover" in table.log) is bool(rules)


@pytest.mark.parametrize(("rules", "HP"), [((), 3), (("ignores cover",), 2)])
def test_ignoring_cover_ignores_a_jink(rules, HP):
    table = shooting(tank("skimmer"), 1, rules, 6).force(hit=[4], armour=[6], save=[6]).give(SHOOT, Accept())
    assert left(table) == [HP]


@pytest.mark.parametrize(("dice", "grounded"), [([3, 4], False), ([4, 4], True)])
def test_a_loss_to_pinning_calls_for_a_test_to_stay_up(dice, grounded):
    table = fired(shooting(troops(9), 2, ["pinning"]), hit=[4, 4], wound=[4, 4], leadership=dice)
    assert len(table.all(ev.Tested, trial=KindOfTest.PINNING)) == 1 and bool(table.all(ev.WentToGround)) is grounded


def test_a_pinned_unit_loses_its_next_turn_and_no_more():
    table = shooting([troops(9), squad(1, (900, 600))], 1, ["pinning"])
    fired(table, hit=[4], wound=[4], leadership=[6, 6])
    assert table.skip_to("movement", 1).decision.units == (2,)
    assert not table.skip_to("movement", 0, round=2).unit(1).grounded


def test_pinning_needs_a_model_lost_to_that_very_weapon():
    firers = armed("pinning") + squad(1, (320, 200), key="other", weapons=[weapon("assault", range=366, S=3)])
    table = fired(Table(firers, troops(9, W=2), phase="shooting"), hit=[4, 4], wound=[4, 4])
    assert len(left(table)) == 8 and not table.all(ev.Tested)


def test_the_fearless_are_never_pinned():
    table = fired(shooting(troops(9, "fearless"), 1, ["pinning"]), hit=[4], wound=[4], leadership=[6, 6])
    assert len(left(table)) == 8 and not table.all(ev.WentToGround)


def test_pinning_overwatch_stops_a_charge():
    table = Table(squad(9, (300, 260)), armed("pinning"), phase="charge")
    table.force(hit=[6], wound=[4], leadership=[6, 6], charge=[6, 6]).give(Charge(0, 1), Accept())
    assert table.all(ev.WentToGround, unit=0) and not table.all(ev.Locked)


@pytest.mark.parametrize(
    ("kind", "dice", "shots"),
    [("d3", [2, 5], 1 + 3), ("d3", [3, 4], 2 + 2), ("d6", [1, 6], 7), ("2d6", [1, 2, 3, 4], 10)],
)
def test_random_shots_are_rolled_for_each_weapon(kind, dice, shots):
    table = fired(Table(armed(count=2, shot_dice=ShotDice(kind)), troops(12), phase="shooting"), shots=dice)
    assert len(table.first(ev.HitRolled).roll.dice) == shots and f"for its shots: {shots} shots" in table.log
