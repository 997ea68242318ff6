"""Entering and leaving a building, deploying in one, and what a garrison counts for."""

import pytest
import shapely
from msgspec.structs import replace

from game.geometry.shapes.areas import Area
from game.model import events as ev
from game.model.battlefield import Placement
from game.model.orders import Board, Charge, Disembark, Run
from game.model.refusals import RefusalCode as Why
from game.model.scenario import Objective, Scenario, Trigger, When
from game.rules.engine import Engine
from game.rules.high_ground import unit_level
from game.rules.missions.conditions import models_in_area
from game.rules.missions.mission import claims
from game.rules.movement.planners import SquadPlanner, planner_for
from tests.support.builders import Table, army, field, regiment, squad, terrain
from tests.support.garrisons import BOTTOM, TOP, house

FAR = squad(3, (100, 700))
HOUSE = 2


def enter(table, building=HOUSE):
    return SquadPlanner(table.battle, table.unit(0)).aboard(table.battle.target(building)).order


def held(*pieces, **values):
    return Table(squad(5, (0, 0)), FAR, house(), *pieces, phase="movement", held={0: 0}, **values)


@pytest.mark.parametrize(("gap", "refusal"), [(120, None), (121, Why.FAR_FROM_TRANSPORT)])
def test_a_squad_enters_if_every_model_can_move_to_within_30_m(gap, refusal):
    table = Table(squad(5, (460, TOP - gap - 7.5)), FAR, house(), phase="movement")
    assert table.refuses(enter(table)) == refusal


def test_it_cannot_leave_in_the_turn_that_it_entered_and_undo_puts_it_back():
    table = Table([squad(5, (460, 280)), squad(1, (50, 50))], FAR, house(), phase="movement")
    before = table.battle
    table.give(enter(table, 3))
    assert table.battle.garrison(3).id == 0 and "blue0 occupies Mill." in table.log
    assert table.refuses(Disembark(0, tuple((460 + 20 * n, 280) for n in range(5)))) is Why.EMBARKED
    table.engine.undo(0)
    assert table.battle == before


@pytest.mark.parametrize(
    ("unit", "enemy", "building", "refusal"),
    [
        (squad(5, (460, 280)), FAR, house(capacity=4), Why.TRANSPORT_FULL),
        (squad(5, (460, 280)), FAR, house(capacity=0), Why.NOT_A_TRANSPORT),
        (squad(5, (460, 280)), squad(1, (500, BOTTOM + 7.5 + 14)), house(), Why.ENEMY_AT_WALLS),
        (squad(5, (460, 280)), squad(1, (500, BOTTOM + 7.5 + 15)), house(), None),
        (squad(5, (460, 280)).that(carries=(0,)), FAR, house(), Why.BEARER_CANNOT_EMBARK),
    ],
)
def test_who_may_enter(unit, enemy, building, refusal):
    relic = Scenario(objectives=(Objective((9.0, 9.0), carried=True),))
    table = Table(unit, enemy, building, phase="movement", scenario=relic)
    assert table.refuses(enter(table)) == refusal


def test_a_held_building_cannot_be_entered():
    table = Table(squad(5, (460, 280)), FAR, house(), phase="movement", held={1: 0})
    assert table.refuses(enter(table)) is Why.BUILDING_HELD


@pytest.mark.parametrize(("gap", "refusal"), [(90, None), (91, Why.FAR_FROM_TRANSPORT)])
def test_leaving_is_a_move_of_90_m_from_the_walls(gap, refusal):
    assert held().refuses(Disembark(0, tuple((460 + 20 * n, BOTTOM + 7.5 + gap) for n in range(5)))) == refusal


def test_a_garrison_cannot_move_or_run_and_cannot_charge_when_it_comes_out():
    table = Table(
        [squad(5, (0, 0)), squad(1, (700, 480))], squad(3, (500, 520)), house(), phase="movement", held={0: 0}
    )
    assert table.refuses(table.shift(0, (5, 0))) is Why.IN_BUILDING
    table.give(planner_for(table.battle, table.unit(0)).toward((500, 440)).order)
    assert not table.battle.garrison(3) and "blue0 comes out of Mill." in table.log
    assert table.skip_to("charge").refuses(Charge(0, 2)) is Why.CLIMBED_OUT
    table = Table([squad(5, (0, 0)), squad(1, (50, 50))], FAR, house(), phase="shooting", held={0: 0})
    assert table.refuses(Run(0)) is Why.IN_BUILDING


