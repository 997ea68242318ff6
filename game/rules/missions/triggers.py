"""Firing triggers, and carrying out their actions."""

from game.model.battle import Battle, Result, Verdict, fresh_unit
from game.model.battlefield import WRECK
from game.model.events import AreaHeld, Exited, Revived, TerrainRemoved, TriggerFired
from game.model.scenario import Trigger, When
from game.model.units import Unit
from game.rules.bridges import lose_those_on
from game.rules.missions.arrivals import bring_on_arrivals
from game.rules.missions.conditions import count_for, entrants, is_armed, is_barred, models_by_side
from game.rules.missions.mission import side_ahead
from game.rules.movement.move_distances import allowances
from game.rules.umpire import Umpire
from game.rules.vehicles.bailing_out import clear_fallen_buildings


def fire_triggers(umpire: Umpire, moment: When | None = None, before_move: Battle | None = None) -> Result | None:
    """Fires all that are due, in order, and then any that those have made due. Returns the result if one wins.

    `moment` is START, ROUND, HOLDS or END if that time has come, and `before_move` is given after a move. Losses and
    exits are looked at every time. No trigger fires twice in one call, so no chain can go on for ever.
    """
    waiting = list(range(len(umpire.battle.field.scenario.triggers)))
    while waiting:
        unfired = []
        for index in waiting:
            if not (times := _times_due(umpire.battle, index, moment, before_move)):
                unfired.append(index)
            elif result := _fire(umpire, index, times):
                return result
        waiting = unfired if len(unfired) < len(waiting) else []
    return None


def _times_due(battle: Battle, index: int, moment: When | None, before_move: Battle | None) -> int:
    trigger = battle.field.scenario.triggers[index]
    if not is_armed(battle, index):
        return 0
    match trigger.when:
        case When.LOSES | When.EXITS:
            times = max(count_for(battle, trigger).times - battle.progress.times.get(index, 0), 0)
            return times if trigger.repeat else min(times, 1)
        case When.ENTERS | When.DELIVERS:
            return before_move is not None and _has_entered(battle, index, before_move)
        case When.ROUND if moment is When.ROUND:
            return battle.round >= trigger.round if trigger.repeat else battle.round == trigger.round
        case When.HOLDS if moment is When.HOLDS:
            streak = battle.progress.streak(index)
            return streak is not None and streak.rounds >= trigger.count
    return trigger.when is moment


def _has_entered(battle: Battle, index: int, before_move: Battle) -> bool:
    """To fire again it needs a newcomer, or it would fire after every move. An exit empties its area instead."""
    trigger = battle.field.scenario.triggers[index]
    inside = entrants(battle, trigger)
    if sum(inside.values()) < trigger.count:
        return False
    if index not in battle.progress.times or trigger.exit:
        return True
    return not inside.keys() <= entrants(before_move, trigger).keys()


def _fire(umpire: Umpire, index: int, times: int) -> Result | None:
    battle, trigger = umpire.battle, umpire.battle.field.scenario.triggers[index]
    umpire.record(TriggerFired(index, (trigger.score[0] * times, trigger.score[1] * times), int(times)))
    if trigger.exit:
        for unit in _leavers(battle, trigger):
            umpire.record(Exited(unit.id))
    if pieces := _named_terrain(battle, trigger):
        umpire.record(TerrainRemoved(pieces))
        lose_those_on(umpire, (battle.field.terrain[piece] for piece in pieces))
        clear_fallen_buildings(umpire)
    if trigger.win is not None:
        return Result(trigger.win, Verdict.TRIGGER, index)
    if trigger.revive is not None:
        for unit in battle.army(trigger.revive):
            if can_be_revived(battle, unit):
                umpire.record(Revived(unit.id))
    bring_on_arrivals(umpire)
    return None


def _leavers(battle: Battle, trigger: Trigger) -> list[Unit]:
    """The units that have entered, each transport with its passengers."""
    ids = dict.fromkeys(battle.carrier_of(battle.units[id]).id for id in entrants(battle, trigger))
    units = [battle.units[id] for id in ids]
    return [each for unit in units for each in (unit, battle.passengers(unit)) if each]


def _named_terrain(battle: Battle, trigger: Trigger) -> tuple[int, ...]:
    names = {name.casefold() for name in trigger.remove} - {"", WRECK}
    pieces = enumerate(battle.field.terrain) if names else ()
    return tuple(index for index, piece in pieces if piece.name.casefold() in names)


def can_be_revived(battle: Battle, unit: Unit) -> bool:
    """Whether the unit is destroyed, and could come on again. One that cannot move stays lost."""
    if unit.models:
        return False
    return unit.flyer or all(
        allowances(fresh_unit(unit.id, unit.side, unit.name, unit.entry, battle.armies[unit.side]))
    )


def count_holds(umpire: Umpire) -> None:
    """Notes, as a round ends, who has held the area of each `holds` trigger and for how long."""
    battle = umpire.battle
    for index, trigger in enumerate(battle.field.scenario.triggers):
        if trigger.when is not When.HOLDS or is_barred(battle, index):
            continue
        holder, streak = side_ahead(*models_by_side(battle, trigger)), battle.progress.streak(index)
        if holder is not None and trigger.side in (None, holder):
            umpire.record(AreaHeld(index, holder, 1 + (streak.rounds if streak and streak.side == holder else 0)))
        elif streak:
            umpire.record(AreaHeld(index, streak.side, 0))
