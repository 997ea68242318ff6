"""Carrying out what the mission says: scoring a turn, and ending the battle."""

from game.model.battle import Result
from game.model.events import BattleEnded
from game.rules.missions.registry import mission_of
from game.rules.umpire import Umpire


class BattleOver(Exception):
    """Raised when the battle ends, to unwind whatever procedure is under way."""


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
