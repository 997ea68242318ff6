"""What a volley looks like, for each look of weapon."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

from game.cache import cached_property
from game.geometry.shapes.points import Point, bearing, lerp
from game.model import events as ev
from game.model.battle import Battle
from game.ui.animation.clips import FLASH, AttackClip
from game.ui.animation.effects.particles import POWDER, cloud, dust_of, fireball, flash, out, sparks
from game.ui.art.weapon_looks import WeaponLook, look_of
from game.ui.graphics.pixels import SHADOW_DIRECTION, Colour
from game.ui.table.canvas import TableCanvas
from game.ui.table.model_poses import Poses
from game.ui.widgets.theme import BACKGROUND, TEXT, mixed

_MOST_SHOTS, _MOST_TRAILS = 24, 4
# The share of a volley's clip for which each shot flies. The last leaves when the rest of it has passed.
_FLIGHT = 0.6
_HEAVY_STRENGTH = 6
_TRACER: Colour = (255, 186, 70)
_FIRE: Colour = (255, 128, 40)
_LIGHT_BEAM: Colour = (70, 226, 255)
_HEAVY_BEAM: Colour = (226, 120, 255)
_SHAFT: Colour = (250, 232, 186)
_STONE: Colour = (206, 202, 194)
_SHADE: Colour = (40, 42, 40)


class Shot(NamedTuple):
    """One shot of a volley. `dust` is the colour of what a miss throws up."""

    muzzle: Point
    end: Point
    hits: bool
    heavy: bool
    delay: float
    dust: Colour
    seed: int

    def at(self, flown: float) -> Point:
        return lerp(self.muzzle, self.end, min(max(flown, 0.0), 1.0))

    def lobbed(self, flown: float, steepness: float) -> tuple[Point, Point]:
        """Where it and its shadow are drawn, if it rises by this share of the range."""
        (x, y), up = self.at(flown), 4 * flown * (1 - flown) * min(steepness * math.dist(self.muzzle, self.end), 60)
        return (x, y - up), (x + 0.2 * up * SHADOW_DIRECTION[0], y + 0.2 * up * SHADOW_DIRECTION[1])


class ShotsClip(AttackClip):
    """Shots fly from the firing models to their target. The `aftermath` shows the last of them landing."""

    def __init__(self, event: ev.HitRolled, battle: Battle, aftermath: bool = False) -> None:
        super().__init__(event, battle, 0.8)
        self._event, self._dust, self._aftermath = event, dust_of(battle), aftermath

    @cached_property
    def shots(self) -> list[Shot]:
        event, shots = self._event, []
        chance, tries = random.Random(str(event.roll.dice)), min(event.roll.tries, _MOST_SHOTS)
        heavy = bool(event.weapon and event.weapon.S >= _HEAVY_STRENGTH)
        for index in range(tries if self._models else 0):
            model, hits = self._models[index % len(self._models)], index < event.hits * tries / event.roll.tries
            aim = chance.choice(self._nearest(model)[:6])
            end = out(aim, chance.uniform(0, 360), chance.uniform(0, 4) if hits else chance.uniform(11, 26))
            muzzle = lerp(model.at, end, min(1.3 * model.body.base.radius / max(math.dist(model.at, end), 1), 1))
            shots.append(Shot(muzzle, end, hits, heavy, chance.uniform(0, 1 - _FLIGHT), self._dust, index))
        return shots

    def poses(self, share: float) -> Poses:
        facing = bearing(self._unit.centre, self._target.centre)
        return {(self._unit.id, m.id): (m.at, facing) for m in self._models if self._unit.loose}

    def draw(self, canvas: TableCanvas, share: float) -> None:
        if canvas.camera.reduced_motion:
            for shot in () if self._aftermath else self.shots[:6]:
                canvas.dashes(shot.muzzle, shot.end, TEXT, 1)
            return
        draw = _PAINTERS[look_of(self._event.weapon) if self._event.weapon else WeaponLook.BULLET]
        for shot in self.shots:
            if 0 < (flown := (share + self._aftermath - shot.delay) / _FLIGHT) < 2:
                draw(canvas, shot, flown)


# Each painter is given how much of its way the shot has `flown`. From 1 to 2, it has landed.


def _landing(canvas: TableCanvas, shot: Shot, age: float) -> None:
    """A hit strikes sparks, and a miss throws up dust."""
    if age <= 0:
        return
    if shot.hits:
        flash(canvas, shot.end, 9 * (1 - 3 * age))
        sparks(canvas, shot.end, 14, 2.5 * age, 3, shot.seed)
    else:
        cloud(canvas, shot.end, 4 + 6 * age, shot.dust, 0.8 * (1 - age), shot.seed)


def _arrow(canvas: TableCanvas, shot: Shot, flown: float) -> None:
    length = max(10.0, 15 * canvas.camera.scale / canvas.camera.zoom)
    if flown < 1:
        (head, shadow), (behind, _) = shot.lobbed(flown, 0.16), shot.lobbed(max(flown - 0.03, 0), 0.16)
        canvas.line((shadow, out(shadow, bearing(shot.end, shot.muzzle), length)), _SHADE, 1)
        _shaft(canvas, head, out(head, bearing(head, behind), length))
    elif shot.hits:
        flash(canvas, shot.end, 7 * (1 - 4 * (flown - 1)))
    else:
        # It stands in the ground, so it looks shorter.
        _shaft(canvas, shot.end, out(shot.end, bearing(shot.end, shot.lobbed(0.97, 0.16)[0]), 0.55 * length))


def _shaft(canvas: TableCanvas, head: Point, tail: Point) -> None:
    canvas.line((head, tail), BACKGROUND, 3)
    canvas.line((head, tail), _SHAFT, 1.6)
    canvas.dot(tail, TEXT, 1.4)


def _stone(canvas: TableCanvas, shot: Shot, flown: float) -> None:
    if flown < 1:
        stone, shadow = shot.lobbed(flown, 0.1)
        canvas.dot(shadow, _SHADE, 1.5)
        canvas.pin(stone, _STONE, 3.5 if shot.heavy else 2.4)
    else:
        cloud(canvas, shot.end, 4 + 6 * (flown - 1), shot.dust, 0.8 * (2 - flown), shot.seed)


def _bullet(canvas: TableCanvas, shot: Shot, flown: float) -> None:
    flash(canvas, shot.muzzle, (12 if shot.heavy else 9) * (1 - 3 * flown), _TRACER)
    if (way := 1.8 * flown) < 1:
        tail = way - min(0.3, 50 / max(math.dist(shot.muzzle, shot.end), 1))
        canvas.line((shot.at(tail), shot.at(way)), _TRACER, 2.5 if shot.heavy else 1.6)
        canvas.line((shot.at((tail + way) / 2), shot.at(way)), FLASH, 1)
    elif way < 2.4:
        _landing(canvas, shot, (way - 1) / 1.4)


def _beam(canvas: TableCanvas, shot: Shot, flown: float) -> None:
    colour, width = (_HEAVY_BEAM, 6) if shot.heavy else (_LIGHT_BEAM, 3)
    if (age := flown / (1.0 if shot.heavy else 0.45)) < 1:
        beam = shot.at(3 * age - 2), shot.at(6 * age)
        canvas.line(beam, colour, width * (1 - 0.6 * age))
        canvas.line(beam, mixed(colour, TEXT, 0.9), width / 3)
        flash(canvas, shot.muzzle, 2.5 * width * (1 - age), colour)
        flash(canvas, shot.end, 3.5 * width * math.sin(math.pi * age) * shot.hits, colour)
    if flown < 1.3:
        _landing(canvas, shot, flown - 0.3)


def _strike(canvas: TableCanvas, shot: Shot, age: float) -> None:
    """A heavy shot bursts on what it hits, or digs up the ground."""
    if shot.hits:
        fireball(canvas, shot.end, 17, age, shot.seed)
        sparks(canvas, shot.end, 34, 2 * age, 8, shot.seed)
    elif 0 < age < 1:
        cloud(canvas, shot.end, 8 + 12 * age**0.5, shot.dust, 1 - age, shot.seed)


def _shell(canvas: TableCanvas, shot: Shot, flown: float) -> None:
    blast = out(shot.muzzle, bearing(shot.muzzle, shot.end), 6 + 12 * flown**0.5)
    cloud(canvas, blast, 6 + 9 * flown**0.5, POWDER, 0.85 * (1 - flown / 2), shot.seed)
    flash(canvas, shot.muzzle, 20 * (1 - 3 * flown), _FIRE)
    if (way := 1.5 * flown) < 1:
        canvas.line((shot.at(way - 0.15), shot.at(way)), _TRACER, 3)
        flash(canvas, shot.at(way), 5, _TRACER)
    _strike(canvas, shot, (way - 1) / 2)


def _rocket(canvas: TableCanvas, shot: Shot, flown: float) -> None:
    puffs = min(int(math.dist(shot.muzzle, shot.end) / 9), 48) + 1
    for step in range(puffs if shot.seed < _MOST_TRAILS else 0):
        if (age := flown - math.sqrt(step / puffs)) > 0:
            cloud(canvas, shot.at(step / puffs), 6 + 8 * age, POWDER, 0.9 * (1 - age), step)
    if flown < 1:
        head = shot.at(flown**2)
        tail = out(head, bearing(shot.end, shot.muzzle), 8 * canvas.camera.scale / canvas.camera.zoom)
        flash(canvas, tail, 9, _FIRE)
        canvas.line((head, tail), BACKGROUND, 3)
    _strike(canvas, shot, flown - 1)


def _fire(canvas: TableCanvas, shot: Shot, flown: float) -> None:
    """A weapon that looks like flame, but has no wedge."""
    for step in range(4 if flown < 1 else 0):
        flash(canvas, shot.at(flown - 0.04 * step), 10 - 2 * step, _FIRE)
    fireball(canvas, shot.end, 11, flown - 1, shot.seed)


_PAINTERS: dict[WeaponLook, Callable[[TableCanvas, Shot, float], None]] = {
    WeaponLook.ARROW: _arrow,
    WeaponLook.STONE: _stone,
    WeaponLook.BULLET: _bullet,
    WeaponLook.BEAM: _beam,
    WeaponLook.SHELL: _shell,
    WeaponLook.ROCKET: _rocket,
    WeaponLook.FLAME: _fire,
}
