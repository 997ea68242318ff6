"""Each side's chance to win, estimated by playing the rest of the battle roughly."""

import math

import numpy as np

from game.model.battle import Battle, Phase
from game.players.computer.evaluation.unit_strength import mean_army_value
from game.players.computer.goals.errands import has_stakes
from game.players.computer.goals.trigger_worth import last_round
from game.players.computer.planning.arrays import TINY, Array
from game.players.computer.planning.forces import Forces
from game.players.computer.planning.guesses import guesses
from game.players.computer.planning.rollout import play_out
from game.players.computer.planning.rough_battle import RoughBattle, as_begun
from game.rules.missions.mission import mission_of

_GUESSES = 12
# The standard deviation of the lead, for the root of the points that sites have still to give, and for each of them.
_ROOT_SPREAD, _SPREAD = 0.5, 0.2
# That of the lead in points destroyed, as a share of those that are still to be.
_LOSSES_SPREAD = 0.6
# How far the log odds are trusted: in the last turn, and less for each turn before it.
_TRUST, _DISTRUST_A_TURN = 1.0, 0.08


def win_chances(battle: Battle) -> tuple[float, float]:
    """Each side's chance to win from here, between players of like skill. What is left of 1 is the chance of a draw.

    It takes any battle, even in the middle of an order, and gives the same answer every time.
    """
    if battle.result:
        return float(battle.result.winner == 0), float(battle.result.winner == 1)
    begun = [battle]
    if battle.phase is Phase.DEPLOYMENT:
        first = battle.first if any(battle.score) else battle.field.scenario.first_turn
        begun = [as_begun(battle, side) for side in (0, 1) if first in (None, side)]
    first_side, second_side = np.mean([_chances(RoughBattle(each)) for each in begun], axis=0).tolist()
    return first_side, second_side


def _above_zero(mean: Array, deviation: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(0.85 * mean / (deviation + TINY)))


def _spread(battle: Battle) -> float:
    """The standard deviation of what the objectives will add to the lead. It is 0 if they can no longer overturn it."""
    mission, turns = mission_of(battle.field), range(battle.turn, 2 * last_round(battle))
    held = (each for each in mission.objectives if not each.carried)
    to_come = sum(each.points * mission.is_due(each, turn) for each in held for turn in turns)
    decided = abs(battle.score[0] - battle.score[1]) > to_come and not has_stakes(battle)
    return 0.0 if decided else _ROOT_SPREAD * math.sqrt(to_come) + _SPREAD * to_come


def _chances(rough: RoughBattle) -> tuple[float, float]:
    battle = rough.battle
    board = play_out(rough, Forces(rough, np.vstack([guesses(rough, side, _GUESSES) for side in (0, 1)])))
    deviation = np.sqrt(_spread(battle) ** 2 + np.abs(board.variance))
    ahead, behind = _above_zero(board.lead - 0.5, deviation), _above_zero(-board.lead - 0.5, deviation)
    if battle.field.scenario.tie_break and rough.points.any():
        first, second = ((board.forces.lost * rough.points)[units].sum(axis=0) for units in rough.sides)
        lead = battle.destroyed_by(0) - battle.destroyed_by(1) + second - first
        level = 1 - ahead - behind
        wins_a_tie = _above_zero(lead, _LOSSES_SPREAD * (first + second) + 0.005 * mean_army_value(battle))
        ahead, behind = ahead + level * wins_a_tie, behind + level * (1 - wins_a_tie)
    goes_on = 1 - board.won.sum(axis=0)
    wins = np.maximum((board.won + goes_on * np.array((ahead, behind))).mean(axis=1, dtype=np.float64), 0)
    trust = _TRUST / (1 + _DISTRUST_A_TURN * min(2 * battle.field.rounds - 1 - battle.turn, 11))
    odds = (wins + 0.002) ** trust
    first_side, second_side = (min(wins.sum(), 1.0) * odds / odds.sum()).tolist()
    return first_side, second_side
