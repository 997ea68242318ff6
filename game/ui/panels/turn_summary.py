"""The card that opens a turn with what the other side has just done."""

from collections import Counter
from collections.abc import Sequence

from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event, MoveKind
from game.rules.missions.victory import scores_in
from game.text.lists import join_names
from game.text.phrases import pluralised
from game.text.units import side_name
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.widgets.cards import Divider, Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, BAD, GOOD, STRONG, TEXT

# More than this would not fit on the smallest table.
_MOST_NAMED = 12
_SCORED_NOW = "Objectives are scored as this turn ends."


def _last_turns(events: Sequence[Event], turns: int) -> Sequence[Event]:
    """The events of so many turns before the one under way."""
    begins = [index for index, event in enumerate(events) if isinstance(event, ev.TurnBegan)]
    return events[begins[-1 - turns] if len(begins) > turns else 0 : begins[-1]] if begins else ()


def turn_summary_rows(battle: Battle, events: Sequence[Event]) -> Rows:
    """For the side whose turn it now is."""
    if not (turn := _last_turns(events, 1)):
        return ()
    side, other = battle.side, 1 - battle.side
    fled = [battle.units[event.unit] for event in turn if isinstance(event, ev.Fled)]
    # For the side that plays second, the round was scored as its own turn ended.
    scores = [e.gained for e in _last_turns(events, 2) if isinstance(e, ev.ObjectivesScored) and any(e.gained)]
    lines = (
        (f"{side_name(battle, other)} {_actions(battle, turn)}.", TEXT),
        (_sentence("You lost", _losses(battle, turn, side)), BAD),
        (_sentence("They lost", _losses(battle, turn, other)), GOOD),
        (_sentence("Now fleeing:", list(dict.fromkeys(u.name for u in fled if u.fleeing and u.models))), ACCENT),
        *((f"Objectives: you scored {gained[side]}, and they scored {gained[other]}.", TEXT) for gained in scores),
        (_SCORED_NOW if battle.field.objectives and scores_in(battle, battle.turn) else "", ACCENT),
    )
    title = TextRow(f"Your turn, {side_name(battle, side)}", STRONG, SIDE_COLOURS[side])
    return title, Divider(), *(remark(text, colour) for text, colour in lines if text)


def _sentence(opening: str, parts: list[str]) -> str:
    if len(parts) > _MOST_NAMED + 1:
        parts = [*parts[:_MOST_NAMED], pluralised(len(parts) - _MOST_NAMED, "other unit")]
    return f"{opening} {join_names(parts)}." if parts else ""


def _actions(battle: Battle, turn: Sequence[Event]) -> str:
    marches = (MoveKind.MOVE, MoveKind.RUN, MoveKind.FLAT_OUT, MoveKind.SHOCK, MoveKind.REFORM)
    movers = {event.unit for event in turn if isinstance(event, ev.Moved) and event.steps and event.kind in marches}
    volleys = sum(isinstance(event, ev.OpenedFire) and not event.overwatch for event in turn)
    reached = (event.target for event in turn if isinstance(event, ev.ChargeRolled) and event.reaches)
    charged = [battle.units[id].name for id in dict.fromkeys(reached)]
    fights = sum(isinstance(event, ev.FightBegan) for event in turn)
    turn_flags = (
        f"moved {pluralised(len(movers), 'unit')}" * bool(movers),
        f"fired {pluralised(volleys, 'volley')}" * bool(volleys),
        f"charged {charged[0] if len(charged) == 1 else pluralised(len(charged), 'unit')}" * bool(charged),
        f"fought {pluralised(fights, 'fight')}" * bool(fights),
    )
    return join_names(list(filter(None, turn_flags))) or "held its ground"


def _losses(battle: Battle, turn: Sequence[Event], side: int) -> list[str]:
    """Whole units first, and then the heaviest losses."""
    lost: Counter[int] = Counter()
    for event in turn:
        if isinstance(event, ev.Slain | ev.ModelsLost):
            lost[event.unit] += len(event.models)
        elif isinstance(event, ev.Wounded) and battle.target(event.unit).vehicle:
            lost[event.unit] += event.lost
        elif isinstance(event, ev.Destroyed | ev.Wrecked):
            lost[event.unit] += 1
    units = [unit for id, _ in lost.most_common() if (unit := battle.target(id)).side == side]
    hurt = [f"{lost[unit.id]}{' HP' * unit.vehicle} from {unit.name}" for unit in units if unit.models]
    return [*(f"{'all of ' * (len(unit.entry.models) > 1)}{unit.name}" for unit in units if not unit.models), *hurt]
