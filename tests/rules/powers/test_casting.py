"""Who may try a power and when, and the roll."""

import pytest

from game.model.battle import Phase
from game.model.decisions import Act, UsePowers
from game.model.orders import Cast, Decline, EndPhase, Run
from game.model.refusals import RefusalCode
from game.model.units import Down, Grounded
from tests.support.builders import Table, squad, terrain, vehicle
from tests.support.powers import bolt, cast, caster, power

TOUGH = power(stats={"T": 1})


def table(wizard=None, *pieces, phase="movement", friend=(100, 160), **values):
    blue = [wizard or caster((100, 100), TOUGH), squad(3, friend)]
    return Table(blue, squad(4, (100, 250)), *pieces, phase=phase, **values)


@pytest.mark.parametrize("phase", ["movement", "shooting"])
@pytest.mark.parametrize(("dice", "toughness"), [((3, 4), 4), ((3, 3), 3)])
def test_two_dice_must_reach_the_number(phase, dice, toughness):
    game = table(phase=phase).force(cast=dice).give(cast(1))
    assert {model.profile.T for model in game.unit(1).models} == {toughness}
    assert game.unit(0).wounds == 2 and "wizard tries spell on blue1" in game.log


@pytest.mark.parametrize(("W", "left"), [(2, 1), (1, 0)])
def test_a_double_one_fails_and_costs_a_wound_with_no_save(W, left):
    wizard = caster((100, 100), power(cast=2, stats={"T": 1}), W=W, Sv=2, invulnerable=2, feel_no_pain=2)
    game = table(wizard).force(cast=(1, 1)).give(cast(1))
    assert game.unit(0).wounds == left and not game.unit(1).powers and "backfires" in game.log


def test_a_backfire_costs_a_vehicle_a_hull_point():
    game = table(vehicle((100, 80), powers=(TOUGH,))).force(cast=(1, 1)).give(cast(1))
    assert game.unit(0).wounds == 2


@pytest.mark.parametrize(("dice", "works"), [((4, 4), True), ((4, 5), False), ((1, 1), True)])
def test_an_order_is_a_leadership_test_with_no_risk(dice, works):
    game = table(caster((100, 100), power(cast=None, stats={"BS": 1}), Ld=8)).force(leadership=dice).give(cast(1))
    assert bool(game.unit(1).powers) == works and game.unit(0).wounds == 2


def test_each_model_has_one_try_a_turn_besides_its_move():
    pair = caster((100, 100), TOUGH) + caster((120, 100), TOUGH)
    game = table(pair).force(cast=(2, 3, 2, 3)).give(cast(1))
    assert game.refuses(cast(1)) is RefusalCode.POWER_TRIED
    game.give(game.shift(0, (10, 0)), EndPhase())
    assert game.refuses(cast(1)) is RefusalCode.POWER_TRIED
    game.give(cast(1, model=1)).skip_to("movement", round=2)
    assert not game.refuses(cast(1))


def test_units_that_can_only_cast_are_not_among_the_units_of_an_act():
    game = table()
    game.give(game.shift(0, (10, 0)))
    assert game.decision == Act(0, Phase.MOVEMENT, (1,), (0,))


def test_only_the_shooting_phase_waits_for_a_power():
    game = table()
    game.give(game.shift(0, (10, 0)), game.shift(1, (10, 0)))
    assert game.battle.phase is Phase.SHOOTING
    game.give(Run(0), Decline(), Run(1), Decline())
    assert game.decision == UsePowers(0, Phase.SHOOTING, (0,))
    assert not game.refuses(EndPhase()) and not game.refuses(cast(1)) and game.refuses(Run(0))
    assert game.give(Decline()).battle.side == 1


def test_no_phase_waits_for_a_power_that_could_do_nothing():
    game = table(caster((100, 100), power(heal=1, rally=True)), phase="shooting")
    assert game.refuses(cast(1)) is RefusalCode.UNHURT and game.decision.casters == ()
    assert game.give(Run(0), Decline(), Run(1), Decline()).battle.side == 1


@pytest.mark.parametrize(("y", "code"), [(295, None), (296, RefusalCode.OUT_OF_RANGE)])
def test_range_runs_from_the_casters_base(y, code):
    crowd = caster((100, 100), TOUGH) + squad(1, (100, 130))
    assert table(crowd, friend=(100, y)).refuses(cast(1)) is code


def test_only_an_enemy_must_be_in_sight():
    wizard = caster((100, 100), TOUGH, power("curse", target="enemy", stats={"T": -1}))
    game = table(wizard, terrain("building", 0, 120, 400, 140))
    assert not game.refuses(cast(1)) and not game.refuses(cast(0))
    assert game.refuses(cast(2, "curse")) is RefusalCode.OUT_OF_SIGHT


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (cast(2), RefusalCode.NOT_YOURS),
        (cast(9), RefusalCode.NO_SUCH_UNIT),
        (cast(-1), RefusalCode.NO_SUCH_UNIT),
        (cast(1, "other"), RefusalCode.NO_SUCH_POWER),
        (cast(1, model=3), RefusalCode.NO_SUCH_POWER),
        (Cast(0, 0, 7, 1), RefusalCode.MALFORMED),
    ],
)
def test_bad_orders(order, code):
    assert table().refuses(order) is code


def test_no_power_in_the_charge_phase():
    assert table(phase="charge").refuses(cast(1)) is RefusalCode.WRONG_ANSWER


def test_the_fleeing_the_fallen_and_passengers_cannot_cast():
    wizard = caster((100, 100), TOUGH)
    assert table(wizard.that(fleeing=True)).refuses(cast(1)) is RefusalCode.FLEEING
    assert table().hurt(0, 0, down=Down.KNOCKED_DOWN).refuses(cast(1)) is RefusalCode.CASTER_DOWN
    blue = [wizard.that(aboard=1), vehicle((100, 100), capacity=5), caster((200, 100), TOUGH)]
    game = Table(blue, squad(1, (500, 500)), phase="movement")
    assert game.refuses(cast(2)) is game.refuses(cast(0, unit=2)) is RefusalCode.ABOARD


def test_the_locked_and_those_gone_to_ground_may_cast_anything_but_a_weapon():
    wizard = caster((100, 235), power("curse", target="enemy", stats={"T": -1}), bolt())
    locked, grounded = table(wizard, locks=[(0, 2)]), table(wizard.that(grounded=Grounded.DROPPED))
    assert not locked.refuses(cast(2, "curse")) and not grounded.refuses(cast(2, "curse"))
    assert (locked.refuses(cast(2)), grounded.refuses(cast(2))) == (RefusalCode.LOCKED, RefusalCode.GROUNDED)
