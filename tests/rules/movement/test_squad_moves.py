import math

import pytest

from game.model import events as ev
from game.model.decisions import ExtraMove
from game.model.orders import Charge, Decline, EndPhase, Move, Run, Shoot
from game.model.refusals import RefusalCode
from game.rules.engine import Refused
from tests.support.builders import CARBINE, Table, squad, terrain

FAR_OFF = squad(1, (1000, 700))


def moving(blue, *pieces, orange=FAR_OFF, phase="movement"):
    return Table(blue, orange, *pieces, phase=phase)


def test_infantry_move_up_to_90_metres():
    table = moving(squad(3, (100, 100)))
    assert not table.refuses(table.shift(0, (0, 90)))
    assert table.refuses(table.shift(0, (0, 90.01))) is RefusalCode.TOO_FAR


def test_a_profile_may_give_another_move():
    table = moving(squad(1, (100, 100), move=150))
    assert not table.refuses(table.shift(0, (90, 120)))


def test_30_metres_of_open_ground_leave_30_into_woods():
    table = moving(squad(1, (100, 100)), terrain("woods", 0, 130, 300, 400))
    assert not table.refuses(table.shift(0, (0, 60)))
    assert table.refuses(table.shift(0, (0, 60.01))) is RefusalCode.TOO_FAR


def test_wholly_inside_woods_it_moves_45_metres():
    table = moving(squad(1, (100, 200)), terrain("woods", 0, 130, 300, 400))
    assert not table.refuses(table.shift(0, (0, 45)))
    assert table.refuses(table.shift(0, (0, 45.01))) is RefusalCode.TOO_FAR


def test_overlapping_difficult_areas_cost_double_once():
    table = moving(squad(1, (100, 200)), terrain("woods", 0, 130, 300, 400), terrain("ruins", 0, 150, 200, 300))
    assert not table.refuses(table.shift(0, (0, 45)))


@pytest.mark.parametrize("way", [90, -90])
def test_the_edge_of_difficult_ground_is_open(way):
    table = moving(squad(1, (200, 130)), terrain("woods", 0, 130, 300, 400))
    assert not table.refuses(table.shift(0, (way, 0)))


def test_a_refused_order_says_why_and_changes_nothing():
    table = moving(squad(1, (100, 100)))
    before = table.battle, table.decision, len(table.engine.events)
    with pytest.raises(Refused, match="Too far by 12 m"):
        table.give(table.shift(0, (0, 102)))
    assert (table.battle, table.decision, len(table.engine.events)) == before


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (Move(9, ()), RefusalCode.NO_SUCH_UNIT),
        (Move(-1, ()), RefusalCode.NO_SUCH_UNIT),
        (Move(1, (((1000, 700),),)), RefusalCode.NOT_YOURS),
        (Move(0, ()), RefusalCode.WRONG_COUNT),
        (Move(0, ((),)), RefusalCode.BAD_PATH),
        (Move(0, (((120, 100), (130, 100)),)), RefusalCode.BAD_PATH),
        (Move(0, (((100, 100), (math.nan, 100)),)), RefusalCode.MALFORMED),
        (Shoot(0, 1), RefusalCode.WRONG_ANSWER),
        (Decline(), RefusalCode.WRONG_ANSWER),
    ],
)
def test_a_malformed_order_is_refused(order, code):
    assert moving(squad(1, (100, 100))).refuses(order) is code


@pytest.mark.parametrize("kind", ["impassable", "building"])
def test_no_part_of_a_base_enters_impassable_ground(kind):
    table = moving(squad(1, (100, 100)), terrain(kind, 107.5, 120, 200, 130))
    assert not table.refuses(table.shift(0, (0, 80)))
    assert table.refuses(table.shift(0, (0.5, 80))) is RefusalCode.IMPASSABLE
    assert table.refuses(table.shift(0, (40, 60))) is RefusalCode.IMPASSABLE


def test_it_passes_through_friends_but_does_not_stop_on_them():
    table = moving([squad(1, (100, 100)), squad(1, (100, 140))])
    assert not table.refuses(table.shift(0, (0, 55)))
    assert table.refuses(table.shift(0, (0, 54))) is RefusalCode.OVERLAP


def test_it_neither_passes_through_enemies_nor_ends_within_15_metres():
    table = moving(squad(1, (100, 100)), orange=squad(1, (100, 150)))
    assert table.refuses(table.shift(0, (0, 90))) is RefusalCode.THROUGH_ENEMY
    assert not table.refuses(table.shift(0, (0, 20)))
    assert table.refuses(table.shift(0, (0, 20.1))) is RefusalCode.NEAR_ENEMY


def test_a_model_that_does_not_move_may_stay_near_an_enemy():
    table = moving(squad(2, (100, 100), step=(0, -20)), orange=squad(1, (100, 120)))
    assert not table.refuses(Move(0, (((100, 100),), ((100, 80), (120, 80)))))


def test_it_ends_on_the_table():
    table = moving(squad(1, (50, 50)))
    assert not table.refuses(table.shift(0, (-42.5, 0)))
    assert table.refuses(table.shift(0, (-43, 0))) is RefusalCode.OFF_TABLE


