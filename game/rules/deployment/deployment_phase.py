"""The roll-off, deployment, the choice of who plays first, and the scouts' moves."""

from collections.abc import Iterator
from functools import reduce
from typing import TypeAlias

import shapely
from msgspec import Struct

from game.cache import cached
from game.geometry.shapes.points import Point
from game.model.apply import apply
from game.model.battle import Battle
from game.model.battlefield import Placement
from game.model.decisions import Deployment, PlayFirst
from game.model.events import Deployed, Embarked, FirstChosen, Reserved, RolledOff
from game.model.orders import Accept, Board, Deploy, Reserve
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.deployment import zone_placement
from game.rules.deployment.army_fit import unit_that_does_not_fit
from game.rules.dice import Purpose
from game.rules.garrisons import check_in_zone
from game.rules.missions.mission import mission_of
from game.rules.missions.victory import begin_battle
from game.rules.reserves.forced import keep_forced_reserves
from game.rules.reserves.scouting import scout
from game.rules.reserves.waiting import cannot_reserve
from game.rules.umpire import Procedure, Umpire
from game.rules.vehicles.embarking import check_room, placed_inside

DeploymentOrder: TypeAlias = Deploy | Board | Reserve


class Misfit(Struct, frozen=True):
    """A unit that has no room: at its `placement` if the map places it, and otherwise in its zone."""

    unit: Unit
    refusal: Refusal
    placement: Placement | None = None


def step(umpire: Umpire) -> Procedure[bool]:
    """Takes one deployment order. Returns whether the battle can begin."""
    if umpire.battle.roll_off_winner is None:
        keep_forced_reserves(umpire)
        _roll_off(umpire)
    battle = umpire.battle
    if waiting := battle.waiting(battle.side):
        order = yield Deployment(battle.side, tuple(unit.id for unit in waiting))
        assert isinstance(order, DeploymentOrder)
        umpire.record(deployed(battle, order))
        keep_forced_reserves(umpire)
        return False
    chooser, first = None, battle.field.scenario.first_turn
    if first is None:
        chooser = battle.roll_off_winner or 0
        first = chooser if isinstance((yield PlayFirst(chooser)), Accept) else 1 - chooser
    umpire.record(FirstChosen(chooser, first, mission_of(battle.field).head_start))
    begin_battle(umpire)
    yield from scout(umpire)
    return True


def _roll_off(umpire: Umpire) -> None:
    rolls: list[tuple[int, int]] = []
    while not rolls or rolls[-1][0] == rolls[-1][1]:
        first, second = umpire.dice.roll(2, Purpose.ROLL_OFF)
        rolls.append((first, second))
    umpire.record(RolledOff(tuple(rolls), winner=int(rolls[-1][1] > rolls[-1][0])))


def deployed(battle: Battle, order: DeploymentOrder) -> Deployed | Embarked | Reserved:
    if isinstance(order, Reserve):
        return Reserved(order.unit)
    return Embarked(order.unit, order.transport) if isinstance(order, Board) else zone_placement.deployed(battle, order)


@cached
def check(battle: Battle, order: DeploymentOrder) -> Refusal | None:
    unit = battle.units[order.unit]
    if unit.deployed:
        return Refusal(RefusalCode.ALREADY_DEPLOYED, unit.name)
    if isinstance(order, Reserve):
        return cannot_reserve(battle, unit) or _check_the_rest(battle, order)
    if isinstance(order, Board):
        return check_boarding(battle, unit, battle.target(order.transport)) or _check_the_rest(battle, order)
    if refusal := zone_placement.check_formation(unit, order):
        return refusal
    unit = zone_placement.as_deployed(battle, order)
    if not zone_placement.inside_zone(battle.field, unit):
        return Refusal(RefusalCode.OUTSIDE_ZONE, unit.name)
    return zone_placement.check_place(battle, unit) or _check_the_rest(battle, order)


def check_boarding(battle: Battle, unit: Unit, transport: Unit) -> Refusal | None:
    """Checks that the unit may start aboard the transport, which is on the table or in reserve, or in the building."""
    refusal = check_room(battle, unit, transport)
    if battle.building(transport.id):
        return refusal or check_in_zone(battle, unit, transport)
    return refusal or (cannot_reserve(battle, unit, carried=True) if transport.in_reserve else None)


def _check_the_rest(battle: Battle, order: DeploymentOrder) -> Refusal | None:
    """Refuses an order that leaves another unit no room, unless room was already short, as it may be in an old save."""
    crowded_out = unit_that_does_not_fit(apply(battle, deployed(battle, order)))
    if crowded_out and not unit_that_does_not_fit(battle):
        return Refusal(RefusalCode.NO_ROOM_LEFT, crowded_out.name)
    return None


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
    table, events = shapely.box(0, 0, *battle.field.size), list[Deployed | Embarked]()
    for placement in battle.field.placements:
        for unit in (unit for unit in battle.waiting(placement.side) if unit.entry.key == placement.unit):
            if entered := placed_inside(battle, unit, placement.point):
                events.append(entered)
            elif order := zone_placement.place_near(battle, unit, placement.point, table, placement.facing):
                events.append(zone_placement.deployed(battle, order))
            else:
                return Misfit(unit, Refusal(RefusalCode.NO_ROOM_TO_PLACE, unit.name), placement)
            battle = apply(battle, events[-1])
    return events


def places(battle: Battle, unit: Unit) -> Iterator[Point]:
    return zone_placement.places(battle.field, unit)
