"""The card that opens a turn with what the other side has just done."""

from collections import Counter
from collections.abc import Sequence

from game.i18n import tr, tr_name, tr_plural
from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event, MoveKind
from game.model.units import Unit
from game.rules.missions.mission import mission_of
from game.rules.reserves.waiting import cannot_arrive
from game.text.descriptions.reserves import last_chance_text
from game.text.descriptions.units import side_name
from game.text.lists import join_names
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.widgets.cards import CardRow, Divider, Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, BAD, GOOD, STRONG, TEXT

# More than this would not fit on the smallest table.
_MOST_NAMED = 12


def _last_turns(events: Sequence[Event], turns: int) -> Sequence[Event]:
    """The events of so many turns before the one under way."""
    begins = [index for index, event in enumerate(events) if isinstance(event, ev.TurnBegan)]
    return events[begins[-1 - turns] if len(begins) > turns else 0 : begins[-1]] if begins else ()


def turn_summary_rows(battle: Battle, events: Sequence[Event]) -> Rows:
    """The summary of the last turn, addressed to the side whose turn it now is."""
    if not (turn := _last_turns(events, 1)):
        return ()
    side, other, mission = battle.side, 1 - battle.side, mission_of(battle.field)
    title = TextRow(tr("Your turn, {side}", side=side_name(battle, side)), STRONG, SIDE_COLOURS[side])
    rows: list[CardRow] = [title, Divider(), remark(_actions_text(battle, turn), TEXT)]
    if losses := _losses(battle, turn, side):
        rows.append(remark(tr("You lost {losses}.", losses=_short_list(losses)), BAD))
    if losses := _losses(battle, turn, other):
        rows.append(remark(tr("They lost {losses}.", losses=_short_list(losses)), GOOD))
    fled = [battle.units[event.unit] for event in turn if isinstance(event, ev.Fled)]
    if fleeing := list(dict.fromkeys(tr_name(unit.name) for unit in fled if unit.fleeing and unit.models)):
        rows.append(remark(tr("Now fleeing: {units}.", units=_short_list(fleeing)), ACCENT))
    # For the side that plays second, the round was scored as its own turn ended.
    for event in _last_turns(events, 2):
        if isinstance(event, ev.ObjectivesScored) and any(gained := event.gained):
            scored = tr(
                "Objectives: you scored {yours}, and they scored {theirs}.", yours=gained[side], theirs=gained[other]
            )
            rows.append(remark(scored, TEXT))
    if warning := last_chance_text(battle):
        rows.append(remark(warning, BAD))
    elif ready := [tr_name(unit.name) for unit in battle.army(side) if not cannot_arrive(battle, unit)]:
        rows.append(remark(tr("Ready to arrive from reserve: {units}.", units=_short_list(ready)), ACCENT))
    if mission.objectives and mission.scores_in(battle.turn):
        rows.append(remark(tr("Objectives are scored as this turn ends."), ACCENT))
    return tuple(rows)


def _short_list(items: list[str]) -> str:
    """Joins items that each name a unit. Past the most that fit, it only counts the rest."""
    if (rest := len(items) - _MOST_NAMED) > 1:
        items = [*items[:_MOST_NAMED], tr_plural("{count} other unit", "{count} other units", rest)]
    return join_names(items)


def _actions_text(battle: Battle, turn: Sequence[Event]) -> str:
    """A sentence for each kind of thing that the other side did."""
    marches = (MoveKind.MOVE, MoveKind.RUN, MoveKind.FLAT_OUT, MoveKind.SHOCK, MoveKind.REFORM)
    movers = {event.unit for event in turn if isinstance(event, ev.Moved) and event.steps and event.kind in marches}
    volleys = sum(isinstance(event, ev.OpenedFire) and not event.overwatch for event in turn)
    reached = (event.target for event in turn if isinstance(event, ev.ChargeRolled) and event.reaches)
    charged = [tr_name(battle.units[id].name) for id in dict.fromkeys(reached)]
    fights = sum(isinstance(event, ev.FightBegan) for event in turn)
    sentences = []
    if arrivals := sum(isinstance(event, ev.Arrived) for event in turn):
        sentences.append(tr_plural("They brought on {count} reserve.", "They brought on {count} reserves.", arrivals))
    if movers:
        sentences.append(tr_plural("They moved {count} unit.", "They moved {count} units.", len(movers)))
    if volleys:
        sentences.append(tr_plural("They fired {count} volley.", "They fired {count} volleys.", volleys))
    if len(charged) == 1:
        sentences.append(tr("They charged {unit}.", unit=charged[0]))
    elif charged:
        sentences.append(tr_plural("They charged {count} unit.", "They charged {count} units.", len(charged)))
    if fights:
        sentences.append(tr_plural("They fought {count} fight.", "They fought {count} fights.", fights))
    return " ".join(sentences) or tr("They held their ground.")


def _losses(battle: Battle, turn: Sequence[Event], side: int) -> list[str]:
    """What a side lost, as items of a list: whole units first, and then the heaviest losses."""
    lost: Counter[int] = Counter()
    for event in turn:
        if isinstance(event, ev.Slain | ev.ModelsLost):
            lost[event.unit] += len(event.models)
        elif isinstance(event, ev.Wounded) and battle.target(event.unit).vehicle:
            lost[event.unit] += event.lost
        elif isinstance(event, ev.Destroyed | ev.Wrecked):
            lost[event.unit] += 1
    units = [unit for id, _ in lost.most_common() if (unit := battle.target(id)).side == side]
    return [_loss_text(unit, lost[unit.id]) for unit in sorted(units, key=lambda unit: bool(unit.models))]


def _loss_text(unit: Unit, lost: int) -> str:
    if not unit.models:
        return tr("all of {unit}", unit=tr_name(unit.name)) if len(unit.entry.models) > 1 else tr_name(unit.name)
    if unit.vehicle:
        return tr_plural("{count} HP from {unit}", "{count} HP from {unit}", lost, unit=tr_name(unit.name))
    return tr_plural("{count} from {unit}", "{count} from {unit}", lost, unit=tr_name(unit.name))
