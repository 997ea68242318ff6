"""Whether to play first, for a head start and the first strike, or second, for the last turn before each scoring."""

import numpy as np
from msgspec.structs import replace

from game.i18n import tr
from game.model.battle import Battle, Phase
from game.model.orders import Accept, Decline
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.move_choice import likely_move
from game.players.computer.strategy.hunting import assign_target
from game.players.computer.strategy.objective_planner import assign_objectives, contested_value
from game.players.computer.styles import PlayStyle
from game.players.options import Option, ranked
from game.rules.missions.mission import mission_of


def _opened_by(battle: Battle, side: int, style: PlayStyle) -> Situation:
    """The situation that the side would be in if it had the first turn."""
    opening = replace(battle, round=1, side=side, first=side, phase=Phase.MOVEMENT)
    return Situation(opening, side, replace(style, plans_attacks=True))


def _first_strike(situation: Situation) -> float:
    """What the side's volleys and charges would be worth in this turn, from the places that its units would move to."""
    battle, assignments = situation.battle, assign_objectives(situation, {})
    shares, charges = np.zeros(len(battle.units)), 0.0
    for unit in battle.standing(situation.side):
        assignment = assignments.get(unit.id) or assign_target(situation, unit, None)
        _, intent = likely_move(situation, battle, unit, assignment)
        if intent.target is not None:
            shares[intent.target] += intent.share
        if intent.charge is not None:
            charges += intent.chance * situation.charge(unit, battle.units[intent.charge], intent.face)
    return float(np.minimum(shares, 1) @ situation.unit_values) + charges


def first_or_second(battle: Battle, side: int, style: PlayStyle) -> list[Option]:
    """Values playing first and playing second. To play first is both to strike first and to deny the enemy that."""
    ours, theirs = _opened_by(battle, side, style), _opened_by(battle, 1 - side, style)
    strikes = _first_strike(ours) + _first_strike(theirs)
    # The head start is one side's gain and the other's loss.
    start = 2 * mission_of(battle.field).head_start * ours.control.victory_point
    answers = style.weights.playing_second * contested_value(ours)
    if strikes >= start:
        why_first = tr("Play first, to strike before the enemy can.")
    else:
        why_first = tr("Play first, for the head start in points.")
    why_second = tr("Play second, to have the last turn before the objectives are scored.")
    return ranked([Option(strikes + start, Accept(), why_first), Option(answers, Decline(), why_second)])
