"""What orders, spells and war cries look like. With reduced motion, a power is a line and a glow that fade."""

import math
import random
from collections.abc import Callable

from game.geometry.paths.courses import pose_ahead
from game.geometry.shapes.points import Path, Point, bearing, lerp
from game.model import events as ev
from game.model.battle import Battle
from game.model.powers import PowerArt, art_of
from game.model.profiles import Power
from game.ui.animation.clips import FLASH, Clip, eased
from game.ui.animation.effects.particles import puff
from game.ui.art.fire_and_smoke import FRAMES, burst
from game.ui.art.icons import icon
from game.ui.art.power_colours import POWER_COLOURS
from game.ui.graphics.pixels import Colour
from game.ui.table.canvas import TableCanvas
from game.ui.widgets.theme import BACKGROUND, BAD, mixed

_WHITE: Colour = (255, 255, 255)
_MOST_SPOTS = 10
# The share of a clip in which the power is on its way to the target.
_FLIGHT = 0.3


def _toward(at: Point, facing: float, metres: float) -> Point:
    return pose_ahead((*at, facing), metres)[:2]


def _swell(share: float) -> float:
    """Rises quickly to 1, and falls back to 0 at the end."""
    return eased(4 * share) * eased(3 * (1 - share))


def _stroke(canvas: TableCanvas, path: Path, colour: Colour, width: float) -> None:
    """A line with a dark edge, which shows on any ground."""
    canvas.line(path, mixed(colour, BACKGROUND, 0.7), width + 2)
    canvas.line(path, colour, width)


def power_behind(event: ev.HitRolled | ev.BlastLanded, battle: Battle) -> Power | None:
    """The power whose weapon made this attack, if one did."""
    unit = battle.target(event.unit)
    if not (unit.tried_powers and event.weapon) or event.weapon.key in unit.entry.weapons:
        return None
    powers = unit.entry.models[unit.tried_powers[-1]].powers
    return next((power for power in powers if power.weapon and power.weapon.key == event.weapon.key), None)


class CastingClip(Clip):
    """Light gathers on the caster, and a line picks out the target."""

    def __init__(self, event: ev.PowerTried, battle: Battle) -> None:
        self._body, self._target = battle.units[event.unit].model(event.model).body, battle.units[event.target]
        self._colour = POWER_COLOURS[art_of(event.power)]
        super().__init__(0.5, (self._body.at, self._target.centre))

    def draw(self, canvas: TableCanvas, share: float) -> None:
        at, radius, share = self._body.at, self._body.base.radius, 1.0 if canvas.camera.reduced_motion else share
        canvas.brackets(self._target, self._colour)
        canvas.dashes(at, lerp(at, self._target.centre, eased(2 * share)), self._colour, 2)
        puff(canvas, at, 2 * radius, self._colour, 0.5 * share)
        for mote in range(8):
            canvas.dot(_toward(at, 45 * mote + 150 * share, radius * (3.5 - 2.3 * share)), self._colour, 2.5)


class BackfireClip(Clip):
    """The power bursts on its caster."""

    shake = 3.0

    def __init__(self, event: ev.PowerBackfired, battle: Battle) -> None:
        self._body = battle.units[event.unit].model(event.model).body
        self._colour = POWER_COLOURS[art_of(event.power)]
        super().__init__(0.6, (self._body.at,))

    def draw(self, canvas: TableCanvas, share: float) -> None:
        at, radius = self._body.at, self._body.base.radius
        puff(canvas, at, 2.5 * radius, BAD, 0.7 * _swell(share))
        if canvas.camera.reduced_motion:
            return
        for spark in range(11):
            far = radius * (1 + 4 * math.sqrt(share)) * (0.7 + 0.3 * (spark % 2))
            ends = _toward(at, 33 * spark, far * (0.4 + 0.6 * share)), _toward(at, 33 * spark + 6, far)
            _stroke(canvas, ends, self._colour, 2)


