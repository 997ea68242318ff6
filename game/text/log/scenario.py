"""The log's lines about a scenario: triggers, arrivals, exits and carried objectives."""

from game.i18n import tr, tr_name, tr_plural
from game.model import events as ev
from game.model.battle import Battle
from game.text.descriptions.terrain import objective_in_sentence, terrain_name
from game.text.descriptions.units import side_name
from game.text.lists import join_names
from game.text.log.lines import LogLine, action, detail
from game.text.scenario_words import scenario_text
from game.text.scenarios.triggers import area_name, cause_text


def describe_scenario_event(event: ev.ScenarioEvent, battle: Battle) -> LogLine:
    match event:
        case ev.TriggerFired():
            return _fired(event, battle)
        case ev.AreaHeld():
            return action(_held(event, battle), side=event.side)
        case ev.TerrainRemoved():
            names = dict.fromkeys(terrain_name(battle.field.terrain[index]) for index in event.pieces)
            return detail(tr_plural("{terrain} is gone.", "{terrain} are gone.", len(names), terrain=join_names(names)))
    unit = battle.units[event.unit]
    match event:
        case ev.Reinforced():
            return action(tr("{unit} arrives.", unit=tr_name(unit.name)), side=unit.side)
        case ev.Exited():
            return detail(tr("{unit} leaves the table, safe.", unit=tr_name(unit.name)), side=unit.side)
        case ev.Revived():
            return detail(tr("{unit} is whole again, and waits to come on.", unit=tr_name(unit.name)), side=unit.side)
    objective = objective_in_sentence(battle.field, event.objective)
    if isinstance(event, ev.PickedUp):
        return action(tr("{unit} picks up {objective}.", unit=tr_name(unit.name), objective=objective), side=unit.side)
    return detail(tr("{unit} drops {objective}.", unit=tr_name(unit.name), objective=objective), side=unit.side)


def _fired(event: ev.TriggerFired, battle: Battle) -> LogLine:
    sentences = [scenario_text(battle.field.scenario.triggers[event.trigger].say) or cause_text(battle, event.trigger)]
    for side, points in enumerate(event.gained):
        name = side_name(battle, side)
        if points > 0:
            sentences.append(
                tr_plural("{side} scores {count} point.", "{side} scores {count} points.", points, side=name)
            )
        elif points < 0:
            sentences.append(
                tr_plural("{side} loses {count} point.", "{side} loses {count} points.", -points, side=name)
            )
    return action(" ".join(sentences))


def _held(event: ev.AreaHeld, battle: Battle) -> str:
    trigger, side = battle.field.scenario.triggers[event.trigger], side_name(battle, event.side)
    area = area_name(trigger)
    if not event.rounds:
        return tr("{side} no longer holds {area}.", side=side, area=area)
    return tr_plural(
        "{side} has held {area} for {count} round, and needs {needed}.",
        "{side} has held {area} for {count} rounds, and needs {needed}.",
        event.rounds,
        side=side,
        area=area,
        needed=trigger.count,
    )
