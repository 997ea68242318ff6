"""The models that a circle or a wedge could touch, gathered so that many places can be tried at once."""

from collections.abc import Callable, Sequence

import numpy as np

from game.cache import cached_property
from game.geometry.shapes.arcs import quarter_by_diagonals
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.points import EPSILON, Bools, Box, Floats, Point, as_array, expand_box
from game.model.battle import NEUTRAL, Battle
from game.model.profiles import Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Face, Unit
from game.rules.garrisons import MEAN_AREA_HITS
from game.rules.wounds.target_numbers import to_harm, to_save
from game.rules.wounds.wound_allocation import first_victim

# A hit that the tables give no chance still counts for a little, since a special rule may give it one.
_LEAST_CHANCE = 0.01


def units_under(battle: Battle, box: Box) -> list[Unit]:
    """The units that an area within this box could hit. Flyers are spared, and passengers are not on the table."""
    return [unit for unit in battle.about(expand_box(box, EPSILON)) if not unit.flyer]


def face_toward(unit: Unit, firer: Point) -> Face | None:
    """The side of a vehicle that faces the firer. A building has none."""
    if unit.side == NEUTRAL:
        return None
    return Face.of(int(quarter_by_diagonals(unit.models[0].body, as_array([firer]))[0])) if unit.vehicle else Face.FRONT


class Crowd:
    """The models of some units, as the side that fires sees them. Tables have a column for each model."""

    def __init__(self, units: Sequence[Unit], side: int) -> None:
        self._units, self._side = units, side
        self.bases = BodyGroup(body for unit in units for body in unit.bases.bodies)
        self._owners = np.arange(len(units)).repeat([len(unit.models) for unit in units])

    def touched(self, touch: Callable[[BodyGroup], Bools]) -> Bools:
        """The models that each of some shapes (rows) touches. One that touches a building touches all its garrison."""
        table = touch(self.bases)
        for owner, unit in enumerate(self._units):
            if unit.holds:
                table[:, self._owners == owner] = touch(unit.bases)
        return table

    @cached_property
    def forbidden(self) -> Bools:
        """The models that no circle or wedge may be placed on: friends, and anyone who is locked in melee."""
        return np.array([unit.side == self._side or unit.locked for unit in self._units], dtype=np.bool_)[self._owners]

    def refusal(self, touched: Bools) -> Refusal | None:
        """Why a circle or a wedge may not be placed so as to touch these models, or None if it may."""
        if not (owners := self._owners[touched & self.forbidden].tolist()):
            return None
        unit = self._units[owners[0]]
        return Refusal(RefusalCode.TOUCHES_FRIEND if unit.side == self._side else RefusalCode.TOUCHES_FIGHT, unit.name)

    def worth(self, weapon: Weapon, firer: Point) -> Floats:
        """Roughly the points that a hit on each model destroys. A friend's count against the firer."""
        signs = [-1 if unit.side == self._side else 1 for unit in self._units]
        points = [sign * _hit_worth(unit, weapon, firer) for sign, unit in zip(signs, self._units, strict=True)]
        return np.array(points, dtype=np.float64)[self._owners]


def _hit_worth(unit: Unit, weapon: Weapon, firer: Point) -> float:
    victim = unit.entry.models[first_victim(unit).id]
    unsaved = to_harm(weapon.S, unit.models, face_toward(unit, firer)).chance * (
        1 - to_save(victim, weapon.AP, None).chance
    )
    hits = MEAN_AREA_HITS / len(unit.models) if unit.holds else 1.0
    return hits * max(unsaved, _LEAST_CHANCE) * max(victim.points, 1) / victim.W
