import cmath
import math

import pytest

from game.model import events as ev
from game.model.decisions import Overwatch
from game.model.orders import Accept, Charge, EndPhase
from game.model.refusals import RefusalCode
from game.model.units import Grounded, TurnFlag
from game.odds.chances import charge_chance
from game.rules.melee.charge_path import ChargePath
from tests.support.builders import CARBINE, Table, squad, terrain, vehicle, weapon
from tests.support.invariants.battle import gaps

HAIL = weapon("assault", range=500, S=10, shots=3)
# It could charge too, so the phase waits after the charge that is under test.
SPARE = squad(1, (20, 150))


def charging(metres, *pieces, blue=None, orange=None, **values):
    blue, orange = blue or squad(1, (100, 100)), orange or squad(1, (100, 115 + metres), **values)
    return Table([blue, SPARE], [orange, squad(1, (20, 20))], *pieces, phase="charge")


def needs(table):
    return ChargePath(table.battle, table.unit(0), table.unit(2)).needs


def test_100_metres_of_open_ground_need_a_7():
    assert needs(charging(100)) == 7
    assert charge_chance(7) == 21 / 36
    assert charging(100).force(charge=[3, 4]).give(Charge(0, 2)).unit(0).foes == (2,)


def test_40_metres_of_it_difficult_cost_140_and_need_a_10():
    woods = terrain("woods", 0, 130, 1080, 170)
    table = charging(100, woods).force(charge=[4, 5]).give(Charge(0, 2))
    assert (table.first(ev.ChargeRolled).cost, table.first(ev.ChargeRolled).reaches) == (pytest.approx(140), False)
    assert charge_chance(needs(charging(100, woods))) == 6 / 36
    assert charging(100, woods).force(charge=[5, 5]).give(Charge(0, 2)).unit(0).locked


def test_a_roll_equal_to_the_gap_reaches():
    assert (needs(charging(105)), needs(charging(105.1)), needs(charging(180))) == (7, 8, 12)


def test_a_charge_that_falls_short_stays_exactly_where_it_started():
    table = charging(100).force(charge=[3, 3]).give(Charge(0, 2))
    assert table.unit(0).models == table.opening.units[0].models
    assert table.refuses(Charge(0, 2)) is RefusalCode.DECLARED


def test_the_target_must_be_in_sight_and_within_180_metres():
    assert charging(181).refuses(Charge(0, 2)) is RefusalCode.OUT_OF_RANGE
    assert charging(100, terrain("building", 90, 150, 110, 160)).refuses(Charge(0, 2)) is RefusalCode.OUT_OF_SIGHT


@pytest.mark.parametrize(
    ("state", "code"),
    [
        ({"fleeing": True}, RefusalCode.FLEEING),
        ({"grounded": Grounded.DROPPED}, RefusalCode.GROUNDED),
        ({"turn_flags": (TurnFlag.RALLIED,)}, RefusalCode.RALLIED),
    ],
)
def test_who_cannot_charge(state, code):
    assert charging(50, blue=squad(1, (100, 100)).that(**state)).refuses(Charge(0, 2)) is code


def test_a_charge_goes_round_impassable_ground():
    assert needs(charging(100, terrain("impassable", 40, 150, 160, 160))) == 12
    assert needs(charging(100, terrain("impassable", 0, 170, 400, 180))) is None


def test_every_model_moves_into_contact_where_it_can():
    blue = squad(4, (100, 100)) + squad(1, (100, 30))
    table = charging(0, blue=blue, orange=squad(4, (100, 175))).force(charge=[2, 3]).give(Charge(0, 2))
    apart = gaps(table.unit(0).models, table.unit(2).models).min(axis=1)
    assert apart == pytest.approx([0, 0, 0, 0, 130 - 75], abs=0.01)


def test_chargers_touch_no_bystander():
    table = Table([squad(6, (60, 100)), SPARE], [squad(1, (100, 170)), squad(2, (125, 170))], phase="charge")
    table.force(charge=[6, 6]).give(Charge(0, 2))
    assert gaps(table.unit(0).models, table.unit(3).models).min() > 1
    assert table.unit(0).foes == (2,)


def test_overwatch_is_the_other_players_choice_and_hits_on_6_whether_or_not_the_charge_reaches():
    table = charging(150, weapons=[CARBINE], BS=5).force(hit=[5, 5], charge=[1, 1]).give(Charge(0, 2))
    assert table.decision == Overwatch(1, 2, 0)
    assert table.give(Accept()).first(ev.HitRolled).hits == 0
    assert not table.dice.unused


