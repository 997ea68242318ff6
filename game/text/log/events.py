"""Turns any event into a line of the log."""

from msgspec.structs import replace

from game.model import events as ev
from game.model.battle import NEUTRAL, Battle
from game.model.units import Unit
from game.text.log.areas import describe_area_event
from game.text.log.attacks import AttackEvent, describe_attack_event
from game.text.log.casualties import CasualtyEvent, describe_casualty_event
from game.text.log.charges import ChargeEvent, describe_charge_event
from game.text.log.lines import LogLine
from game.text.log.morale import MoraleEvent, describe_morale_event
from game.text.log.movement import describe_movement_event
from game.text.log.powers import describe_power_event
from game.text.log.reserves import describe_reserve_event
from game.text.log.scenario import describe_scenario_event
from game.text.log.sides import describe_side_event
from game.text.log.vehicles import describe_vehicle_event
from game.text.log.weapons import describe_weapon_event


def describe_event(event: ev.Event, battle: Battle) -> LogLine:
    """The event's line of the log, with its dice. `battle` is as it stood just before the event."""
    if isinstance(event, ev.SideEvent):
        return describe_side_event(event, battle)
    if isinstance(event, ev.ScenarioEvent):
        return describe_scenario_event(event, battle)
    unit = battle.target(event.quarry.unit if isinstance(event, ev.PursuitRolled) else event.unit)
    return replace(_describe_unit_event(event, unit, battle), side=None if unit.side == NEUTRAL else unit.side)


def _describe_unit_event(event: ev.UnitEvent, unit: Unit, battle: Battle) -> LogLine:
    if isinstance(event, ev.ReserveEvent):
        return describe_reserve_event(event, unit)
    if isinstance(event, ev.VehicleEvent):
        return describe_vehicle_event(event, unit, battle)
    if isinstance(event, ev.AreaEvent):
        return describe_area_event(event, unit, battle)
    if isinstance(event, ev.WeaponEvent):
        return describe_weapon_event(event, unit)
    if isinstance(event, ev.PowerEvent):
        return describe_power_event(event, unit, battle)
    if isinstance(event, AttackEvent):
        return describe_attack_event(event, unit, battle)
    if isinstance(event, CasualtyEvent):
        return describe_casualty_event(event, unit)
    if isinstance(event, ChargeEvent):
        return describe_charge_event(event, unit, battle)
    if isinstance(event, MoraleEvent):
        return describe_morale_event(event, unit, battle)
    return describe_movement_event(event, unit)
