"""A charge's dust and shock, and a rout. With reduced motion the models only move."""

import math
import random

import shapely

from game.cache import cached_property
from game.geometry.shapes.points import Point, bearing
from game.model import events as ev
from game.model.battle import Battle
from game.model.units import Unit
from game.ui.animation.clips import FLASH, Clip, WalkClip, eased
from game.ui.animation.effects.particles import cloud, dust_of, flash, out, sparks
from game.ui.art.markers import banner
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.lighting import turned
from game.ui.table.canvas import TableCanvas
from game.ui.table.model_poses import Poses
from game.ui.table.units.contact_lines import contact_line
from game.ui.widgets.theme import BACKGROUND, DIM

# Dust rises so many times in a move, behind up to so many models, and lasts for this share of the move.
_RISINGS, _MOST_RAISERS, _DUST_LASTS = 7, 5, 0.9


class DustClip(Clip):
    """Plays a move, and raises dust behind it. If it is `settling`, it shows only the dust that is left afterwards."""

    def __init__(self, move: Clip, battle: Battle, unit: Unit, settling: bool = False) -> None:
        super().__init__(move.seconds, move.focus)
        self._move, self._unit, self._dust, self._settling = move, unit, dust_of(battle), settling

    def poses(self, share: float) -> Poses:
        return self._move.poses(share)

    @cached_property
    def _risings(self) -> list[tuple[float, Point]]:
        """When and where each cloud rises."""
        risings, chance = [], random.Random(self._unit.id)
        for step in range(_RISINGS):
            stances = list(self._move.poses(born := 0.12 + 0.6 * step / _RISINGS).values())
            for at, facing in chance.sample(stances, min(len(stances), _MOST_RAISERS)):
                behind = out(at, facing + chance.uniform(140, 220), self._unit.bases.extent)
                risings.append((born + chance.uniform(0, 0.06), behind))
        return risings

    def draw(self, canvas: TableCanvas, share: float) -> None:
        size = min(self._unit.bases.extent, 16) + 3
        for index, (born, at) in enumerate(() if canvas.camera.reduced_motion else self._risings):
            if 0 < (age := (share + self._settling - born) / _DUST_LASTS) < 1:
                cloud(canvas, at, size * (0.7 + age), self._dust, 0.62 * min(8 * age, 1 - age), index)


class ShockClip(Clip):
    """A charge strikes home along its lines of contact. It plays after its event."""

    shake = 4.0

    def __init__(self, event: ev.Locked, battle: Battle) -> None:
        super().__init__(0.8)
        self._unit, self._dust = battle.units[event.unit], dust_of(battle)
        self._foes = [battle.units[id] for id in event.foes]

    @cached_property
    def _points(self) -> list[Point]:
        lines = [contact_line(self._unit, foe) for foe in self._foes]
        counts = [min(int(line.length / 16) + 1, 6) for line in lines]
        points = [
            line.interpolate((step + 0.5) / count, normalized=True)
            for line, count in zip(lines, counts, strict=True)
            for step in range(count)
        ]
        return [(x, y) for x, y in shapely.get_coordinates(points).tolist()]

    def draw(self, canvas: TableCanvas, share: float) -> None:
        if canvas.camera.reduced_motion or not self._points:
            return
        for index, at in enumerate(self._points):
            cloud(canvas, out(at, 137.5 * index, 14 * share), 9 + 14 * share**0.5, self._dust, 0.7 * (1 - share), index)
        if share < 0.4:
            canvas.ring(self._points[len(self._points) // 2], 12 + 130 * share, FLASH, 3.5 - 7 * share, edged=False)
        for index, at in enumerate(self._points):
            flash(canvas, at, 20 * (1 - 2.5 * share))
            sparks(canvas, at, 42, 1.6 * share, 6, 7 * index)


class WaverClip(Clip):
    """A unit that is about to flee gives ground unevenly, and its line goes ragged."""

    def __init__(self, unit: Unit) -> None:
        super().__init__(0.4, (unit.centre,))
        self._unit = unit

    def poses(self, share: float) -> Poses:
        metres = 5 * math.sin(math.pi * share)
        return {(self._unit.id, m.id): (out(m.at, 137.5 * m.id, metres), m.body.facing) for m in self._unit.models}


class RoutClip(WalkClip):
    """Fleeing models break away one after another, and weave as they run."""

    _STAGGER = 0.4

    def __init__(self, event: ev.Moved, unit: Unit) -> None:
        super().__init__(event, unit)
        self.seconds += 0.2

    def poses(self, share: float) -> Poses:
        return {
            key: (out(at, facing + 90, 6 * math.sin(math.pi * share) * math.sin(9 * share + 2.4 * key[1])), facing)
            for key, (at, facing) in super().poses(share).items()
        }


class DroppedArmsClip(Clip):
    """A unit that flees throws down its arms, and a regiment's banner falls. It plays after its event."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        super().__init__(1.8)
        self._unit, self._army = unit, battle.armies[unit.side]

    def draw(self, canvas: TableCanvas, share: float) -> None:
        if canvas.camera.reduced_motion:
            return
        unit, thrown, left = self._unit, 1 - (1 - min(3 * share, 1)) ** 2, min(4 * (1 - share), 1)
        for index, model in enumerate(unit.models[:16]):
            at = out(model.at, bearing(unit.centre, model.at) + 50 * math.sin(index), 13 * thrown)
            if index % 3:
                ends = [out(at, 67 * index + 400 * thrown + way, 5.5 * left) for way in (0, 180)]
                canvas.line(ends, BACKGROUND, 3)
                canvas.line(ends, DIM, 1)
            else:
                canvas.pin(at, SIDE_COLOURS[unit.side], 2.6 * left * canvas.camera.zoom / canvas.camera.scale)
        if unit.block:
            flag = banner(self._army, unit.side, round(max(30 * canvas.camera.zoom, 30 * canvas.camera.scale)))
            canvas.stamp(turned(flag, round(100 * eased(2 * share))), unit.centre, round(254 * left))
