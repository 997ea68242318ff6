"""Blue's carrier is unit 0, at (300, 200): x = 282 to 318 and y = 170 to 230. Its squad is unit 1."""

import pytest
from msgspec.structs import replace

from game.model import events as ev
from game.model.orders import Board, Charge, Deploy, Disembark, Move, Run, Shock, Shoot
from game.model.refusals import RefusalCode
from game.model.units import LEGS, VehicleEffect
from game.rules.eligibility import cannot_shoot
from game.rules.engine import Engine
from game.rules.movement.planners import SquadPlanner, planner_for
from tests.support.builders import Table, army, field, regiment, squad, terrain, vehicle, weapon
from tests.support.invariants.battle import gaps

FAR = squad(1, (1000, 20)), squad(1, (1000, 700))
RIFLE = weapon("heavy", "rifle", range=200, S=1)


def carrier(*rules, **values):
    return vehicle((300, 200), *rules, **{"capacity": 4, "fire_points": 2} | values)


def riding(transport=None, *pieces, count=3, orange=FAR[1], phase="movement", side=0):
    blue = [transport or carrier(), squad(count, (0, 0), weapons=[RIFLE]).that(aboard=0), FAR[0]]
    return Table(blue, orange, *pieces, phase=phase, side=side)


def out(x=340, y=180):
    return Disembark(1, tuple((x, y + 20 * index) for index in range(3)))


def waiting(unit, *others):
    return Table([carrier(), unit, FAR[0], *others], FAR[1], phase="movement")


def embark(table, dx=0):
    return replace(table.shift(1, (dx, 0)), embark=0)


def test_a_squad_embarks_if_every_model_moves_to_within_30_metres():
    table = waiting(squad(2, (400, 200)))
    assert table.refuses(embark(table, -64)) is RefusalCode.FAR_FROM_TRANSPORT
    assert table.give(embark(table, -64.5)).unit(1).aboard == 0 and not table.unit(1).on_table


@pytest.mark.parametrize(
    ("x", "code"), [(445.5, None), (446, RefusalCode.FAR_FROM_TRANSPORT), (756, RefusalCode.FAR_FROM_TRANSPORT)]
)
def test_its_last_model_must_be_able_to_get_there(x, code):
    table = waiting(squad(1, (340, 200)) + squad(1, (x, 200)))
    plan = SquadPlanner(table.battle, table.unit(1)).aboard(table.unit(0))
    assert table.refuses(plan.order) is code is (plan.refusal and plan.refusal.code)


def test_they_need_no_room_of_their_own_beside_it():
    table = waiting(squad(2, (400, 200)))
    assert not table.refuses(Move(1, (((400, 200), (340, 200)), ((420, 200), (340, 200))), embark=0))


@pytest.mark.parametrize("kind", ["building", "climbable"])
def test_nobody_gets_in_through_a_wall(kind):
    blue = [carrier(), squad(1, (340, 200)), FAR[0]]
    table = Table(blue, FAR[1], terrain(kind, 322, 170, 330, 230), phase="movement")
    assert table.refuses(embark(table)) is RefusalCode.CUT_OFF
    round_it = SquadPlanner(table.battle, table.unit(1)).aboard(table.unit(0))
    assert table.force(climb=[1]).give(round_it.order).unit(1).aboard == 0


@pytest.mark.parametrize(
    ("table", "code"),
    [
        (waiting(squad(5, (340, 200))), RefusalCode.TRANSPORT_FULL),
        (waiting(squad(1, (340, 200)), squad(1, (0, 0)).that(aboard=0)), RefusalCode.TRANSPORT_FULL),
        (waiting(squad(1, (340, 200), rules=["monster"])), RefusalCode.TRANSPORT_FULL),
        (waiting(vehicle((350, 200), "walker")), RefusalCode.ONLY_SQUADS),
        (waiting(regiment(3, (350, 200))), RefusalCode.MOVES_OTHERWISE),
        (waiting(squad(2, (340, 200), step=(300, 0))), RefusalCode.FAR_FROM_TRANSPORT),
        (waiting(squad(2, (340, 200), step=(300, 0))).hurt(1, 1, hit=LEGS), RefusalCode.FAR_FROM_TRANSPORT),
    ],
)
def test_it_carries_one_whole_squad_up_to_its_capacity(table, code):
    assert table.refuses(embark(table)) is code


def test_a_squad_may_start_the_battle_aboard():
    armies = tuple(army(name, [carrier(), squad(3, (0, 0))]) for name in ("blue", "orange"))
    engine = Engine.start(field(), armies, 1)
    first = engine.decision.side
    assert engine.check(Board(2 * first + 1, 2 * first)).code is RefusalCode.NOT_ON_TABLE
    for side in (first, 1 - first):
        engine.give(Deploy(2 * side, ((300, 90 + 540 * side),)))
    engine.give(Board(2 * first + 1, 2 * first))
    assert (engine.battle.units[2 * first + 1].aboard, engine.decision.side) == (2 * first, 1 - first)


