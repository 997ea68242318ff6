"""Measures a volley on the table: range, sight, arcs and cover."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress, groupby

import numpy as np
import shapely
from msgspec.structs import replace

from game.cache import cached, cached_property
from game.geometry.shapes.arcs import Quarter, Wedge, quarter_by_corners, quarter_by_diagonals
from game.geometry.shapes.bodies import Body, shape_of
from game.geometry.shapes.points import EPSILON, Bools, Box, Floats, expand_box
from game.model.battle import NEUTRAL, Battle
from game.model.orders import Shoot
from game.model.profiles import Arc, Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Face, Model, Unit
from game.rules.movement.move_distances import Speed, speed
from game.rules.shooting.sight_and_cover import SightLines
from game.rules.shooting.volleys import (
    TargetView,
    Volley,
    WeaponShot,
    guns,
    holding_fire,
    takes_shot,
    usable_guns,
    volley_of,
    weapon_shots,
)
from game.rules.special.vehicle_types import OpenTopped
from game.rules.wounds.attacks import Attack
from game.rules.wounds.wound_allocation import first_victim

SHOOTING_RANKS = 2
# The edges of each arc, in degrees clockwise from straight ahead.
_ARCS = {Arc.FRONT: (-45, 45), Arc.RIGHT: (0, 180), Arc.REAR: (135, 225), Arc.LEFT: (180, 360)}


def arc_of(body: Body, arc: Arc) -> Wedge:
    left, right = _ARCS[arc]
    return Wedge(body.at, body.facing + left, body.facing + right)


def seen_ahead(unit: Unit, view: SightLines) -> Bools:
    """What a regiment sees in its front arc. Any other unit looks all round."""
    return (
        view.seen_at(quarter_by_corners(unit.block.outline, view.points) == Quarter.FRONT.value)
        if unit.block
        else view.seen
    )


def as_firer(battle: Battle, unit: Unit) -> Unit:
    """The unit as it fires. Passengers fire from their transport's hull, and share its speed and its damage."""
    if unit.aboard is None:
        return unit
    transport = battle.units[unit.aboard]
    models = tuple(replace(model, body=transport.models[0].body) for model in unit.models)
    movers = unit.movers if speed(transport) is Speed.STATIONARY else tuple(model.id for model in models)
    return replace(unit, models=models, movers=movers, metres=transport.metres, effects=transport.effects)


@cached
def _longest_range(unit: Unit) -> float:
    return max((gun.range for gun in guns(unit)), default=-math.inf)


def range_box(battle: Battle, unit: Unit) -> Box:
    """A box that none of the unit's guns can reach beyond."""
    place = unit if unit.aboard is None else battle.units[unit.aboard]
    return expand_box(place.footprint.box, _longest_range(unit) + EPSILON)


def out_of_reach(battle: Battle, unit: Unit, target: Unit) -> bool:
    """A quick test that is True only if none of the unit's guns could reach the target."""
    left, top, right, bottom = range_box(battle, unit)
    there = building.area.box if (building := battle.building(target.id)) else target.footprint.box
    return there[0] > right or there[2] < left or there[1] > bottom or there[3] < top


def _view(battle: Battle, unit: Unit, target: Unit) -> tuple[SightLines, Floats]:
    """The lines of sight, and the range from each firer to each model or point of wall that they lead to."""
    if not (building := battle.building(target.id)):
        return SightLines(battle, unit, target), unit.bases.gaps(target.bases)
    walls = building.area.polygon
    nearest = shapely.get_point(shapely.shortest_line(walls, [shape_of(body) for body in unit.bases.bodies]), 0)
    points = shapely.get_coordinates([*nearest, walls.segmentize(15.0)])
    return SightLines(battle, unit, target, points), unit.bases.from_points(points).T


def _target_views(unit: Unit, target: Unit, view: SightLines, ranges: Floats) -> list[TargetView]:
    metres = list(map(min, ranges.tolist()))
    building = target.side == NEUTRAL
    faces: list[Face | None] = [None if building else Face.FRONT] * len(metres)
    if target.vehicle and not building:
        faces = [
            Face.of(quarter) for quarter in quarter_by_diagonals(target.models[0].body, unit.bases.centres).tolist()
        ]
    if not unit.vehicle:
        return list(map(TargetView, metres, faces))
    own = {weapon.arc for weapon in unit.models[0].profile.guns if weapon.arc}
    bearing = {arc: view.seen_in(arc_of(unit.models[0].body, arc))[0] for arc in own}
    return [TargetView(metres[0], faces[0], {arc: float(ranges[0, bearing[arc]].min(initial=np.inf)) for arc in own})]


def _harm(attacks: Sequence[Attack], target: Unit) -> tuple[float, int]:
    """A key that ranks attacks by their mean unsaved wounds, and then by AP, which may do more to a vehicle."""
    victim = first_victim(target, attacks[0].exposed)
    unsaved = (
        each.mean_count
        * each.to_hit.chance
        * wounds
        * (1 - each.to_save(victim, None if target.vehicle else pool).chance)
        for each in attacks
        for pool, wounds in each.pool_chances()
    )
    return round(math.fsum(unsaved), 9), -min(attack.AP or 7 for attack in attacks)


