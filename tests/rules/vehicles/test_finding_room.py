"""Nobody is lost for want of room while a fine search, made here with shapely alone, finds some."""

import math
import random

import numpy as np
import pytest
import shapely

from game.model import events as ev
from game.model.battlefield import TerrainKind
from game.model.orders import Decline, Shock, Shoot
from tests.conftest import FULL
from tests.support.builders import Placed, Table, profile, regiment, squad, terrain, vehicle, weapon
from tests.support.generators import random_terrain
from tests.support.invariants.battle import SOLID, core, ground

SEEDS = range(200 if FULL else 12)
HUNTER = squad(1, (300, 600), weapons=[weapon("assault", range=900, S=10, AP=5)])


def shapes_of(units):
    return shapely.union_all([shape.buffer(reach, 32) for u in units for shape, reach in map(core, u.bases.bodies)])


def room(battle, side, area):
    """Centres on a half-metre grid in the area at which a base 15 m across has room, with a little to spare."""
    left, top, right, bottom = area.bounds
    spots = shapely.points(np.mgrid[left:right:0.5, top:bottom:0.5].reshape(2, -1).T)
    taken = [shapes_of(battle.standing(side)), ground(battle.field, SOLID)]
    taken.append(shapes_of(battle.standing(1 - side)).buffer(15))
    free = area.difference(shapely.union_all(taken).buffer(7.6))
    shapely.prepare(free)
    return spots[shapely.contains(free, spots)]


def mob(chance, count):
    """Enemies against the hull at (300, 200) and about it."""
    hull, spots = shapely.box(282, 170, 318, 230), []
    while len(spots) < count:
        at = chance.uniform(230, 370), chance.uniform(120, 280)
        if hull.distance(shapely.Point(at)) > 7.6 and all(math.dist(at, other) > 15.1 for other in spots):
            spots.append(at)
    return Placed([profile()] * count, spots)


def wrecked(enemies, *pieces):
    blue = [vehicle((300, 200), HP=1, capacity=10), squad(10, (0, 0)).that(aboard=0), squad(1, (1000, 20))]
    table = Table(blue, [HUNTER, enemies], *pieces, phase="shooting", side=1)
    return table.force(hit=[6], armour=[6], damage=[1], leadership=[1, 1]).give(Shoot(3, 0))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_passenger_is_lost_while_there_is_room(seed):
    chance = random.Random(seed)
    table, hull = wrecked(mob(chance, chance.randint(8, 22))), shapely.box(282, 170, 318, 230)
    spots = room(table.battle, 0, hull.buffer(52.4).difference(hull.buffer(7.6)))
    clear = ~shapely.intersects(shapes_of([table.unit(4)]).buffer(0.05), shapely.shortest_line(hull, spots))
    assert len(table.unit(1).models) == 10 or not clear.any()


def test_passengers_pack_as_tightly_as_the_room_allows():
    # Behind the hull is a yard 76 m by 31: two rows of five bases.
    boxes = (0, 0, 262, 720), (338, 0, 600, 720), (262, 0, 338, 139), (262, 170, 282, 400), (318, 170, 338, 400)
    cliffs = [terrain("impassable", *box) for box in (*boxes, (282, 230, 318, 400))]
    assert len(wrecked(squad(1, (1000, 700)), *cliffs).unit(1).models) == 10


def run_over(victim, *pieces):
    table = Table([vehicle((300, 100), "tank"), squad(1, (1000, 20))], [victim, HUNTER], *pieces, phase="movement")
    return table.force(leadership=[1, 1]).give(Shock(0, 180, 180), Decline())


@pytest.mark.parametrize("seed", SEEDS)
def test_no_model_under_a_tank_is_lost_while_it_can_walk_to_room(seed):
    chance, lane = random.Random(seed), shapely.box(281, 60, 319, 311)
    rocks = [
        random_terrain(chance, TerrainKind.IMPASSABLE, chance.uniform(150, 400), chance.uniform(100, 400))
        for _ in range(40)
    ]
    rocks = [rock for rock in rocks if not rock.area.polygon.intersects(lane)]
    table = run_over(squad(4, (300, 256), step=(0, 15.5)), *rocks)
    # The lane that the tank came down is always free.
    assert len(table.unit(2).models) == 4 and len(table.first(ev.Moved, kind="step aside").steps) == 4


def test_a_model_goes_as_far_as_it_must():
    # The tank stops in a dead end as wide as itself. The rest of the squad fills the passage behind it, up to y = 175.
    walls = [terrain("impassable", *box) for box in ((0, 140, 282, 400), (318, 140, 600, 400), (282, 310, 318, 400))]
    table = run_over(squad(1, (300, 300)) + squad(5, (291, 242), (0, -15)) + squad(5, (309, 242), (0, -15)), *walls)
    assert len(table.unit(2).models) == 11 and 160 < table.unit(2).models[0].at[1] < 175


def test_a_block_finds_the_one_place_that_fits_it():
    # The block is 45 m wide, and so, but for a metre, is the lane.
    walls = [terrain("impassable", *box) for box in ((0, 0, 277, 400), (323, 0, 600, 400), (277, 315, 323, 400))]
    table = run_over(regiment(6, (300, 280), files=3, facing=0), *walls)
    assert len(table.unit(2).models) == 6 and table.unit(2).block.at[1] == pytest.approx(220, abs=3)
