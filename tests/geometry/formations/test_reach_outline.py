import random

import numpy as np
import pytest
import shapely

from game.geometry.paths.contours import region_above_zero
from game.geometry.paths.ground import MovementCosts, SearchDetail
from game.geometry.paths.pathfinder import Pathfinder
from game.model.battlefield import TerrainKind
from game.rules.measure import measure
from game.rules.movement.planners import planner_for
from tests.support.builders import Table, field, squad, terrain
from tests.support.generators import random_battlefield, random_terrain
from tests.support.invariants.battle import SLOW, SOLID, ground

R, START = 7.5, (540.0, 360.0)


def region(unit, *pieces, orange=None):
    table = Table(unit, orange or squad(1, (20, 700)), *pieces, phase="movement")
    return shapely.union_all([area.polygon for area in planner_for(table.battle, table.unit(0)).outline])


def edge_of(found, table, spacing=5):
    """Points of the outline at which the allowance runs out, and not the room."""
    points = shapely.get_coordinates(found.boundary.segmentize(spacing))
    return points[~shapely.dwithin(ground(table, SOLID), shapely.points(points), R + 0.1)]


def assert_close(costs, allowance):
    """A sharp notch is rounded off, so a few points are farther out than the rest."""
    errors = np.abs(costs / allowance - 1)
    assert np.percentile(errors, 95) < 0.01 and errors.max() < 0.04


def test_it_refracts_into_slow_ground():
    woods = terrain("woods", 0, 400, 1080, 720)
    x, y = edge_of(region(squad(1, START, move=180), woods), field(woods)).T
    gates = np.linspace(340, 740, 4001)[:, None]
    wading = (np.hypot(gates - 540, 40) + 2 * np.hypot(x - gates, y - 400)).min(axis=0)
    assert_close(np.where(y > 400, wading, np.hypot(x - 540, y - 360)), 180)


def leg_costs(table, starts, ends):
    lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts[:, None], ends), axis=2))
    slow, solid = ground(table, SLOW).buffer(-1e-6), ground(table, SOLID).buffer(R - 0.01, quad_segs=16)
    shapely.prepare([slow, solid])
    costs = np.where(shapely.intersects(solid, lines), np.inf, shapely.length(lines))
    wet = np.isfinite(costs) & shapely.intersects(slow, lines)
    costs[wet] += shapely.length(shapely.intersection(lines[wet], slow))
    return costs


def brute_force(table, points, allowance):
    """Every path that bends on the edges of the terrain, measured by shapely."""
    outlines = [ground(table, SLOW).segmentize(5), ground(table, SOLID).buffer(R + 0.05, quad_segs=8)]
    bends = np.concatenate([[START], *map(shapely.get_coordinates, outlines)])
    bends = bends[np.hypot(*(bends - START).T) < allowance + 5]
    links = leg_costs(table, bends, bends)
    costs = links[0]
    for _ in bends:
        costs = np.minimum(costs, (costs[:, None] + links).min(axis=0))
    return (costs[:, None] + leg_costs(table, bends, points)).min(axis=0)


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_a_brute_force_search_among_mixed_terrain(seed):
    chance = random.Random(seed)
    places = {TerrainKind.WOODS: (560, 380), TerrainKind.BUILDING: (430, 270), TerrainKind.CLIMBABLE: (560, 300)}
    pieces = [random_terrain(chance, kind, *at) for kind, at in places.items()]
    table = field(*pieces)
    points = edge_of(region(squad(1, START, move=150), *pieces), table, spacing=20)[::2]
    assert_close(brute_force(table, points, 150), 150)


@pytest.mark.parametrize("seed", [113, 116, 125])
def test_among_forty_pieces_it_ends_where_the_tape_says(seed):
    """The first has a yard that is out of reach, behind a wall whose other side is in reach."""
    table = random_battlefield(seed, 40, clear=[START])
    found = region(squad(1, START, move=180), *table.terrain)
    assert found.geom_type == "Polygon"
    assert_close(np.array([measure(table, START, tuple(at)).cost for at in edge_of(found, table)[::16].tolist()]), 180)


@pytest.mark.parametrize("seed", ["221367 0", "221374 0", "5073 0"])
def test_it_finds_the_way_that_turns_on_a_corner_of_slow_ground(seed):
    """The bends beside that corner promise more, but their lines run into something.

    In the first the way grazes a round wood, and in the second it rounds the end of a strip beside a building.
    """
    table = random_battlefield(seed, 40, clear=[START])
    points = edge_of(region(squad(1, START, move=180), *table.terrain), table, spacing=2)
    every_line = Pathfinder(MovementCosts(table.ground.in_detail(SearchDetail(4.0, 0.15)), R), np.array([START]), 190)
    assert_close(every_line.to(points).costs[0], 180)


def test_each_model_has_its_own_allowance_and_the_table_has_an_edge():
    found = region(squad(1, (40, 100), move=60) + squad(1, (60, 100), move=90) + squad(1, (40, 120), move=90))
    discs = shapely.buffer(shapely.points([(40, 100), (60, 100), (40, 120)]), [60, 90, 90], quad_segs=64)
    true = shapely.union_all(discs).intersection(shapely.box(R, R, 1080, 720))
    assert shapely.hausdorff_distance(found, true, densify=0.5) < 0.9


@pytest.mark.parametrize(("width", "passes"), [(15.1, True), (14.9, False)])
def test_it_goes_through_a_gap_only_if_a_base_fits(width, passes):
    walls = terrain("building", 0, 390, 530, 395), terrain("building", 530 + width, 390, 1080, 395)
    assert region(squad(1, START, move=180), *walls).intersects(shapely.box(0, 405, 1080, 720)) == passes


def test_it_does_not_leak_through_a_line_of_enemies():
    found = region(squad(1, START, move=180), orange=squad(25, (300, 420), step=(20, 0)))
    assert found.bounds[3] < 420


def test_a_contour_keeps_its_holes_and_the_islands_in_them():
    def rings(points, floor):
        apart = np.hypot(*points.T)
        return np.maximum(np.maximum(15 - np.abs(apart - 80), 30 - apart), floor)

    found = region_above_zero(rings, (-100, -100, 100, 100), 0.5)
    assert found.is_valid and found.area == pytest.approx(np.pi * (95**2 - 65**2 + 30**2), rel=0.01)
    assert region_above_zero(lambda points, floor: np.full(len(points), floor), (0, 0, 1, 1), 0.1).is_empty
