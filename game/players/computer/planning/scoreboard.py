"""Scores many rough battles at once, by the scenario's own objectives and triggers."""

import numpy as np

from game.model.scenario import When
from game.model.units import Absence
from game.players.computer.goals.trigger_worth import last_round, trigger_worths, win_worth
from game.players.computer.planning.arrays import TINY, Array, saturate, soft_sign
from game.players.computer.planning.forces import Forces
from game.players.computer.planning.rough_battle import RoughBattle
from game.players.computer.planning.rough_triggers import RoughTrigger
from game.rules.missions.arrivals import placement_of
from game.rules.missions.conditions import have_fired
from game.rules.missions.mission import mission_of

# The doubt in a count at a site, as a share of the models that contest it: at once, and added by each turn of waiting.
_DOUBT_NOW, _DOUBT_A_TURN = 0.15, 0.1
# The doubt in models that each turn adds, which lets a site go to nobody.
_MODELS_A_TURN = 0.35
# The side that has just played could place its models knowing the count, so each is worth this many.
_LAST_WORD = 1.2
# A side is as likely as not to be wiped out when this much of a unit is expected to be left.
_LAST_OF_AN_ARMY = 0.25


class Scoreboard:
    """What has come of each battle so far. Everything that has a sign favours the first side.

    `lead` is in victory points, and `at_once` is that lead as the present turn ends. `variance` is that of the points
    from triggers and relics. `won` has each side's chance of having won outright. `held` says who holds each site, from
    1 to -1.
    """

    def __init__(self, rough: RoughBattle, forces: Forces) -> None:
        battle, count = rough.battle, forces.task.shape[1]
        self._rough, self._battle, self.forces, self._turn = rough, battle, forces, battle.turn
        self.at_once, self.variance = np.zeros((2, count), np.float32)
        self.lead = self.at_once + (battle.score[0] - battle.score[1])
        self.won, self.held = np.zeros((2, count), np.float32), np.zeros((len(rough.sites), count), np.float32)
        self._triggers = [RoughTrigger(rough, live, count) for live in trigger_worths(battle)]
        self._objectives = [each for each in mission_of(battle.field).objectives if each.points and not each.carried]
        self._awaited = [
            (unit.id, placement_of(battle, unit).after) for unit in battle.units if unit.absence is Absence.AWAITED
        ]
        safe = {each.trigger.revive for each in self._triggers}
        safe |= {unit.side for unit in battle.units if unit.absence is Absence.EXITED}
        self._mortal = [side for side in (0, 1) if side not in safe]
        self._by_triggers = np.zeros(count, np.float32)
        self._wiped = np.zeros((2, count), np.float32)

    def begin_turn(self, turn: int) -> None:
        self._turn = turn
        self.forces.present[:] = self._rough.appears <= turn
        if turn % 2 == 0 and turn > self._battle.turn:
            self._fire(When.ROUND)
        for id, names in self._awaited:
            for name in names:
                self.forces.present[id] *= self._fired(name)

    def end_turn(self, turn: int) -> None:
        side, steps = (self._battle.first + turn) % 2, turn - self._battle.turn
        self.forces.carry(side)
        self._fire(When.ENTERS, When.DELIVERS, When.LOSES, When.EXITS)
        self._count_sites(side, steps)
        if turn % 2:
            self._note_wipe_outs()
            self._score(turn)
            self._fire(When.HOLDS)
        if not steps:
            self.at_once = self.lead.copy()

    def end_battle(self) -> None:
        for turn in range(self._turn + 1, 2 * last_round(self._battle)):
            self._score(turn)
        self._turn = 2 * last_round(self._battle)
        self._fire(When.ROUND)
        self._fire(When.END)

    def _count_sites(self, side: int, steps: int) -> None:
        rough, forces = self._rough, self.forces
        if not len(self.held):
            return
        forces.locate()
        if not steps:
            # Those who cannot move again in this turn have been counted exactly.
            moves = rough.moves.copy()
            moves[rough.sides[1 - side]] = 0
            forces.inside = np.where(moves > 0, np.maximum(forces.inside, rough.inside * forces.arrived), rough.inside)
        models = forces.inside * (rough.models * forces.strength * forces.present)
        first, second = (models[:, units].sum(axis=1) for units in rough.sides)
        (second if side else first)[:] *= _LAST_WORD
        contest = 1.3 * np.sqrt(first * second) + 0.35 * (first + second)
        doubt = (_DOUBT_NOW + _DOUBT_A_TURN * steps) * contest + _MODELS_A_TURN * (steps + 0.5)
        self.held = soft_sign(first - second, doubt)

    def _score(self, turn: int) -> None:
        mission = mission_of(self._battle.field)
        for objective, held in zip(self._objectives, self.held, strict=False):
            if mission.is_due(objective, turn):
                holder = held if objective.side is None else (np.maximum, np.minimum)[objective.side](held, 0)
                self.lead += objective.points * holder
        for relic in self.forces.relics:
            for side in (0, 1):
                if mission.is_due(relic.objective, turn) and relic.objective.side in (None, side):
                    self._add((1 - 2 * side) * relic.objective.points, relic.borne[self._rough.sides[side]].sum(axis=0))

    def _add(self, points: int, times: Array) -> None:
        self.lead += points * times
        self.variance += points * points * saturate(times) * saturate(1 - times)

    def _win(self, side: int, chance: Array) -> Array:
        more: Array = (1 - self.won[0] - self.won[1]) * chance
        self.won[side] += more
        return more

    def _note_wipe_outs(self) -> None:
        forces = self.forces
        left = (forces.strength + forces.exited) * (1 - self._rough.flyer)
        for side in self._mortal:
            units = self._rough.sides[side]
            remains = left[units].sum(axis=0) / (_LAST_OF_AN_ARMY * saturate(forces.lost[units].sum(axis=0)) + TINY)
            wiped = np.maximum(1 / (1 + remains * remains), self._wiped[side])
            self._win(1 - side, (wiped - self._wiped[side]) / (1 - self._wiped[side] + TINY))
            self._wiped[side] = wiped

    def _fired(self, name: str) -> Array | float:
        """The chance that a trigger of this name has fired."""
        if have_fired(self._battle, [name]):
            return 1.0
        times = [each.times for each in self._triggers if each.trigger.name.casefold() == name.casefold()]
        return saturate(np.max(times, axis=0)) if times else 0.0

    def _fire(self, *whens: When) -> None:
        for each in self._triggers:
            if (trigger := each.trigger).when not in whens:
                continue
            armed: Array | float = 1.0
            for name in trigger.after:
                armed = armed * self._fired(name)
            for name in trigger.unless:
                armed = armed * (1 - self._fired(name))
            before = each.times
            times = each.advance(self.forces, self.held, self._turn, armed)
            if points := trigger.score[0] - trigger.score[1]:
                self.lead += points * times
                self.variance += points * points * times * (1 - before - saturate(each.times)) * (not trigger.repeat)
            if trigger.win is not None:
                chance = saturate(times / (1 - saturate(before) + TINY))
                self._by_triggers += (1 - 2 * trigger.win) * self._win(trigger.win, chance)
            if trigger.revive is not None:
                self.forces.revive(trigger.revive, saturate(times))

    def victory_points(self) -> Array:
        """The lead, with a trigger's win as so many points that no score comes before it.

        A wipe-out is left out: it is too hard to foresee, and a plan that feared it would only hide.
        """
        points: Array = self.lead + win_worth(self._battle) / 2 * self._by_triggers
        return points

    def losses(self, side: int) -> Array:
        """The worth in army points of what the side has lost."""
        units = self._rough.sides[side]
        losses: Array = (self.forces.lost[units] * self._rough.worth[units]).sum(axis=0)
        return losses
