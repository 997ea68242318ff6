import math
import random

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from game.geometry.formations.contact_paths import touching_points
from game.geometry.formations.contact_placement import ContactPlacement, SpotPreferences
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.shapes.bodies import Base, Body, BodyGroup, gap
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import as_array

seeds = st.integers(0, 10**6)
LINK = 30.0


def crowded_squad(chance):
    """Six models of two sizes, with a few enemies, a wall and a wood ahead of them."""

    def ahead():
        return chance.uniform(20, 180), chance.uniform(70, 130)

    own = [Body(Base.circle(chance.choice((15, 22))), (25.0 + 30 * n, chance.uniform(15, 35))) for n in range(6)]
    enemies = BodyGroup(Body(chance.choice((Base.circle(15), Base.square(20))), ahead(), 30.0) for _ in range(3))
    wall, wood = (shapely.Point(ahead()).buffer(radius, quad_segs=2) for radius in (12, 30))
    allowances = [chance.uniform(30, 150) for _ in own]
    return SquadMover(
        Ground((200.0, 200.0), [wall], [wood]), BodyGroup(own), allowances, enemies, FreeSpace([(enemies, 0.0)])
    )


def by_searching_everything(squad, order, preferences):
    bodies, placed, costs = list(squad.bases.bodies), {0}, squad.spot_costs(preferences.spots).costs
    for model in order:
        choices = []
        for spot, at in enumerate(preferences.spots.tolist()):
            body, rank = Body(bodies[model].base, tuple(at)), preferences.faults[model, spot] + costs[model, spot] / 5
            if rank < preferences.worst[model] and all(gap(body, b) >= 0 for b in bodies if b is not bodies[model]):
                linked = any(gap(body, bodies[other]) <= LINK for other in placed)
                choices.append((rank + preferences.unlinked * (not linked), spot, body))
        if choices:
            bodies[model] = min(choices)[2]
            placed.add(model)
    return [body.at for body in bodies]


@given(seeds)
def test_models_that_try_straight_lines_first_end_where_a_search_of_every_way_would_put_them(seed):
    chance = random.Random(seed)
    squad, order = crowded_squad(chance), chance.sample(range(1, 6), 5)
    spots = as_array((chance.uniform(0, 200), chance.uniform(0, 200)) for _ in range(60))
    preferences = SpotPreferences(
        spots, np.tile(200 - spots[:, 1], (6, 1)), 5.0, np.full(6, chance.uniform(100, 200)), 25.0
    )
    placement = ContactPlacement(squad, squad.limits, LINK, np.arange(6) == 0)
    placement.choose(order, preferences)
    assert [path[-1] for path in placement.paths] == by_searching_everything(squad, order, preferences)
    for model, path in enumerate(placement.paths):
        assert len(path) == 1 or squad.movement_costs_of(model).passable([path])
        assert squad.ground.cost(path) <= squad.limits[model] + 1e-6


@given(seeds, st.sampled_from((Base.circle(40), Base(30, 70, round=False))))
def test_the_place_against_a_body_touches_it_and_none_is_nearer(seed, base):
    chance = random.Random(seed)
    body, own = Body(base, (100.0, 100.0), chance.uniform(0, 360)), Base.circle(15)
    start = chance.uniform(0, 200), chance.uniform(160, 200)
    spot = tuple(touching_points(body, as_array([start]), own.radius)[0])
    assert gap(Body(own, spot), body) == pytest.approx(0, abs=1e-9)
    assert math.dist(start, spot) == pytest.approx(gap(Body(own, start), body))


def test_an_open_line_costs_the_same_to_the_last_digit_alone_or_among_many():
    starts, ends = np.random.default_rng(1).uniform(10, 190, (2, 200, 2))
    movement_costs = MovementCosts(Ground((200.0, 200.0)), 7.5)
    alone = [movement_costs.costs(start[None], end[None])[0] for start, end in zip(starts, ends, strict=True)]
    assert movement_costs.costs(starts, ends).tolist() == alone
