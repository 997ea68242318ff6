"""Plans the army's turn as a whole: every unit's move is guessed first, so that the others can count on it."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from msgspec.structs import replace

from game.model.battle import Battle, Phase
from game.model.units import TurnFlag, Unit
from game.odds.markov.unit_states import with_units
from game.players.computer.evaluation.poses import at_pose, pose_of
from game.players.computer.evaluation.situation import AttackIntent, Situation
from game.players.computer.evaluation.threat_table import ThreatTable
from game.players.computer.movement.move_choice import likely_move
from game.players.computer.planning.battle_plan import BattlePlan
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.enemy_prediction import PredictedMove, after_predicted_moves, predict_moves
from game.players.computer.styles import PlayStyle


class TurnPlan:
    """Where each unit means to stand, what it means to attack, the threats to it there, and the enemy's reply."""

    def __init__(self, battle: Battle, side: int, style: PlayStyle, plan: BattlePlan | None) -> None:
        self._side, self._style, self._plan = side, style, plan
        self._planned_units: dict[int, Unit] = {}
        self._intents: dict[int, AttackIntent] = {}
        self._replies: dict[int, PredictedMove] = {}
        self._threats_by_unit = np.zeros((len(battle.units), len(battle.units)))

    def draft(self, battle: Battle, movers: tuple[int, ...], assignment: Callable[[Unit], Assignment]) -> None:
        """Guesses the move of each of the `movers` in turn, and then the enemy's reply."""
        situation = self.situation(battle)
        for unit in battle.standing(self._side):
            self.note(situation, unit, AttackIntent())
        # The largest go first, so that the nimble can work round them.
        for unit in sorted((battle.units[id] for id in movers), key=lambda unit: -len(unit.models)):
            if unit.on_table and not unit.flyer and not unit.holds:
                situation = self.situation(battle, unit)
                pose, intent = likely_move(situation, battle, unit, assignment(unit))
                self._planned_units[unit.id] = at_pose(unit, pose)
                self.note(situation, self._planned_units[unit.id], intent)
        if self._style.weights.anticipation and not situation.last_turn:
            self._replies = predict_moves(self.situation(battle))

    def note(self, situation: Situation, unit: Unit, intent: AttackIntent) -> None:
        """Records a unit's intent and the threats to it. `unit` must stand where it means to end its move."""
        self._intents[unit.id] = intent
        if situation.enemies and not unit.locked:
            fire, charges = ThreatTable(situation, unit, np.array([pose_of(unit)])).threats
            self._threats_by_unit[unit.id, situation.foes.ids] = (fire + charges)[0]

    def situation(self, battle: Battle, unit: Unit | None = None) -> Situation:
        """The situation as this unit should see it, with friends that have yet to move where they mean to be."""
        waiting = [
            replace(battle.units[id], models=planned.models, block=planned.block)
            for id, planned in self._planned_units.items()
            if battle.phase is Phase.MOVEMENT
            and TurnFlag.MOVED not in battle.units[id].turn_flags
            and not battle.units[id].holds
            and len(battle.units[id].models) == len(planned.models)
            and (unit is None or id != unit.id)
        ]
        intents = {id: _remaining_intent(battle.units[id], intent) for id, intent in self._intents.items()}
        situation = Situation(with_units(battle, *waiting), self._side, self._style, intents, self._plan)
        situation.threats_by_unit = self._threats_by_unit
        if unit and not unit.hull and self._replies:
            situation.predicted = cache(partial(after_predicted_moves, situation, unit, self._replies))
        return situation


def _remaining_intent(unit: Unit, intent: AttackIntent) -> AttackIntent:
    """The part of an intent that the unit has yet to carry out."""
    if TurnFlag.RAN in unit.turn_flags or TurnFlag.DECLARED in unit.turn_flags:
        return AttackIntent()
    return intent._replace(target=None) if TurnFlag.FIRED in unit.turn_flags else intent
