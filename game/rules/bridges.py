"""What becomes of those who stand on a bridge when it falls."""

from collections.abc import Iterable, Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from game.cache import cached
from game.geometry.shapes.bodies import Body
from game.model.apply_scenario import razed
from game.model.battle import Battle
from game.model.battlefield import CLEARS, Terrain, TerrainKind
from game.model.events import BrokeRanks, LossCause, ModelsLost
from game.model.units import Unit
from game.rules.movement.unit_ground import floats, ground_for
from game.rules.umpire import Umpire

# A base may touch impassable ground, so it must overlap it by more than rounding.
_OVERLAP = 1e-5


def lose_those_on(umpire: Umpire, gone: Iterable[Terrain]) -> None:
    """Removes the models that have lost their footing, now that these pieces of terrain have gone."""
    for way in (piece for piece in gone if piece.kind in CLEARS):
        cause = LossCause.FELL if way.kind is TerrainKind.BRIDGE else LossCause.NO_ROOM
        for unit, lost in list(_falling(umpire.battle, way)):
            # Closing its ranks would put the rest of a regiment into the gap.
            if unit.block and len(lost) < len(unit.models):
                umpire.record(BrokeRanks(unit.id))
            umpire.record(ModelsLost(unit.id, lost, cause))


@cached
def lost_if_it_falls(battle: Battle, id: int) -> list[tuple[Unit, tuple[int, ...]]]:
    """If the target with this id is a bridge, each unit that its fall would cost models, with those models."""
    if not battle.is_bridge(id) or not (piece := battle.building(id)) or not battle.about(piece.area.box):
        return []
    return list(_falling(razed(battle, {id - len(battle.units): piece.fallen()}), piece))


def _falling(battle: Battle, way: Terrain) -> Iterator[tuple[Unit, tuple[int, ...]]]:
    """A model is lost if its centre was on the bridge and on no other, or if its base is where it can no longer be."""
    gap = way.area.polygon - shapely.union_all(battle.field.areas(TerrainKind.BRIDGE))
    for unit in battle.about(way.area.box):
        if floats(unit):
            continue
        barred = gap & shapely.union_all(ground_for(battle, unit, on_foot=True).solid)
        lost = tuple(
            model.id
            for model in unit.models
            if _overlaps(model.body, barred) or (way.kind is TerrainKind.BRIDGE and shapely.contains_xy(gap, *model.at))
        )
        if lost and (passengers := battle.passengers(unit)):
            yield passengers, tuple(model.id for model in passengers.models)
        if lost:
            yield unit, lost


def _overlaps(body: Body, ground: BaseGeometry) -> bool:
    if body.base.round:
        return bool(ground.dwithin(shapely.Point(body.at), body.base.radius - _OVERLAP))
    return bool(ground.intersects(shapely.Polygon(body.corners).buffer(-_OVERLAP)))
