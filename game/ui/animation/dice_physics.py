"""Dice skidding across a tray. It is only a picture: their faces were rolled by the rules."""

import random
from functools import lru_cache

import pymunk

from game.geometry.shapes.points import Pose

STEPS = 24
_TICK = 1 / 60
_WALL = 100


class DiceSimulation:
    """One throw of dice. Each step is simulated when it is first wanted, so that no one frame pays for them all."""

    def __init__(self, count: int, die: float, room: tuple[int, int], seed: int) -> None:
        chance, (width, height) = random.Random(seed), room
        self._space = space = pymunk.Space()
        space.damping = 0.004
        # The dice come in from the left, which is open. Thick walls stop a fast one from passing through.
        for left, top, right, bottom in (
            (-width, -_WALL, width + _WALL, 0),
            (-width, height, width + _WALL, height + _WALL),
            (width, 0, width + _WALL, height),
        ):
            wall = pymunk.Poly(space.static_body, [(left, top), (right, top), (right, bottom), (left, bottom)])
            wall.elasticity = 0.8
            space.add(wall)
        rows = max(1, int(height // (die + 1)))
        # A crowd of dice is thrown more gently, or it would pile up against the far wall.
        free = max(width - 1.3 * die * count / rows, die)
        self._dice = []
        for index in range(count):
            column, row = divmod(index, rows)
            body = pymunk.Body(1, pymunk.moment_for_box(1, (die, die)))
            body.position = die / 2 + column * (die + 1), (row + 0.5) * height / rows
            body.velocity = free * chance.uniform(2.0, 5.2), chance.uniform(-240, 240)
            body.angular_velocity = chance.uniform(-26, 26)
            shape = pymunk.Poly.create_box(body, (die - 4, die - 4), 2)
            shape.elasticity, shape.friction = 0.6, 0.4
            space.add(body, shape)
            self._dice.append(body)
        self._steps: list[list[Pose]] = []

    def at(self, step: int) -> list[Pose]:
        """Each die's place, and its turn in radians."""
        while len(self._steps) <= step:
            self._space.step(_TICK)
            self._steps.append([(*body.position, body.angle) for body in self._dice])
        return self._steps[step]


simulate_dice = lru_cache(maxsize=64)(DiceSimulation)
