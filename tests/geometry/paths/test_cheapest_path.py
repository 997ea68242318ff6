import heapq
import math
import random

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.shapes.areas import Area
from game.model.battlefield import Terrain, TerrainKind
from game.rules.measure import measure
from tests.support.builders import field, terrain
from tests.support.generators import random_battlefield, random_terrain
from tests.support.invariants.battle import SLOW, SOLID, ground

R = 7.5


def assert_cheapest(found, true):
    assert true - 1e-5 <= found.cost <= true * 1.01


def skirting(point, corner):
    """From a point to the circle round a corner and along it, until the path runs parallel to the y axis."""
    across, along = abs(corner[0] - point[0]), abs(corner[1] - point[1])
    apart = math.hypot(across, along)
    return math.sqrt(apart**2 - R**2) + R * (math.atan2(across, along) + math.asin(R / apart))


def test_open_ground_costs_its_length():
    found = measure(field(), (100, 100), (400, 500))
    assert (found.distance, found.cost, found.path) == (500, 500, ((100, 100), (400, 500)))


@pytest.mark.parametrize("away", [7.5, 20, 150])
def test_round_a_wall(away):
    found = measure(field(terrain("impassable", 0, 300, 400, 310)), (390, 300 - away), (390, 310 + away))
    assert_cheapest(found, 2 * skirting((390, 300 - away), (400, 300)) + 10)


def test_out_of_a_concave_yard():
    walls = [terrain("building", *box) for box in ((400, 200, 410, 300), (490, 200, 500, 300), (400, 290, 500, 300))]
    back = skirting((450, 360), (500, 300))
    # Out to the top of one wall, across it, round its corner, down its outside, and in to the goal.
    apart = math.hypot(40, 60)
    out = math.sqrt(apart**2 - R**2) + R * (math.atan2(60, 40) + math.asin(R / apart))
    assert_cheapest(measure(field(*walls), (450, 260), (450, 360)), out + 10 + R * math.pi / 2 + 100 + back)


def gate(width):
    return field(terrain("impassable", 0, 300, 500, 310), terrain("impassable", 500 + width, 300, 1080, 310))


def test_through_a_gap_just_wider_than_a_base():
    found = measure(gate(15.02), (400, 200), (400, 410))
    assert_cheapest(found, 2 * skirting((400, 200), (500, 300)) + 10)


def test_not_through_a_gap_just_narrower():
    assert measure(gate(14.98), (400, 200), (400, 410)).cost is None


@pytest.mark.parametrize("angle", [5, 17, 33, 45, 70])
@pytest.mark.parametrize(("width", "passes"), [(15.01, True), (14.99, False)])
def test_a_gap_from_corner_to_corner(angle, width, passes):
    x, y = 500 + width * math.cos(math.radians(angle)), 310 + width * math.sin(math.radians(angle))
    table = field(terrain("building", 0, 200, 500, 310), terrain("building", x, y, 1080, 420))
    assert (measure(table, (300, 100), (800, 600)).cost is not None) == passes


@pytest.mark.parametrize(("along", "depth"), [(30, 5), (100, 40), (300, 100), (900, 200)])
def test_slantwise_across_difficult_ground(along, depth):
    inside = np.linspace(0, along, 200_001)
    true = (np.hypot(along - inside, 60) + 2 * np.hypot(inside, depth)).min()
    found = measure(field(terrain("difficult", 0, 300, 1080, 300 + depth)), (50, 280), (50 + along, 340 + depth))
    assert_cheapest(found, true)


def test_it_steps_out_of_difficult_ground_to_walk_along_its_edge():
    # It leaves at 30 degrees to the edge's normal, where the sine is the ratio of the costs.
    true = 200 + 2 * 10 * math.sqrt(3)
    assert_cheapest(measure(field(terrain("woods", 0, 300, 1080, 500)), (100, 310), (300, 310)), true)


def test_it_reports_danger_sight_and_cover():
    table = field(
        terrain("dangerous", 0, 200, 1080, 210),
        terrain("ruins", 0, 300, 1080, 320),
        terrain("building", 500, 230, 520, 250),
    )
    found = measure(table, (100, 100), (100, 400))
    assert (found.cost, found.dangerous, found.sight, found.cover) == (pytest.approx(330), 1, True, 4)
    assert not measure(table, (510, 100), (510, 400)).sight
    assert measure(table, (100, 100), (510, 240)).cost is None


