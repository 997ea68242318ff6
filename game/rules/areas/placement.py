"""Places one model's circle or wedge on a target: where it was told to, or else where it should do most harm."""

import math
from functools import partial

import numpy as np
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Floats,
    Point,
    as_array,
    as_point,
    bearing,
    bounds_of,
    bounds_of_array,
    distances,
    heading,
)
from game.geometry.shapes.templates import Circle, FlameWedge, circles_touch, wedges_touch
from game.model.battle import NEUTRAL, Battle
from game.model.profiles import Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.rolls import Attempt, Reason, ReasonCode
from game.model.units import Model, Unit
from game.rules.areas.crowd import Crowd, units_under
from game.rules.areas.templates import FARTHEST_SCATTER, Placement, Template, scatter_chances, scatters, to_land
from game.rules.shooting.arcs_of_fire import in_arc, seen_by_weapon
from game.rules.shooting.sight_and_cover import SightLines, lines_of_sight
from game.rules.special.weapon_area import WeaponArea

# A wedge is tried at each model of its target, and at these angles from the target's middle.
_FAN = np.arange(-60.0, 61.0, 2.0)
# Bases that overlap by more than this many metres stand in one place.
_OVERLAP = 0.1


class Placer:
    """Places a unit's circles and wedges on one target.

    `gaps` has the range from each of the unit's models (rows) to each model of the target, or point of its walls.
    """

    def __init__(self, battle: Battle, unit: Unit, target: Unit, view: SightLines, gaps: Floats) -> None:
        self._battle, self._unit, self._target, self._view, self._gaps = battle, unit, target, view, gaps
        self._points = view.points if target.side == NEUTRAL else target.bases.centres

    def place(self, row: int, weapon: Weapon, area: WeaponArea, mark: Point | None = None) -> Placement | Refusal:
        """Places the weapon of the model that has this index in the unit, or says why it cannot be placed."""
        if self._target.flyer:
            return Refusal(RefusalCode.AREA_AT_FLYER, self._target.name)
        seen = self._view.seen[row]
        if not area.indirect and not seen.any():
            return Refusal(RefusalCode.OUT_OF_SIGHT, self._target.name)
        bears = seen_by_weapon(self._unit, weapon, self._view)[row]
        if area.indirect:
            bears = bears | in_arc(self._unit, weapon, self._points)
        if not bears.any():
            return Refusal(RefusalCode.OUT_OF_ARC, self._target.name)
        beyond = np.where(bears, out_of_range(weapon, self._gaps[row]), np.inf)
        if beyond.min() > EPSILON:
            return range_refusal(weapon, float(self._gaps[row, beyond.argmin()]), self._target.name)
        if area.flame:
            return self._wedge(row, weapon, bears, mark)
        return self._circle(row, weapon, area, beyond, mark)

    @cached_property
    def _spotted(self) -> bool:
        battle, walls = self._battle, self._view.points if self._target.side == NEUTRAL else None
        friends = battle.standing(self._unit.side)
        return any(SightLines(battle, friend, self._target, walls).seen.any() for friend in friends)

    def _circle(
        self, row: int, weapon: Weapon, area: WeaponArea, beyond: Floats, mark: Point | None
    ) -> Placement | Refusal:
        model, choices = self._unit.models[row], np.flatnonzero(beyond <= EPSILON)
        if mark:
            choices = np.array([_first_by(distances(as_array([mark]), self._points)[0], self._gaps[row])])
            if math.isinf(short := float(beyond[choices[0]])):
                return Refusal(RefusalCode.MARK_OUT_OF_SIGHT)
            if short > EPSILON:
                return Refusal(RefusalCode.MARK_OUT_OF_RANGE, metres=short)
        centres, gaps = self._points[choices], self._gaps[row, choices]
        crowd = Crowd(
            units_under(self._battle, bounds_of_array(centres, area.radius + FARTHEST_SCATTER)), self._unit.side
        )
        touched = crowd.touched(partial(circles_touch, centres, area.radius))
        barred = (touched & crowd.forbidden).any(axis=1)
        if barred.all() and (refusal := crowd.refusal(touched[_first_by(gaps)])):
            return refusal
        blind = not self._view.seen[row].any()
        unsighted = None if not blind else ReasonCode.SPOTTED if self._spotted else ReasonCode.UNSEEN
        centres, gaps, best = centres[~barred], gaps[~barred], 0
        if len(centres) > 1:
            chances = scatter_chances(Attempt(*to_land(model.profile.BS, unsighted)).chance, blind)
            landed = (centres[:, None] + scatters(blind)).reshape(-1, 2)
            worth = (
                crowd.touched(partial(circles_touch, landed, area.radius)) @ crowd.worth(weapon, model.at)
            ).reshape(len(centres), -1)
            best = _first_by(-(worth @ chances), gaps, self._turns(model, centres))
        template = Template(Circle(as_point(centres[best]), area.radius), model.at, blind)
        return Placement(template, float(gaps[best]), unsighted, area_cover(self._view, row, area))

    def _wedge(self, row: int, weapon: Weapon, bears: Bools, mark: Point | None) -> Placement | Refusal:
        model = self._at_window(row, bears)
        middle = self._middle(model)
        if mark:
            turns = self._turns(model, as_array([mark]))
        else:
            turns = np.concatenate(
                (_FAN, self._turns(model, self._view.points if self._target.holds else self._points[bears]))
            )
        facings, reach = middle + turns, model.body.extent + weapon.range
        reaches = wedges_touch(model.body, facings, weapon.range, self._bodies)[:, bears].any(axis=1)
        ends = as_array(map(heading, facings.tolist())) * reach + model.at
        if not (points := in_arc(self._unit, weapon, ends)).any():
            return Refusal(RefusalCode.MARK_OUT_OF_SIGHT if mark else RefusalCode.OUT_OF_ARC, self._target.name)
        if not (reaches & points).any():
            return Refusal(RefusalCode.FLAME_MISSES, self._target.name)
        turns, facings = turns[reaches & points], facings[reaches & points]
        near = units_under(self._battle, bounds_of([model.at], 1.02 * reach))
        crowd = Crowd([each for each in near if not (each.holds and each.id == self._unit.id)], self._unit.side)
        # The wedge starts on the firer's own base, or on the hull of its transport.
        others = BodyGroup([model.body]).gaps(crowd.bases)[0] > -_OVERLAP
        touched = crowd.touched(partial(wedges_touch, model.body, facings, weapon.range)) & others
        barred = (touched & crowd.forbidden).any(axis=1)
        if barred.all() and (refusal := crowd.refusal(touched[_first_by(abs(turns), turns)])):
            return refusal
        seen = lines_of_sight(self._battle, as_array([model.at]), crowd.bases.centres)[0]
        worth = touched @ (crowd.worth(weapon, model.at) * seen)
        facing = float(facings[_first_by(barred.astype(np.float64), -worth, abs(turns), turns)])
        template = Template(FlameWedge.from_base(model.body, facing, weapon.range), model.at)
        return Placement(
            template, float(self._gaps[row, bears & (out_of_range(weapon, self._gaps[row]) <= EPSILON)].min())
        )

    def _at_window(self, row: int, bears: Bools) -> Model:
        """The firer. A garrison's flame starts from the point of its walls that is nearest to the target."""
        model = self._unit.models[row]
        if not self._unit.holds:
            return model
        nearest = as_point(self._points[_first_by(np.where(bears, self._gaps[row], np.inf))])
        return replace(model, body=Body(Base.circle(0.0), self._unit.holds.walls.nearest_to(nearest)))

    @cached_property
    def _bodies(self) -> BodyGroup:
        """The target's bases, or a dot for each point of its walls."""
        if self._target.side != NEUTRAL:
            return self._target.bases
        return BodyGroup(Body(Base.circle(0.0), as_point(point)) for point in self._points)

    def _middle(self, model: Model) -> float:
        return bearing(model.at, as_point(self._points.mean(axis=0)))

    def _turns(self, model: Model, points: Floats) -> Floats:
        """The degrees clockwise from the target's middle to each point, which do not change if the table is turned."""
        facings = np.array([bearing(model.at, as_point(point)) for point in points])
        return np.asarray((facings - self._middle(model) + 180) % 360 - 180)


def area_cover(view: SightLines, row: int, area: WeaponArea) -> Reason | None:
    """A unit's cover against the area weapon of the firer that has this index."""
    if area.flame:
        return None
    return view.cover([row]) if view.seen[row].any() and not area.indirect else view.cover_where_it_stands()


def out_of_range(weapon: Weapon, metres: Floats) -> Floats:
    """By how much each range is too long or too short for the weapon. It is 0 or less if it is neither."""
    return np.maximum(metres - weapon.range, weapon.min_range - metres if weapon.min_range else -np.inf)


def range_refusal(weapon: Weapon, metres: float, name: str) -> Refusal:
    if metres > weapon.range:
        return Refusal(RefusalCode.OUT_OF_RANGE, name, metres - weapon.range)
    return Refusal(RefusalCode.TOO_CLOSE, name, weapon.min_range - metres)


def _first_by(*keys: Floats) -> int:
    """The index with the least first key. Later keys break ties, so that a float's last digit cannot."""
    tied = np.arange(len(keys[0]))
    for key in keys:
        tied = tied[key[tied] <= key[tied].min() + EPSILON]
    return int(tied[0])
