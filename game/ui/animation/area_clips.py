"""What blasts, flame and smoke look like. With reduced motion, nothing flies, swells or flickers."""

import math
import random
from collections.abc import Sequence

from game.geometry.paths.courses import pose_ahead
from game.geometry.shapes.points import Point, bearing, lerp
from game.geometry.shapes.templates import Circle, FlameWedge
from game.i18n import tr
from game.model import events as ev
from game.model.battle import Battle
from game.model.units import Model, Unit
from game.rules.shooting.targeting import as_firer
from game.rules.special.weapon_area import area_of
from game.text.quantities import metres_text
from game.ui.animation.clips import FLASH, Clip, eased
from game.ui.animation.effects.particles import POWDER, cloud, dust_of, flash, puff
from game.ui.art.fire_and_smoke import FRAMES, burst, drifting_smoke, flame
from game.ui.art.weapon_looks import WeaponLook, look_of
from game.ui.graphics.pixels import SHADOW, SHADOW_DIRECTION, Colour
from game.ui.table.canvas import TableCanvas
from game.ui.table.ground.scars import extent, seed_of
from game.ui.table.model_poses import Poses
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, TEXT

_TRAIL: Colour = (226, 220, 206)
_EARTH: Colour = (58, 46, 36)
_STEEL: Colour = (70, 74, 80)
# The frames that stand for the whole of a burst and of a flame, with reduced motion.
_STILL_BURST, _STILL_FLAME = 9, 15


def _frame(share: float) -> int:
    return min(int(share * FRAMES), FRAMES - 1)


def _firer(battle: Battle, unit: int, model: int) -> tuple[Unit, Model | None]:
    """The unit and the model that fire. An earlier blast of the same order may have killed the model."""
    firer = as_firer(battle, battle.units[unit])
    return firer, next((each for each in firer.models if each.id == model), None)


def _facing(unit: Unit, model: Model | None, facing: float) -> Poses:
    return {(unit.id, model.id): (model.at, facing)} if model and unit.loose and unit.on_table else {}


def _draw_scatter(canvas: TableCanvas, event: ev.BlastLanded, share: float) -> None:
    """Draws the way from the mark to where a miss lands, as far as this share of it."""
    canvas.crosshair(event.aimed, TEXT)
    if share > 0.2:
        canvas.arrow((event.aimed, lerp(event.aimed, event.circle.at, share)), ACCENT, 2)


class ShellClip(Clip):
    """A shell arcs over its shadow. If it misses, its circle slides from the mark to where it lands."""

    def __init__(self, event: ev.BlastLanded, battle: Battle) -> None:
        self._event, (self._unit, self._model) = event, _firer(battle, event.unit, event.model)
        self._start = self._model.at if self._model else event.aimed
        lobbed = event.weapon.thrown or ((area := area_of(event.weapon)) and area.indirect)
        self._height = min(math.dist(self._start, event.circle.at) * (0.4 if lobbed else 0.12), 110)
        super().__init__(1.3, (self._start, event.aimed, event.circle.at))

    def poses(self, share: float) -> Poses:
        return _facing(self._unit, self._model, bearing(self._start, self._event.aimed))

    def _flight(self, share: float) -> tuple[Point, Point, float]:
        """Where the shell and its shadow are drawn, and its height as a share of the greatest."""
        (x, y), up = lerp(self._start, self._event.circle.at, share), 4 * share * (1 - share)
        cast = 0.25 * up * self._height
        return (x, y - up * self._height), (x + cast * SHADOW_DIRECTION[0], y + cast * SHADOW_DIRECTION[1]), up

    def draw(self, canvas: TableCanvas, share: float) -> None:
        event, still = self._event, canvas.camera.reduced_motion
        slid = 1.0 if still else eased((share - 0.4) / 0.45)
        canvas.ring(lerp(event.aimed, event.circle.at, slid), event.circle.radius, ACCENT)
        if event.hour is None:
            canvas.crosshair(event.aimed, TEXT)
        else:
            _draw_scatter(canvas, event, slid)
        if still:
            return
        stone = look_of(event.weapon) is WeaponLook.STONE
        if not (event.weapon.thrown or stone):
            muzzle = self._flight(min(30 / max(math.dist(self._start, event.circle.at), 1), 0.3))[0]
            cloud(canvas, muzzle, 8 + 16 * math.sqrt(share), POWDER, 0.9 * (1 - share))
            flash(canvas, muzzle, 22 * (1 - 5 * share))
        shell, shadow, up = self._flight(share)
        unit = canvas.camera.scale / canvas.camera.zoom
        puff(canvas, shadow, (4 + 2 * up) * unit, SHADOW, 0.7 - 0.25 * up)
        for step in range(0 if stone else 14, 0, -1):
            if (earlier := share - 0.016 * step) > 0:
                puff(canvas, self._flight(earlier)[0], (2.2 + 0.16 * step) * unit, _TRAIL, 0.6 - 0.04 * step)
        size = (5 if stone else 3) + 2 * up
        canvas.pin(shell, _STEEL, size - 1)
        canvas.dot((shell[0] - size * unit / 4, shell[1] - size * unit / 4), _TRAIL if stone else FLASH, size / 2.6)