def test_a_unit_fires_overwatch_once_a_turn():
    table = charging(100, weapons=[CARBINE]).force(hit=[1, 1], charge=[1, 1, 1, 1]).give(Charge(0, 2), Accept())
    assert not isinstance(table.give(Charge(1, 2)).decision, Overwatch)


@pytest.mark.parametrize("state", [{"grounded": Grounded.DROPPED}, {"fleeing": True}])
def test_who_cannot_fire_overwatch(state):
    table = charging(0, orange=squad(1, (100, 200), weapons=[CARBINE]).that(**state))
    assert not isinstance(table.force(charge=[1, 1]).give(Charge(0, 2)).decision, Overwatch)


def test_chargers_who_lose_a_quarter_and_their_nerve_go_to_ground_until_their_next_rally_phase():
    table = charging(50, blue=squad(4, (100, 100)), weapons=[HAIL]).force(hit=[6, 1, 1], wound=[6], leadership=[4, 4])
    table.give(Charge(0, 2), Accept())
    assert (table.unit(0).grounded, table.unit(0).fleeing) == (Grounded.PINNED, False)
    assert not table.all(ev.ChargeRolled) and not table.all(ev.Moved)
    while table.battle.round == 1:
        assert table.unit(0).grounded
        table.give(EndPhase())
    assert not table.unit(0).grounded


def test_the_charge_is_measured_from_the_survivors():
    blue = squad(1, (100, 100)) + squad(4, (100, 60))
    table = charging(50, blue=blue, weapons=[HAIL]).force(hit=[6, 1, 1], wound=[6]).give(Charge(0, 2), Accept())
    assert table.first(ev.ChargeRolled).cost == pytest.approx(90)
    assert not table.all(ev.Tested)


def test_a_unit_gone_to_ground_gets_up_when_a_charge_reaches_it():
    table = charging(0, orange=squad(1, (100, 140)).that(grounded=Grounded.DROPPED)).give(Charge(0, 2))
    assert table.unit(2).grounded is None


@pytest.mark.parametrize(("dice", "left"), [([3, 4], 1), ([4, 4], 0)])
def test_a_fleeing_unit_that_is_reached_turns_and_fights_or_is_destroyed(dice, left):
    table = charging(0, orange=squad(1, (100, 140)).that(fleeing=True)).force(leadership=dice).give(Charge(0, 2))
    assert len(table.unit(2).models) == left
    assert table.unit(0).locked == bool(left)


def test_a_charge_that_fails_to_climb_stops_at_the_wall():
    table = charging(60, terrain("climbable", 0, 130, 1080, 135)).force(charge=[6, 6], climb=[6]).give(Charge(0, 2))
    assert table.unit(0).models[0].at == pytest.approx((100, 130), abs=0.02)
    assert not table.unit(0).locked


def test_chargers_have_an_extra_attack_in_the_first_round_only():
    table = Table(squad(1, (100, 100), A=2), squad(1, (100, 140)), phase="charge").force(hit=[1] * 7)
    table.give(Charge(0, 1))
    assert [event.roll.tries for event in table.all(ev.HitRolled, unit=0)][:2] == [3, 2]


@pytest.mark.parametrize("degrees", range(0, 30, 4))
def test_a_charger_passes_through_a_gap_exactly_as_wide_as_its_base(degrees):
    def at(across, along):
        turned = complex(across, along) * cmath.rect(1, math.radians(degrees))
        return 500 + turned.real, 300 + turned.imag

    screen = squad(1, at(-15, 0))
    for across in (15, -30, 30, -45, 45):
        screen += squad(1, at(across, 0))
    table = Table(squad(1, at(-20, -40)), [squad(1, at(25, 50)), screen], phase="charge")
    # By way of the middle of the gap it is at most this far, and round the screen it is over 120 m.
    assert (
        ChargePath(table.battle, table.unit(0), table.unit(1)).cost < math.hypot(20, 30) + 20 + math.hypot(25, 40) - 15
    )


@pytest.mark.parametrize("x", range(100, 160, 7))
def test_a_charge_round_a_corner_ends_by_the_shortest_line(x):
    table = Table(
        squad(1, (100, 100)),
        vehicle((x + 60, 230), hull=(60.0, 200.0)),
        terrain("impassable", 0, 140, 110, 150),
        phase="charge",
    )
    # To the corner, round it, and straight down to the hull's side at y = 200.
    tangent, arc = math.sqrt(10**2 + 40**2 - 7.5**2), 7.5 * (math.atan2(10, 40) + math.asin(7.5 / math.hypot(10, 40)))
    assert ChargePath(table.battle, table.unit(0), table.unit(1)).cost == pytest.approx(tangent + arc + 52.5, abs=0.1)