@given(st.integers(0, 10_000))
def test_the_cost_of_a_path_is_its_length_and_its_length_in_slow_ground(seed):
    table, chance = random_battlefield(seed), random.Random(seed)
    path = tuple((chance.uniform(0, 1080), chance.uniform(0, 720)) for _ in range(4))
    slow = ground(table, SLOW)
    legs = [shapely.LineString(path[n : n + 2]) for n in range(3)]
    true = sum(leg.length + leg.intersection(slow).length for leg in legs)
    assert table.ground.cost(path) == pytest.approx(true, abs=1e-4)
    assert table.ground.cost(table.ground.afford(path, true / 3)) == pytest.approx(true / 3, abs=1e-4)


def brute_force(table, start, end):
    """Dijkstra over many points, measured by shapely: the cost of a real path, so the cheapest is no dearer."""
    slow, solid = ground(table, SLOW), ground(table, SOLID)
    outlines = [slow.segmentize(6), solid.buffer(R + 0.1, quad_segs=5)]
    points = np.concatenate([[start, end], *map(shapely.get_coordinates, outlines)])
    points = points[~shapely.dwithin(solid, shapely.points(points), R - 1e-6)]
    slow, costs, queue = slow.buffer(-1e-6), {}, [(0.0, 0.0, 0)]
    while queue and 1 not in costs:
        _, cost, here = heapq.heappop(queue)
        if costs.setdefault(here, cost) == cost:
            rest = [n for n in range(len(points)) if n not in costs]
            lines = shapely.linestrings([[points[here], points[n]] for n in rest]) if rest else []
            for n, line in zip(rest, lines, strict=True):
                if not line.dwithin(solid, R):
                    total = cost + line.length + line.intersection(slow).length
                    heapq.heappush(queue, (total + math.dist(points[n], end), total, n))
    return costs.get(1)


@pytest.mark.parametrize("seed", range(6))
def test_no_dearer_than_a_brute_force_search_among_mixed_terrain(seed):
    chance = random.Random(seed)
    kinds = [TerrainKind.WOODS, TerrainKind.BUILDING, TerrainKind.DIFFICULT]
    table = field(*(random_terrain(chance, kind, chance.uniform(460, 540), chance.uniform(320, 380)) for kind in kinds))
    start, end = (chance.uniform(480, 580), 240.0), (chance.uniform(480, 580), 520.0)
    found = measure(table, start, end)
    assert found.cost <= brute_force(table, start, end) * 1.002
    assert not shapely.LineString(found.path).dwithin(ground(table, SOLID), R - 1e-5)


def test_a_hole_in_an_area_is_open_ground():
    moat = Area(Area.rectangle(100, 100, 400, 400).outline, (Area.rectangle(120, 120, 380, 380).outline,))
    assert measure(field(Terrain.usual(TerrainKind.DIFFICULT, moat)), (250, 50), (250, 250)).cost == pytest.approx(220)
    assert measure(field(Terrain.usual(TerrainKind.IMPASSABLE, moat)), (150, 250), (350, 250)).cost == 200


@pytest.mark.parametrize("seed", range(4))
def test_a_search_for_a_few_targets_finds_the_same_costs_as_one_over_the_whole_network(seed):
    chance = np.random.default_rng(seed)
    movement_costs = MovementCosts(random_battlefield(seed, 60).ground, 7.5)
    sources, targets = chance.uniform((500, 290), (580, 370), (6, 2)), chance.uniform((390, 180), (690, 480), (60, 2))
    sources = sources[movement_costs.room_at(sources)]
    whole, limits = Pathfinder(movement_costs, sources, 180.0), chance.uniform(120, 180, len(sources))
    whole.prepare()
    true = whole.to(targets, limits).costs
    assert (true < whole.directly(targets, limits) - 1).any()
    for some in np.split(np.arange(60), 20):
        routes = Pathfinder(movement_costs, sources, 180.0).to(targets[some], limits)
        assert routes.costs == pytest.approx(true[:, some])
        for source, target in np.argwhere(np.isfinite(routes.costs)):
            assert movement_costs.ground.cost(routes.path(source, target)) == pytest.approx(
                routes.costs[source, target]
            )