def test_a_squad_ends_in_one_chain_with_gaps_of_30_metres_at_most():
    table = moving(squad(2, (100, 100)))
    assert not table.refuses(Move(0, (((100, 100),), ((120, 100), (145, 100)))))
    assert table.refuses(Move(0, (((100, 100),), ((120, 100), (146, 100))))) is RefusalCode.CHAIN


def test_a_broken_chain_may_stay_still_or_come_15_metres_closer():
    table = moving(squad(2, (100, 100), step=(300, 0)))
    assert not table.refuses(table.shift(0))
    found = [table.refuses(Move(0, (((100, 100), (100 + metres, 100)), ((400, 100),)))) for metres in (0.01, 14.9, 15)]
    assert found == [RefusalCode.CHAIN_NO_CLOSER, RefusalCode.CHAIN_NO_CLOSER, None]
    assert table.refuses(table.shift(0, (0, 50))) is RefusalCode.CHAIN_NO_CLOSER


def test_a_chain_that_is_only_just_broken_need_only_be_mended():
    table = moving(squad(2, (100, 100), step=(50, 0)))
    assert not table.refuses(Move(0, (((100, 100), (105, 100)), ((150, 100),))))


def test_a_unit_moves_once_and_not_while_locked():
    table = Table(
        [squad(1, (100, 100)), squad(1, (300, 100)), squad(1, (500, 100))],
        squad(1, (300, 115)),
        phase="movement",
        locks=[(1, 3)],
    )
    table.give(table.shift(0, (0, 10)))
    assert table.refuses(table.shift(0, (0, 10))) is RefusalCode.MOVED
    assert table.refuses(table.shift(1, (0, -40))) is RefusalCode.LOCKED
    assert table.decision.units == (2,)


def test_dangerous_ground_tests_once_for_each_area_and_allows_no_save():
    pieces = terrain("dangerous", 0, 90, 300, 110), terrain("dangerous", 0, 120, 300, 130)
    table = moving(squad(2, (100, 100), Sv=2, invulnerable=2), *pieces).force(danger=[2, 6, 3, 1])
    table.give(table.shift(0, (0, 35), (5, -10), (0, 10)))
    assert table.first(ev.DangerTested).models == (0, 0, 1, 1)
    assert [model.id for model in table.unit(0).models] == [0]
    assert not table.all(ev.SaveRolled)


def test_feel_no_pain_ignores_a_wound_from_dangerous_ground():
    table = moving(squad(1, (100, 100), feel_no_pain=5), terrain("dangerous", 0, 90, 300, 110))
    table.force(danger=[1], feel_no_pain=[5]).give(table.shift(0, (0, 30)))
    assert table.unit(0).models
    assert not table.dice.unused


def test_a_model_that_stays_in_dangerous_ground_does_not_test():
    table = moving(squad(1, (100, 100)), terrain("dangerous", 0, 90, 300, 110))
    assert not table.give(table.shift(0)).all(ev.DangerTested)


@pytest.mark.parametrize(("die", "ends"), [(2, 180), (3, 130)])
def test_climbing_tests_the_lowest_initiative_and_stops_at_the_edge_on_a_failure(die, ends):
    table = moving(squad(1, (100, 100), I=5) + squad(1, (120, 100), I=2), terrain("climbable", 0, 130, 300, 140))
    table.force(climb=[die]).give(table.shift(0, (0, 80)))
    assert [model.at[1] for model in table.unit(0).models] == pytest.approx([ends, ends], abs=0.02)


def test_climbable_ground_is_difficult():
    table = moving(squad(1, (100, 100)), terrain("climbable", 0, 130, 300, 140))
    assert table.refuses(table.shift(0, (0, 80.1))) is RefusalCode.TOO_FAR


def test_a_file_that_fails_to_climb_queues_at_the_edge():
    table = moving(squad(3, (100, 110), step=(0, -20)), terrain("climbable", 0, 130, 300, 140))
    table.force(climb=[6]).give(table.shift(0, (0, 80)))
    assert [model.at[1] for model in table.unit(0).models] == pytest.approx([130, 115, 100], abs=1.1)


def test_a_run_is_d6_times_15_metres_and_difficult_ground_halves_it():
    table = moving(squad(1, (100, 200)), terrain("woods", 0, 130, 300, 400), phase="shooting")
    table.force(run=[4]).give(Run(0))
    assert table.decision == ExtraMove(0, 0, ev.MoveKind.RUN, 60)
    assert not table.refuses(table.shift(0, (0, 30)))
    assert table.refuses(table.shift(0, (0, 31))) is RefusalCode.TOO_FAR


def test_a_unit_that_ran_neither_shoots_nor_charges():
    blue = [squad(1, (100, 100), weapons=[CARBINE]), squad(1, (140, 100))]
    table = moving(blue, orange=squad(1, (100, 200)), phase="shooting").give(Run(0), Decline())
    assert table.refuses(Shoot(0, 2)) is RefusalCode.RAN
    assert table.give(EndPhase()).refuses(Charge(0, 2)) is RefusalCode.RAN
