"""The dice tray: each roll tumbles into a row of its own, and sorts into passes and failures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.cache import cached_property
from game.geometry.shapes.points import Point, lerp
from game.i18n import tr, tr_context, tr_name, translatable
from game.model import events as ev
from game.model.battle import NEUTRAL, Battle
from game.model.events import Event
from game.model.rolls import Roll
from game.rules.special.registry import find_rule
from game.text.lists import join_with_commas
from game.text.log.events import describe_event
from game.text.log.lines import LoggedRoll
from game.text.quantities import metres_text
from game.text.value_labels import label, stat_label
from game.ui.animation.clips import eased
from game.ui.animation.dice_physics import STEPS, simulate_dice
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.pixels import Colour
from game.ui.graphics.surface_cache import interface_cache
from game.ui.table.canvas import TableCanvas
from game.ui.widgets.dice import die_picture
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import ACCENT, BAD, BORDER, DIM, GOOD, PANEL, SMALL, STRONG, TEXT, mixed

LINGER_SECONDS = 1.6
_FELT: Colour = (24, 44, 38)
_WIDTH, _CAPTION, _OWNER, _MARGIN = 280, 22, 22, 8
_MOST_ROWS, _MOST_DICE = 3, 60
_SORTS_FROM = 0.65
_PURPOSES: dict[type[Event], str] = {
    ev.ShotsRolled: translatable("Shots"),
    ev.RegenerationRolled: translatable("To regenerate"),
    ev.HitRolled: translatable("To hit"),
    ev.BlastLanded: translatable("To hit"),
    ev.WoundRolled: translatable("To wound"),
    ev.SaveRolled: translatable("To save"),
    ev.FeelNoPainRolled: translatable("Feel No Pain"),
    ev.ArmourRolled: translatable("Against armour"),
    ev.DamageRolled: translatable("Damage"),
    ev.DangerTested: translatable("Terrain"),
    ev.CrashRolled: translatable("To stay aloft"),
    ev.ExplosionRolled: translatable("Explosion"),
    ev.CastRolled: translatable("To cast"),
    ev.ChargeRolled: translatable("Charge"),
    ev.DistanceRolled: translatable("Distance"),
    ev.PursuitRolled: translatable("Pursuit"),
    ev.Injured: translatable("Hit location"),
    ev.RolledOff: translatable("Roll-off"),
}


class KeepClear(NamedTuple):
    """What the tray should not hide: the models that its first roll concerns, and then the middle of every unit."""

    action: tuple[Point, ...] = ()
    units: tuple[Point, ...] = ()


class Owner(NamedTuple):
    name: str
    side: int


@dataclass
class TrayRow:
    """One roll in the tray. `summed` dice pass or fail together. The dice come to rest, sorted, after `seconds`.

    A scatter roll has the `hour` of its direction. `owner` is the unit that the dice are rolled for.
    """

    title: str
    throw: LoggedRoll
    summed: bool
    seconds: float
    age: float = 0.0
    hour: int | None = None
    owner: Owner | None = None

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
        if self.summed and passed[0]:
            return tr("{total}: passes", total=sum(dice)), GOOD
        if self.summed:
            return tr("{total}: fails", total=sum(dice)), BAD
        return tr("{passes} of {dice} pass", passes=sum(passed), dice=len(dice)), GOOD if any(passed) else BAD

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

    def poses(self, reduced_motion: bool) -> list[tuple[int, bool | None, Point, float]]:
        """Each die's face, mark, place on the felt and turn in degrees."""
        share = self.age / self.seconds
        if reduced_motion or share >= 1:
            return [(*each, place, 0.0) for each, place in zip(self.dice, self._places, strict=True)]
        step, sort = min(int(share / _SORTS_FROM * STEPS), STEPS), eased((share - _SORTS_FROM) / (1 - _SORTS_FROM))
        thrown = simulate_dice(
            len(self.dice), self._grid[0] - 2, (_WIDTH, self.height - _CAPTION), sum(self.throw.dice) % 3
        )
        poses = []
        for index, ((face, passed), (x, y, turn)) in enumerate(zip(self.dice, thrown.at(step), strict=True)):
            face = face if step > 0.7 * STEPS else (face + index + step // 3 * 5) % 6 + 1
            degrees = ((math.degrees(turn) + 45) % 90 - 45) * (1 - sort)
            poses.append((face, passed if sort else None, lerp((x, y), self._places[index], sort), degrees))
        return poses

    def draw(self, painter: Painter, left: int, top: int, reduced_motion: bool) -> None:
        words, colour = self.verdict if reduced_motion or self.age >= _SORTS_FROM * self.seconds else ("", DIM)
        middle = top + _CAPTION // 2 - 1
        taken = painter.text(words, left + _WIDTH, middle, STRONG, colour, "right")
        needs = self.throw.needs
        width = painter.text(
            self.title, left, middle, SMALL, TEXT, width=_WIDTH - taken - painter.width(needs, STRONG) - 16
        )
        painter.text(needs, left + width + 6, middle, STRONG, ACCENT)
        felt = Rect(left, top + _CAPTION, _WIDTH, self.height - _CAPTION)
        painter.box(felt, _FELT)
        pixels = round((self._grid[0] - 2) * painter.scale)
        for face, passed, (x, y), degrees in self.poses(reduced_motion):
            painter.image(_turned(face, passed, pixels, round(degrees / 15) * 15), left + x, felt.top + y)
        if self.hour is not None:
            # The hand spins while the die tumbles, and stops on its hour.
            to_go = 0.0 if reduced_motion else max(1 - self.age / self.seconds, 0.0)
            _draw_clock(painter, (left + 54, felt.centery), 30 * self.hour - 720 * to_go**2)


def _draw_clock(painter: Painter, centre: Point, degrees: float) -> None:
    scale = painter.scale
    middle, up = pygame.Vector2(centre) * scale, pygame.Vector2(0, -scale)
    pygame.draw.aacircle(painter.surface, PANEL, middle, 16 * scale)
    for hour in range(12):
        pygame.draw.aacircle(painter.surface, DIM if hour % 3 else TEXT, middle + 13 * up.rotate(30 * hour), scale)
    hand = [middle + far * up.rotate(degrees + turn) for far, turn in ((13, 0), (6, 140), (2, 180), (6, -140))]
    pygame.draw.polygon(painter.surface, ACCENT, hand)
    pygame.draw.aalines(painter.surface, ACCENT, True, hand)


@interface_cache
def _turned(face: int, passed: bool | None, pixels: int, degrees: int) -> Surface:
    picture = die_picture(face, passed, pixels)
    return pygame.transform.rotozoom(picture, -degrees, 1) if degrees else picture


def tray_rows_for(event: Event, battle: Battle, seconds: float) -> list[TrayRow]:
    """A row for each roll in an event that plays for so many seconds. `battle` is as it stood just before it."""
    title = label(event.trial) if isinstance(event, ev.Tested) else tr(_PURPOSES.get(type(event), ""))
    if not title:
        return []
    summed, seconds = isinstance(event, ev.Tested | ev.ChargeRolled | ev.CastRolled), min(max(seconds, 0.2), 0.6)
    owner, throws = _owner(battle, getattr(event, "unit", None)), describe_event(event, battle).rolls
    tray_rows = [TrayRow(title, throw, summed, seconds, owner=owner) for throw in throws if throw.dice]
    if isinstance(event, ev.PursuitRolled):
        for tray_row, roll in zip(tray_rows, (*event.pursuers, event.quarry), strict=True):
            tray_row.owner = _owner(battle, roll.unit)
            tray_row.verdict = f"+ {stat_label('I')} {roll.initiative} = {roll.total}", TEXT
    elif isinstance(event, ev.HitRolled | ev.WoundRolled | ev.ArmourRolled | ev.SaveRolled | ev.FeelNoPainRolled):
        rolls = (event.roll, event.second) if isinstance(event, ev.HitRolled) else (event.roll,)
        for tray_row, thrown in zip(tray_rows, (each for each in rolls if each and each.dice), strict=True):
            tray_row.title = _with_rules(title, thrown)
    elif isinstance(event, ev.Tested) and event.failed_dice:
        tray_rows[-1].title = tr("Rolled again")
    elif isinstance(event, ev.BlastLanded) and event.hour is not None:
        scatter, metres = tray_rows[-1], metres_text(math.dist(event.aimed, event.circle.at))
        scatter.title, scatter.hour = tr("Scatter"), event.hour
        scatter.verdict = tr("{distance} toward {hour} o'clock", distance=metres, hour=event.hour), ACCENT
    elif isinstance(event, ev.RolledOff):
        for tray_row, (first, second) in zip(tray_rows, event.dice, strict=True):
            tray_row.verdict = tr_context("two dice", "{first} against {second}", first=first, second=second), TEXT
    elif isinstance(event, ev.DamageRolled | ev.Injured) and tray_rows:
        tray_rows[0].verdict = label(event.damage if isinstance(event, ev.DamageRolled) else event.part), BAD
    return tray_rows


def _owner(battle: Battle, id: int | None) -> Owner | None:
    return None if id is None else Owner(tr_name((unit := battle.target(id)).name), unit.side)


def _draw_owner(painter: Painter, owner: Owner, left: int, top: int) -> None:
    """Draws a unit's name on a band of its side's colour. A building has no side."""
    band, sided = Rect(left, top + 3, _WIDTH, _OWNER - 3), owner.side != NEUTRAL
    painter.box(band, mixed(PANEL, SIDE_COLOURS[owner.side], 0.35) if sided else BORDER)
    if sided:
        side_mark(painter, owner.side, left + 12, band.centery)
    painter.text(owner.name, left + 24, band.centery, STRONG, width=_WIDTH - 28)


def _with_rules(title: str, roll: Roll) -> str:
    """A row's title, with the special rules that had a say in its roll."""
    if roll.dropped:
        return tr("Armour, best of two dice")
    rules = [rule.label for reason in roll.needs.reasons if reason.rule and (rule := find_rule(reason.rule))]
    # Translators: what dice are rolled for, and special rules, as in "To hit (Twin)".
    return tr("{purpose} ({rules})", purpose=title, rules=join_with_commas(rules)) if rules else title


def draw_tray(canvas: TableCanvas, tray_rows: Sequence[TrayRow], keep_clear: KeepClear, reduced_motion: bool) -> Rect:
    """Draws the latest rolls in the corner that hides the least. Returns the pixels that the tray covers."""
    tray_rows, camera = tray_rows[-_MOST_ROWS:], canvas.camera
    painter, view = Painter(canvas.surface, camera.scale), Rect([round(edge / camera.scale) for edge in camera.view])
    room, width = view.inflate(-2 * _MARGIN, -2 * _MARGIN), _WIDTH + 2 * _MARGIN
    pixels = [camera.pixel(point) for point in keep_clear.action]
    units = [camera.pixel(point) for point in keep_clear.units]

    def hidden(corner: str) -> tuple[int, int]:
        # Judged at one size, so that the tray does not change corners as it fills.
        full = painter.pixels(Rect(0, 0, width + 48, 310).move_to(**{corner: getattr(view, corner)}))
        return sum(map(full.collidepoint, pixels)), sum(map(full.collidepoint, units))

    corner = min(("bottomleft", "bottomright", "topleft", "topright"), key=hidden)
    # A unit is named once over all its rolls.
    owners = [now if now != last else None for last, now in pairwise([None, *(each.owner for each in tray_rows)])]
    height = sum(tray_row.height + 2 for tray_row in tray_rows) + _OWNER * sum(map(bool, owners)) + 10
    frame = Rect(0, 0, width, height).move_to(**{corner: getattr(room, corner)})
    area = painter.pixels(frame)
    painter.surface.fill(PANEL, area)
    pygame.draw.rect(painter.surface, BORDER, area.inflate(4, 4), 2, round(4 * painter.scale))
    top = frame.top + 4
    for tray_row, owner in zip(tray_rows, owners, strict=True):
        if owner:
            _draw_owner(painter, owner, frame.left + _MARGIN, top)
            top += _OWNER
        tray_row.draw(painter, frame.left + _MARGIN, top, reduced_motion)
        top += tray_row.height + 2
    return area
