"""What can be told of a scenario before it is played: which triggers can fire, and whether each side can win.

It errs only one way: what it rules out cannot happen, but what it allows may still be out of reach.
"""

import math
from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.model.battlefield import Battlefield, Placement
from game.model.scenario import Trigger, When, same_name
from game.rules.missions.mission import mission_of

_BY_THE_CLOCK = (When.START, When.ROUND, When.END)
# Moments count up from the start. Scouts move, and then each round has three: it begins, is played and ends.
_START, _SCOUTING, _BEGINS, _PLAYED, _ENDS = 0, 1, -1, 0, 1


class Obstacle(Enum):
    """Why a trigger can never fire."""

    RULED_OUT = auto()  # The caller said so.
    WAITS_ON_ITSELF = auto()
    WAITS_IN_VAIN = auto()  # What it waits for can never happen.
    NO_EXIT = auto()
    TOO_FEW_ROUNDS = auto()
    TOO_LATE = auto()  # Its time has passed before what it waits for can happen.
    STOPPED = auto()  # One that it names in `unless` always fires first.
    BATTLE_OVER = auto()  # Another has always ended the battle first.


class Never(NamedTuple):
    """`other` is the trigger that is in the way, if one is."""

    obstacle: Obstacle
    other: int | None = None


class Timetable:
    """`earliest` has the first possible moment of each trigger that can fire. Those `ruled_out` are taken not to.

    `endings` are the triggers that are certain to end the battle, if it lasts until their time.
    """

    def __init__(self, field: Battlefield, ruled_out: Collection[int] = ()) -> None:
        self._field, self._triggers, self._ruled_out = field, field.scenario.triggers, ruled_out
        self._named: dict[str, list[int]] = {}
        for index, trigger in enumerate(self._triggers):
            self._named.setdefault(trigger.name.casefold(), []).append(index)
        self._certain = {
            index: moments[0]
            for index, each in enumerate(self._triggers)
            if each.when in _BY_THE_CLOCK and not (each.after or each.unless) and (moments := self._moments(each))
        }
        self.endings = [index for index in self._certain if self._triggers[index].win is not None]
        self._awaited = [self._awaited_by(trigger) for trigger in self._triggers]
        self.earliest: dict[int, int] = {}
        # Each pass lets in what the one before has made possible, or brings it forward.
        while (found := self._next_pass()) != self.earliest:
            self.earliest = found

    def why_never(self, index: int) -> Never | None:
        if isinstance(outcome := self._outcome(index), int):
            return None
        if outcome.obstacle is Obstacle.WAITS_IN_VAIN and self._waits_on_itself(index):
            return Never(Obstacle.WAITS_ON_ITSELF, outcome.other)
        return outcome

    def can_fire(self, name: str) -> bool:
        return any(index in self.earliest for index in self._called([name]))

    def can_win(self, side: int) -> bool:
        """Whether the side has any way to win, short of wiping out the enemy."""
        if any(self._triggers[index].win == side for index in self.earliest):
            return True
        if self.endings:
            return False
        lead = self._best_lead(side)
        return lead > 0 or (lead == 0 and self._field.scenario.tie_break)

    def _best_lead(self, side: int) -> float:
        mission, scenario = mission_of(self._field), self._field.scenario
        ours = [each for each in scenario.objectives if each.side in (None, side)]
        turns = range(2 * self._field.rounds)
        lead: float = sum(each.points for each in ours for turn in turns if mission.is_due(each, turn))
        lead += -mission.head_start if scenario.first_turn == 1 - side else mission.head_start
        for index in self.earliest:
            trigger = self._triggers[index]
            gain = trigger.score[side] - trigger.score[1 - side]
            if gain > 0 or index in self._certain:
                most = len(self._moments(trigger)) if trigger.when in (*_BY_THE_CLOCK, When.HOLDS) else math.inf
                lead += gain * (most if trigger.repeat else 1)
        return lead

    def _called(self, names: Iterable[str]) -> list[int]:
        return [index for name in names for index in self._named.get(name.casefold(), ())]

    def _awaited_by(self, trigger: Trigger) -> list[list[int]]:
        """For each name that it waits for, the triggers that have it. It also waits for what brings its unit on."""
        arrival = self._arrival_of(trigger)
        names = {name.casefold() for name in (*trigger.after, *(arrival.after if arrival else ()))}
        return [self._named.get(name, []) for name in sorted(names)]

    def _arrival_of(self, trigger: Trigger) -> Placement | None:
        if trigger.when in (*_BY_THE_CLOCK, When.HOLDS) or trigger.side is None:
            return None
        placed = (each for each in self._field.placements if each.side == trigger.side)
        return next((each for each in placed if same_name(each.unit, trigger.unit)), None)

    def _moments(self, trigger: Trigger) -> range:
        """The moments at which its `when` may come true."""
        last = _moment(self._field.rounds, _ENDS)
        match trigger.when:
            case When.START:
                return range(_START, _START + 1)
            case When.ROUND:
                rounds = range(_moment(trigger.round, _BEGINS), last, 3)
                return rounds if trigger.repeat else rounds[:1]
            case When.HOLDS:
                return range(_moment(trigger.count, _ENDS), last + 1, 3)
            case When.END:
                return range(last + 1, last + 2)
            case When.ENTERS | When.DELIVERS:
                return range(_SCOUTING, last)
            case When.LOSES | When.EXITS:
                return range(_START, last + 2)

    def _next_pass(self) -> dict[int, int]:
        outcomes = ((index, self._outcome(index)) for index in range(len(self._triggers)))
        return {index: outcome for index, outcome in outcomes if isinstance(outcome, int)}

    def _outcome(self, index: int) -> int | Never:
        """The earliest moment for the trigger, given those that are known so far."""
        trigger, ready = self._triggers[index], _START
        if index in self._ruled_out:
            return Never(Obstacle.RULED_OUT)
        if not (moments := self._moments(trigger)):
            return Never(Obstacle.TOO_FEW_ROUNDS)
        last_awaited = None
        for alike in self._awaited[index]:
            if not (possible := [(self.earliest[each], each) for each in alike if each in self.earliest]):
                return Never(Obstacle.WAITS_IN_VAIN, alike[0] if alike else None)
            if min(possible)[0] >= ready:
                ready, last_awaited = min(possible)
        if trigger.when is When.EXITS and not any(
            self._triggers[each].lets_out(trigger.side) for each in self.earliest
        ):
            return Never(Obstacle.NO_EXIT)
        if (moment := next((each for each in moments if each >= ready), None)) is None:
            return Never(Obstacle.TOO_LATE, last_awaited)
        return self._forestalled(index, moment) or moment

    def _forestalled(self, index: int, moment: int) -> Never | None:
        trigger = self._triggers[index]
        for name in trigger.unless:
            if any(same_name(name, each) for each in trigger.after):
                return Never(Obstacle.STOPPED, self._called([name])[0])
        stoppers = {Obstacle.STOPPED: self._called(trigger.unless), Obstacle.BATTLE_OVER: self.endings}
        for obstacle, others in stoppers.items():
            for other in others:
                if (self._certain.get(other, math.inf), other) < (moment, index):
                    return Never(obstacle, other)
        return None

    def _waits_on_itself(self, index: int) -> bool:
        seen, newest = set[int](), {index}
        while newest:
            blocked = (
                alike for each in newest for alike in self._awaited[each] if self.earliest.keys().isdisjoint(alike)
            )
            newest = {each for alike in blocked for each in alike} - seen
            seen |= newest
        return index in seen


def _moment(round: int, part: int) -> int:
    return 3 * round + part
