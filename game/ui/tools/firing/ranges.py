"""Which way, how near and how far a weapon reaches, drawn on the table."""

from collections.abc import Sequence
from functools import lru_cache

import shapely

from game.geometry.shapes.arcs import Quarter
from game.geometry.shapes.areas import Area, polygons_in
from game.geometry.shapes.bodies import Body
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.profiles import Weapon
from game.model.units import Unit
from game.rules.shooting.targeting import as_firer
from game.text.quantities import metres_text
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import block_arc, middle_of_arc, weapon_arc
from game.ui.widgets.theme import ACCENT, BAD, TEXT


def _carriers(battle: Battle, unit: Unit, weapon: Weapon) -> tuple[Body, ...]:
    if unit.holds:
        return unit.holds.walls.bodies
    models = as_firer(battle, unit).models
    return tuple(model.body for model in models if any(gun.key == weapon.key for gun in model.profile.guns))


@lru_cache(maxsize=16)
def _within(bodies: tuple[Body, ...], metres: float, of_all: bool) -> list[Area]:
    """The ground that is within so far of any of the bases, or of all of them."""
    each = [area.polygon for body in bodies for area in weapon_arc(body, None, metres)]
    return [Area.of(part) for part in polygons_in((shapely.intersection_all if of_all else shapely.union_all)(each))]


def draw_reach(canvas: TableCanvas, battle: Battle, unit: Unit, weapon: Weapon) -> None:
    canvas.tint(_within(_carriers(battle, unit, weapon), weapon.range, False), TEXT, 0, 1.5)


def _too_near(battle: Battle, unit: Unit, weapons: Sequence[Weapon]) -> dict[float, list[Area]]:
    least = (weapon for weapon in reversed(weapons) if weapon.min_range)
    return {gun.min_range: _within(_carriers(battle, unit, gun), gun.min_range, True) for gun in least}


def draw_fields_of_fire(canvas: TableCanvas, battle: Battle, unit: Unit, weapons: Sequence[Weapon]) -> None:
    """Tints a regiment's or a vehicle's arcs, and the ground that is too near for one of these weapons."""
    if unit.block and weapons:
        canvas.tint(block_arc(unit.block.outline, Quarter.FRONT, max(gun.range for gun in weapons)), TEXT, 22, 1)
    for arc, far in {(gun.arc, gun.range) for gun in weapons if unit.vehicle}:
        canvas.tint(weapon_arc(unit.models[0].body, arc, far), ACCENT if arc else TEXT, 48 if arc else 0, 1.5)
    for areas in _too_near(battle, unit, weapons).values():
        canvas.tint(areas, BAD, 30, 1)


def label_fields_of_fire(canvas: TableCanvas, battle: Battle, unit: Unit, weapons: Sequence[Weapon]) -> None:
    """Names the first gun in each of a vehicle's arcs, and each least range."""
    for arc, gun in {gun.arc: gun for gun in reversed(weapons) if unit.vehicle}.items():
        if arc:
            canvas.label(tr_name(gun.name), middle_of_arc(unit.models[0].body, arc), ACCENT)
    for metres, areas in _too_near(battle, unit, weapons).items():
        for left, top, right, bottom in (area.box for area in areas):
            # On the edge that is toward the middle of the table, since the other may be off it.
            y = bottom if top + bottom < battle.field.size[1] else top
            canvas.label(tr("Least range {distance}", distance=metres_text(metres)), ((left + right) / 2, y), BAD)
