"""How likely a trigger is to have fired, in many rough battles at once."""

import numpy as np

from game.model.scenario import CHARACTER, GENERAL, When, same_name
from game.model.units import Unit
from game.players.computer.goals.places import place_of
from game.players.computer.goals.trigger_worth import LiveTrigger
from game.players.computer.planning.arrays import TINY, Array, column, saturate, soft_sign
from game.players.computer.planning.forces import Forces
from game.players.computer.planning.rough_battle import RoughBattle
from game.rules.missions.conditions import concerns, count_for, wanted_objectives

# The doubt in the points that will be lost or will leave, as a share of them.
_DOUBT = 0.4
# The chance in a turn that a building which a trigger waits for is shot down.
_DEMOLITION = 0.07


class RoughTrigger:
    """A live trigger. `times` is how often it is expected to have fired since the rough battles began."""

    def __init__(self, rough: RoughBattle, live: LiveTrigger, count: int) -> None:
        battle, trigger = rough.battle, live.trigger
        self._rough, self._live, self.trigger = rough, live, trigger
        self.times = np.zeros(count, np.float32)
        place = place_of(trigger) if trigger.areas else None
        self._task = rough.places.index(place) if place in rough.places else None
        self._counted = column([self._counts_for(unit) for unit in battle.units])
        pieces = (piece.name.casefold() for piece in battle.field.terrain if trigger.when is When.LOSES)
        self._terrain = sorted(filter(trigger.names, set(pieces)))
        streak = battle.progress.streak(live.number)
        # For each side, how surely it held the area in each of the last rounds.
        self._holds = [[self.times + 1] * (streak.rounds if streak and streak.side == side else 0) for side in (0, 1)]

    def _counts_for(self, unit: Unit) -> float:
        """How much of what the trigger counts is in this unit."""
        trigger = self.trigger
        if trigger.when is When.LOSES and trigger.side in (None, unit.side):
            if same_name(trigger.unit, GENERAL):
                return len(unit.generals)
            if same_name(trigger.unit, CHARACTER):
                return sum(model.character and not model.general for model in unit.models)
        if trigger.when is When.ENTERS:
            return concerns(trigger, unit) * min(len(unit.models) / trigger.count, 1) * (not unit.flyer)
        return concerns(trigger, unit) * (1 if trigger.unit or trigger.when is When.DELIVERS else unit.entry.points)

    def advance(self, forces: Forces, held: Array, turn: int, armed: Array | float) -> Array:
        """Brings `times` up to this turn, if the trigger is so surely `armed`, and returns how much that adds."""
        trigger = self.trigger
        match trigger.when:
            case When.ROUND:
                round = turn // 2 + 1
                due = trigger.round <= round <= self._rough.battle.field.rounds
                due &= trigger.repeat or round == trigger.round
                total = self.times + due * armed
            case When.HOLDS:
                total = self._holding(held) * armed + self.times * trigger.repeat
            case When.ENTERS | When.DELIVERS:
                total = self._entering(forces, armed) + self.times
            case When.LOSES | When.EXITS:
                total = self._counting(forces, turn) * armed
            case When.START | When.END:
                total = self.times + armed
        before, self.times = self.times, np.maximum(total if trigger.repeat else np.minimum(total, 1), self.times)
        forces.razed |= {name.casefold(): saturate(self.times) for name in trigger.remove}
        added: Array = self.times - before
        return added

    def _holding(self, held: Array) -> Array:
        chance, trigger = np.zeros_like(self.times), self.trigger
        if self._task is not None and self._task < len(held):
            for side in (0, 1) if trigger.side is None else (trigger.side,):
                sure = held[self._task] * (1 - 2 * side)
                self._holds[side].append(np.square(saturate(0.5 + 0.5 * sure)) * saturate(4 * sure * sure + sure))
                if len(self._holds[side]) >= trigger.count:
                    chance += np.min(self._holds[side][-trigger.count :], axis=0)
        return chance

    def _entering(self, forces: Forces, armed: Array | float) -> Array:
        """Those that have got there leave by it, or go hunting. A bearer sets off for where it should deliver."""
        rough, everyone, counted = self._rough, slice(None), self._counted
        if self._task is None:
            return np.zeros_like(self.times)
        if self.trigger.when is When.DELIVERS:
            wanted = wanted_objectives(rough.battle, self.trigger)
            counted = counted * np.sum([relic.borne for relic in forces.relics if relic.number in wanted], axis=0)
            forces.send(everyone, (counted > 0.4) & (forces.task != self._task), self._task, 0.85 * rough.walk)
        locked = np.concatenate((forces.engaged.sum(axis=1), forces.engaged.sum(axis=0)))
        there = (forces.task == self._task) * forces.arrived * saturate(1 - locked) * (counted > 0) * armed
        entering: Array = (there * counted * forces.strength / (forces.strength + forces.lost + TINY)).sum(axis=0)
        if self.trigger.exit:
            forces.exited += there * forces.strength
            forces.strength *= 1 - there
        else:
            forces.send(everyone, there > 0.6, rough.hunt)
        return entering

    def _counting(self, forces: Forces, turn: int) -> Array:
        rough, trigger = self._rough, self.trigger
        count, fired = count_for(rough.battle, trigger), rough.battle.progress.times.get(self._live.number, 0)
        gone = forces.lost if trigger.when is When.LOSES else forces.exited
        if trigger.unit:
            # Whoever is named is the last of a unit to fall.
            share = saturate(gone / (rough.whole + TINY))
            gone = share * share * (0.5 + 0.4 * share) if trigger.when is When.LOSES else saturate(2 * share)
        more, each = (gone * self._counted).sum(axis=0), float(count.each)
        for name in self._terrain:
            more += forces.razed.get(name, min(_DEMOLITION * (turn + 1 - rough.battle.turn), 0.5))
        needed = max(each * (fired + 1) - count.have, TINY)
        if trigger.unit or (trigger.repeat and trigger.win is None):
            # It is less likely that several all go than that one does.
            return np.asarray(more / each if trigger.repeat else (more / needed) ** (2 if needed > 1 else 1))
        return 0.5 + 0.5 * soft_sign(more - needed, _DOUBT * more)
