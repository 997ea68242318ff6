"""The clips of blocks and hulls moving, and of what happens to vehicles and buildings."""

import math
import random
from itertools import accumulate, pairwise

import numpy as np

from game.geometry.paths.courses import Course, offset_positions, pose_ahead
from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import lerp, path_length, truncate_path
from game.model import events as ev
from game.model.battle import Battle
from game.model.units import Unit
from game.ui.animation.clips import FLASH, Clip, eased
from game.ui.animation.effects.particles import puff
from game.ui.graphics.pixels import Colour
from game.ui.table.canvas import TableCanvas
from game.ui.table.model_poses import Poses
from game.ui.widgets.theme import mixed

_FLAME: Colour = (244, 124, 44)
_SMOKE: Colour = (52, 48, 46)
_DUST: Colour = (186, 174, 152)
_METRES_A_DEGREE = 0.6


class RigidMoveClip(Clip):
    """A block or a hull keeps its shape along its course."""

    def __init__(self, event: ev.Moved, unit: Unit) -> None:
        self._unit, self._course = unit, Course(event.poses)
        self._offsets = event.block.offsets if event.block else np.zeros((1, 2))
        legs = (
            max(math.dist(a[:2], b[:2]), abs(b[2] - a[2]) * _METRES_A_DEGREE) for a, b in pairwise(self._course.poses)
        )
        self._efforts = list(accumulate(legs, initial=0.0))
        pace = 520 if unit.flyer else 220
        super().__init__(0.3 + min(self._efforts[-1] / pace, 1.0), (event.poses[0][:2], event.poses[-1][:2]))

    def poses(self, share: float) -> Poses:
        mark = np.interp([eased(share) * self._efforts[-1]], self._efforts, np.arange(len(self._efforts)))
        pose = self._course.at(mark)
        spots, facing = offset_positions(pose, self._offsets)[0].tolist(), float(pose[0, 2]) % 360
        return {(self._unit.id, m.id): ((spots[m.place][0], spots[m.place][1]), facing) for m in self._unit.models}


class TransportClip(Clip):
    """A squad walks into its transport or a building, or out of it."""

    def __init__(self, event: ev.Embarked | ev.Disembarked, battle: Battle) -> None:
        self._battle, self._unit = battle, battle.units[event.unit]
        wrecks, transport = dict(battle.wrecks), battle.target(event.transport)
        self._out = event if isinstance(event, ev.Disembarked) else None
        spots = self._out.spots if self._out else tuple(model.at for model in self._unit.models)
        hull = transport.models[0].body if transport.models else wrecks.get(transport.id)
        self._door, self._spots = hull.at if hull else spots[0], spots
        super().__init__(0.5, (self._door,))

    def poses(self, share: float) -> Poses:
        if self._out:
            return {}
        return {(self._unit.id, m.id): (lerp(m.at, self._door, eased(share)), m.body.facing) for m in self._unit.models}

    def draw(self, canvas: TableCanvas, share: float) -> None:
        if self._out:
            ways = self._out.paths or [(self._door, spot) for spot in self._spots]
            for model, way in zip(self._unit.models, ways, strict=True):
                picture = canvas.sprite(self._battle, self._unit.side, model, self._out.facing)
                canvas.stamp(
                    picture, truncate_path(way, eased(share) * path_length(way))[-1], round(255 * eased(3 * share))
                )


class BlastClip(Clip):
    """An explosion's blast spreads to its full reach."""

    def __init__(self, body: Body, metres: float) -> None:
        super().__init__(0.45, (body.at,))
        self._body, self._metres = body, metres

    def draw(self, canvas: TableCanvas, share: float) -> None:
        reach = self._body.base.radius + self._metres * eased(1.5 * share)
        puff(canvas, self._body.at, reach, _FLAME, 0.55 * (1 - share))


class RamClip(Clip):
    """Sparks fly from the nose of a tank that rams."""

    shake = 3.0

    def __init__(self, body: Body) -> None:
        self._nose = body.offset(0, body.base.length / 2)
        super().__init__(0.4, (self._nose,))

    def draw(self, canvas: TableCanvas, share: float) -> None:
        puff(canvas, self._nose, 10 + 14 * share, FLASH, 1 - share)
        for way in range(0, 360, 24):
            far = (26 + way * 7 % 22) * share
            canvas.line([pose_ahead((*self._nose, way), metres)[:2] for metres in (0.6 * far, far)], FLASH, 1.5)


class CollapseClip(Clip):
    """Dust rises over a building, and hides it as it becomes ruins. Then it settles."""

    def __init__(self, area: Area, settling: bool = False) -> None:
        super().__init__(1.6 if settling else 0.7, (area.inside,))
        self._settling = settling
        chance, self._size = random.Random(str(area.inside)), math.sqrt(area.polygon.area) / 3
        walls = (area.polygon.exterior.interpolate(step / 28, normalized=True) for step in range(28))
        self._puffs = [lerp(area.inside, (wall.x, wall.y), math.sqrt(chance.random())) for wall in walls]

    def draw(self, canvas: TableCanvas, share: float) -> None:
        size, alpha = (1 + 0.3 * share, 1.4 * (1 - share)) if self._settling else (0.4 + 0.6 * share, 1.4 * share)
        for index, at in enumerate(self._puffs):
            puff(canvas, at, self._size * size, mixed(_DUST, _SMOKE, index % 4 / 10), alpha)
