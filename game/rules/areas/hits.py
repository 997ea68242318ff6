"""Whom a circle or a wedge touches, and the hits that they take from it."""

from itertools import compress

import numpy as np
import shapely
from msgspec.structs import replace

from game.geometry.shapes.points import EPSILON, Bools, Box, Floats, as_array, bounds_of, bounds_of_array
from game.geometry.shapes.templates import Circle, FlameWedge, circles_touch
from game.model.battle import NEUTRAL, Battle
from game.model.battlefield import TerrainKind
from game.model.events import Touched
from game.model.rolls import TargetNumber
from game.model.units import Unit
from game.rules.areas.crowd import face_toward, units_under
from game.rules.areas.placement import area_cover
from game.rules.shooting.sight_and_cover import SightLines
from game.rules.shooting.targeting import as_firer
from game.rules.special.weapon_area import area_of, lays_smoke
from game.rules.wounds.attacks import Attack
from game.rules.wounds.target_numbers import to_harm


def touched(battle: Battle, attack: Attack, landed: Circle | None = None) -> Touched:
    """The models that one shot hits, if it lands on its mark or else where it has `landed`."""
    assert attack.template
    if isinstance(shape := landed or attack.template.shape, Circle):
        rows = {id: table[0] for id, table in under_circles(battle, attack, as_array([shape.at])).items()}
    else:
        rows = under_wedge(battle, attack, shape)
    return tuple(
        (id, tuple(model.id for model in compress(battle.target(id).models, row.tolist()))) for id, row in rows.items()
    )


def under_circles(battle: Battle, attack: Attack, centres: Floats) -> dict[int, Bools]:
    """For each unit or building that the blast touches from any of these centres (rows), its models that it touches."""
    assert attack.template and isinstance(attack.template.shape, Circle)
    if lays_smoke(attack.weapon):
        return {}
    box = bounds_of_array(centres, radius := attack.template.shape.radius)
    tables = {unit.id: circles_touch(centres, radius, unit.bases) for unit in units_under(battle, box)}
    for id, walls in _buildings(battle, attack, box).items():
        tables[id] = np.asarray(shapely.dwithin(walls, shapely.points(centres), radius + EPSILON))[:, None]
    return {id: table for id, table in tables.items() if table.any()}


def under_wedge(battle: Battle, attack: Attack, wedge: FlameWedge) -> dict[int, Bools]:
    """For each unit or building that a flame hits, its models that the wedge touches and the firer sees."""
    firer, row = _firer(battle, attack)
    box, rows = bounds_of(wedge.corners), {}
    for unit in units_under(battle, box):
        if unit.side != firer.side and (under := wedge.touches(unit.bases)).any():
            rows[unit.id] = under & SightLines(battle, firer, unit).seen[row]
    # Walls hide one another, and only the target's have been measured for sight.
    if (walls := _buildings(battle, attack, box).get(attack.target)) is not None:
        rows[attack.target] = np.array([walls.distance(shapely.Polygon(wedge.corners)) <= EPSILON])
    return {id: under for id, under in rows.items() if under.any()}


def hits_on(battle: Battle, attack: Attack, victim: Unit, hits: int) -> Attack:
    """So many hits from a blast or a flame on one unit, as an ordinary attack that needs no roll to hit."""
    area, (firer, row) = area_of(attack.weapon), _firer(battle, attack)
    assert area and attack.weapon and attack.template
    hit = replace(attack, count=hits, hit=TargetNumber(1), second=None, shot_dice=None, template=None)
    if victim.id == attack.target:
        return hit
    cover = None if victim.side == NEUTRAL else area_cover(SightLines(battle, firer, victim), row, area)
    wound = to_harm(attack.weapon.S, victim.models, face_toward(victim, attack.template.firer))
    return replace(hit, target=victim.id, wound=wound, cover=cover)


def _firer(battle: Battle, attack: Attack) -> tuple[Unit, int]:
    """The unit that fires, and the index in it of the model that does."""
    unit = as_firer(battle, battle.units[attack.unit])
    return unit, [model.id for model in unit.models].index(attack.models[0])


def _buildings(battle: Battle, attack: Attack, box: Box) -> dict[int, shapely.Polygon]:
    """The walls of the buildings about the box. A bridge, or what the weapon cannot harm, counts only as the target."""
    assert attack.weapon
    (left, top, right, bottom), found = box, {}
    for id, piece in enumerate(battle.field.terrain, len(battle.units)):
        if piece.kind is not TerrainKind.BUILDING and not (piece.destructible and id == attack.target):
            continue
        there = piece.area.box
        near = max(there[0] - right, left - there[2], there[1] - bottom, top - there[3]) <= EPSILON
        if near and (id == attack.target or to_harm(attack.weapon.S, battle.target(id).models, None).value is not None):
            found[id] = piece.area.polygon
    return found
