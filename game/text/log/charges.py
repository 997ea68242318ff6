"""The log's lines about charges, and about who is locked with whom."""

from typing import TypeAlias

from game.i18n import tr, tr_name
from game.model import events as ev
from game.model.battle import Battle
from game.model.units import Face, Unit
from game.text.lists import join_names, join_with_commas
from game.text.log.lines import LoggedRoll, LogLine, action, detail, dropped_text, pip_distance_text
from game.text.quantities import metres_text

ChargeEvent: TypeAlias = ev.ChargeDeclared | ev.ChargeRolled | ev.Locked | ev.SideAttacked


def describe_charge_event(event: ChargeEvent, unit: Unit, battle: Battle) -> LogLine:
    name = tr_name(unit.name)
    match event:
        case ev.ChargeDeclared():
            target = tr_name(battle.target(event.target).name)
            return action(tr("{unit} declares a charge on {target}.", unit=name, target=target))
        case ev.ChargeRolled():
            return _charge_roll(event)
        case ev.Locked(foes=(), by_charge=True):
            return detail(tr("{unit} reaches the vehicle, which cannot be locked.", unit=name))
        case ev.Locked(foes=()):
            return detail(tr("{unit} touches no enemy, and is no longer locked.", unit=name))
        case ev.Locked(by_charge=True) if held := [
            tr_name(battle.units[id].name) for id in event.foes if battle.units[id].holds
        ]:
            text = tr(
                "{unit} storms the building that {garrison} holds. Up to ten models a side fight, with no bonus for "
                "charging or ranks.",
                unit=name,
                garrison=join_names(held),
            )
            return detail(text)
        case ev.Locked():
            enemies = join_names(tr_name(battle.units[id].name) for id in event.foes)
            return detail(tr("{unit} is locked with {enemies}.", unit=name, enemies=enemies))
        case ev.SideAttacked():
            return detail(_attacks_on_sides(event, unit, battle))


def _charge_roll(event: ev.ChargeRolled) -> LogLine:
    if event.reaches:
        text = tr("Charge roll: {distance}. It reaches.", distance=metres_text(event.metres))
    else:
        text = tr("Charge roll: {distance}. It falls short.", distance=metres_text(event.metres))
    if event.cost is None:
        path = tr("no path into contact is short enough")
    else:
        path = tr("the path costs {distance}", distance=metres_text(event.cost))
    why = join_with_commas([pip_distance_text(), dropped_text(event.dropped), path])
    return detail(text, LoggedRoll(event.dice, (event.reaches,) * len(event.dice), why))


def _attacks_on_sides(event: ev.SideAttacked, unit: Unit, battle: Battle) -> str:
    flank, rear = (
        join_names(tr_name(battle.units[foe].name) for foe, face in event.faces if face is side)
        for side in (Face.FLANK, Face.REAR)
    )
    if flank and rear:
        return tr(
            "{unit} is attacked in the flank by {on_flank} and in the rear by {on_rear}.",
            unit=tr_name(unit.name),
            on_flank=flank,
            on_rear=rear,
        )
    if flank:
        return tr("{unit} is attacked in the flank by {enemies}.", unit=tr_name(unit.name), enemies=flank)
    if rear:
        return tr("{unit} is attacked in the rear by {enemies}.", unit=tr_name(unit.name), enemies=rear)
    return tr("{unit} now has every foe to its front.", unit=tr_name(unit.name))
