"""Carrying out what the mission says: scoring a turn, and ending the battle."""

from game.model.battle import Battle, Result
from game.model.battlefield import Battlefield
from game.model.events import BattleEnded
from game.rules.missions.mission import side_ahead as side_ahead
from game.rules.missions.registry import claims as claims
from game.rules.missions.registry import mission_of
from game.rules.umpire import Umpire

OBJECTIVE_RANGE = 45.0
FIRST_SCORING_ROUND = 2


class BattleOver(Exception):
    """Raised when the battle ends, to unwind whatever procedure is under way."""


def head_start(field: Battlefield) -> int:
    return mission_of(field).head_start


def scores_in(battle: Battle, turn: int) -> bool:
    return mission_of(battle.field).scores_in(turn)


def score_turn(umpire: Umpire) -> None:
    """Gives out any points that are due as this turn ends."""
    battle, mission = umpire.battle, mission_of(umpire.battle.field)
    if mission.scores_in(battle.turn):
        for event in mission.score(battle):
            umpire.record(event)
        stop_if_decided(umpire)


def stop_if_decided(umpire: Umpire) -> None:
    """Ends the battle if the mission says that it is over already, as when a side is wiped out."""
    if result := mission_of(umpire.battle.field).early_result(umpire.battle):
        end_battle(umpire, result)


def end_battle(umpire: Umpire, result: Result) -> None:
    """Records the result, and raises BattleOver."""
    umpire.record(BattleEnded(result))
    raise BattleOver