def test_an_l_shaped_house_is_entered_and_left_at_its_own_walls():
    shape = Area(((400, 300), (600, 300), (600, 340), (440, 340), (440, 500), (400, 500)))
    table = Table(squad(3, (560, 475)), FAR, replace(house(), area=shape), phase="movement")
    assert table.refuses(enter(table)) is Why.FAR_FROM_TRANSPORT
    table = Table(squad(3, (500, 440)), FAR, replace(house(), area=shape), phase="movement")
    table.give(enter(table)).skip_to("movement", round=2)
    table.give(planner_for(table.battle, table.unit(0)).toward((700, 700)).order)
    assert shapely.distance(shape.polygon, shapely.points(table.unit(0).bases.centres)).max() <= 97.5 + 1e-6


@pytest.mark.parametrize(("gap", "counts"), [(45, (5, 0)), (46, (0, 0))])
def test_a_garrison_counts_at_an_objective_within_reach_of_its_walls(gap, counts):
    assert claims(held(objectives=[(500.0, TOP - gap)]).battle) == (counts,)


@pytest.mark.parametrize(("bottom", "models"), [(TOP + 1, 5), (TOP, 0)])
def test_a_garrison_is_in_any_area_that_its_building_is_partly_in(bottom, models):
    table, trigger = held(), Trigger(when=When.ENTERS, areas=(Area.rectangle(0, 0, 900, bottom),))
    assert models_in_area(table.battle, trigger, table.unit(0)) == models


def test_a_garrison_has_the_level_of_its_building_and_the_hill_under_it():
    assert unit_level((table := held()).battle, table.unit(0)) == 2
    assert unit_level((table := held(terrain("hill", 400, 300, 600, 450))).battle, table.unit(0)) == 3


def test_a_garrison_gets_out_with_no_test_when_a_trigger_removes_its_building():
    demolish = Trigger(when=When.ROUND, round=2, remove=("mill",))
    table = held(scenario=Scenario(triggers=(demolish,))).skip_to("shooting", round=2)
    assert not table.unit(0).holds and len(table.unit(0).models) == 5 and not table.all(ev.Tested)


def start(*pieces, **values):
    armies = (army(name, [squad(5, (0, 0)), regiment(5, (0, 0))]) for name in ("blue", "orange"))
    return Engine.start(field(*pieces, **values), tuple(armies), 1)


def test_a_squad_may_deploy_in_a_building_in_its_own_zone():
    engine = start(*(terrain("building", 100, top, 200, top + 80, capacity=5) for top in (50, 600)))
    side = engine.decision.side
    assert engine.check(Board(2 * side, 5 - side)).code is Why.BUILDING_OUTSIDE_ZONE
    assert engine.check(Board(2 * side + 1, 4 + side)).code is Why.ONLY_SQUADS
    engine.give(Board(2 * side, 4 + side))
    assert engine.battle.garrison(4 + side).id == 2 * side and engine.decision.side == 1 - side


def test_a_map_places_a_squad_in_a_building_and_a_regiment_beside_it():
    placements = tuple(Placement(key, 0, (500.0, 360.0), 0.0) for key in ("blue1", "blue0"))
    battle = start(house(), placements=placements).battle
    assert battle.garrison(4).id == 0 and battle.units[1].on_table and not battle.units[1].holds


def test_the_log_does_not_say_that_a_squad_stays_where_it_is_as_it_goes_in():
    table = Table(squad(1, (500, TOP - 20)), FAR, house(), phase="movement")
    table.give(enter(table))
    assert "blue0 is near enough to get in.\nblue0 occupies Mill." in table.log


def test_a_building_keeps_the_capitals_of_its_name():
    table = Table(squad(1, (500, TOP - 20)), FAR, replace(house(), name="old West Tower"), phase="movement")
    assert "blue0 occupies Old West Tower." in table.give(enter(table)).log
