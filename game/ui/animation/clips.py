"""What moves, shots and blows look like."""

import math

import pygame

from game.geometry.paths.courses import turn_between
from game.geometry.shapes.points import Point, bearing, lerp, path_length, truncate_path
from game.model import events as ev
from game.model.battle import Battle
from game.model.events import MoveKind
from game.model.units import Model, Unit
from game.rules.shooting.targeting import as_firer
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.pixels import Colour
from game.ui.table.canvas import TableCanvas
from game.ui.table.model_poses import Poses
from game.ui.widgets.theme import BAD, TEXT, mixed

FLASH: Colour = (255, 240, 178)


def eased(share: float) -> float:
    """Makes a share from 0 to 1 start and stop gently."""
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


class Clip:
    """The animation of one event, which is applied as the clip ends.

    `focus` is what the camera should show, and `share` runs from 0 to 1 as it plays.
    """

    shake = 0.0  # How far it shakes the table, in layout units.

    def __init__(self, seconds: float = 0.0, focus: tuple[Point, ...] = ()) -> None:
        self.seconds, self.focus = seconds, focus

    def poses(self, share: float) -> Poses:
        """Where the clip has moved any models to."""
        return {}

    def draw(self, canvas: TableCanvas, share: float) -> None:
        """Draws the clip's effects over the models."""


class WalkClip(Clip):
    """Models walk along their paths."""

    _STAGGER = 0.2

    def __init__(self, event: ev.Moved, unit: Unit) -> None:
        metres = max(path_length(step.path) for step in event.steps)
        pace = 420 if event.kind in (MoveKind.CHARGE, MoveKind.FALL_BACK) else 340
        super().__init__(0.3 + min(metres / pace, 0.8), (event.steps[0].path[0], event.steps[0].path[-1]))
        self._event = event
        # A regiment keeps in step, and it and a walker turn smoothly and not at each bend.
        self._facings = {m.id: m.body.facing for m in unit.models} if event.block or unit.vehicle else {}

    def poses(self, share: float) -> Poses:
        poses: Poses = {}
        for index, step in enumerate(self._event.steps):
            delay = 0.0 if self._facings else self._STAGGER * (index * 0.618 % 1)
            walked = truncate_path(step.path, eased((share - delay) / (1 - self._STAGGER)) * path_length(step.path))
            if (start := self._facings.get(step.model)) is not None:
                turned = turn_between(start, step.facing) * eased(share / (1 - self._STAGGER))
                poses[self._event.unit, step.model] = walked[-1], (start + turned) % 360
            elif len(walked) > 1:
                facing = step.facing if len(walked) == len(step.path) else bearing(*step.path[len(walked) - 2 :][:2])
                poses[self._event.unit, step.model] = walked[-1], facing
        return poses


class AttackArrow(Clip):
    """Shows who is about to attack whom."""

    def __init__(self, battle: Battle, unit: int, target: int, seconds: float) -> None:
        self._battle, self._unit, self._target = battle, as_firer(battle, battle.units[unit]), battle.target(target)
        super().__init__(seconds, (self._unit.centre, self._target.centre))

    def draw(self, canvas: TableCanvas, share: float) -> None:
        canvas.target(self._battle, self._target, BAD)
        canvas.dashes(
            self._unit.centre,
            lerp(self._unit.centre, self._target.centre, eased(2 * share)),
            SIDE_COLOURS[self._unit.side],
            2,
        )


class AttackClip(Clip):
    """The shots or the blows of some models."""

    def __init__(self, event: ev.HitRolled, battle: Battle, seconds: float) -> None:
        self._unit, self._target = as_firer(battle, battle.target(event.unit)), battle.target(event.target)
        # Blows struck at the same time may already have felled some of them.
        self._models = [model for model in self._unit.models if model.id in event.models]
        super().__init__(seconds, (self._target.centre, *(model.at for model in self._models[:1])))

    def _nearest(self, model: Model) -> list[Point]:
        return sorted((foe.at for foe in self._target.models), key=lambda at: math.dist(at, model.at))


class BlowsClip(AttackClip):
    """Models lunge at their nearest foes."""

    def __init__(self, event: ev.HitRolled, battle: Battle) -> None:
        super().__init__(event, battle, 0.4)
        self._foes = [(model, self._nearest(model)[0]) for model in self._models]

    def poses(self, share: float) -> Poses:
        lunge = 5 * math.sin(math.pi * share) ** 2
        return {
            (self._unit.id, m.id): (
                lerp(m.at, foe, lunge / max(math.dist(m.at, foe), 5)),
                bearing(m.at, foe) if self._unit.loose else m.body.facing,
            )
            for m, foe in self._foes
        }

    def draw(self, canvas: TableCanvas, share: float) -> None:
        if not 0.35 < share < 0.85:
            return
        for index, (_, (x, y)) in enumerate(self._foes):
            dx, dy = pygame.Vector2(14 * share, 0).rotate(40 + 67 * index)
            canvas.line(((x - dx, y - dy), (x + dx, y + dy)), mixed(TEXT, FLASH, share), 2)


class DeathClip(Clip):
    """Slain models topple and fade. It plays after its event, on models that are no longer in the battle."""

    def __init__(self, battle: Battle, unit: Unit, models: list[Model]) -> None:
        super().__init__(0.6)
        self._battle, self._side, self._models = battle, unit.side, models

    def draw(self, canvas: TableCanvas, share: float) -> None:
        for model in self._models:
            picture = canvas.sprite(self._battle, self._side, model, model.body.facing)
            picture = pygame.transform.rotozoom(picture, 70 * eased(share), 1 - 0.35 * share)
            picture.fill((round(150 * (1 - share)), 0, 0), special_flags=pygame.BLEND_RGB_ADD)
            canvas.stamp(picture, model.at, round(254 * (1 - eased(share))))


class LeaveTableClip(DeathClip):
    """Models that have run off the table fade on their feet."""

    def draw(self, canvas: TableCanvas, share: float) -> None:
        for model in self._models:
            picture = canvas.sprite(self._battle, self._side, model, model.body.facing)
            canvas.stamp(picture, model.at, round(254 * (1 - eased(share))))
