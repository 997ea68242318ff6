"""What jumps and drops look like."""

import math

import pygame

from game.geometry.shapes.points import Point
from game.model.battle import Battle
from game.model.units import Model, Unit
from game.ui.animation.clips import Clip
from game.ui.animation.effects.particles import puff
from game.ui.graphics.pixels import Colour
from game.ui.table.canvas import TableCanvas
from game.ui.table.model_poses import Poses

_SHADOW: Colour = (10, 10, 12)
_DUST: Colour = (206, 194, 168)
# The metres by which a model seems to move up the table at the top of its leap.
_LEAP = 30.0
# The share of a leap that is spent in the air. The dust settles in the rest.
_IN_THE_AIR = 0.8
# A drop starts so many leaps high, and the last model starts this share of the clip after the first.
_DROP, _STAGGER = 3.0, 0.25


def _draw_aloft(canvas: TableCanvas, picture: pygame.Surface, at: Point, height: float, alpha: int = 255) -> None:
    """Draws a figure over a point, larger the higher it is. A `height` of 1 is the top of a leap."""
    picture = pygame.transform.rotozoom(picture, 0, 1 + 0.5 * height)
    canvas.stamp(picture, (at[0], at[1] - _LEAP * height), alpha)


def _draw_dust(canvas: TableCanvas, model: Model, at: Point, share: float) -> None:
    puff(canvas, at, model.body.extent * (1 + 1.2 * share), _DUST, 0.55 * (1 - share))


class LeapClip(Clip):
    """Models rise in an arc over the way that `walk` would take them, and raise dust as they land."""

    def __init__(self, walk: Clip, battle: Battle, unit: Unit) -> None:
        super().__init__(walk.seconds + 0.25, walk.focus)
        self._walk, self._battle, self._unit = walk, battle, unit

    @staticmethod
    def _height(share: float) -> float:
        return math.sin(math.pi * min(share / _IN_THE_AIR, 1.0))

    def poses(self, share: float) -> Poses:
        lift = _LEAP * self._height(share)
        return {key: ((x, y - lift), facing) for key, ((x, y), facing) in self._walk.poses(share).items()}

    def draw(self, canvas: TableCanvas, share: float) -> None:
        stances = [(self._unit.model(id), *pose) for (_, id), pose in self._walk.poses(share).items()]
        height = self._height(share)
        for model, at, _ in stances:
            if share < _IN_THE_AIR:
                puff(canvas, at, model.body.extent, _SHADOW, 0.5 * min(3 * height, 1.0))
            else:
                _draw_dust(canvas, model, at, (share - _IN_THE_AIR) / (1 - _IN_THE_AIR))
        if share < _IN_THE_AIR:
            for model, at, facing in stances:
                _draw_aloft(canvas, canvas.sprite(self._battle, self._unit.side, model, facing), at, height)


class DropClip(Clip):
    """Models fall one after another onto their shadows. `unit` stands where it lands."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        super().__init__(1.1, (unit.centre,))
        self._battle, self._unit = battle, unit

    def draw(self, canvas: TableCanvas, share: float) -> None:
        models = self._unit.models
        falls = [(share - _STAGGER * index / len(models)) / (_IN_THE_AIR - _STAGGER) for index in range(len(models))]
        for model, fall in zip(models, falls, strict=True):
            if fall < 1:
                puff(canvas, model.at, model.body.extent, _SHADOW, 0.6 * fall)
            else:
                _draw_dust(canvas, model, model.at, min((fall - 1) * 2.5, 1.0))
        for model, fall in zip(models, falls, strict=True):
            if fall > 0:
                picture = canvas.sprite(self._battle, self._unit.side, model, model.body.facing)
                _draw_aloft(canvas, picture, model.at, _DROP * max(1 - fall, 0.0) ** 2, round(255 * min(3 * fall, 1.0)))
