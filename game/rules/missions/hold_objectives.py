"""The standard mission: hold the objectives, round by round."""

import math
from collections.abc import Iterator

from game.model.battle import Battle, Result, Verdict
from game.model.battlefield import Battlefield
from game.model.events import Event, ObjectivesScored
from game.rules.missions.mission import Mission, Objective, side_ahead

_FIRST_SCORING_ROUND = 2


class HoldObjectives(Mission):
    """Each of the map's objectives gives its holder a point as a round ends. Points destroyed settle a tie."""

    def __init__(self, field: Battlefield) -> None:
        # Playing first earns a head start, because the other side has the last turn before every scoring.
        head_start = math.ceil(len(field.objectives) / 2) if field.rounds >= _FIRST_SCORING_ROUND else 0
        super().__init__(map(Objective, field.objectives), _FIRST_SCORING_ROUND, field.rounds, head_start)

    def score(self, battle: Battle) -> Iterator[Event]:
        if claims := self.claims(battle):
            holders = [self.holder(models) for models in claims]
            yield ObjectivesScored(claims, (holders.count(0), holders.count(1)))

    def final_result(self, battle: Battle) -> Result:
        if (winner := side_ahead(*battle.score)) is not None:
            return Result(winner, Verdict.OBJECTIVES)
        winner = side_ahead(battle.destroyed_by(0), battle.destroyed_by(1))
        return Result(winner, Verdict.LEVEL if winner is None else Verdict.DESTRUCTION)
