"""The log's lines about wounds, injuries, and models and units that are lost."""

from collections import Counter
from typing import TypeAlias

from game.i18n import tr, tr_context, tr_name, translatable
from game.model import events as ev
from game.model.events import DestructionCause, LossCause
from game.model.units import BodyPart, Model, Unit
from game.text.descriptions.injuries import injury_effect_text, stat_changes
from game.text.lists import join_names, join_with_commas
from game.text.log.lines import LoggedRoll, LogLine, action, detail

CasualtyEvent: TypeAlias = ev.Wounded | ev.Slain | ev.ModelsLost | ev.Destroyed | ev.Injured | ev.ConditionChanged

_SOME_LOST = {
    # Translators: in each line about losses, {models} is a list such as "2 × Rifleman and 1 × Sergeant".
    LossCause.LEFT_BEHIND: translatable("{unit} loses {models}, unable to move, and left behind."),
    LossCause.CRUSHED: translatable("{unit} loses {models}, crushed by the tank."),
    LossCause.NO_ROOM: translatable("{unit} loses {models}, with no room to stand."),
    LossCause.FELL: translatable("{unit} loses {models}, fallen with the bridge."),
}
_ALL_LOST = {
    LossCause.LEFT_BEHIND: translatable("{unit} loses {models}, unable to move, and left behind, and is wiped out."),
    LossCause.CRUSHED: translatable("{unit} loses {models}, crushed by the tank, and is wiped out."),
    LossCause.NO_ROOM: translatable("{unit} loses {models}, with no room to stand, and is wiped out."),
    LossCause.FELL: translatable("{unit} loses {models}, fallen with the bridge, and is wiped out."),
}
_DESTROYED = {
    DestructionCause.CAUGHT: translatable("{unit} is caught and destroyed."),
    DestructionCause.RUN_DOWN: translatable("{unit} is run down and destroyed."),
    DestructionCause.LEFT_TABLE: translatable("{unit} flees off the table."),
    DestructionCause.TRAPPED: translatable("{unit} has no way out, and is destroyed."),
    DestructionCause.NEVER_ARRIVED: translatable("{unit} has not come out of reserve in time, and is destroyed."),
}
_HITS = {
    # Translators: in each line about a hit location, {effects} is a list such as "W 3 to 2, half movement".
    BodyPart.LEFT_LEG: translatable("{model} is hit in the left leg: {effects}."),
    BodyPart.RIGHT_LEG: translatable("{model} is hit in the right leg: {effects}."),
    BodyPart.LEFT_ARM: translatable("{model} is hit in the left arm: {effects}."),
    BodyPart.RIGHT_ARM: translatable("{model} is hit in the right arm: {effects}."),
    BodyPart.BODY: translatable("{model} is hit in the body: {effects}."),
    BodyPart.HEAD: translatable("{model} is hit in the head: {effects}."),
}
_HITS_ON_LOST_LIMBS = {
    BodyPart.LEFT_LEG: translatable("{model} is hit in the left leg, which is lost, so in the body: {effects}."),
    BodyPart.RIGHT_LEG: translatable("{model} is hit in the right leg, which is lost, so in the body: {effects}."),
    BodyPart.LEFT_ARM: translatable("{model} is hit in the left arm, which is lost, so in the body: {effects}."),
    BodyPart.RIGHT_ARM: translatable("{model} is hit in the right arm, which is lost, so in the body: {effects}."),
}


def describe_casualty_event(event: CasualtyEvent, unit: Unit) -> LogLine:
    match event:
        case ev.Wounded():
            return detail(_wound(event, unit))
        case ev.Slain() if len(unit.entry.models) == 1:
            return detail(tr("{unit} is slain.", unit=tr_name(unit.name)))
        case ev.Slain() if len(event.models) == len(unit.models):
            models = _tally(unit, event.models)
            return detail(tr("{unit} loses {models}, and is wiped out.", unit=tr_name(unit.name), models=models))
        case ev.Slain():
            return detail(tr("{unit} loses {models}.", unit=tr_name(unit.name), models=_tally(unit, event.models)))
        case ev.ModelsLost():
            messages = _ALL_LOST if len(event.models) == len(unit.models) else _SOME_LOST
            return detail(tr(messages[event.mishap], unit=tr_name(unit.name), models=_tally(unit, event.models)))
        case ev.Destroyed():
            return detail(tr(_DESTROYED[event.fate], unit=tr_name(unit.name)))
        case ev.Injured():
            return _injury(event, unit.model(event.model))
        case ev.ConditionChanged():
            return _fall_or_rise(event.condition, unit.model(event.model))


def _tally(unit: Unit, models: tuple[int, ...]) -> str:
    counts = Counter(tr_name(unit.entry.models[id].name) for id in models)
    return join_names(f"{count} × {name}" for name, count in counts.items())


def _wound(event: ev.Wounded, unit: Unit) -> str:
    profile = unit.model(event.model).profile
    lost, left = event.lost, profile.W - event.lost
    if not unit.vehicle:
        return tr("{model} loses {lost} W, and has {left} left.", model=tr_name(profile.name), lost=lost, left=left)
    if lost == 2:
        return tr(
            "{unit} loses 2 HP, since the hit penetrated in melee, and has {left} left.",
            unit=tr_name(unit.name),
            left=left,
        )
    return tr("{unit} loses {lost} HP, and has {left} left.", unit=tr_name(unit.name), lost=lost, left=left)


def _injury(event: ev.Injured, model: Model) -> LogLine:
    messages = _HITS if event.counts_as is event.part else _HITS | _HITS_ON_LOST_LIMBS
    effects = injury_effect_text(model, event.part, event.condition)
    text = tr(messages[event.part], model=tr_name(model.profile.name), effects=effects)
    if event.die:
        return detail(text, LoggedRoll((event.die,), why=tr("hit location")))
    return detail(text, LoggedRoll((), why=tr_context("why no die was rolled for a hit location", "aimed")))


def _fall_or_rise(after: ev.Condition, model: Model) -> LogLine:
    name, changes = tr_name(model.profile.name), join_with_commas(stat_changes(model, after))
    if after.injuries.down and changes:
        return detail(tr("{model} is knocked down: {changes}.", model=name, changes=changes))
    if after.injuries.down:
        return detail(tr("{model} is knocked down.", model=name))
    if changes:
        return action(tr("{model} stands up: {changes}.", model=name, changes=changes))
    return action(tr("{model} stands up.", model=name))
