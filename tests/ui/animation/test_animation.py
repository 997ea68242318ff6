import math
from itertools import combinations

import pygame
import pytest

from game.files.settings import AnimationSpeed
from game.geometry.paths.courses import pivoted
from game.match.headless import play_headless
from game.model.orders import Shoot
from game.ui.animation.queue import AnimationQueue
from game.ui.table.view import TableView
from tests.support.builders import Table, regiment, squad, vehicle, weapon
from tests.ui.scripted_player import setup_of


def queue_after(table, order):
    queue = AnimationQueue(table.opening, table.engine.events)
    queue.add(table.engine.give(order))
    return queue


def test_a_block_keeps_its_shape_as_it_wheels():
    table = Table(regiment(10, (300, 200)), squad(1, (900, 650)), phase="movement")
    before = table.unit(0)
    queue = queue_after(table, table.steer(0, pivoted(before.block.pose, 37.5, 40)))
    queue.advance(queue.playing[1].seconds / 2, AnimationSpeed.NORMAL)
    poses = queue.poses()
    assert [facing for _, facing in poses.values()] == pytest.approx([200] * 10)
    for a, b in combinations(before.models, 2):
        assert math.dist(poses[0, a.id][0], poses[0, b.id][0]) == pytest.approx(math.dist(a.at, b.at))


def test_a_turret_turns_to_its_target_and_the_hull_does_not():
    tank = vehicle((300, 200), weapons=(weapon("heavy", range=600, S=8),))
    queue = queue_after(Table(tank, vehicle((600, 200)), phase="shooting").force(hit=[1]), Shoot(0, 1))
    queue.advance(queue.playing[1].seconds + 0.01, AnimationSpeed.NORMAL)
    assert queue.turrets() == {0: pytest.approx(270)}
    assert not queue.poses()


@pytest.mark.parametrize("map", ["ford", "heath", "steading"])
def test_every_event_of_a_battle_can_be_drawn(driver, map):
    setup = setup_of(map, ("random", "random"))
    _, engine = play_headless(setup.map.field, setup.armies, setup.players, setup.seed)
    queue, table, surface = AnimationQueue(engine.opening), TableView(setup.map), pygame.Surface((960, 600))
    queue.add(engine.events)
    while queue.playing:
        queue.advance(0.25, AnimationSpeed.NORMAL)
        table.draw_ground(surface, queue.battle, queue.fallen, queue.scars, queue.poses())
        table.draw_models(queue.battle, queue.poses(), queue.turrets())
        queue.draw(table.canvas)
    assert queue.battle == engine.battle
