"""The moments at which a scenario is looked at: after each step, as turns begin and end, and when a side is gone."""

from collections.abc import Sequence

from game.model.battle import Battle, Result, Verdict
from game.model.events import BattleEnded, Conceded, Event
from game.model.scenario import When
from game.model.units import Absence
from game.rules.missions.arrivals import bring_on_arrivals, may_yet_arrive
from game.rules.missions.carrying import MOVES, pick_ups
from game.rules.missions.conditions import live_triggers
from game.rules.missions.mission import mission_of
from game.rules.missions.triggers import can_be_revived, count_holds, fire_triggers
from game.rules.umpire import Umpire


class BattleOver(Exception):
    """Raised when the battle ends, to unwind whatever procedure is under way."""


def begin_battle(umpire: Umpire) -> None:
    _fire(umpire, When.START)


def after_step(umpire: Umpire, before: Battle, events: Sequence[Event]) -> None:
    """Sees to what follows from one order or one fight, which turned `before` into the battle by these events."""
    moved = any(isinstance(event, MOVES) for event in events)
    if moved:
        for event in pick_ups(umpire.battle, events):
            umpire.record(event)
    _fire(umpire, before_move=before if moved else None)
    stop_if_decided(umpire)


def begin_turn(umpire: Umpire) -> None:
    if umpire.battle.side == umpire.battle.first:
        _fire(umpire, When.ROUND)
    bring_on_arrivals(umpire)


def end_round(umpire: Umpire) -> None:
    """Gives out the points that are due, and ends the battle if this was its last round."""
    mission = mission_of(umpire.battle.field)
    if scored := mission.score(umpire.battle):
        umpire.record(scored)
    count_holds(umpire)
    _fire(umpire, When.HOLDS)
    if umpire.battle.round >= mission.last_round:
        _fire(umpire, When.END)
        _end_battle(umpire, mission.final_result(umpire.battle))


def stop_if_decided(umpire: Umpire) -> None:
    """Ends the battle if a side is wiped out. A trigger that its last loss sets off still has its say."""
    first, second = _fights_on(umpire.battle, 0), _fights_on(umpire.battle, 1)
    if not (first and second):
        _fire(umpire)
        _end_battle(umpire, Result(0 if first else 1 if second else None, Verdict.WIPED_OUT))


def concede(umpire: Umpire, side: int) -> None:
    """Ends the battle there and then. Nothing more is scored, and no trigger fires."""
    umpire.record(Conceded(side))
    _end_battle(umpire, Result(1 - side, Verdict.CONCEDED))


def _fights_on(battle: Battle, side: int) -> bool:
    """Whether the side has more than flyers: on the table, gone by an exit, or still to come."""
    army = battle.army(side)
    for unit in army:
        if unit.models and not unit.flyer and (unit.absence is not Absence.AWAITED or may_yet_arrive(battle, unit)):
            return True
    triggers = (battle.field.scenario.triggers[index] for index in live_triggers(battle))
    revives = any(trigger.revive == side and trigger.when is not When.END for trigger in triggers)
    return revives and any(not unit.flyer and can_be_revived(battle, unit) for unit in army)


def _fire(umpire: Umpire, moment: When | None = None, before_move: Battle | None = None) -> None:
    if result := fire_triggers(umpire, moment, before_move):
        _end_battle(umpire, result)


def _end_battle(umpire: Umpire, result: Result) -> None:
    umpire.record(BattleEnded(result))
    raise BattleOver
