import pytest

from game.model import events as ev
from game.model.decisions import ChooseFoe, ExtraMove, Pursuit
from game.model.orders import Decline, Pursue, Strike
from game.model.refusals import RefusalCode
from tests.support.builders import PISTOL, Table, squad, terrain, weapon

SWORD = weapon("melee", "sword")
MAUL = weapon("melee", "maul", S=2, AP=4)
RESERVES = squad(1, (1000, 20)), squad(1, (1000, 700))


def fight(blue, orange, *pieces, **options):
    """Blue is unit 0 and orange is unit 2. Each has a unit in reserve, so the battle goes on."""
    return Table([blue, RESERVES[0]], [orange, RESERVES[1]], *pieces, phase="fight", locks=[(0, 2)], **options)


def lines(count, blue=None, orange=None):
    return fight(squad(count, (100, 300), **blue or {}), squad(count, (100, 315), **orange or {}))


def beaten(by, Ld=7, count=5, **orange):
    """Blue strikes first and slays so many, and orange misses."""
    table = lines(count, {"I": 4, "S": 10}, {"Ld": Ld, **orange})
    return table.force(hit=[6] * by + [1] * (2 * count - 2 * by), wound=[6] * by)


def test_ws_3_hits_ws_4_on_4_and_is_hit_on_3():
    table = lines(2, orange={"WS": 4}).force(hit=[3, 4, 2, 3], wound=[1, 1])
    assert [event.hits for event in table.all(ev.HitRolled)] == [1, 1]


@pytest.mark.parametrize(("WS", "hits"), [(6, 2), (7, 1)])
def test_ws_3_hits_ws_6_on_4_and_ws_7_on_5(WS, hits):
    assert lines(2, orange={"WS": WS}).force(hit=[4, 5]).first(ev.HitRolled, unit=0).hits == hits


def test_ws_0_is_hit_automatically_and_does_not_strike():
    table = lines(2, orange={"WS": 0}).force(wound=[1, 1])
    assert [(event.unit, event.hits, event.roll.dice) for event in table.all(ev.HitRolled)] == [(0, 2, ())]


def test_a_model_killed_at_a_higher_step_does_not_strike():
    assert beaten(2).first(ev.HitRolled, unit=2).roll.tries == 3


def test_the_higher_initiative_strikes_first_whoever_is_active():
    assert [event.unit for event in lines(1, orange={"I": 4}).force(hit=[1, 1]).all(ev.HitRolled)] == [2, 0]


def test_models_of_equal_initiative_strike_at_the_same_time():
    table = lines(1).force(hit=[6, 6], wound=[6, 6])
    assert table.first(ev.FightScored).wiped_out == (True, True)
    assert not table.all(ev.Tested)


@pytest.mark.parametrize(
    ("weapons", "attacks"), [([SWORD], 2), ([SWORD, PISTOL], 3), ([PISTOL, PISTOL], 3), ([SWORD] * 3, 3)]
)
def test_two_melee_weapons_give_one_more_attack(weapons, attacks):
    assert lines(1, {"A": 2, "weapons": weapons}).first(ev.HitRolled, unit=0).roll.tries == attacks


@pytest.mark.parametrize(
    ("weapons", "wound", "save"),
    [([MAUL, SWORD], 2, None), ([SWORD, MAUL], 4, 4), ([weapon("pistol", S=9, AP=1)], 4, 4)],
)
def test_a_model_strikes_with_its_first_melee_weapon_and_a_pistol_lends_nothing(weapons, wound, save):
    table = lines(1, {"I": 5, "weapons": weapons}, {"Sv": 4}).force(hit=[6, 1], wound=[6])
    assert (table.first(ev.WoundRolled).roll.needs.value, table.first(ev.SaveRolled).roll.needs.value) == (wound, save)


def test_cover_is_no_help_in_melee():
    table = fight(squad(1, (100, 300), I=5), squad(1, (100, 315)), terrain("ruins", 0, 305, 300, 400))
    assert table.force(hit=[6], wound=[6]).first(ev.SaveRolled).roll.needs.value is None


def test_models_close_in_by_45_metres_and_strike_within_30_of_a_friend_in_contact():
    blue = squad(1, (100, 300)) + squad(1, (100, 212)) + squad(1, (100, 150))
    table = fight(blue, squad(1, (100, 315))).force(hit=[1] * 3)
    assert [step.path[-1][1] for step in table.first(ev.Moved).steps] == pytest.approx([257, 195])
    assert table.first(ev.HitRolled, unit=0).models == (0, 1)


def test_a_unit_that_touches_nobody_after_closing_in_is_no_longer_locked():
    table = fight(squad(1, (100, 300)), squad(1, (100, 410)))
    assert not table.unit(0).locked and not table.all(ev.FightBegan)
    assert fight(squad(1, (100, 300)), squad(1, (100, 405))).all(ev.FightBegan)


