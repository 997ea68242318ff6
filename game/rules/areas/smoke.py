"""Smoke, which is aimed at a place on the ground."""

import numpy as np

from game.geometry.shapes.bodies import Base, Body
from game.geometry.shapes.points import EPSILON, Point, as_array
from game.geometry.shapes.templates import Circle
from game.model.battle import NEUTRAL, Battle
from game.model.profiles import Profile, UnitEntry, Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.rolls import ReasonCode
from game.model.units import Model, Unit
from game.rules.areas.placement import out_of_range
from game.rules.areas.templates import Placement, Template
from game.rules.shooting.arcs_of_fire import in_arc
from game.rules.shooting.sight_and_cover import sight
from game.rules.special.weapon_area import WeaponArea

_DOT = Profile(key="", name="", WS=0, BS=0, S=0, T=1, W=1, I=0, A=0, Ld=0)


def ground_at(battle: Battle, at: Point) -> Unit:
    """A place on the ground as a target: a dot of neither side, whose id no unit or building has."""
    id, entry = len(battle.units) + len(battle.field.terrain), UnitEntry(key="", name="", models=(_DOT,))
    return Unit(id=id, side=NEUTRAL, name="", entry=entry, models=(Model(0, _DOT, Body(Base.circle(0.0), at)),))


def place_smoke(
    battle: Battle, unit: Unit, row: int, weapon: Weapon, area: WeaponArea, at: Point
) -> Placement | Refusal:
    """Aims the smoke of the model that has this index in the unit. It may be laid on anyone, since it harms nobody."""
    if not all(0 <= metres <= size for metres, size in zip(at, battle.field.size, strict=True)):
        return Refusal(RefusalCode.MARK_OFF_TABLE)
    point, ground = as_array([at]), ground_at(battle, at)
    metres = np.maximum(unit.bases.from_points(point)[:, row], 0.0)
    if (beyond := float(out_of_range(weapon, metres)[0])) > EPSILON:
        return Refusal(RefusalCode.MARK_OUT_OF_RANGE, metres=beyond)
    blind, unsighted = not sight(battle, unit, ground)[row, 0], None
    if (blind and not area.indirect) or not in_arc(unit, weapon, point)[0]:
        return Refusal(RefusalCode.MARK_OUT_OF_SIGHT)
    if blind:
        spotted = any(sight(battle, friend, ground).any() for friend in battle.standing(unit.side))
        unsighted = ReasonCode.SPOTTED if spotted else ReasonCode.UNSEEN
    template = Template(Circle(ground.models[0].at, area.radius), unit.models[row].at, blind)
    return Placement(template, float(metres[0]), unsighted)