class PowerClip(Clip):
    """A power reaches its target, in the way of its art."""

    def __init__(self, event: ev.PowerWorked, battle: Battle) -> None:
        self._art, self._target = art_of(event.power), battle.units[event.target]
        self._colour, self._start = POWER_COLOURS[self._art], battle.units[event.unit].model(event.model).at
        self._centre, models = self._target.centre, self._target.models
        self._radius = max(math.dist(model.at, self._centre) + model.body.base.radius for model in models) + 8
        self._spots = [model.at for model in models[:: math.ceil(len(models) / _MOST_SPOTS)]]
        self.shake = 2.5 if self._art in (PowerArt.STORM, PowerArt.CRY) else 0.0
        super().__init__(1.3, (self._start, self._centre))

    def draw(self, canvas: TableCanvas, share: float) -> None:
        if canvas.camera.reduced_motion:
            canvas.dashes(self._start, self._centre, self._colour, 2)
            puff(canvas, self._centre, self._radius, self._colour, 0.4 * _swell(share))
            return
        if self._art is PowerArt.CRY:
            self._draw_shout(canvas, share)
        elif share < _FLIGHT and self._art is not PowerArt.STORM:
            self._draw_flight(canvas, share / _FLIGHT)
        if share >= _FLIGHT:
            arrived = (share - _FLIGHT) / (1 - _FLIGHT)
            puff(canvas, self._centre, 1.1 * self._radius, self._colour, 0.25 * _swell(arrived))
            self._arrival()(canvas, arrived)
        elif self._art is PowerArt.STORM:
            puff(canvas, self._centre, 1.4 * self._radius, BACKGROUND, 0.5 * share / _FLIGHT)

    def _arrival(self) -> Callable[[TableCanvas, float], None]:
        return {
            PowerArt.ORDER: self._draw_signs,
            PowerArt.CRY: self._draw_signs,
            PowerArt.HEAL: self._draw_signs,
            PowerArt.FIRE: self._draw_fire,
            PowerArt.STORM: self._draw_lightning,
            PowerArt.WARD: self._draw_ward,
            PowerArt.CURSE: self._draw_curse,
            PowerArt.GROWTH: self._draw_briars,
        }[self._art]

    def _draw_flight(self, canvas: TableCanvas, share: float) -> None:
        pixel = canvas.camera.scale / canvas.camera.zoom
        for step in range(10, -1, -1):
            at = lerp(self._start, self._centre, max(share - 0.025 * step, 0))
            puff(canvas, at, (8 - 0.5 * step) * pixel, self._colour, 0.8 - 0.07 * step)
        canvas.dot(lerp(self._start, self._centre, share), _WHITE, 3)

    def _draw_shout(self, canvas: TableCanvas, share: float) -> None:
        """Waves spread from the caster until they have passed over the target."""
        far, way = math.dist(self._start, self._centre) + self._radius, bearing(self._start, self._centre)
        spread = 180 if far < 2.2 * self._radius else 32
        for wave in range(4):
            if 0 < (flown := 2.2 * share - 0.18 * wave) < 1:
                arc = tuple(_toward(self._start, way + spread * step / 12, far * flown) for step in range(-12, 13))
                _stroke(canvas, arc, self._colour, 4 - 3 * flown)

    def _draw_signs(self, canvas: TableCanvas, share: float) -> None:
        """The power's sign rises from each model."""
        canvas.rims(self._target, self._colour, 0.5 + 2 * _swell(share))
        size = round(18 * canvas.camera.scale)
        for index, spot in enumerate(self._spots):
            own = (share - 0.25 * (index * 0.618 % 1)) / 0.75
            for colour, drop in ((BACKGROUND, 2), (self._colour, 0)):
                lift = (8 + 22 * own - drop) * canvas.camera.scale
                canvas.stamp(icon(f"power {self._art}", size, colour), spot, round(254 * _swell(own)), lift)

    def _draw_fire(self, canvas: TableCanvas, share: float) -> None:
        for index, spot in enumerate(self._spots[:: math.ceil(len(self._spots) / 3)]):
            if 0 <= (own := (share - 0.1 * index) / 0.8) < 1:
                canvas.stamp(burst(round(44 * canvas.camera.zoom), int(own * FRAMES), 0), spot)

    def _draw_lightning(self, canvas: TableCanvas, share: float) -> None:
        """Three strokes come down out of a dark cloud."""
        puff(canvas, self._centre, 1.4 * self._radius, BACKGROUND, 0.5 * (1 - share))
        stroke, age = divmod(3 * share, 1)
        chance = random.Random(f"{self._centre}{stroke}")
        x, y = end = chance.choice(self._spots)
        sky = x + chance.uniform(-60, 20), y - 150
        bends = (lerp(sky, end, step / 9) for step in range(9))
        path = (*((x + chance.uniform(-11, 11), y) for x, y in bends), end)
        puff(canvas, end, 14 + 18 * age, FLASH, 0.9 * (1 - age))
        if age < 0.8:
            fork = path[4], _toward(path[4], 130, 22), _toward(path[4], 155, 52)
            for each, width in ((fork, 3), (path, 7)):
                canvas.line(each, self._colour, width * (1 - age / 2))
                canvas.line(each, _WHITE, width / 3)

    def _draw_ward(self, canvas: TableCanvas, share: float) -> None:
        """A circle and a turning hexagon close round the unit."""
        radius, width = self._radius * (1.5 - 0.5 * eased(3 * share)), 0.5 + 2 * _swell(share)
        canvas.ring(self._centre, radius, self._colour, width)
        corners = [_toward(self._centre, 60 * (share + corner), radius) for corner in range(7)]
        canvas.line(corners, mixed(self._colour, _WHITE, 0.4), width / 2)
        for corner in corners:
            canvas.pin(corner, _WHITE, width)

    def _draw_curse(self, canvas: TableCanvas, share: float) -> None:
        """Dark wisps spiral in on the unit."""
        for arm in range(5):
            for step in range(9, -1, -1):
                along = max(share - 0.025 * step, 0)
                at = _toward(self._centre, 72 * arm + 330 * along, self._radius * (1.4 - 1.2 * along))
                colour = mixed(self._colour, BACKGROUND, step / 11)
                puff(canvas, at, 7 - 0.4 * step, colour, 0.8 * _swell(share))

    def _draw_briars(self, canvas: TableCanvas, share: float) -> None:
        """Thorny stems curl out of the ground, and sink back."""
        for index, spot in enumerate(self._spots):
            for stem in range(2):
                path, way = [spot], 180.0 * stem + 47 * index
                for _ in range(round(8 * _swell(share))):
                    way += 22 if (index + stem) % 2 else -22
                    path.append(_toward(path[-1], way, 3.5))
                _stroke(canvas, tuple(path), mixed(self._colour, BACKGROUND, 0.25), 2)
                for leaf in path[2::2]:
                    canvas.dot(leaf, self._colour, 2.5)
