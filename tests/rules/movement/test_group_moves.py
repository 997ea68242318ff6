"""Several units that move as one line."""

import math
import random

import pytest

from game.model.battle import Phase
from game.model.decisions import Act
from game.model.events import TriggerFired
from game.players.registry import make_player
from game.rules.engine import Engine
from game.rules.movement.planners.group_planner import GroupPlanner, can_join_group
from tests.conftest import FULL
from tests.support.builders import Table, regiment, squad, terrain, vehicle
from tests.support.scenarios import varied_battle

FAR = squad(3, (900, 680))


def planner_of(table):
    return GroupPlanner(table.battle, table.battle.standing(0))


def displacements(table, plan):
    """Carries the plan out, and returns how far each unit went across and down."""
    before = table.battle.standing(0)
    table.give(*(each.order for each in plan.plans))
    return [tuple(b - a for a, b in zip(unit.centre, table.unit(unit.id).centre, strict=True)) for unit in before]


def test_a_line_goes_at_the_pace_of_its_slowest_unit():
    units = [squad(3, (100, 100)), regiment(10, (400, 120)), vehicle((600, 100)), squad(3, (700, 100), move=60)]
    planner = planner_of(table := Table(units, FAR, phase="movement"))
    plan = planner.toward((planner.start[0], 600))
    assert displacements(table, plan) == [pytest.approx((0, 60), abs=1.5)] * 4 and not plan.held_up


def test_those_in_front_make_room_for_those_behind():
    planner = planner_of(table := Table([regiment(10, (400, y)) for y in (100, 150, 200)], FAR, phase="movement"))
    assert displacements(table, planner.toward((400, 600))) == [pytest.approx((0, 90), abs=1)] * 3


def test_the_line_waits_for_a_unit_in_difficult_ground():
    mud = terrain("difficult", 50, 50, 300, 400)
    planner = planner_of(table := Table([squad(3, (150, 100)), squad(3, (500, 100))], FAR, mud, phase="movement"))
    plan = planner.toward((planner.start[0], 600))
    assert displacements(table, plan) == [pytest.approx((0, 45), abs=3)] * 2 and plan.waits_for.id == 0


def test_a_unit_that_is_walled_in_does_not_stop_the_rest():
    wall = terrain("impassable", 0, 125, 500, 140)
    planner = planner_of(table := Table([regiment(10, (200, 120)), squad(3, (700, 100))], FAR, wall, phase="movement"))
    plan = planner.toward((planner.start[0], 600))
    assert [unit.id for unit in plan.held_up] == [0]
    assert displacements(table, plan)[1] == pytest.approx((0, 90), abs=1.5)


def test_a_line_wheels_about_its_middle():
    planner = planner_of(table := Table([vehicle((300, 200)), vehicle((500, 200))], FAR, phase="movement"))
    moved = displacements(table, planner.toward((400, 200), facing=150))
    inward = 100 - 100 * math.cos(math.radians(30))
    assert moved == [pytest.approx((inward, 50), abs=1), pytest.approx((-inward, -50), abs=1)]
    assert [table.unit(id).pose[2] % 360 for id in (0, 1)] == pytest.approx([150, 150])


@pytest.mark.parametrize("seed", range(60 if FULL else 4))
def test_every_order_of_a_group_is_legal_in_its_turn(seed):
    engine, chance = Engine.start(*varied_battle(seed), seed), random.Random(seed)
    players = [make_player("random", seed, side) for side in (0, 1)]
    while not (isinstance(decision := engine.decision, Act) and decision.phase is Phase.MOVEMENT):
        engine.give(players[decision.side].decide(engine.battle, decision))
    units = [unit for id in decision.units if can_join_group(unit := engine.battle.units[id])]
    point = tuple(chance.uniform(0, side) for side in engine.battle.field.size)
    plans = GroupPlanner(engine.battle, units).toward(point, chance.choice((None, chance.uniform(0, 360)))).plans
    assert plans
    for plan in plans:
        events = engine.give(plan.order)
        # Terrain may stop a unit short of where those after it expect it, and a trigger may take them off the table.
        if any(plan.dangers) or plan.climbs or any(isinstance(event, TriggerFired) for event in events):
            break
