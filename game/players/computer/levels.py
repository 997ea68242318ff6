"""The four levels. None has a bonus, and none sees the dice."""

import numpy as np

from game.geometry.shapes.points import as_array
from game.players.computer.computer_player import ComputerPlayer
from game.players.computer.evaluation.situation import Situation
from game.players.computer.strategy.assignments import Assignment, ground_units, objective_assignment
from game.players.computer.strategy.errand_planner import choose_runners, errand_assignment
from game.players.computer.strategy.travel_time import turns_to_objectives
from game.players.computer.styles import EASY, EXPERT, HARD, NORMAL


class Easy(ComputerPlayer):
    """A beginner: it walks to the middle of the table, fires at the closest, overrates charges and ignores threats."""

    style = EASY

    def assignments(self, situation: Situation) -> dict[int, Assignment]:
        battle, units = situation.battle, ground_units(situation.battle, situation.side)
        runners = choose_runners(battle, situation.side, situation.weights.detour)
        errands = {runner.unit.id: errand_assignment(situation, runner) for runner in runners}
        if not (markers := situation.sites.markers):
            return errands
        turns, spots = turns_to_objectives(battle, units), as_array(markers)
        if battle.round < battle.field.rounds - 1:
            # It thinks of the outlying objectives only when the end is near.
            outward = np.hypot(*(spots - np.divide(battle.field.size, 2)).T).argsort(kind="stable")
            turns[:, outward[max(len(spots) // 2, 1) :]] = np.inf
        goals = (markers[column] for column in turns.argmin(axis=1).tolist())
        return {
            unit.id: objective_assignment(battle, unit, goal, 0.1 * situation.stats(unit).worth)
            for unit, goal in zip(units, goals, strict=True)
        } | errands


class Normal(ComputerPlayer):
    """Plans each unit's move, shot and charge together, with the enemy's threat in mind."""

    style = NORMAL


class Hard(ComputerPlayer):
    """Also plans the army's turn as a whole, weighs the objectives that each unit holds, and expects a reply."""

    style = HARD


class Expert(ComputerPlayer):
    """Searches more widely for its plan, and answers the enemy's best plans twice over."""

    style = EXPERT
