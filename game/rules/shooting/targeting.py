"""Measures a volley on the table: range, sight, arcs and cover."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress, groupby

import numpy as np
import shapely
from msgspec.structs import replace

from game.cache import cached, cached_property
from game.geometry.shapes.arcs import quarter_by_diagonals
from game.geometry.shapes.bodies import shape_of
from game.geometry.shapes.points import EPSILON, Box, Floats, expand_box, first_minimum
from game.model.battle import NEUTRAL, Battle
from game.model.orders import Mark, Shoot
from game.model.profiles import Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Face, Model, Unit
from game.rules.areas.placement import Placer, range_refusal
from game.rules.high_ground import is_higher
from game.rules.movement.move_distances import Speed, speed
from game.rules.shooting.arcs_of_fire import arc_of, seen_ahead
from game.rules.shooting.sight_and_cover import SightLines
from game.rules.shooting.special_shots import SpecialShots, has_special_shots, how_far_off
from game.rules.shooting.volleys import (
    TargetView,
    Volley,
    WeaponShot,
    guns,
    holding_fire,
    in_range,
    takes_shot,
    usable_guns,
    volley_of,
    weapon_shots,
)
from game.rules.special.vehicle_types import OpenTopped
from game.rules.special.weapon_area import lays_smoke
from game.rules.wounds.attacks import Attack
from game.rules.wounds.wound_allocation import first_victim

SHOOTING_RANKS = 2
RANKS_FROM_ABOVE = 3


def shooting_ranks(battle: Battle, regiment: Unit, target: Unit) -> int:
    return RANKS_FROM_ABOVE if is_higher(battle, regiment, target) else SHOOTING_RANKS


def third_rank_fires(battle: Battle, unit: Unit, target: Unit) -> bool:
    """Whether the unit is a regiment that gains a rank of shots from standing above this target."""
    return bool(unit.block and min(unit.block.ranks, shooting_ranks(battle, unit, target)) > SHOOTING_RANKS)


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
    if not (building := target.vehicle and battle.building(target.id)):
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
        unit, target = self._unit, self._target
        # Circles and wedges have their own cover, and need no sight to wound.
        if not (ids := {model.id for model, view, weapon, _ in self.bearing if not view.placement_of(weapon)}):
            return partial(volley_of, unit, target, cover=None, order=self._order)
        firing = [row for row, model in enumerate(unit.models) if model.id in ids]
        seen = [True] if target.vehicle else list(map(any, self._view.seen[firing].T.tolist()))
        visible = None if all(seen) else tuple(model.id for model in compress(target.models, seen))
        return partial(volley_of, unit, target, cover=self._view.cover(firing), order=self._order, visible=visible)


def line_of_fire(
    battle: Battle, unit: Unit, order: Shoot, overwatch: bool = False, target: Unit | None = None
) -> LineOfFire | Refusal:
    """The weapons that bear on the target, or why none does. It does not ask whether the unit is free to shoot.

    `target` is given only for a place on the ground, which the battle does not list.
    """
    target, tried = target or battle.target(order.target), [holding_fire(unit, order)]
    line = _line_of_fire(battle, unit, target, tried[0], overwatch)
    if isinstance(line, LineOfFire) or overwatch:
        return line
    for other in _last_resorts(battle, unit, target, order):
        if (held := holding_fire(unit, other, one_use=False)) not in tried:
            tried.append(held)
            if isinstance(found := _line_of_fire(battle, unit, target, held, overwatch), LineOfFire):
                return found
            line = min(line, found, key=how_far_off)
    return line


def _last_resorts(battle: Battle, unit: Unit, target: Unit, order: Shoot) -> Iterator[Shoot]:
    """What an order must mean if no gun can carry it out: a weapon of one use, a grenade, or else smoke."""
    yield order
    if not has_special_shots(unit) or order.grenade is not None or order.aim:
        return
    ready = [gun for gun in guns(unit) if gun.key not in order.withheld]
    grenades = [gun for gun in guns(unit) if gun.thrown and not lays_smoke(gun)]
    # Each target of split fire is measured by itself, and only one kind of grenade may be thrown among them.
    yield from (replace(order, grenade=gun.key) for gun in (grenades[:1] if order.split else grenades) if gun in ready)
    if ready and all(map(lays_smoke, ready)) and not any(mark.weapon == ready[0].key for mark in order.marks):
        nearest = target.models[first_minimum(battle.carrier_of(unit).footprint.gaps(target.bases).min(axis=0))]
        yield replace(order, marks=(*order.marks, Mark(ready[0].key, nearest.at)))


def _line_of_fire(battle: Battle, unit: Unit, target: Unit, order: Shoot, overwatch: bool) -> LineOfFire | Refusal:
    transport = battle.transport_of(unit)
    if transport and fire_points(transport) == 0:
        return Refusal(RefusalCode.NO_FIRE_POINTS, transport.name)
    unit, special = as_firer(battle, unit), has_special_shots(unit)
    ranks = shooting_ranks(battle, unit, target) if unit.block else 0
    placed = [not unit.block or unit.block.rank_of(model.place) < ranks for model in unit.models]
    weapons = [
        usable_guns(model, order.withheld) if may else () for model, may in zip(unit.models, placed, strict=True)
    ]
    if not any(weapons):
        return Refusal(RefusalCode.NO_WEAPON, unit.name)
    view, gaps = _view(battle, unit, target)
    clear = view.seen & [model.id == order.aim.model for model in target.models] if order.aim else view.seen
    if unit.block:
        clear = clear & np.array(placed)[:, None]
    if not special and not np.count_nonzero(clear):
        return Refusal(RefusalCode.OUT_OF_SIGHT, target.name)
    target_views = _target_views(unit, target, view, np.where(clear & seen_ahead(unit, view), gaps, np.inf))
    refusals: dict[str, Refusal] = {}
    if special:
        shots = SpecialShots(battle, unit, order, overwatch, Placer(battle, unit, target, view, gaps))
        target_views, refusals = shots.added_to(target_views, weapons), shots.refusals
        if named := [key for key in (order.grenade, *(mark.weapon for mark in order.marks)) if key in refusals]:
            return refusals[named[0]]
    if not (able := list(weapon_shots(unit, target, target_views, order, overwatch))):
        return _why_none_fires(unit, target, target_views, weapons, refusals, bool(np.count_nonzero(clear)))
    if not (bearing := [each for each in able if takes_shot(each, order)]):
        return Refusal(RefusalCode.AIM_SNAP if all(snap for *_, snap in able) else RefusalCode.AIM_TOO_HARD, unit.name)
    return LineOfFire(unit, target, order, view, bearing, transport)


def _why_none_fires(
    unit: Unit,
    target: Unit,
    target_views: Sequence[TargetView],
    weapons: Sequence[Sequence[Weapon]],
    refusals: dict[str, Refusal],
    in_sight: bool,
) -> Refusal:
    """The reason of the weapon that comes nearest to firing. `refusals` has those of the circles and wedges."""
    reasons = list(refusals.values())
    unseen = RefusalCode.OUT_OF_ARC if in_sight and (unit.block or unit.vehicle) else RefusalCode.OUT_OF_SIGHT
    for target_view, own in zip(target_views, weapons, strict=True):
        for gun in own:
            if gun.key in refusals:
                continue
            if math.isinf(metres := target_view.range_for(gun)):
                reasons.append(Refusal(unseen, target.name))
            elif in_range(gun, metres):
                reasons.append(Refusal(RefusalCode.AREA_SNAP, gun.name))
            else:
                reasons.append(range_refusal(gun, metres, target.name))
    return min(reasons, key=how_far_off)
