import math
import random

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from game.geometry.shapes.points import heading
from game.model.refusals import RefusalCode
from game.rules.movement.planners import planner_for
from tests.support.builders import Table, regiment, squad, terrain, vehicle
from tests.support.generators import random_battlefield

FAR_OFF = squad(1, (1000, 700))


def planning(unit, *pieces, orange=FAR_OFF):
    table = Table(unit, orange, *pieces, phase="movement")
    return table, planner_for(table.battle, table.unit(0))


def region(planner):
    return shapely.union_all([area.polygon for area in planner.outline])


def test_pointing_too_far_gives_the_farthest_spot_that_way():
    _, planner = planning(squad(1, (100, 100)), terrain("woods", 0, 130, 1080, 400))
    assert planner.toward((100, 600)).unit.models[0].at == pytest.approx((100, 160))


def test_a_tidy_squad_loses_no_ground_in_the_open():
    table, planner = planning(squad(10, (300, 100), step=(16, 0)))
    tidy = planner.toward((372, 120)).unit
    plan = planner_for(table.battle, tidy).toward((500, 700))
    assert math.dist(plan.unit.centre, tidy.centre) > 86


def test_it_goes_round_dangerous_ground_when_the_move_allows():
    _, planner = planning(squad(1, (100, 100)), terrain("dangerous", 80, 125, 120, 127))
    assert planner.toward((100, 160)).dangers == (0,)
    assert planner.toward((100, 187)).dangers == (1,)


def test_a_squad_that_is_sent_into_cover_stands_in_it():
    woods = terrain("cover", 60, 135, 200, 160)
    plan = planning(squad(5, (100, 100)), woods)[1].toward((130, 147))
    assert all(woods.area.contains(model.at) for model in plan.unit.models)


def test_a_squad_files_down_a_lane_one_base_wide():
    _, planner = planning(
        squad(4, (100, 100)), terrain("building", 0, 120, 123, 400), terrain("building", 139, 120, 300, 400)
    )
    assert max(model.at[1] for model in planner.toward((131, 390)).unit.models) > 165


def test_a_waypoint_is_paid_for():
    _, planner = planning(squad(1, (100, 100)))
    plan = planner.via(planner.toward((160, 100))).toward((160, 400))
    assert plan.order.paths == (((100, 100), (160, 100), (160, pytest.approx(130))),)


def test_one_model_moves_alone_and_the_plan_says_when_it_breaks_the_chain():
    _, planner = planning(squad(3, (100, 100)))
    plan = planner.alone(planner.stay(), 2, (140, 130))
    assert ([model.at for model in plan.unit.models], plan.refusal) == ([(100, 100), (120, 100), (140, 130)], None)
    assert planner.alone(plan, 2, (140, 180)).refusal.code is RefusalCode.CHAIN


def test_the_outline_is_a_circle_in_the_open_and_half_as_wide_in_woods():
    assert region(planning(squad(1, (300, 300)))[1]).area == pytest.approx(math.pi * 90**2, rel=0.005)
    wooded = planning(squad(1, (300, 300)), terrain("woods", 100, 100, 500, 500))[1]
    assert region(wooded).area == pytest.approx(math.pi * 45**2, rel=0.01)


def test_the_outline_bends_round_a_wall():
    found = region(planning(squad(1, (300, 300)), terrain("impassable", 100, 320, 310, 325))[1])
    assert found.contains(shapely.Point(300, 345)) and not found.intersects(shapely.Point(255, 345))


@given(st.integers(0, 10_000))
def test_every_plan_is_legal_and_inside_the_outline(seed):
    chance = random.Random(seed)
    x, y = chance.uniform(150, 900), chance.uniform(200, 500)
    unit = squad(4, (x - 40, y)) + squad(
        chance.randint(1, 3), (x - 30, y + 25), step=(27, 0), base=chance.choice((15, 25))
    )
    pieces = random_battlefield(seed, 50, clear=[(x, y), (x, y - 70)]).terrain
    table, planner = planning(unit, *pieces, orange=squad(3, (x - 20, y - 70)))
    outline = region(planner).buffer(3)
    plans = [planner.toward((x + chance.uniform(-200, 200), y + chance.uniform(-200, 200))) for _ in range(5)]
    for plan in plans:
        assert not table.refuses(plan.order)
        assert all(outline.contains(shapely.Point(model.at)) for model in plan.unit.models)
    table.give(plans[0].order)


def test_a_gathered_squad_keeps_its_shape_in_the_open():
    table, planner = planning(squad(3, (100, 100)))
    plan = planner.toward((150, 140))
    assert [model.at for model in plan.unit.models] == [(130, 140), (150, 140), (170, 140)]
    assert not table.refuses(plan.order)


def test_a_straight_plan_looks_for_no_way_round_a_wall():
    _, planner = planning(squad(1, (100, 100)), terrain("impassable", 20, 120, 110, 125))
    assert planner.toward((100, 150)).unit.centre == pytest.approx((100, 150))
    assert planner.straight((100, 150)) is None


def test_a_move_that_was_legal_is_judged_afresh_once_the_battle_has_changed():
    table = Table([squad(1, (100, 100)), squad(1, (160, 100))], FAR_OFF, phase="movement")
    first, second = (planner_for(table.battle, table.unit(id)).toward((130, 150)).order for id in (0, 1))
    assert not table.refuses(second)
    table.give(first)
    assert table.engine.check(second).code is RefusalCode.OVERLAP


@pytest.mark.parametrize("unit", [squad(1, (500, 300)), vehicle((500, 300)), regiment(10, (500, 300))])
def test_nothing_is_left_to_outline_after_a_waypoint_that_takes_the_whole_move(unit):
    table = Table(unit, squad(1, (1060, 700)), phase="movement")
    planner = planner_for(table.battle, table.unit(0))
    for degrees in range(150, 210, 3):
        x, y = heading(degrees)
        assert not planner.via(planner.toward((500 + 400 * x, 300 + 400 * y))).outline