def test_it_gets_out_within_90_metres_of_the_hull():
    assert [riding().refuses(out(x)) for x in (415.5, 416, 320)] == [
        None,
        RefusalCode.FAR_FROM_TRANSPORT,
        RefusalCode.OVERLAP,
    ]


def test_it_gets_out_through_no_wall_or_enemy_but_may_go_round():
    assert riding(None, terrain("impassable", 325, 0, 330, 720)).refuses(out(400)) is RefusalCode.NO_WAY_OUT
    assert riding(orange=squad(20, (340, 60), step=(0, 20))).refuses(out(400)) is RefusalCode.NO_WAY_OUT
    assert riding(orange=squad(1, (345, 200))).give(out(400)).unit(1).on_table
    assert riding(None, terrain("impassable", 340, 170, 345, 230)).give(out(370)).unit(1).on_table


def test_difficult_ground_halves_the_way_out():
    # A base starts against the hull, at x = 325.5.
    woods = terrain("woods", 0, 0, 1080, 720)
    assert [riding(None, woods).refuses(out(x)) for x in (370.5, 371)] == [None, RefusalCode.TOO_FAR]


@pytest.mark.parametrize(("hit", "farthest"), [(LEGS[:1], 370.5), (LEGS, 325.5)])
def test_a_hurt_passenger_goes_only_as_far_as_he_can_move(hit, farthest):
    table = riding().hurt(1, 0, hit=hit)
    assert [table.refuses(out(x)) for x in (farthest, farthest + 0.5)] == [None, RefusalCode.FAR_FROM_TRANSPORT]
    plan = planner_for(table.battle, table.unit(1)).toward((500, 200))
    assert table.give(plan.order).unit(1).models[0].at[0] <= farthest + 1e-6


@pytest.mark.parametrize(("die", "over"), [(3, True), (4, False)])
def test_passengers_climb_a_wall_on_the_way_out_or_stop_short_of_it(die, over):
    table = riding(None, terrain("climbable", 350, 0, 355, 720)).force(climb=[die]).give(out(380))
    assert [model.at[0] > 350 for model in table.unit(1).models] == [over] * 3 and table.unit(1).on_table


@pytest.mark.parametrize(("metres", "code"), [(90, None), (91, RefusalCode.TRANSPORT_TOO_FAST)])
def test_only_if_the_vehicle_has_moved_at_most_90_metres(metres, code):
    table = riding()
    assert table.give(table.steer(0, (300, 200 + metres, 180))).refuses(out(y=270)) is code


def test_neither_moves_after_unloading_and_the_squad_cannot_get_back_in():
    table = riding().give(out())
    assert (table.refuses(table.steer(0, (300, 250, 180))), table.refuses(embark(table))) == (
        RefusalCode.UNLOADED,
        RefusalCode.MOVED,
    )
    assert table.skip_to("shooting").refuses(Run(0)) is RefusalCode.UNLOADED


def test_it_cannot_get_out_in_the_turn_in_which_it_got_in():
    table = waiting(squad(3, (340, 180), step=(0, 20)))
    assert table.give(embark(table)).refuses(out()) is RefusalCode.EMBARKED
    assert not table.skip_to("movement", round=2).refuses(out())


@pytest.mark.parametrize(("rules", "code"), [((), RefusalCode.CLIMBED_OUT), (["open-topped"], None)])
def test_it_can_charge_only_from_an_open_topped_vehicle(rules, code):
    table = riding(carrier(*rules), orange=[squad(1, (420, 200)), squad(1, (1000, 100))]).give(out())
    assert table.skip_to("charge").refuses(Charge(1, 3)) is code


def fire(table):
    shots = table.skip_to("shooting").unopposed(Shoot(1, 3)).first(ev.HitRolled, unit=1)
    return shots.roll.tries, shots.roll.needs.value


TARGET = squad(1, (300, 437.5), T=9)


def test_one_passenger_fires_from_each_fire_point_measuring_from_the_hull():
    assert fire(riding(orange=TARGET)) == (2, 4)
    assert fire(riding(carrier("open-topped", fire_points=0), orange=TARGET)) == (3, 4)
    assert riding(orange=squad(1, (300, 438)), phase="shooting").refuses(Shoot(1, 3)) is RefusalCode.OUT_OF_RANGE
    assert (
        riding(carrier(fire_points=0), orange=TARGET, phase="shooting").refuses(Shoot(1, 3))
        is RefusalCode.NO_FIRE_POINTS
    )


