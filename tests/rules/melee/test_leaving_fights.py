"""Withdrawing, hit and run, and what a unit that breaks or has gone to ground may do."""

import random

import pytest

from game.model import events as ev
from game.model.decisions import Act, CombatReform, ExtraMove, LeaveFight, Pursuit, Withdrawal
from game.model.orders import Accept, Charge, Decline, EndPhase, Move, Run, Shoot, Withdraw
from game.model.refusals import RefusalCode
from game.model.units import Down, Grounded
from game.rules.movement.planners import planner_for
from tests.support.builders import PISTOL, Table, regiment, squad, terrain, vehicle

HARMLESS = {"S": 1, "T": 6}
FAR = squad(1, (1000, 60)), squad(1, (1000, 660))


def locked(own=None, foe=None, *pieces, phase="movement", **values):
    """Blue's unit 0 touches orange's unit 2, which stands below it."""
    own, foe = own or squad(3, (300, 300), **HARMLESS), foe or squad(3, (300, 315), **HARMLESS)
    return Table([own, FAR[0]], [foe, FAR[1]], *pieces, phase=phase, locks=[(0, 2)], retreats=True, **values)


def test_a_locked_squad_is_offered_apart_from_the_units_that_can_move():
    table = locked()
    assert table.decision == Act(0, "movement", (1,), (), (0,))
    assert table.give(table.shift(1, (0, 10))).decision == Withdrawal(0, (0,))
    assert table.give(Decline()).battle.phase == "shooting" and not table.all(ev.Tested)


@pytest.mark.parametrize(("die", "passes"), [(2, True), (3, False)])
def test_it_tests_on_its_lowest_initiative(die, passes):
    table = locked(squad(3, (300, 300), I=2).led_by(I=6)).force(initiative=[die]).give(Withdraw(0))
    assert (table.decision == ExtraMove(0, 0, ev.MoveKind.WITHDRAW, 90)) is passes


def test_it_moves_out_and_does_nothing_more_that_turn():
    table = locked(squad(3, (300, 300), weapons=[PISTOL])).force(initiative=[1]).give(Withdraw(0))
    table.give(table.shift(0, (0, -90)))
    assert not table.unit(0).locked and not table.unit(2).locked and "blue0 withdraws 90 m." in table.log
    assert table.refuses(table.shift(0, (0, -1))) is RefusalCode.WITHDREW
    table.give(EndPhase())
    assert table.refuses(Shoot(0, 2)) is table.refuses(Run(0)) is RefusalCode.WITHDREW
    assert table.give(EndPhase()).battle.side == 1
    assert not table.skip_to("charge", round=2).refuses(Charge(0, 2))


def test_every_model_must_get_clear():
    table = locked().force(initiative=[1]).give(Withdraw(0))
    assert table.refuses(table.shift(0, (0, -14))) is RefusalCode.NEAR_ENEMY
    assert table.refuses(table.shift(0, (0, -91))) is RefusalCode.TOO_FAR
    paths = table.shift(0, (0, -15)).paths
    assert table.refuses(Move(0, (paths[0][:1], *paths[1:]))) is RefusalCode.NEAR_ENEMY
    assert not table.refuses(Move(0, paths))


@pytest.mark.parametrize(("die", "then"), [(6, []), (1, [Decline()])])
def test_one_that_fails_or_stays_strikes_no_blows_in_that_turn_only(die, then):
    table = locked().force(initiative=[die]).give(Withdraw(0), *then)
    assert table.refuses(Withdraw(0)) is RefusalCode.TRIED_TO_WITHDRAW
    table.skip_to("movement", side=1)
    assert table.all(ev.HitRolled, unit=2) and not table.all(ev.HitRolled, unit=0)
    assert table.skip_to("movement", round=2).all(ev.HitRolled, unit=0)


def test_a_model_that_cannot_move_is_left_behind():
    table = locked().hurt(0, 0, down=Down.COLLAPSED).force(initiative=[1]).give(Withdraw(0))
    table.give(planner_for(table.battle, table.unit(0), 90).toward((330, 200)).order)
    assert table.first(ev.ModelsLost).models == (0,) and not table.unit(0).locked


def test_a_failed_climb_can_leave_it_in_the_fight():
    table = locked(None, None, terrain("climbable", 0, 280, 600, 295)).force(initiative=[1], climb=[6])
    table.give(Withdraw(0))
    assert table.give(table.shift(0, (0, -50))).unit(0).foes == (2,)


@pytest.mark.parametrize(
    ("own", "code"),
    [
        (squad(3, (300, 300), rules=["fearless"]), RefusalCode.SPECIAL_RULE),
        (squad(3, (300, 300)).that(grounded=Grounded.DROPPED), RefusalCode.GROUNDED),
        (regiment(10, (320, 307.5)), RefusalCode.ONLY_SQUADS),
        (vehicle((300, 292.5), "walker"), RefusalCode.ONLY_SQUADS),
    ],
)
def test_who_cannot_withdraw(own, code):
    table = locked(own)
    assert table.refuses(Withdraw(0)) is code and not table.decision.withdrawers
    assert table.refuses(Withdraw(1)) is RefusalCode.NOT_LOCKED


