"""Finding narrow crossings, and getting an army through them."""

import pytest
import shapely

from game.files.armies.reader import load_army
from game.model.events import BrokeRanks
from game.players.computer.levels import Hard, Normal
from game.players.computer.movement.traffic.crossings import crossings_of
from game.players.computer.movement.traffic.march_orders import Role
from game.players.computer.strategy.assignments import Assignment
from tests.conftest import FULL
from tests.players.computer.test_puzzles import play, river
from tests.support.builders import Table, field, regiment, squad, terrain, vehicle, weapon
from tests.support.generators import ARMIES
from tests.support.rivers import cross, river_battlefield
from tests.support.scenarios import varied_battle

POST = squad(1, (715, 700), move=0, T=10, A=0, points=300)
BRIDGE = terrain("impassable", 0, 330, 1080, 390), terrain("bridge", 700, 320, 730, 400)


class Ordered(Normal):
    """Sends every unit to one place beyond the river."""

    def assignments(self, situation):
        return {unit.id: Assignment((715.0, 600.0), 60.0, 0.3) for unit in situation.battle.army(situation.side)}


def before(units, pieces=BRIDGE, rounds=10, enemy=POST):
    return Table(units, enemy, *pieces, phase="movement", rounds=rounds)


def orders(table, level=Ordered):
    player = level()
    player.decide(table.battle, table.decision)
    return {id: assignment.march for id, assignment in player.march.items()}


def is_across(unit):
    return all(model.at[1] > 390 for model in unit.models)


def crowd(count, x, y, **values):
    """A squad in ranks of five."""
    ranks = [squad(5, (x, y - 16 * rank), step=(16, 0), **values) for rank in range(count // 5)]
    return sum(ranks[1:], ranks[0])


@pytest.mark.parametrize("pieces", [BRIDGE, river(30)], ids=["bridge", "gap"])
def test_a_crossing_runs_from_bank_to_bank(pieces):
    (crossing,) = crossings_of(field(*pieces))
    top, bottom = sorted((crossing.entrance, crossing.exit), key=lambda end: end[1])
    assert crossing.width == pytest.approx(30)
    assert (*top, *bottom) == pytest.approx((715, 330, 715, 390), abs=5.1)


@pytest.mark.parametrize(
    "pieces",
    [(), river(120), river(10), [terrain("building", x, 330, x + 60, 390) for x in (400, 490)]],
    ids=["open", "wide", "slit", "alley"],
)
def test_other_gaps_are_not_crossings_and_bring_no_order_of_march(pieces):
    assert not crossings_of(field(*pieces)) and not orders(before(squad(5, (400, 200)), pieces))


def test_sharp_corners_that_nearly_meet_leave_the_search_for_crossings_whole():
    """Filling in the slits on this map gave a shape that crossed itself."""
    table = varied_battle(272)[0]
    for crossing in crossings_of(table):
        assert not table.marching_ground.solid_shape.contains(shapely.Point(crossing.middle))


def test_the_nearest_goes_first_and_one_far_back_in_the_queue_waits_clear_of_the_mouth():
    table = before([crowd(20, 683, 315), crowd(20, 560, 290), crowd(20, 800, 270)])
    found = orders(table)
    assert found[0].place == 0
    assert sorted(order.role.name for order in found.values()) == ["CROSSES", "CROSSES", "WAITS"]
    (waiter,) = (id for id, order in found.items() if order.role is Role.WAITS)
    mouth = shapely.Point(715, 330).buffer(30)
    assert not shapely.contains_xy(mouth, *play(table, Ordered).unit(waiter).bases.centres.T).any()


def test_a_unit_that_would_be_too_late_is_not_sent():
    table = before([squad(3, (695, 300)), squad(3, (100, 100))], rounds=3)
    assert [order.role for order in orders(table).values()] == [Role.CROSSES, Role.STAYS]


def test_a_unit_takes_a_farther_crossing_only_if_the_near_one_is_busy():
    two = *BRIDGE, terrain("bridge", 480, 320, 510, 400)
    last, others = squad(5, (585, 230)), [crowd(40, 683, 315)]
    assert orders(before([last], two))[0].crossing.entrance[0] == 715
    table = before([last, *others], two)
    assert orders(table)[0].crossing.entrance[0] == 495
    assert all(map(is_across, play(table, Ordered, turns=6).battle.army(0)))


def test_guns_that_have_the_range_stay_on_their_own_bank():
    guns = squad(5, (560, 200), weapons=[weapon("heavy", range=600, S=5)])
    table = before(guns, enemy=squad(10, (500, 480), move=0))
    assert orders(table, Normal)[0].role is Role.STAYS
    assert play(table, Normal, turns=3).unit(0).centre[1] < 330


@pytest.mark.parametrize(("attacks", "role"), [(0, Role.CROSSES), (3, Role.STAYS)])
def test_a_hunting_regiment_does_not_file_into_the_arms_of_a_stronger_one(attacks, role):
    table = before(regiment(15, (715, 280)), enemy=regiment(20 if attacks else 3, (715, 520), facing=0, A=attacks))
    assert orders(table, Normal)[0].role is role


def test_a_regiment_keeps_its_ranks_while_an_enemy_stands_on_the_bridge():
    table = before(regiment(15, (715, 250)), enemy=squad(1, (715, 375), move=0))
    assert orders(table)[0].role is Role.STAYS
    assert not play(table, Ordered).all(BrokeRanks)


def test_a_unit_that_is_across_makes_way_for_the_next():
    guns = squad(3, (697, 402), step=(18, 0), weapons=[weapon("heavy", range=600, S=5)])
    table = before([guns, squad(5, (680, 300), A=2)])
    assert orders(table, Normal)[0].role is Role.KEEPS_CLEAR
    assert is_across(play(table, Normal, turns=2).unit(1))


def test_passengers_walk_over_a_bridge_that_is_too_narrow_for_their_transport():
    table = before([vehicle((500, 150), capacity=9), squad(5, (500, 150)).that(aboard=0)])
    assert orders(table)[0].role is Role.STAYS
    assert is_across(play(table, Ordered, turns=6).unit(1))


def test_a_hull_a_walker_a_squad_and_two_regiments_all_get_through_one_gap():
    blocks = [regiment(15, (x, 240)) for x in (680, 780)]
    table = before(
        [vehicle((580, 230), "tank"), vehicle((870, 240), "walker"), squad(6, (660, 140)), *blocks], river(60)
    )
    play(table, Ordered, turns=7)
    assert all(map(is_across, table.battle.army(0)))
    assert len(table.all(BrokeRanks)) == 2 and table.unit(3).block and table.unit(4).block


@pytest.mark.parametrize(
    ("level", "seeds"), [(Normal, range(100, 160)), (Hard, range(160, 180))] if FULL else [(Normal, range(101, 104))]
)
def test_three_quarters_of_the_units_sent_over_a_narrow_crossing_arrive(level, seeds):
    armies = [load_army(ARMIES[seed % len(ARMIES)]) for seed in seeds]
    counts = [cross(*river_battlefield(seed), army, level, seed) for seed, army in zip(seeds, armies, strict=True)]
    sent, arrived = (sum(map(len, ids)) for ids in zip(*((c.sent, c.sent & c.arrived) for c in counts), strict=True))
    assert arrived >= 0.75 * sent
    # To send nobody would not do.
    assert sent >= 0.5 * sum(len(army.units) for army in armies)
