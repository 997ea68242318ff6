"""Who takes the field and when: arrivals, forced reserves and handicaps."""

import math

import pytest

from game.model import events as ev
from game.model.battle import Battle, Result, Verdict
from game.model.orders import Arrive, Shoot
from game.model.refusals import RefusalCode
from game.model.scenario import Scenario
from game.rules.deployment.deployment_phase import near
from game.rules.engine import Engine
from tests.support.builders import army, field, regiment, squad, terrain, vehicle
from tests.support.scenarios import Staged, assert_survives_a_save, gunner, trigger

BLUE, ORANGE = squad(1, (500, 100)), squad(1, (900, 650))


def test_a_unit_arrives_at_its_place_as_its_sides_turn_begins_and_may_move():
    table = Staged(BLUE, [ORANGE, squad(1, (300, 400))], later={"orange1": {"round": 2}})
    assert not table.skip_to("movement", round=2).unit(2).on_table
    assert table.skip_to("movement", side=1).unit(2).centre == pytest.approx((300, 400))
    assert table.move(2, 0, -50).fired == []
    assert "orange1 arrives." in table.log


def test_no_order_brings_an_awaited_unit_on_and_it_is_not_lost_with_the_reserves():
    table = Staged([BLUE, squad(1, (300, 400))], ORANGE, later={"blue1": {"round": 6}}, rounds=6)
    assert table.skip_to("movement", round=2).refuses(Arrive(1, ((300, 10),))) is RefusalCode.NOT_IN_RESERVE
    assert table.play_out().unit(1).on_table


@pytest.mark.parametrize(("when", "at_once"), [({}, True), ({"round": 2}, False)])
def test_a_unit_arrives_as_soon_as_its_trigger_fires_unless_it_has_a_round_too(when, at_once):
    trap = trigger("enters", (400, 140, 600, 300), name="trap")
    table = Staged(
        BLUE, [ORANGE, squad(3, (300, 200))], triggers=[trap], later={"orange1": {"after": ("trap",)} | when}
    )
    assert table.move(0, 0, 60).unit(2).on_table is at_once
    assert table.play_out().unit(2).on_table and table.fired == ["trap"]


@pytest.mark.parametrize("unit", [squad(5, (500, 400)), regiment(10, (500, 400)), vehicle((500, 400))])
def test_a_unit_whose_place_is_taken_arrives_at_the_nearest_with_room(unit):
    lake = terrain("impassable", 300, 250, 900, 720)
    table = Staged(squad(1, (100, 50)), [squad(1, (1000, 50)), unit], lake, later={"orange1": {"round": 1}})
    # The nearest shore is 150 m to the north, and the next 200 m to the west.
    arrived = table.skip_to("movement", side=1).unit(2)
    assert arrived.on_table and arrived.centre[1] < 250 and math.dist(arrived.centre, (500, 400)) < 220


@pytest.mark.parametrize(
    ("when", "result"), [({"round": 3}, None), ({"after": ("nothing",)}, Result(0, Verdict.WIPED_OUT))]
)
def test_a_unit_that_may_yet_arrive_keeps_its_side_from_being_wiped_out(when, result):
    table = Staged(gunner((100, 100)), [ORANGE, squad(1, (300, 400))], later={"orange1": when})
    assert table.skip_to("shooting").unopposed(Shoot(0, 1)).battle.result == result


def four_squads(name):
    """Worth 10, 20, 30 and 40 points. The second has the general."""
    return army(name, [squad(count, (0, 0)).that(general=count == 2) for count in (1, 2, 3, 4)])


@pytest.mark.parametrize(
    ("share", "preferred", "reserved"),
    [(30, (0, 1, 2, 3), {3}), (30, (3, 2, 1, 0), {2}), (50, (0, 1, 2, 3), {2, 3}), (100, (0, 1, 2, 3), {0, 2, 3})],
)
def test_a_side_deploys_what_it_likes_until_the_rest_must_be_its_reserve(share, preferred, reserved):
    table = field(scenario=Scenario(reserves=(share, 0), first_turn=0))
    engine = Engine.start(table, (four_squads("blue"), four_squads("orange")), 1)
    while not engine.battle.round:
        id = min(engine.decision.units, key=lambda id: preferred.index(id % 4))
        engine.give(near(engine.battle, engine.battle.units[id], (100.0 * id + 100, 360.0)))
    assert {unit.id for unit in engine.battle.units if unit.in_reserve} == reserved
    assert all(event.forced for event in engine.events if isinstance(event, ev.Reserved))
    assert_survives_a_save(engine)


@pytest.mark.parametrize(("share", "points"), [(100, [10, 20, 30, 40]), (70, [10, 20, 30]), (59, [10, 20]), (1, [20])])
def test_a_handicap_keeps_the_general_and_then_what_fits_and_nothing_counts_as_lost(share, points):
    battle = Battle.muster(
        field(scenario=Scenario(strength=(100, share))), (four_squads("blue"), four_squads("orange"))
    )
    assert [unit.entry.points for unit in battle.army(1)] == points
    assert (battle.points_fielded(0), battle.points_fielded(1), battle.destroyed_by(0)) == (100, sum(points), 0)