def raiders(at=(300, 300), **values):
    return squad(3, at, rules=["hit and run"], **HARMLESS | values)


@pytest.mark.parametrize("side", [0, 1])
def test_hit_and_run_leaves_after_the_round_in_either_turn_and_nobody_follows(side):
    table = locked(raiders(), phase="fight", side=side).force(initiative=[3], hit_and_run=[2, 5])
    assert table.decision == LeaveFight(0, 0) and table.all(ev.FightScored)
    assert table.give(Accept()).decision == ExtraMove(0, 0, ev.MoveKind.HIT_AND_RUN, 105)
    table.give(table.shift(0, (0, -105)))
    assert not table.unit(2).locked and not table.all(ev.DistanceRolled, unit=2) and not table.all(ev.PursuitRolled)


@pytest.mark.parametrize("answer", [Accept(), Decline()])
def test_failing_or_declining_costs_nothing(answer):
    table = locked(raiders(), phase="fight").force(initiative=[4]).give(answer)
    assert table.unit(0).foes == (2,) and table.battle.side == 1


def test_the_active_side_goes_first_and_the_other_is_then_free_already():
    table = locked(raiders(), raiders((300, 315)), phase="fight", side=1).force(initiative=[1])
    assert table.decision == LeaveFight(1, 2)
    table.give(Accept())
    assert isinstance(table.give(table.shift(2, (0, 30))).decision, Act)


def test_a_unit_that_breaks_does_not_hit_and_run():
    table = locked(raiders(T=1), squad(3, (300, 315), S=6, T=6), phase="fight")
    table.force(hit=[1, 1, 1, 6, 1, 1], wound=[6], leadership=[6, 6])
    assert isinstance(table.decision, Pursuit) and not isinstance(table.give(Decline()).decision, LeaveFight)


def test_a_regiment_backs_out_at_half_speed_and_makes_no_reform():
    own, foe = (
        regiment(10, (300, 300), rules=["hit and run"], **HARMLESS),
        regiment(10, (300, 300), facing=0, **HARMLESS),
    )
    table = locked(own, foe, phase="fight").force(initiative=[1], hit_and_run=[2, 2]).give(Accept())
    table.give(planner_for(table.battle, table.unit(0), 60).toward((300, 200), 180).order)
    assert table.unit(0).gap_to(table.unit(2)) == pytest.approx(30, abs=0.1) and not table.unit(0).locked
    assert table.decision == CombatReform(1, 2, None)


def test_a_fleeing_unit_takes_no_climb_test():
    runners = squad(3, (300, 300)).that(fleeing=True)
    table = Table([runners, FAR[0]], FAR[1], terrain("climbable", 0, 260, 1080, 280), phase="rally")
    table.force(leadership=[6, 6], fall_back=[3, 3], climb=[6])
    assert table.unit(0).centre[1] == pytest.approx(210) and not table.all(ev.Tested, trial="climb")


@pytest.mark.parametrize("seed", range(20))
def test_a_unit_that_breaks_never_stays_in_contact(seed):
    """A wall is at its back, and friends stand where it would stop."""
    rng = random.Random(seed)
    crowd = squad(8, (rng.uniform(230, 300), rng.uniform(200, 275)), step=(16, 0))
    own = rng.choice([squad(4, (300, 300), Ld=2, S=1), regiment(10, (320, 307.5), Ld=2, S=1)])
    crowd = crowd if not own.files else squad(8, (260, 250), step=(16, 0))
    wall = terrain("climbable", 0, 262 if own.files else 283, 1080, 272 if own.files else 292)
    table = Table([own, crowd], squad(4, (300, 315), T=6, S=6, I=9), wall, phase="fight", locks=[(0, 2)])
    table.force(hit=[6, 6, 1, 1], wound=[6, 6], leadership=[6, 6], fall_back=[1, rng.randint(1, 3)], climb=[6])
    table.give(Decline())
    assert table.unit(0).fleeing and table.unit(0).gap_to(table.unit(2)) >= 15 - 1e-6


@pytest.mark.parametrize("grounded", [None, Grounded.DROPPED])
def test_a_squad_that_has_gone_to_ground_does_not_follow_up(grounded):
    table = locked(squad(1, (300, 300), I=9).that(grounded=grounded), squad(1, (300, 315)), phase="fight")
    table.force(hit=[6], wound=[6])
    assert not table.unit(2).models and isinstance(table.decision, ExtraMove) is (grounded is None)


@pytest.mark.parametrize("grounded", [None, Grounded.DROPPED])
def test_nor_does_it_pursue(grounded):
    table = locked(squad(1, (300, 300), I=9, T=9).that(grounded=grounded), squad(3, (300, 315)), phase="fight")
    table.force(hit=[6], wound=[6], leadership=[6, 6])
    assert table.all(ev.Fled) and isinstance(table.decision, Pursuit) is (grounded is None)
