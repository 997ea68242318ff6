"""Positions among hills and bridges that have one right answer."""

import numpy as np
import pytest

from game.model.orders import Shoot
from game.players.computer.evaluation.shooting_estimate import FiringState
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.threat_table import ThreatTable
from game.players.computer.levels import Hard, Normal
from game.players.computer.styles import NORMAL
from game.rules.shooting.sight_and_cover import sight
from tests.support.builders import Table, regiment, squad, terrain, weapon

BOW = weapon("assault", "bow", range=600, S=3)
CANNON = weapon("heavy", "cannon", range=600, S=9, AP=3)


def moved(table, level):
    return table.give(level().decide(table.battle, table.decision)).battle


@pytest.mark.parametrize("level", [Normal, Hard])
def test_it_climbs_a_hill_to_see_over_a_wood(level):
    hill, wood = terrain("hill", 550, 170, 620, 230), terrain("woods", 0, 300, 1080, 420, blocks_sight=True)
    battle = moved(
        Table(squad(3, (480, 200), weapons=[BOW], BS=5), squad(5, (460, 600)), hill, wood, phase="movement"), level
    )
    assert sight(battle, *battle.units).any()


def on_and_off_a_hill(unit, enemy):
    """The estimates for a unit at two places that are as far from the enemy. The first is at the edge of a hill."""
    battle = Table(unit, enemy, terrain("hill", 0, 0, 480, 310), phase="movement").opening
    return ThreatTable(Situation(battle, 0, NORMAL), battle.units[0], np.array([(400.0, 300, 180), (600, 300, 180)]))


def test_it_expects_half_as_many_shots_again_from_a_hill():
    table = on_and_off_a_hill(regiment(20, (400, 300), weapons=[BOW]), squad(1, (500, 600), W=100))
    above, level = table.fire(np.array([FiringState.STILL] * 2)).ravel()
    assert above == pytest.approx(1.5 * level)


def test_it_fears_a_charge_less_on_a_hill():
    above, level = on_and_off_a_hill(regiment(10, (400, 300)), regiment(15, (500, 440), facing=0)).threats[1].ravel()
    assert above < 0.9 * level


@pytest.mark.parametrize(("side", "target"), [(1, 4), (0, 2)])
def test_it_drops_a_bridge_under_the_enemy_but_not_under_its_own(side, target):
    pieces = terrain("impassable", 0, 330, 1080, 390), terrain("bridge", 440, 320, 560, 400, hp=1)
    gun, crossing = squad(1, (300, 100), weapons=[CANNON]), regiment(20, (500, 390))
    sides = [[gun], [squad(3, (200, 500))]]
    sides[side].append(crossing)
    table = Table(*sides, *pieces, phase="shooting")
    assert table.engine.check(Shoot(0, 4)) is None
    while not isinstance(order := Normal().decide(table.battle, table.decision), Shoot):
        table.give(order)
    assert order.target == target