def test_they_count_as_having_moved_if_it_did():
    table = riding(orange=TARGET)
    assert fire(table.give(table.steer(0, (300, 210, 180)))) == (2, 6)


def test_a_ram_is_a_move_for_them_too():
    table = riding(carrier("tank"), orange=vehicle((300, 290))).force(armour=[1, 1])
    assert fire(table.give(Shock(0, 180, 90))) == (2, 6)


@pytest.mark.parametrize(("metres", "needs"), [(90, 4), (91, 6)])
def test_they_fire_snap_shots_if_it_cruised(metres, needs):
    passengers = squad(3, (0, 0), weapons=[weapon("assault", range=400, S=1)]).that(aboard=0)
    table = Table([carrier("fast"), passengers, FAR[0]], TARGET, phase="movement")
    assert fire(table.give(table.steer(0, (300, 200 + metres, 180)))) == (2, needs)


@pytest.mark.parametrize("effect", [VehicleEffect.JINKING, VehicleEffect.SHAKEN, VehicleEffect.STUNNED])
def test_they_fire_snap_shots_if_it_jinked_or_is_shaken_or_stunned(effect):
    assert fire(riding(carrier().that(effects=((effect, 0),)), orange=TARGET)) == (2, 6)


def test_it_goes_flat_out_or_they_fire_but_not_both():
    table = riding(orange=TARGET, phase="shooting").give(Run(0))
    assert table.give(table.steer(0, (300, 210, 180))).refuses(Shoot(1, 3)) is RefusalCode.TRANSPORT_FLAT_OUT
    assert (
        riding(orange=TARGET, phase="shooting").unopposed(Shoot(1, 3)).refuses(Run(0)) is RefusalCode.PASSENGERS_FIRED
    )


def test_they_do_not_fire_from_the_wreck_of_a_transport_that_went_flat_out():
    table = riding(carrier(HP=1), terrain("woods", 250, 205, 350, 260), orange=TARGET, phase="shooting")
    table.force(danger=[1], leadership=[1, 1]).give(Run(0)).give(table.steer(0, (300, 210, 180)))
    assert table.unit(1).on_table and cannot_shoot(table.after(table.first(ev.Disembarked)).units[1])


def test_they_fire_no_overwatch_and_cannot_be_charged():
    table = riding(orange=squad(1, (300, 300)), phase="charge", side=1)
    assert table.refuses(Charge(3, 1)) is RefusalCode.NOT_ON_TABLE
    assert not table.give(Charge(3, 0)).all(ev.OpenedFire) and table.all(ev.ChargeRolled)


def destroyed(*pieces, damage=1, count=3, **forced):
    hunter = squad(1, (300, 600), weapons=[weapon("assault", range=900, S=10, AP=1)])
    table = riding(carrier(HP=1, capacity=9), *pieces, count=count, orange=[hunter, FAR[1]], phase="shooting", side=1)
    return table.force(hit=[6], armour=[6], damage=[damage], **forced).give(Shoot(3, 0))


def test_when_it_is_wrecked_they_get_out_within_45_metres_and_take_a_morale_test():
    table = destroyed(leadership=[3, 4])
    assert gaps(table.unit(1).models, table.opening.units[0].models).max() <= 45.01
    assert (len(table.unit(1).models), table.first(ev.Tested).trial) == (3, "morale")
    assert destroyed(leadership=[4, 4], fall_back=[1, 1]).unit(1).fleeing


def test_if_it_exploded_each_takes_one_hit_at_s4():
    table = destroyed(damage=6, blast=[6], wound=[2, 3, 2], leadership=[1, 1])
    assert [rolled.roll.dice for rolled in table.all(ev.WoundRolled)] == [(2, 3, 2)]
    assert len(table.unit(1).models) == 2


def test_those_who_cannot_get_out_are_lost():
    # Between the hull's tail and the cliffs there is room for six at most.
    boxes = (0, 0, 282, 720), (318, 0, 600, 720), (282, 0, 318, 125), (282, 230, 318, 400)
    table = destroyed(*(terrain("impassable", *box) for box in boxes), count=9, leadership=[1, 1])
    assert table.first(ev.ModelsLost).mishap is ev.LossCause.NO_ROOM and 0 < len(table.unit(1).models) <= 6


def test_a_side_whose_last_squad_is_aboard_fights_on_when_its_transport_is_lost():
    blue = [carrier(HP=1), squad(3, (0, 0)).that(aboard=0)]
    table = Table(blue, FAR[1], terrain("woods", 0, 240, 1080, 260), phase="movement").force(
        danger=[1], leadership=[1, 1]
    )
    table.give(table.steer(0, (300, 300, 180)))
    assert table.unit(1).on_table and not table.battle.result
