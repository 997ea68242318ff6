"""What a scenario's events change. Only `apply` calls it."""

from msgspec.structs import replace

from game.model import events as ev
from game.model.battle import Battle, fresh_unit
from game.model.battlefield import Terrain
from game.model.scenario import Streak
from game.model.units import Absence


def apply_scenario_event(battle: Battle, event: ev.ScenarioEvent) -> Battle:
    progress = battle.progress
    match event:
        case ev.TriggerFired():
            fired = progress.times | {event.trigger: progress.times.get(event.trigger, 0) + event.times}
            progress = replace(progress, fired=tuple(fired.items()), streaks=_other_streaks(battle, event.trigger))
            score = battle.score[0] + event.gained[0], battle.score[1] + event.gained[1]
            return replace(battle, progress=progress, score=score)
        case ev.AreaHeld():
            streaks = _other_streaks(battle, event.trigger)
            if event.rounds:
                streaks = (*streaks, Streak(event.trigger, event.side, event.rounds))
            return replace(battle, progress=replace(progress, streaks=streaks))
        case ev.TerrainRemoved():
            return razed(battle, {index: battle.field.terrain[index].taken_away() for index in event.pieces})
    unit = battle.units[event.unit]
    match event:
        case ev.Reinforced():
            unit = unit.formed(event.block) if event.block else unit.stood(event.spots, event.facing)
            return battle.with_unit(replace(unit, away=False, absence=None))
        case ev.Exited():
            return battle.with_unit(replace(unit, away=True, absence=Absence.EXITED, grounded=None))
        case ev.Revived():
            fresh = fresh_unit(unit.id, unit.side, unit.name, unit.entry, battle.armies[unit.side])
            return battle.with_unit(replace(fresh, deployed=True, away=True, revivals=unit.revivals + 1))
        case ev.PickedUp():
            return battle.with_unit(replace(unit, carries=(*unit.carries, event.objective)))
        case ev.PutDown():
            dropped = tuple((dict(progress.dropped) | {event.objective: event.at}).items())
            kept = tuple(index for index in unit.carries if index != event.objective)
            return replace(battle.with_unit(replace(unit, carries=kept)), progress=replace(progress, dropped=dropped))


def razed(battle: Battle, remains: dict[int, Terrain]) -> Battle:
    """The battle with these pieces of terrain, by index, replaced by what is left of them."""
    terrain = tuple(remains.get(index, piece) for index, piece in enumerate(battle.field.terrain))
    names = dict.fromkeys((*battle.progress.razed, *(battle.field.terrain[index].name for index in remains)))
    progress = replace(battle.progress, razed=tuple(filter(None, names)))
    return replace(battle, field=replace(battle.field, terrain=terrain), progress=progress)


def _other_streaks(battle: Battle, trigger: int) -> tuple[Streak, ...]:
    return tuple(streak for streak in battle.progress.streaks if streak.trigger != trigger)
