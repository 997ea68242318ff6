"""Buildings of any shape, at any angle."""

import math
import random

import pytest
import shapely
from msgspec.structs import replace

from game.geometry.shapes.points import bearing
from game.model import events as ev
from game.model.battlefield import TerrainKind
from game.model.orders import Charge, Shoot
from game.odds.charges import ChargeForecast
from game.odds.fights import fight_odds
from game.odds.sampling.trials import sampled_fight, sampled_volley
from game.odds.volleys import shot_odds
from tests.conftest import FULL
from tests.support.builders import CARBINE, Table, regiment, squad
from tests.support.garrisons import FLAMER, MORTAR, TOP, house
from tests.support.generators import random_terrain

SEEDS = range(300 if FULL else 15)


def approach(seed, attacker):
    """A held building, and an attacker that faces it from 60 m beyond its farthest corner."""
    chance = random.Random(seed)
    building = replace(random_terrain(chance, TerrainKind.BUILDING, 500, 330), capacity=10)
    middle, turn = building.area.polygon.centroid.coords[0], chance.uniform(0, math.tau)
    far = 60 + max(math.dist(middle, corner) for corner in building.area.outline)
    at = middle[0] + far * math.cos(turn), middle[1] + far * math.sin(turn)
    placed = attacker(at, bearing(at, middle))
    return Table(placed, squad(6, (0, 0)), building, phase="charge", held={1: 0}), building.area.polygon, at


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lone_model_charges_just_as_far_as_the_nearest_wall(seed):
    table, walls, at = approach(seed, lambda at, _: squad(1, at))
    cost = ChargeForecast(table.battle, Charge(0, 1)).charge_path.cost
    assert cost == pytest.approx(walls.distance(shapely.Point(at)) - 7.5, abs=0.5)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_regiment_storms_it_and_the_garrison_that_breaks_gets_clear(seed):
    table, walls, _ = approach(seed, lambda at, facing: regiment(10, at, facing=facing, I=5))
    table.force(charge=[6, 6], hit=[6] * 3 + [1] * 20, wound=[6] * 3, leadership=[6, 6]).give(Charge(0, 1))
    spots = shapely.points(table.first(ev.Disembarked).spots)
    assert len(spots) == 3 and all(7.5 - 1e-3 <= metres <= 52.5 + 1e-3 for metres in walls.distance(spots))


def test_the_odds_of_shooting_and_of_storming_agree_with_the_dice():
    firers = squad(1, (460, 250), weapons=[MORTAR]) + squad(1, (480, 250), weapons=[FLAMER])
    firers += squad(3, (500, 250), weapons=[CARBINE])
    battle = Table(firers, squad(12, (0, 0), Sv=5), house(), phase="shooting", held={1: 0}).battle
    exact, rolled = shot_odds(battle, Shoot(0, 1)), sampled_volley(battle, Shoot(0, 1), 400)
    assert rolled.mean == pytest.approx(exact.mean, abs=0.3) and rolled.flees == pytest.approx(exact.flees, abs=0.07)

    table = Table(regiment(20, (500, TOP)), squad(12, (0, 0)), house(), phase="fight", held={1: 0}, locks=[(0, 1)])
    units = table.opening.units
    exact, rolled = fight_odds(table.opening, *units), sampled_fight(table.opening, *units, 200)
    assert rolled.wins == pytest.approx(exact.wins, abs=0.1)
    assert rolled.defender.mean == pytest.approx(exact.defender.mean, abs=0.3)
