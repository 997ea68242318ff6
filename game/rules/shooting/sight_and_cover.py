"""Who sees whom, and what cover they have."""

import math
from collections.abc import Sequence

import numpy as np

from game.cache import cached
from game.geometry.shapes.arcs import Wedge
from game.geometry.shapes.line_of_sight import clear_lines, outlines_between
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.points import Bools, Floats, Ints, as_array, lerp
from game.geometry.shapes.templates import lines_through
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.rolls import Reason, ReasonCode
from game.model.units import Unit, VehicleEffect
from game.rules.garrisons import GARRISON_COVER
from game.rules.high_ground import model_levels, on_the_flat
from game.rules.special.registry import rules_in, unit_rules
from game.rules.special.special_rule import SpecialRule

NO_COVER = 7
JINK = 4


class SightLines:
    """The lines of sight from a unit to a target. A building is given by points on its `walls`.

    Passengers stand as their transport does, and see what it sees. A garrison sees and is seen at its building's walls.
    """

    def __init__(self, battle: Battle, unit: Unit, target: Unit, walls: Floats | None = None) -> None:
        self._battle, self._unit, self._target, self._walls = battle, unit, target, walls
        self._eyes, self._places, self._lookers = _sight_points(unit)
        self.points, places, models = _sight_points(target) if walls is None else (walls, walls, None)
        self._clear = self._lines_to(self.points, places, models)
        # Whether each model of the unit (rows) sees each model of the target, or each point of its walls (columns).
        self.seen = self._by_model(self._clear)

    def _lines_to(self, points: Floats, places: Floats, models: Ints | None) -> Bools:
        """The lines to points that belong to the target's `models`, by index, or else that lie on the ground."""
        if self._unit.flyer or self._target.flyer:
            return clear_of_smoke(self._battle, self._eyes, points)
        battle, unit, target, levels = self._battle, self._unit, self._target, list[Ints]()
        if not on_the_flat(battle, unit, target):
            theirs = battle.field.relief.levels_at(places) if models is None else model_levels(battle, target)[models]
            levels = [model_levels(battle, unit)[self._lookers], theirs]
        return lines_of_sight(battle, self._eyes, points, (self._places, places), levels)

    def _by_model(self, lines: Bools) -> Bools:
        if self._target.holds or (self._target.vehicle and self._walls is None):
            lines = lines.any(axis=1).reshape(-1, 1).repeat(len(self._target.models), axis=1)
        return np.tile(lines.any(axis=0), (len(self._unit.models), 1)) if _in_hull(self._unit) else lines

    def seen_at(self, wanted: Bools) -> Bools:
        """Like `seen`, but counting only the lines to these of its `points`."""
        return self._by_model(self._clear & wanted)

    def seen_in(self, arc: Wedge) -> Bools:
        """Like `seen`, but only for models with some part of their base both in sight and in the arc."""
        found = self.seen_at(arc.holds(self.points))
        if self._walls is None and not self._target.holds:
            for column in np.flatnonzero((self.seen > found).any(axis=0)).tolist():
                body = self._target.models[column].body
                if points := arc.grazing(body):
                    places, models = as_array([body.at] * len(points)), np.full(len(points), column)
                    clear = self._lines_to(as_array(points), places, models).any(axis=1)
                    found[:, column] |= self.seen[:, column] & (clear.any() if _in_hull(self._unit) else clear)
        return found

    def cover(self, firing: Sequence[int]) -> Reason | None:
        """The target's cover save against the firers that have these indices in the unit."""
        target, (areas, saves) = self._target, self._battle.field.cover
        if target.holds:
            return cover_save(GARRISON_COVER, target)
        rows = slice(None) if _in_hull(self._unit) else list(firing)
        eyes, clear = self._eyes[rows], self._clear[rows]
        if target.flyer or not saves or not (areas := outlines_between(areas, eyes, self.points)):
            return cover_save(NO_COVER, target)
        met, values = areas.areas_met(Lines.joining(eyes, self.points)), np.array(saves[: areas.areas])
        if not any(map(np.count_nonzero, met[1:])):
            return cover_save(NO_COVER, target)
        firer_in, crossed, target_in = (each.reshape(*clear.shape, -1) for each in met)
        # A hull is in the areas that its centre is in, which is the first of its points.
        between_them = crossed > (firer_in[:1] if _in_hull(self._unit) else firer_in)
        lines = np.where(clear, _best(between_them & (not self._unit.flyer), values), 0)
        own = _best(target_in[0], values)
        # One who has several lines shoots along the most open.
        if target.vehicle:
            lines, own = lines.max(axis=1)[:, None], own[:1] if self._walls is None else np.array([NO_COVER])
        if _in_hull(self._unit):
            lines = lines.max(axis=0)[None]
        views = ([save for save in column if save] for column in lines.T.tolist())
        models = [min(save, _of_half(view)) for save, view in zip(own.tolist(), views, strict=True) if view]
        return cover_save(_of_half(models), target)

    def cover_where_it_stands(self) -> Reason | None:
        """The target's cover save if only the areas that its models stand in count."""
        areas, saves = self._battle.field.cover
        if self._target.holds:
            return cover_save(GARRISON_COVER, self._target)
        if not saves or self._walls is not None:
            return cover_save(NO_COVER, self._target)
        own = _best(areas.areas_holding(self._target.bases.centres), np.array(saves))
        return cover_save(_of_half(own.tolist()), self._target)


