import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.geometry.shapes.bodies import Base, Body, gap
from tests.support.invariants.battle import core

sizes = st.integers(5, 80)
bases = st.one_of(st.builds(Base.circle, sizes), st.builds(Base, sizes, sizes, st.just(False)))
bodies = st.builds(Body, bases, st.tuples(st.integers(0, 120), st.integers(0, 120)), st.integers(0, 359))


@given(bodies, bodies)
def test_the_gap_between_any_two_bases_agrees_with_shapely(a, b):
    (shape_a, reach_a), (shape_b, reach_b) = core(a), core(b)
    true = shape_a.distance(shape_b) - reach_a - reach_b
    assert max(gap(a, b), 0) == pytest.approx(max(true, 0), abs=0.02)
    assert max(gap(a, b), -1e-3) == pytest.approx(max(gap(b, a), -1e-3))


def test_two_hulls_that_cross_overlap_though_no_corner_is_inside():
    hull = Base(10, 80, round=False)
    assert gap(Body(hull, (0, 0)), Body(hull, (0, 0), 90)) < 0


@given(*[st.sampled_from(range(-30, 31, 10))] * 2, *[st.sampled_from(range(0, 180, 45))] * 2)
def test_hulls_that_are_lined_up_exactly_overlap_just_when_they_share_an_area(x, y, first, second):
    a, b = Body(Base(10, 80, round=False), (0, 0), first), Body(Base(10, 80, round=False), (x, y), second)
    assert (gap(a, b) < -1e-6) == (core(a)[0].intersection(core(b)[0]).area > 0)
