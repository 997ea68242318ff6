"""Making sure that every unit still to deploy will find room, so that deployment can always be finished."""

from functools import lru_cache

import numpy as np

from game.geometry.points import as_array, as_point
from game.model.apply import apply
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.orders import Deploy
from game.model.profiles import Army
from game.model.units import Unit
from game.rules import zones
from game.rules.spacing import check_standing, space


def packed(battle: Battle, unit: Unit) -> Deploy | None:
    """The unit in the first place where it fits. Places near other units come last, as it seldom fits there."""
    points = as_array(zones.places(battle.field, unit))
    taken = ~space(battle, unit).free(points, float(np.sqrt((unit.crowd.extents**2).sum())))
    shape = battle.field.zones[unit.side].shape
    tries = (zones.stand(battle, unit, as_point(point), shape) for point in points[np.argsort(taken, kind="stable")])
    return next(filter(None, tries), None)


def layout(battle: Battle) -> dict[int, Deploy | None]:
    """A place, if there is one, for each waiting unit of a side whose zone may run short.

    Units keep the places that they would have on the empty table where they can, so that few are packed afresh.
    """
    crowded = [side for side in (0, 1) if not zones.ample(battle, side)]
    waiting = [unit for side in crowded for unit in battle.waiting(side)]
    usual = {
        id: order for side in crowded for id, order in _on_the_empty_table(battle.field, battle.armies, side).items()
    }
    return _pack(battle, waiting, usual)


def left_out(battle: Battle) -> Unit | None:
    return next((battle.units[id] for id, order in layout(battle).items() if not order), None)


@lru_cache(maxsize=8)
def _on_the_empty_table(field: Battlefield, armies: tuple[Army, Army], side: int) -> dict[int, Deploy | None]:
    battle = Battle.muster(field, armies)
    return _pack(battle, battle.waiting(side), {})


def _pack(battle: Battle, units: list[Unit], usual: dict[int, Deploy | None]) -> dict[int, Deploy | None]:
    places: dict[int, Deploy | None] = {}
    for unit in units:
        if (order := usual.get(unit.id)) and not check_standing(battle, zones.ghost(battle, order)):
            places[unit.id], battle = order, apply(battle, zones.deployed(battle, order))
    # The largest are the hardest to fit.
    for unit in sorted(units, key=lambda unit: -float((unit.crowd.extents**2).sum())):
        if unit.id not in places:
            places[unit.id] = order = packed(battle, unit)
            if not order:
                break
            battle = apply(battle, zones.deployed(battle, order))
    return places
