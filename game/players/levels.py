"""The three levels. None has a bonus, and none sees the dice."""

import numpy as np

from game.geometry.points import as_array
from game.players.missions import Mission, journeys, on_the_ground, to_objective
from game.players.outlook import Outlook
from game.players.tactician import Tactician
from game.players.weights import EASY, HARD, NORMAL


class Easy(Tactician):
    """A beginner: it walks to the middle of the table, fires at the closest, overrates charges and ignores threats."""

    style = EASY

    def missions(self, outlook: Outlook) -> dict[int, Mission]:
        battle, units = outlook.battle, on_the_ground(outlook.battle, outlook.side)
        if not battle.field.objectives:
            return {}
        turns, spots = journeys(battle, units), as_array(battle.field.objectives)
        if battle.round < battle.field.rounds - 1:
            # It thinks of the outlying objectives only when the end is near.
            outward = np.hypot(*(spots - np.divide(battle.field.size, 2)).T).argsort(kind="stable")
            turns[:, outward[max(len(spots) // 2, 1) :]] = np.inf
        goals = (battle.field.objectives[column] for column in turns.argmin(axis=1).tolist())
        return {
            unit.id: to_objective(battle, unit, goal, 0.1 * outlook.kit(unit).worth)
            for unit, goal in zip(units, goals, strict=True)
        }


class Normal(Tactician):
    """Plans each unit's move, shot and charge together, with the enemy's threat in mind."""

    style = NORMAL


class Hard(Tactician):
    """Also plans the army's turn as a whole, weighs the objectives that each unit holds, and expects a reply."""

    style = HARD
