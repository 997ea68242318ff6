"""Fleeing toward the home edge."""

from collections.abc import Sequence

from game.geometry.formations import gather
from game.geometry.points import Path, cut, length, within
from game.geometry.retreat import ways_out
from game.geometry.rings import Rings
from game.geometry.squads import Squad
from game.model.battlefield import Edge
from game.model.events import Destroyed, Fate, Fled, MoveKind
from game.model.units import Unit
from game.rules.dice import Purpose
from game.rules.regiments import leave_stragglers
from game.rules.spacing import LINK, check_chain, placed, squad_of
from game.rules.speeds import allowances
from game.rules.travel import travel
from game.rules.umpire import Umpire
from game.rules.victory import stop_if_wiped_out


def destroy(umpire: Umpire, id: int, fate: Fate) -> None:
    umpire.record(Destroyed(id, fate))
    stop_if_wiped_out(umpire)


def flee(umpire: Umpire, id: int) -> None:
    umpire.record(Fled(id))
    fall_back(umpire, id)


def fall_back(umpire: Umpire, id: int) -> None:
    leave_stragglers(umpire, id)
    battle, unit = umpire.battle, umpire.unit(id)
    if not unit.models:
        return
    limits = allowances(unit, umpire.roll_distance(id, MoveKind.FALL_BACK, 2, Purpose.FALL_BACK))
    squad = squad_of(battle, unit, limits, battle.field.ground.unslowed)
    home = battle.field.zones[unit.side].home_edge
    ways = ways_out(squad, axis=int(home in (Edge.TOP, Edge.BOTTOM)), far=home in (Edge.BOTTOM, Edge.RIGHT))
    if not any(ways):
        destroy(umpire, id, Fate.TRAPPED)
        return
    paths = [cut(way or still, limit) for way, still, limit in zip(ways, squad.still, limits, strict=True)]
    leaving = any(way and within(length(way), limit) for way, limit in zip(ways, limits, strict=True))
    arrived = travel(
        umpire, id, MoveKind.FALL_BACK, paths if leaving else _in_order(unit, squad, paths), limits, lambda: squad
    )
    if leaving and arrived and umpire.unit(id).models:
        destroy(umpire, id, Fate.LEFT_TABLE)


def _in_order(unit: Unit, squad: Squad, paths: Sequence[Path]) -> Sequence[Path]:
    """Each model takes its own way if they all have room and keep together. Otherwise they follow one of them."""
    halted = squad.halt(paths)
    whole = all(length(stop) > 0.75 * length(path) for stop, path in zip(halted, paths, strict=True))
    if whole and not check_chain(unit, placed(unit, [path[-1] for path in halted])):
        return halted
    centre = unit.centre
    way = min(paths, key=lambda path: (len(path) == 1, length((path[0], centre))))
    return gather(squad, way, LINK, Rings.of([])) or halted
