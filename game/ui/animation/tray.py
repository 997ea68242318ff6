"""The dice tray: each roll tumbles into a lane of its own, and sorts into passes and failures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.geometry.points import Point, between
from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event
from game.model.words.lines import Throw
from game.model.words.log import describe
from game.ui.animation.clips import eased
from game.ui.animation.tumbling import STEPS, tumble
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, BRASS, DIM, EDGE, GOOD, PANEL, SMALL, STRONG, TEXT, Colour
from game.ui.kit.widgets import die
from game.ui.table.ink import Ink

LINGER = 1.6
_FELT: Colour = (24, 44, 38)
_WIDTH, _CAPTION, _MARGIN = 280, 22, 8
_MOST_LANES, _MOST_DICE = 3, 60
_SORTS_FROM = 0.65
_PURPOSES: dict[type[Event], str] = {
    ev.HitRolled: "To hit",
    ev.WoundRolled: "To wound",
    ev.SaveRolled: "To save",
    ev.PainRolled: "Feel No Pain",
    ev.ArmourRolled: "Against armour",
    ev.DamageRolled: "Damage",
    ev.DangerTested: "Terrain",
    ev.CrashRolled: "To stay aloft",
    ev.BlastRolled: "Blast",
    ev.ChargeRolled: "Charge",
    ev.DistanceRolled: "Distance",
    ev.Chased: "Pursuit",
    ev.Injured: "Hit location",
    ev.RolledOff: "Roll-off",
}


class Scene(NamedTuple):
    """Where the models that the first roll concerned stood, and the middle of every unit."""

    action: tuple[Point, ...] = ()
    units: tuple[Point, ...] = ()


@dataclass
class Lane:
    """One roll. `summed` dice pass or fail together. They have come to rest, sorted, after so many `seconds`."""

    title: str
    throw: Throw
    summed: bool
    seconds: float
    age: float = 0.0

    @cached_property
    def dice(self) -> list[tuple[int, bool | None]]:
        """The passes and then the failures. Of more than the tray holds, it shows a fair sample."""
        throw = self.throw
        marks: Sequence[bool | None] = throw.passed or [None] * len(throw.dice)
        dice = list(zip(throw.dice, marks, strict=True))
        if not self.summed:
            dice.sort(key=lambda each: (not each[1], -each[0]))
        shown = min(len(dice), _MOST_DICE)
        return [dice[index * len(dice) // shown] for index in range(shown)]

    @cached_property
    def verdict(self) -> tuple[str, Colour]:
        dice, passed = self.throw.dice, self.throw.passed
        if not passed:
            return str(sum(dice)), TEXT
        if self.summed:
            return f"{sum(dice)}: {'passes' if passed[0] else 'fails'}", GOOD if passed[0] else BAD
        return f"{sum(passed)} of {len(dice)} pass", GOOD if any(passed) else BAD

    @cached_property
    def _grid(self) -> tuple[int, int]:
        """The pitch of the dice, and the number of rows."""
        return next(
            grid
            for most, grid in ((10, (24, 1)), (24, (19, 2)), (39, (17, 3)), (99, (14, 4)))
            if len(self.dice) <= most
        )

    @property
    def height(self) -> int:
        return _CAPTION + self._grid[0] * self._grid[1] + 12

    @cached_property
    def _places(self) -> list[Point]:
        """Passes gather on the left and failures on the right."""
        pitch, rows = self._grid
        passes = len(self.dice) if self.summed else sum(passed is not False for _, passed in self.dice)
        places = []
        for index in range(len(self.dice)):
            column, row = divmod(index if index < passes else len(self.dice) - 1 - index, rows)
            x = 6 + pitch * (column + 0.5)
            places.append((x if index < passes else _WIDTH - x, 6 + pitch * (row + 0.5)))
        return places

    def poses(self, calm: bool) -> list[tuple[int, bool | None, Point, float]]:
        """Each die's face, mark, place on the felt and turn in degrees."""
        share = self.age / self.seconds
        if calm or share >= 1:
            return [(*each, place, 0.0) for each, place in zip(self.dice, self._places, strict=True)]
        step, sort = min(int(share / _SORTS_FROM * STEPS), STEPS), eased((share - _SORTS_FROM) / (1 - _SORTS_FROM))
        thrown = tumble(len(self.dice), self._grid[0] - 2, (_WIDTH, self.height - _CAPTION), sum(self.throw.dice) % 3)
        poses = []
        for index, ((face, passed), (x, y, turn)) in enumerate(zip(self.dice, thrown.at(step), strict=True)):
            face = face if step > 0.7 * STEPS else (face + index + step // 3 * 5) % 6 + 1
            degrees = ((math.degrees(turn) + 45) % 90 - 45) * (1 - sort)
            poses.append((face, passed if sort else None, between((x, y), self._places[index], sort), degrees))
        return poses

    def draw(self, pen: Pen, left: int, top: int, calm: bool) -> None:
        words, colour = self.verdict if calm or self.age >= _SORTS_FROM * self.seconds else ("", DIM)
        middle = top + _CAPTION // 2 - 1
        taken = pen.text(words, left + _WIDTH, middle, STRONG, colour, "right")
        needs = self.throw.target.removesuffix(" on each die")
        width = pen.text(self.title, left, middle, SMALL, TEXT, width=_WIDTH - taken - pen.width(needs, STRONG) - 16)
        pen.text(needs, left + width + 6, middle, STRONG, BRASS)
        felt = Rect(left, top + _CAPTION, _WIDTH, self.height - _CAPTION)
        pen.box(felt, _FELT)
        pixels = round((self._grid[0] - 2) * pen.scale)
        for face, passed, (x, y), degrees in self.poses(calm):
            pen.image(_turned(face, passed, pixels, round(degrees / 15) * 15), left + x, felt.top + y)


@lru_cache(maxsize=512)
def _turned(face: int, passed: bool | None, pixels: int, degrees: int) -> Surface:
    picture = die(face, passed, pixels)
    return pygame.transform.rotozoom(picture, -degrees, 1) if degrees else picture


def lanes_for(event: Event, battle: Battle, seconds: float) -> list[Lane]:
    """`battle` is as it stood just before the event, which plays for so many seconds."""
    title = f"{event.trial.capitalize()} test" if isinstance(event, ev.Tested) else _PURPOSES.get(type(event))
    if not title:
        return []
    summed, seconds = isinstance(event, ev.Tested | ev.ChargeRolled), min(max(seconds, 0.2), 0.6)
    lanes = [Lane(title, throw, summed, seconds) for throw in describe(event, battle).throws if throw.dice]
    if isinstance(event, ev.Chased):
        for lane, dash in zip(lanes, (*event.pursuers, event.quarry), strict=True):
            lane.title, lane.verdict = battle.units[dash.unit].name, (f"+ I {dash.initiative} = {dash.total}", TEXT)
    elif isinstance(event, ev.RolledOff):
        for lane, (first, second) in zip(lanes, event.dice, strict=True):
            lane.verdict = f"{first} against {second}", TEXT
    elif isinstance(event, ev.DamageRolled | ev.Injured) and lanes:
        lanes[0].verdict = (event.damage if isinstance(event, ev.DamageRolled) else event.part).capitalize(), BAD
    return lanes


def draw_tray(ink: Ink, lanes: Sequence[Lane], scene: Scene, calm: bool) -> Rect:
    """The latest rolls, in the corner that hides the least of the action, and then the fewest units. Returns where."""
    lanes, camera = lanes[-_MOST_LANES:], ink.camera
    pen, view = Pen(ink.surface, camera.scale), Rect([round(edge / camera.scale) for edge in camera.view])
    room, width = view.inflate(-2 * _MARGIN, -2 * _MARGIN), _WIDTH + 2 * _MARGIN
    pixels = [camera.pixel(point) for point in scene.action]
    units = [camera.pixel(point) for point in scene.units]

    def hidden(corner: str) -> tuple[int, int]:
        # Judged at one size, so that the tray does not change corners as it fills.
        full = pen.pixels(Rect(0, 0, width + 48, 280).move_to(**{corner: getattr(view, corner)}))
        return sum(map(full.collidepoint, pixels)), sum(map(full.collidepoint, units))

    corner = min(("bottomleft", "bottomright", "topleft", "topright"), key=hidden)
    frame = Rect(0, 0, width, sum(lane.height + 2 for lane in lanes) + 10).move_to(**{corner: getattr(room, corner)})
    area = pen.pixels(frame)
    pen.surface.fill(PANEL, area)
    pygame.draw.rect(pen.surface, EDGE, area.inflate(4, 4), 2, round(4 * pen.scale))
    top = frame.top + 4
    for lane in lanes:
        lane.draw(pen, frame.left + _MARGIN, top, calm)
        top += lane.height + 2
    return area
