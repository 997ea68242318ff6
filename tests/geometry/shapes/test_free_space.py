import random

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import as_array, bounds_of

seeds = st.integers(0, 10**6)
BASES = Base.circle(15), Base.circle(40), Base.square(15), Base(6, 90, round=False), Base(40, 60, round=False)


def scattered(chance, bases, count, corner):
    return [
        Body(chance.choice(bases), (corner + chance.uniform(0, 300), chance.uniform(0, 300)), chance.uniform(0, 360))
        for _ in range(count)
    ]


def apart(a, b):
    """By shapely, and negative if they overlap."""
    first, second = (shapely.Point(each.at) if each.base.round else shapely.Polygon(each.corners) for each in (a, b))
    return (first.distance(second) or -1) - sum(each.base.radius for each in (a, b) if each.base.round)


@given(seeds, st.sampled_from(BASES), st.sampled_from((0, 20_000)))
def test_a_base_has_room_just_where_it_keeps_its_margin_from_every_body(seed, base, corner):
    chance = random.Random(seed)
    crowds = [(BodyGroup(scattered(chance, BASES, 2, corner)), margin) for margin in (0.0, 1.01, 15.0)]
    space, tries = FreeSpace(crowds), scattered(chance, [base], 40, corner)
    true = [all(apart(body, other) >= far for bases, far in crowds for other in bases.bodies) for body in tries]
    centres, facings = as_array(body.at for body in tries), np.array([body.facing for body in tries])
    assert (space.free(centres, base.radius) if base.round else space.admits(base, centres, facings)).tolist() == true
    assert [space.about(bounds_of([body.at], body.extent)).holds(body) for body in tries] == true


@pytest.mark.parametrize("facing", [0, 37, 90, 215.5])
@pytest.mark.parametrize("margin", [0.0, 15.0])
def test_a_rectangle_may_stand_exactly_at_its_margin_from_a_side_or_a_corner(facing, margin):
    other = Body(Base(40, 60, round=False), (500.0, 300.0), facing)
    places = [
        other.offset(right + beside * metres, forward + ahead * metres)
        for metres in (margin, margin - 0.001)
        for right, forward, beside, ahead in ((40, 0, 1, 0), (10, 60, 0, 1), (40, 60, 0.6, 0.8))
    ]
    room = FreeSpace([(BodyGroup([other]), margin)]).admits(other.base, as_array(places), np.full(6, facing))
    assert room.tolist() == [True] * 3 + [False] * 3
