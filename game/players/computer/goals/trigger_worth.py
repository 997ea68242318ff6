"""What each trigger is worth in victory points, with all that follows from it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.cache import cached_by_identity
from game.model.battle import Battle
from game.model.scenario import CHARACTER, Scored, Trigger, When, same_name
from game.rules.missions.conditions import have_fired, is_armed, live_triggers

# A trigger that only opens or bars the way to another gets this share of that one's worth.
_STEP = 0.7
_LONGEST_CHAIN = 8
# A goal that must wait for another trigger counts for this share of its worth until then.
_NOT_YET = 0.3
# How many more times a trigger that repeats is expected to fire, where nothing says.
_REPEATS = 3


class LiveTrigger(NamedTuple):
    """A trigger that may still fire, with its `number` in the scenario. `worth` is what each firing gains side 0."""

    number: int
    trigger: Trigger
    worth: float
    armed: bool

    def worth_to(self, side: int) -> float:
        return self.worth * (-1 if side else 1) * (1 if self.armed else _NOT_YET)


def scenario_state(battle: Battle) -> tuple[object, ...]:
    """All that decides which triggers are live, as a key for `cached_by_identity`."""
    return battle.field, battle.progress, battle.round


def firings(trigger: Trigger) -> float:
    """Roughly how many times the trigger could fire."""
    if not trigger.repeat or trigger.win is not None:
        return 1
    if trigger.when in (When.LOSES, When.EXITS) and not same_name(trigger.unit, CHARACTER):
        return len(trigger.units) // trigger.units_needed if trigger.unit else 100 / trigger.count
    return _REPEATS


def win_worth(battle: Battle) -> float:
    """What a win is worth: twice all the points that the scenario offers, so that no score comes before it."""
    scenario, rounds = battle.field.scenario, battle.field.rounds
    held = sum(each.points * (rounds if each.scored is Scored.ROUNDS else 1) for each in scenario.objectives)
    scored = math.fsum(abs(each.score[0] - each.score[1]) * firings(each) for each in scenario.triggers)
    return 2.0 * max(held + scored, 1)


def _reinforcements(battle: Battle, trigger: Trigger) -> float:
    """The share of its army that the trigger brings on for side 0, less that for side 1. A surprise counts for none."""
    share = 0.0
    for placement in battle.field.placements if trigger.goal else ():
        if any(same_name(name, trigger.name) for name in placement.after):
            points = sum(unit.points for unit in battle.army(placement.side) if unit.entry.key == placement.unit)
            share += (-1 if placement.side else 1) * points / max(battle.points_fielded(placement.side), 1)
    return share


def _share_removed(remover: Trigger, other: Trigger) -> float:
    """How much of the terrain whose loss the other trigger waits for is taken away by this one."""
    if other.when is not When.LOSES or not other.unit:
        return 0.0
    return min(sum(map(other.names, remover.remove)) / other.units_needed, 1.0)


@cached_by_identity(8, scenario_state)
def trigger_worths(battle: Battle) -> tuple[LiveTrigger, ...]:
    """The live triggers, each worth what it gives itself and a share of those that it opens the way to or bars."""
    if not (numbers := sorted(live_triggers(battle))):
        return ()
    triggers, win = [battle.field.scenario.triggers[number] for number in numbers], win_worth(battle)
    names = [trigger.name.casefold() for trigger in triggers]

    def links(named: Callable[[Trigger], set[str]]) -> np.ndarray:
        """Whether each trigger (rows) is named by each other (columns)."""
        return np.array([np.isin(names, list(named(trigger))) for trigger in triggers], np.float64).T

    opens = links(lambda trigger: {name.casefold() for name in trigger.after if not have_fired(battle, [name])})
    opens *= _STEP / np.maximum(opens.sum(axis=0), 1)
    opens += np.array([[_share_removed(first, second) for second in triggers] for first in triggers])
    bars = _STEP * links(lambda trigger: {name.casefold() for name in trigger.unless})
    own = np.array(
        [
            each.score[0] - each.score[1] + win * _reinforcements(battle, each)
            if each.win is None
            else win * (-1 if each.win else 1)
            for each in triggers
        ]
    )
    worths = own = own - bars @ own
    for _ in range(_LONGEST_CHAIN):
        worths = np.clip(own + opens @ worths, -win, win)
    return tuple(
        LiveTrigger(number, trigger, worth, is_armed(battle, number))
        for number, trigger, worth in zip(numbers, triggers, worths.tolist(), strict=True)
    )


def last_round(battle: Battle) -> int:
    """The last round that will be played, if the battle runs until a trigger or the map calls time."""
    timed = (each.trigger for each in trigger_worths(battle) if each.armed and each.trigger.when is When.ROUND)
    ends = (max(trigger.round - 1, battle.round) for trigger in timed if trigger.win is not None)
    return min(ends, default=battle.field.rounds)


def turns_left(battle: Battle, side: int) -> int:
    """How many more turns the side will have, counting this one if it is the side's own."""
    has_played = bool(battle.round) and side == battle.first != battle.side
    return last_round(battle) - max(battle.round, 1) + (not has_played)


def comes_back(battle: Battle, side: int) -> bool:
    """Whether a wave would bring the side's destroyed units back in time to matter."""
    return any(each.trigger.revive == side for each in trigger_worths(battle)) and turns_left(battle, side) > 2


def lead_in_time(battle: Battle, side: int) -> float:
    """The victory points by which the side will lead if nothing happens but that time passes."""
    timed = (each for each in trigger_worths(battle) if each.trigger.when in (When.ROUND, When.END))
    return battle.score[side] - battle.score[1 - side] + math.fsum(each.worth_to(side) for each in timed)
