import random

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from game.geometry.formations.chains import chain_shortfall
from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.shapes.areas import merge_polygons
from game.geometry.shapes.bodies import Base, Body, BodyGroup, gap
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import as_array
from tests.support.generators import random_terrain

seeds = st.integers(0, 10**6)


def scene(seed):
    """Areas with holes and many edges among them, and some lines across them."""
    chance = random.Random(seed)

    def anywhere():
        return chance.uniform(0, 300), chance.uniform(0, 300)

    hoop = shapely.Point(anywhere()).buffer(60).exterior.buffer(10, quad_segs=1)
    areas = merge_polygons([hoop, *(random_terrain(chance, "woods", *anywhere()).area.polygon for _ in range(4))])
    return areas, [(anywhere(), anywhere()) for _ in range(15)]


@given(seeds)
def test_one_line_and_many_agree_with_shapely_on_what_is_inside(seed):
    areas, lines = scene(seed)
    rings = OutlineArrays.of(areas)
    many = rings.inside(Lines.between(*map(as_array, zip(*lines, strict=True))))
    for (start, end), metres in zip(lines, many, strict=True):
        inside = shapely.length(shapely.intersection(areas, shapely.LineString((start, end))))
        assert (rings.weight(start, end), metres) == pytest.approx((inside.sum(),) * 2, abs=1e-4)
        assert sorted(rings.areas_on((start, end))) == inside.nonzero()[0].tolist()
        met = {area: rest for area, *rest in rings.met(start, end)}
        for index, area in enumerate(areas):
            true = [shapely.contains_xy(area, *start), inside[index] > 0, shapely.contains_xy(area, *end)]
            assert met.get(index, [False] * 3) == true


@given(seeds, st.sampled_from((4.0, 7.5, 20.0)))
def test_a_base_passes_just_where_it_keeps_its_radius_from_everything(seed, radius):
    areas, lines = scene(seed)
    rings, solid = (
        OutlineArrays.of(areas, radius) + OutlineArrays([], [(150.0, 150.0, 9 + radius)]),
        shapely.union_all(areas),
    )

    def clear(shape):
        return min(solid.distance(shape), shapely.Point(150, 150).distance(shape) - 9) >= radius

    starts, ends = map(as_array, zip(*lines, strict=True))
    answers = zip(lines, rings.leave_room(starts), rings.obstruct(Lines.between(starts, ends)), strict=True)
    for (start, end), room, obstructed in answers:
        point = shapely.Point(start)
        assert rings.leaves_room(start) == room == clear(point)
        assert rings.enclose(start) == (solid.contains(point) and solid.boundary.distance(point) >= radius)
        if room and clear(shapely.Point(end)):
            assert rings.blocks(start, end) == obstructed == (not clear(shapely.LineString((start, end))))


@given(seeds)
def test_a_long_outline_that_is_cropped_to_a_box_is_the_same_inside_it(seed):
    chance = random.Random(seed)
    coast = shapely.LineString([(chance.uniform(0, 600), chance.uniform(0, 600)) for _ in range(12)]).buffer(25)
    x, y = chance.uniform(0, 450), chance.uniform(0, 450)
    whole = OutlineArrays.of([coast], 7.5)
    rings = whole.near((x - 7.5, y - 7.5, x + 157.5, y + 157.5))
    assert len(rings) < len(whole)
    starts, ends = (as_array((x + chance.uniform(0, 150), y + chance.uniform(0, 150)) for _ in range(20)) for _ in "ab")
    lines = shapely.linestrings(np.stack((starts, ends), axis=1))
    inside = 7.5 * shapely.length(shapely.intersection(coast, lines))
    assert rings.inside(Lines.between(starts, ends)) == pytest.approx(inside, abs=1e-3)
    assert list(map(rings.weight, starts.tolist(), ends.tolist())) == pytest.approx(inside, abs=1e-3)
    room = (coast.distance(shapely.points(starts)) >= 7.5).tolist()
    assert rings.leave_room(starts).tolist() == list(map(rings.leaves_room, starts.tolist())) == room


@given(seeds, st.sampled_from((3, 40, 3000)))
def test_any_number_of_lines_cost_their_length_and_their_slow_ground_unless_they_are_blocked(seed, count):
    (slow, _), (solid, _) = scene(seed), scene(seed + 1)
    movement_costs = MovementCosts(
        Ground((300.0, 300.0), solid[:2], slow), 4.0, BodyGroup([Body(Base.circle(20), (150.0, 150.0))])
    )
    starts, ends = np.random.default_rng(seed).uniform(4, 296, (2, count, 2))
    costs, some = movement_costs.costs(starts, ends), slice(None, None, 1 + count // 40)
    for start, end, cost in zip(starts[some], ends[some], costs[some], strict=True):
        line, points = shapely.LineString((start, end)), shapely.MultiPoint((start, end))
        gaps = (
            min(*shapely.distance(solid[:2], each), each.distance(shapely.Point(150, 150)) - 10)
            for each in (points, line)
        )
        room, clear = (metres >= 4 for metres in gaps)
        true = line.length + shapely.length(shapely.intersection(slow, line)).sum() if clear else np.inf
        assert not room or cost == pytest.approx(true, abs=1e-4)


@given(seeds)
def test_bodies_are_as_far_apart_in_a_crowd_as_pair_by_pair(seed):
    chance = random.Random(seed)
    bases = (Base.circle(15), Base.circle(8), Base.square(15), Base(10, 80, round=False))[: chance.choice((2, 4))]
    bodies = [
        Body(chance.choice(bases), (chance.uniform(0, 99), chance.uniform(0, 99)), chance.uniform(0, 360))
        for _ in range(10)
    ]
    ours, theirs = bodies[:5], bodies[5:]
    pairs = [gap(a, b) for a in ours for b in theirs]
    assert BodyGroup(ours).gaps(BodyGroup(theirs)).ravel().tolist() == pytest.approx(pairs, abs=1e-9)
    assert BodyGroup(ours).gap(BodyGroup(theirs)) == pytest.approx(min(pairs), abs=1e-9)


def test_a_broken_chain_is_short_by_the_excess_of_each_of_its_long_links():
    bases = BodyGroup(Body(Base.circle(10), (x, 0.0)) for x in (100.0, 0.0, 145.0, 40.0))
    assert chain_shortfall(bases, 30) == pytest.approx((50 - 30) + (35 - 30))