class BurstClip(Clip):
    """A shell bursts, or a stone throws up dust. It plays after its event, and hides the crater as that appears."""

    shake = 2.0

    def __init__(self, event: ev.BlastLanded, battle: Battle) -> None:
        super().__init__(1.0)
        self._dust = dust_of(battle)
        self._event, chance = event, random.Random(seed_of(event.circle))
        self._clods = [(chance.uniform(0, 360), chance.uniform(0.7, 1.5), chance.uniform(1, 2.2)) for _ in range(18)]

    def draw(self, canvas: TableCanvas, share: float) -> None:
        event, circle = self._event, self._event.circle
        pixels = round(2.1 * circle.radius * canvas.camera.zoom)
        if look_of(event.weapon) is WeaponLook.STONE:
            swell = 1.0 if canvas.camera.reduced_motion else 0.7 + 0.7 * math.sqrt(share)
            cloud(canvas, circle.at, circle.radius * swell, self._dust, 1.3 * (1 - share))
        elif canvas.camera.reduced_motion:
            canvas.stamp(burst(pixels, _STILL_BURST, seed_of(circle)), circle.at, round(170 * (1 - share)))
        else:
            if share < 0.22:
                canvas.ring(circle.at, circle.radius * (0.5 + 4 * share), FLASH, 2.5 - 8 * share, edged=False)
            for way, far, size in self._clods if share < 0.5 else ():
                at = pose_ahead((*circle.at, way), circle.radius * far * math.sqrt(2 * share))[:2]
                canvas.dot(at, FLASH if share < 0.1 * size else _EARTH, size * (1.2 - share))
            canvas.stamp(burst(pixels, _frame(share), seed_of(circle)), circle.at)
        if event.hour is not None:
            _draw_scatter(canvas, event, 1.0)
            words = tr("Scatters {distance}", distance=metres_text(math.dist(event.aimed, circle.at)))
            below = max(circle.at[1] + circle.radius, event.aimed[1]) + 14 * canvas.camera.scale / canvas.camera.zoom
            canvas.label(words, (circle.at[0], below), ACCENT)


class FlameClip(Clip):
    """A tongue of fire fills its wedge."""

    def __init__(self, battle: Battle, unit: int, model: int, wedge: FlameWedge) -> None:
        self._wedge, (self._unit, self._model) = wedge, _firer(battle, unit, model)
        super().__init__(1.2, wedge.corners)

    def poses(self, share: float) -> Poses:
        return _facing(self._unit, self._model, self._wedge.facing)

    def draw(self, canvas: TableCanvas, share: float) -> None:
        wedge, still = self._wedge, canvas.camera.reduced_motion
        picture = flame(
            round(wedge.length * canvas.camera.zoom), wedge.facing, _STILL_FLAME if still else _frame(share)
        )
        canvas.stamp(picture, extent(wedge)[0], round(190 * math.sin(math.pi * share)) if still else 255)


class TouchedClip(Clip):
    """Rings the models that a blast or a flame has touched. It plays after its event."""

    def __init__(self, battle: Battle, touched: ev.Touched) -> None:
        super().__init__(0.7)
        units = ((battle.target(id), models) for id, models in touched if not battle.building(id))
        self._bodies = [model.body for unit, models in units for model in unit.models if model.id in models]

    def draw(self, canvas: TableCanvas, share: float) -> None:
        for body in self._bodies:
            canvas.rim(body, BACKGROUND, 3 - 2 * share)
            canvas.rim(body, BAD, 2 - share)


class SmokeClip(Clip):
    """Smoke billows out to fill its circles. If it is `clearing`, it thins away after its event."""

    def __init__(self, circles: Sequence[Circle], clearing: bool = False) -> None:
        super().__init__(1.4 if clearing else 0.8, () if clearing else (circles[0].at,))
        self._circles, self._clearing = circles, clearing

    def draw(self, canvas: TableCanvas, share: float) -> None:
        size = 1.0 if self._clearing or canvas.camera.reduced_motion else 1 - 0.85 * (1 - share) ** 3
        opacity = 0.85 * (1 - eased(share) if self._clearing else eased(2.5 * share))
        for circle in self._circles:
            pixels = round(2 * size * circle.radius * canvas.camera.zoom)
            canvas.stamp(drifting_smoke(pixels, seed_of(circle), opacity), circle.at)
