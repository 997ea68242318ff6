"""The roll-off, deployment, and the choice of who plays first."""

from collections.abc import Iterator
from functools import reduce

import shapely
from msgspec import Struct

from game.cache import cached
from game.geometry.shapes.points import Point
from game.model.apply import apply
from game.model.battle import Battle
from game.model.battlefield import Placement
from game.model.decisions import Deployment, PlayFirst
from game.model.events import Deployed, Embarked, FirstChosen, RolledOff
from game.model.orders import Accept, Board, Deploy, Reform
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.deployment import zone_placement
from game.rules.deployment.army_fit import unit_that_does_not_fit
from game.rules.dice import Purpose
from game.rules.missions.registry import mission_of
from game.rules.movement.move_checks import check_clear_of_units, check_terrain_under, squad_chain_shortfall
from game.rules.movement.regiment_moves import check_frontage
from game.rules.umpire import Procedure, Umpire
from game.rules.vehicles.embarking import check_room


class Misfit(Struct, frozen=True):
    """A unit that has no room: at its `placement` if the map places it, and otherwise in its zone."""

    unit: Unit
    refusal: Refusal
    placement: Placement | None = None


def step(umpire: Umpire) -> Procedure[bool]:
    """Takes one deployment order. Returns whether the battle can begin."""
    if umpire.battle.roll_off_winner is None:
        _roll_off(umpire)
    battle = umpire.battle
    if waiting := battle.waiting(battle.side):
        order = yield Deployment(battle.side, tuple(unit.id for unit in waiting))
        assert isinstance(order, Deploy | Board)
        umpire.record(deployed(battle, order))
        return False
    chooser = battle.roll_off_winner or 0
    first = isinstance((yield PlayFirst(chooser)), Accept)
    umpire.record(FirstChosen(chooser, chooser if first else 1 - chooser, mission_of(battle.field).head_start))
    return True


def _roll_off(umpire: Umpire) -> None:
    rolls: list[tuple[int, int]] = []
    while not rolls or rolls[-1][0] == rolls[-1][1]:
        first, second = umpire.dice.roll(2, Purpose.ROLL_OFF)
        rolls.append((first, second))
    umpire.record(RolledOff(tuple(rolls), winner=int(rolls[-1][1] > rolls[-1][0])))


def deployed(battle: Battle, order: Deploy | Board) -> Deployed | Embarked:
    return Embarked(order.unit, order.transport) if isinstance(order, Board) else zone_placement.deployed(battle, order)


@cached
def check(battle: Battle, order: Deploy | Board) -> Refusal | None:
    unit = battle.units[order.unit]
    if unit.deployed:
        return Refusal(RefusalCode.ALREADY_DEPLOYED, unit.name)
    if isinstance(order, Board):
        return check_room(battle, unit, battle.units[order.transport]) or _check_the_rest(battle, order)
    if len(order.spots) != (1 if unit.entry.files else len(unit.models)):
        return Refusal(RefusalCode.WRONG_COUNT, unit.name)
    if order.files is not None and (refusal := check_frontage(unit, Reform(unit.id, 0.0, order.files))):
        return refusal
    unit = zone_placement.as_deployed(battle, order)
    if not zone_placement.inside_zone(battle.field, unit):
        return Refusal(RefusalCode.OUTSIDE_ZONE, unit.name)
    if refusal := check_terrain_under(battle, unit) or check_clear_of_units(battle, unit):
        return refusal
    if not unit.block and (loose := squad_chain_shortfall(unit)):
        return Refusal(RefusalCode.CHAIN, unit.name, loose)
    return _check_the_rest(battle, order)


def _check_the_rest(battle: Battle, order: Deploy | Board) -> Refusal | None:
    """Refuses an order that leaves another unit no room, unless room was already short, as it may be in an old save."""
    crowded_out = unit_that_does_not_fit(apply(battle, deployed(battle, order)))
    return (
        Refusal(RefusalCode.NO_ROOM_LEFT, crowded_out.name)
        if crowded_out and not unit_that_does_not_fit(battle)
        else None
    )


def near(
    battle: Battle, unit: Unit, point: Point, facing: float | None = None, files: int | None = None
) -> Deploy | None:
    """An order that deploys the unit as near to the point as its zone allows, or None if there is no room there."""
    return zone_placement.place_near(battle, unit, point, battle.field.zones[unit.side].shape, facing, files)


def set_up(battle: Battle) -> list[Deployed | Embarked] | Misfit:
    """Tests whether a battle can start. Returns the events for the units that the map places, or the first misfit."""
    placed = as_placed(battle)
    if not isinstance(placed, Misfit) and (unit := unit_that_does_not_fit(reduce(apply, placed, battle))):
        return Misfit(unit, Refusal(RefusalCode.NO_ROOM, unit.name, army=battle.armies[unit.side].name))
    return placed


def as_placed(battle: Battle) -> list[Deployed | Embarked] | Misfit:
    """The units that the map places, wherever on the table that is. It may name units that these armies lack."""
    table, events = shapely.box(0, 0, *battle.field.size), []
    for placement in battle.field.placements:
        for unit in (unit for unit in battle.waiting(placement.side) if unit.entry.key == placement.unit):
            if not (order := zone_placement.place_near(battle, unit, placement.point, table, placement.facing)):
                return Misfit(unit, Refusal(RefusalCode.NO_ROOM_TO_PLACE, unit.name), placement)
            events.append(deployed(battle, order))
            battle = apply(battle, events[-1])
    return events


def places(battle: Battle, unit: Unit) -> Iterator[Point]:
    return zone_placement.places(battle.field, unit)