def test_the_side_that_lost_one_more_model_tests_at_minus_1():
    table = lines(5).force(hit=[6, 6, 6, 1, 1, 6, 6, 1, 1, 1], wound=[6] * 5, leadership=[3, 3])
    test = table.first(ev.Tested)
    assert (test.unit, test.limit.value, test.passed) == (2, 6, True)
    assert table.unit(0).foes == (2,)


def test_ld_8_that_loses_by_3_and_rolls_7_flees():
    table = beaten(3, Ld=8).force(leadership=[3, 4])
    assert table.first(ev.Tested).limit.value == 5
    assert table.unit(2).fleeing
    assert "fails its break test: 7 against 5. [3, 4] Ld 8, −3 for losing by 3" in table.log


def test_ld_7_that_loses_by_9_holds_on_a_double_1():
    table = beaten(9, count=12).force(leadership=[1, 1])
    assert (table.first(ev.Tested).limit.value, table.unit(2).fleeing) == (-2, False)
    assert "Insane Courage" in table.log


def test_a_draw_has_no_loser():
    table = lines(2).force(hit=[1] * 4)
    assert table.first(ev.FightScored).loser is None and not table.all(ev.Tested)


def test_a_side_that_is_wiped_out_loses_whatever_the_score():
    table = fight(squad(1, (100, 300), A=3), squad(5, (100, 315))).force(hit=[6] * 8, wound=[6] * 8, follow_up=[2])
    assert table.first(ev.FightScored).loser == 0
    assert not table.all(ev.Tested)
    assert table.decision == ExtraMove(1, 2, ev.MoveKind.FOLLOW_UP, 30)


@pytest.mark.parametrize(("dice", "caught"), [([4, 4], True), ([3, 4], True), ([3, 5], False)])
def test_pursuit_adds_the_highest_initiative_and_a_tie_catches(dice, caught):
    table = beaten(2).force(leadership=[6, 6], pursuit=dice, fall_back=[2, 2], follow_up=[3])
    assert table.decision == Pursuit(0, 0, (2,))
    table.give(Pursue(2))
    assert [model.at[1] for model in table.unit(2).models] == ([] if caught else [375] * 3)
    assert table.decision == ExtraMove(0, 0, ev.MoveKind.FOLLOW_UP, 45)


def test_a_unit_that_is_not_chased_falls_back():
    table = beaten(2).force(leadership=[6, 6], fall_back=[1, 2]).give(Decline())
    assert table.unit(2).models[0].at[1] == 360 and not table.all(ev.PursuitRolled)


def sandwich(**values):
    """Blue's unit 0 is between orange's units 2 and 3."""
    blue = [squad(2, (100, 300), I=4, S=10), RESERVES[0]]
    return Table(blue, [squad(2, (100, 315), **values), squad(2, (100, 285))], phase="fight", locks=[(0, 2, 3)])


def test_the_owner_chooses_whom_each_model_strikes():
    table = sandwich().force(hit=[1] * 6)
    assert table.decision == ChooseFoe(0, 0, (0, 1), (2, 3))
    assert table.refuses(Strike(2, (5,))) is RefusalCode.MODEL_NOT_A_CHOICE
    table.give(Strike(3, (1,)), Strike(2))
    assert {(event.target, event.models) for event in table.all(ev.HitRolled, unit=0)} == {(2, (0,)), (3, (1,))}


def test_every_losing_unit_tests_and_a_winner_that_is_still_locked_neither_chases_nor_moves():
    table = sandwich().force(hit=[6, 1, 1, 1, 1], wound=[6], leadership=[6, 6, 1, 2, 1, 1]).give(Strike(2))
    assert [(test.unit, test.limit.value) for test in table.all(ev.Tested, trial="break")] == [(2, 6), (3, 6)]
    assert table.unit(0).foes == (3,)
    assert not table.all(ev.PursuitRolled) and not table.all(ev.DistanceRolled, kind="follow up")


def test_a_fleeing_unit_rolls_once_against_all_its_pursuers():
    blue = [squad(1, (100, 300), I=4, S=10), squad(1, (120, 300), I=4, S=10)]
    table = Table(blue, [squad(3, (100, 315)), RESERVES[1]], phase="fight", locks=[(2, 0, 1)])
    table.force(hit=[6, 1, 1, 1], wound=[6], leadership=[6, 6], pursuit=[1, 5, 6])
    table.give(Strike(0), Pursue(2), Pursue(2))
    chase = table.first(ev.PursuitRolled)
    assert ([dash.total for dash in chase.pursuers], chase.quarry.total, chase.caught) == ([5, 9], 9, True)