def sight(battle: Battle, unit: Unit, target: Unit) -> Bools:
    """Whether each model of the unit (rows) sees each model of the target (columns)."""
    return SightLines(battle, unit, target).seen


def lines_of_sight(
    battle: Battle, eyes: Floats, points: Floats, places: Sequence[Floats] = (), levels: Sequence[Ints] = ()
) -> Bools:
    """Whether each eye (rows) sees each point (columns), past both terrain and smoke. See `clear_lines`."""
    clear = clear_lines(battle.field.sight_blockers, eyes, points, places, levels)
    return clear & clear_of_smoke(battle, eyes, points) if battle.smoke else clear


def clear_of_smoke(battle: Battle, eyes: Floats, points: Floats) -> Bools:
    clear = np.ones((len(eyes), len(points)), dtype=np.bool_)
    for cloud in battle.smoke:
        clear &= ~lines_through(cloud.circle, eyes, points)
    return clear


def _in_hull(unit: Unit) -> bool:
    return unit.vehicle or unit.inside is not None


@cached
def _sight_points(unit: Unit) -> tuple[Floats, Floats, Ints]:
    """Each model's centre, or a vehicle's centre and corners; and the centre and index of the model that has each."""
    if not _in_hull(unit):
        return unit.bases.centres, unit.bases.centres, np.arange(len(unit.models))
    if unit.holds:
        windows = unit.holds.walls.windows
        return windows, windows[:1].repeat(len(windows), axis=0), np.zeros(len(windows), dtype=np.intp)
    body = unit.models[0].body
    # A walker's corners are on the rim of its base.
    corners = [lerp(body.at, corner, math.sqrt(0.5) if body.base.round else 1.0) for corner in body.corners]
    return as_array((body.at, *corners)), as_array([body.at] * 5), np.zeros(5, dtype=np.intp)


def _best(covered: Bools, saves: Ints) -> Ints:
    """The best save among the areas (the last axis) that count."""
    best: Ints = np.where(covered, saves, NO_COVER).min(axis=-1)
    return best


def _of_half(saves: list[int]) -> int:
    """The best save that at least half of these saves equal or better."""
    return sorted(saves)[(len(saves) - 1) // 2]


def cover_from(field: Battlefield, firers: Floats, targets: Floats) -> list[int]:
    """The cover save of a model at each target, when it is shot from the matching firer's place."""
    areas, saves = field.cover
    if not saves:
        return [NO_COVER] * len(targets)
    firer_in, crossed, target_in = areas.areas_met(Lines.between(firers, targets))
    best: list[int] = _best(target_in | (crossed > firer_in), np.array(saves)).tolist()
    return best


def cover_save(save: int, target: Unit) -> Reason | None:
    """A unit's cover save, given the one from its ground. Going to ground, jinking and stealth improve it."""
    cover = _cover_without_rules(save, target)
    for rule in _cover_rules(target):
        best = max((cover.values[0] if cover else NO_COVER) - rule.cover_bonus, 2)
        cover = Reason(cover.why if cover else ReasonCode.COVER, (best,), str(rule))
    return cover


@cached
def _cover_rules(unit: Unit) -> tuple[SpecialRule, ...]:
    if not any(rule.cover_bonus for rule in rules_in(unit)):
        return ()
    return tuple(rule for rule in unit_rules([model.profile for model in unit.models]) if rule.cover_bonus)


def _cover_without_rules(save: int, target: Unit) -> Reason | None:
    if target.suffers(VehicleEffect.JINKING) and save >= JINK:
        return Reason(ReasonCode.JINK, (JINK,))
    if target.grounded:
        return Reason(ReasonCode.GROUNDED, (max(save - 1, 2),))
    return None if save == NO_COVER else Reason(ReasonCode.COVER, (save,))
