"""Making sure that every unit still to deploy will find room, so that deployment can always be finished."""

from functools import lru_cache
from itertools import islice

import numpy as np
from msgspec.structs import replace

from game.geometry.points import as_point
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.orders import Deploy
from game.model.profiles import Army
from game.model.units import Unit
from game.rules import zones
from game.rules.spacing import check_standing, space

_EFFORT = 60_000


def packed(battle: Battle, unit: Unit) -> Deploy | None:
    """The unit in the first place where it fits. Places near other units come last, as it seldom fits there."""
    points = zones.all_places(battle.field, unit)
    taken = ~space(battle, unit).free(points, float(np.sqrt((unit.crowd.extents**2).sum())))
    shape = battle.field.zones[unit.side].shape
    tries = (zones.stand(battle, unit, as_point(point), shape) for point in points[np.argsort(taken, kind="stable")])
    # One try for a huge squad is slow, and searches so wide that a few cover the zone.
    return next(filter(None, islice(tries, 2 + _EFFORT // len(unit.models) ** 2 if unit.squad else None)), None)


def layout(battle: Battle) -> dict[int, Deploy | None]:
    """A place, if there is one, for each waiting unit of a side whose zone may run short.

    Units keep the places that they would have on the empty table where they can, so that few are packed afresh.
    """
    crowded = [side for side in (0, 1) if not zones.ample(battle, side)]
    places: dict[int, Deploy | None] = {}
    for side in crowded:
        # One side's usual places leave room for one another, so only the rest of the table can spoil them.
        usual, units = _on_the_empty_table(battle.field, battle.armies, side), list(battle.units)
        for unit in battle.waiting(side):
            if unit.id in usual and not check_standing(battle, usual[unit.id][1]):
                places[unit.id], units[unit.id] = usual[unit.id]
        battle = replace(battle, units=tuple(units))
    return places | _pack(battle, [unit for side in crowded for unit in battle.waiting(side)])


def left_out(battle: Battle) -> Unit | None:
    return next((battle.units[id] for id, order in layout(battle).items() if not order), None)


@lru_cache(maxsize=8)
def _on_the_empty_table(field: Battlefield, armies: tuple[Army, Army], side: int) -> dict[int, tuple[Deploy, Unit]]:
    """For each unit that fits, its order and the unit as that stands it."""
    battle = Battle.muster(field, armies)
    orders = filter(None, _pack(battle, battle.waiting(side)).values())
    return {order.unit: (order, _stood(battle, order)) for order in orders}


def _stood(battle: Battle, order: Deploy) -> Unit:
    return replace(zones.ghost(battle, order), deployed=True)


def _pack(battle: Battle, units: list[Unit]) -> dict[int, Deploy | None]:
    places: dict[int, Deploy | None] = {}
    # The largest are the hardest to fit.
    for unit in sorted(units, key=lambda unit: -float((unit.crowd.extents**2).sum())):
        places[unit.id] = order = packed(battle, unit)
        if not order:
            break
        battle = battle.having(_stood(battle, order))
    return places
