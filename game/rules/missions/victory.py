"""Carrying out what the mission says: scoring a turn, and ending the battle."""

from collections.abc import Iterable

from game.model.battle import Result, Verdict
from game.model.events import BattleEnded
from game.model.units import Unit
from game.rules.missions.mission import mission_of
from game.rules.umpire import Umpire


class BattleOver(Exception):
    """Raised when the battle ends, to unwind whatever procedure is under way."""


def score_turn(umpire: Umpire) -> None:
    """Gives out any points that are due as this turn ends."""
    if scored := mission_of(umpire.battle.field).score(umpire.battle):
        umpire.record(scored)


def stop_if_decided(umpire: Umpire) -> None:
    """Ends the battle if a side is wiped out, which it is when it has nothing left but flyers."""
    units = umpire.battle.units
    # The first side's units come first, so the two ends of the list tell whether both sides have any.
    first, last = _first_side_fighting(units), _first_side_fighting(reversed(units))
    if first == last:
        end_battle(umpire, Result(first, Verdict.WIPED_OUT))


def _first_side_fighting(units: Iterable[Unit]) -> int | None:
    for unit in units:
        if unit.models and not unit.flyer:
            return unit.side
    return None


def end_battle(umpire: Umpire, result: Result) -> None:
    """Records the result, and raises BattleOver."""
    umpire.record(BattleEnded(result))
    raise BattleOver
