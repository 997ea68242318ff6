"""Blue's regiment is five wide and two deep. Its front is at y = 200, from x = 262.5 to 337.5."""

import pytest

from game.model import events as ev
from game.model.decisions import GoToGround
from game.model.orders import BreakRanks, Charge, EndPhase, Move, Reform, Shoot
from game.model.refusals import RefusalCode
from game.rules.eligibility import cannot_charge, cannot_move
from game.rules.melee.ranks_and_flanks import counting_ranks
from game.rules.movement.planners import planner_for, reform_plan
from tests.support.builders import PISTOL, Table, regiment, squad, terrain, vehicle

RIVER = terrain("impassable", 0, 215, 290, 245), terrain("impassable", 310, 215, 1080, 245)


def column(*pieces, friend=None, enemy=(1000, 700), **state):
    blue = [regiment(10, (300, 200), weapons=[PISTOL]).that(**state), friend or squad(1, (1000, 20), weapons=[PISTOL])]
    return Table(blue, squad(9, enemy, step=(-20, 0), T=9, weapons=[PISTOL]), *pieces, phase="movement")


def next_turn(table):
    return table.skip_to("movement", round=table.battle.round + 1)


def test_it_breaks_ranks_and_moves_in_the_same_phase_as_a_squad():
    table = column().give(BreakRanks(0))
    assert counting_ranks(table.unit(0)) == 0 and "blue0 breaks ranks." in table.log
    assert table.give(table.shift(0, (90, 0))).unit(0).centre == pytest.approx((390, 185))


def test_only_a_regiment_in_its_ranks_that_has_yet_to_move_can():
    table = column()
    assert table.refuses(BreakRanks(1)) is RefusalCode.MOVES_OTHERWISE
    assert column().give(BreakRanks(0)).refuses(BreakRanks(0)) is RefusalCode.MOVES_OTHERWISE
    assert table.give(table.steer(0, (300, 210, 180))).refuses(BreakRanks(0)) is RefusalCode.MOVED


def test_it_files_over_a_narrow_bridge_and_forms_up_beyond():
    table = column(*RIVER)
    assert table.refuses(table.steer(0, (300, 260, 180))) is RefusalCode.BLOCKED
    table.give(BreakRanks(0))
    for _ in range(2):
        next_turn(table.give(planner_for(table.battle, table.unit(0)).toward((300, 340)).order))
    table.give(reform_plan(table.battle, Reform(0, 180, 5)).order)
    assert counting_ranks(table.unit(0)) == 2 and min(model.at[1] for model in table.unit(0).models) > 245
    assert "blue0 forms up, 5 wide and 2 deep." in table.log


def test_it_can_climb():
    table = column(terrain("climbable", 0, 210, 1080, 215)).force(climb=[3]).give(BreakRanks(0))
    assert table.give(table.shift(0, (0, 80))).first(ev.Tested).trial == "climb"
    assert table.unit(0).centre == pytest.approx((300, 265))


@pytest.mark.parametrize(("die", "ranks"), [(3, 2), (4, 0)])
def test_forming_up_across_a_wall_takes_a_climbing_test(die, ranks):
    table = column(terrain("climbable", 0, 210, 1080, 212)).force(climb=[1, die]).give(BreakRanks(0))
    # The front rank climbs over, and the second stays behind the wall.
    paths = [(m.at, (m.at[0], m.at[1] + (30 if m.at[1] > 185 else 20))) for m in table.unit(0).models]
    next_turn(table.give(Move(0, tuple(paths)))).give(Reform(0, 180, 5))
    assert len(table.all(ev.Tested, trial="climb")) == 2 and counting_ranks(table.unit(0)) == ranks
    assert cannot_move(table.unit(0)).code is RefusalCode.MOVED


def test_forming_up_takes_a_whole_move_in_a_later_turn():
    table = column(enemy=(400, 300)).give(BreakRanks(0))
    assert table.refuses(Reform(0, 180, 5)) is RefusalCode.BROKE_RANKS
    assert not next_turn(table).unit(0).block, "it does not form up by itself"
    table.give(Reform(0, 180, 5))
    assert table.refuses(table.steer(0, (300, 210, 180))) is RefusalCode.MOVED
    assert cannot_charge(table.unit(0)).code is RefusalCode.REFORMED
    assert table.give(EndPhase()).unopposed(Shoot(0, 2)).first(ev.HitRolled).roll.needs.value == 4
    assert not next_turn(table).skip_to("charge").refuses(Charge(0, 2))


def test_every_model_must_be_within_a_move_of_the_block():
    def strung_out(step):
        table = column().give(BreakRanks(0))
        for share in (1, 2):
            ends = [(300 + step * (index - 4.5) * share / 2, 185.0) for index in range(10)]
            starts = sorted(table.unit(0).models, key=lambda model: model.at)
            paths = {model.id: (model.at, end) for model, end in zip(starts, ends, strict=True)}
            next_turn(table.give(Move(0, tuple(paths[id] for id in range(10)))))
        return table

    # The block's outer files are 30 m from its middle, and the end of the line is 4.5 steps from it.
    assert strung_out(30).refuses(Reform(0, 180, 5)) is RefusalCode.TOO_SPREAD_TO_FORM
    assert not strung_out(30).refuses(Reform(0, 180, 10))


def test_out_of_ranks_it_fires_snap_shots_and_cannot_charge_embark_or_go_to_ground():
    table = column(enemy=(400, 300), friend=vehicle((300, 140), facing=90, capacity=20)).give(BreakRanks(0))
    assert table.refuses(Move(0, table.shift(0).paths, embark=1)) is RefusalCode.ONLY_SQUADS
    assert table.give(EndPhase()).unopposed(Shoot(0, 2)).first(ev.HitRolled).roll.needs.value == 6
    assert "out of ranks" in table.log and cannot_charge(table.unit(0)).code is RefusalCode.OUT_OF_RANKS
    assert not isinstance(table.skip_to("shooting", side=1).give(Shoot(2, 0)).decision, GoToGround)