def fire_points(transport: Unit) -> int | None:
    """How many passengers may fire, or None if all may."""
    return None if transport.has(OpenTopped.name) else transport.models[0].profile.fire_points


class LineOfFire:
    """The weapons that bear on a target.

    Their volley is built only when asked for, since most callers never need it.
    """

    def __init__(
        self,
        unit: Unit,
        target: Unit,
        order: Shoot,
        view: SightLines,
        bearing: list[WeaponShot],
        transport: Unit | None,
    ) -> None:
        self._unit, self._target, self._order = unit, target, order
        self._view, self.bearing, self._transport = view, bearing, transport

    def only(self, fires: Callable[[Model, Weapon], bool]) -> "LineOfFire":
        bearing = [each for each in self.bearing if fires(each[0], each[2])]
        return LineOfFire(self._unit, self._target, self._order, self._view, bearing, self._transport)

    def harm_by_model(self) -> dict[int, tuple[float, int]]:
        """For each model that bears, a key that ranks it by the harm that it would do."""
        by_model = groupby(self.bearing, lambda each: each[0].id)
        return {id: _harm(self._fire(list(own)).attacks, self._target) for id, own in by_model}

    @cached_property
    def volley(self) -> Volley:
        if not self._transport or (places := fire_points(self._transport)) is None:
            return self._fire(self.bearing)
        # The fire points go to the passengers who would do most harm.
        harm = self.harm_by_model()
        chosen = sorted(harm, key=harm.__getitem__, reverse=True)[:places]
        return self._fire([each for each in self.bearing if each[0].id in chosen])

    @cached_property
    def _fire(self) -> Callable[[list[WeaponShot]], Volley]:
        unit, target, ids = self._unit, self._target, {each[0].id for each in self.bearing}
        firing = [row for row, model in enumerate(unit.models) if model.id in ids]
        seen = [True] if target.vehicle else list(map(any, self._view.seen[firing].T.tolist()))
        visible = None if all(seen) else tuple(model.id for model in compress(target.models, seen))
        return partial(volley_of, unit, target, cover=self._view.cover(firing), order=self._order, visible=visible)


def line_of_fire(battle: Battle, unit: Unit, order: Shoot, overwatch: bool = False) -> LineOfFire | Refusal:
    """The weapons that bear on the target, or why none does. It does not ask whether the unit is free to shoot."""
    line = _line_of_fire(battle, unit, held := holding_fire(unit, order), overwatch)
    # An order that nothing else could carry out must mean the weapons that have one use.
    if isinstance(line, Refusal) and not overwatch and (freed := holding_fire(unit, order, one_use=False)) != held:
        return _line_of_fire(battle, unit, freed, overwatch)
    return line


def _line_of_fire(battle: Battle, unit: Unit, order: Shoot, overwatch: bool) -> LineOfFire | Refusal:
    transport = None if unit.aboard is None else battle.units[unit.aboard]
    if transport and fire_points(transport) == 0:
        return Refusal(RefusalCode.NO_FIRE_POINTS, transport.name)
    unit, target = as_firer(battle, unit), battle.target(order.target)
    placed = [not unit.block or unit.block.rank_of(model.place) < SHOOTING_RANKS for model in unit.models]
    weapons = [
        usable_guns(model, order.withheld) if may else () for model, may in zip(unit.models, placed, strict=True)
    ]
    if not any(weapons):
        return Refusal(RefusalCode.NO_WEAPON, unit.name)
    view, gaps = _view(battle, unit, target)
    clear = view.seen & [model.id == order.aim.model for model in target.models] if order.aim else view.seen
    if unit.block:
        clear = clear & np.array(placed)[:, None]
    if not np.count_nonzero(clear):
        return Refusal(RefusalCode.OUT_OF_SIGHT, target.name)
    target_views = _target_views(unit, target, view, np.where(clear & seen_ahead(unit, view), gaps, np.inf))
    if not (able := list(weapon_shots(unit, target, target_views, order, overwatch))):
        ranges = [(gun, each.range_for(gun)) for each, own in zip(target_views, weapons, strict=True) for gun in own]
        if near := [gun.min_range - metres for gun, metres in ranges if metres < gun.min_range]:
            return Refusal(RefusalCode.TOO_CLOSE, target.name, min(near))
        short = min(metres - gun.range for gun, metres in ranges)
        if math.isinf(short):
            return Refusal(
                RefusalCode.OUT_OF_ARC if unit.block or unit.vehicle else RefusalCode.OUT_OF_SIGHT, target.name
            )
        return Refusal(RefusalCode.OUT_OF_RANGE, target.name, short)
    if not (bearing := [each for each in able if takes_shot(each, order)]):
        return Refusal(RefusalCode.AIM_SNAP if all(snap for *_, snap in able) else RefusalCode.AIM_TOO_HARD, unit.name)
    return LineOfFire(unit, target, order, view, bearing, transport)
