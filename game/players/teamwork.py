"""The army's turn as a whole: each unit is pencilled in first, so that the others can count on it."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from msgspec.structs import replace

from game.model.battle import Battle, Phase
from game.model.units import Deed, Unit
from game.odds.chains import with_units
from game.players.manoeuvres import guesses
from game.players.merits import pose_of
from game.players.missions import Mission
from game.players.outlook import Intent, Outlook
from game.players.replies import Reply, after_the_reply, replies
from game.players.survey import Survey, posed
from game.players.weights import Style
from game.rules.planning import planner_for


class Scheme:
    """Where each unit means to stand, what it means to attack, how tempting it would be there, and the reply."""

    def __init__(self, battle: Battle, side: int, style: Style) -> None:
        self._side, self._style = side, style
        self._ghosts: dict[int, Unit] = {}
        self._intents: dict[int, Intent] = {}
        self._replies: dict[int, Reply] = {}
        self._lures = np.zeros((len(battle.units), len(battle.units)))

    def sketch(self, battle: Battle, movers: tuple[int, ...], mission: Callable[[Unit], Mission]) -> None:
        outlook = self.outlook(battle)
        for unit in battle.standing(self._side):
            self.note(outlook, unit, Intent())
        # The largest go first, so that the nimble can work round them.
        for unit in sorted((battle.units[id] for id in movers), key=lambda unit: -len(unit.models)):
            if unit.on_table and not unit.flyer:
                outlook = self.outlook(battle, unit)
                places, scores, merits = guesses(outlook, planner_for(battle, unit), mission(unit))
                best = int(scores.argmax())
                self._ghosts[unit.id] = posed(unit, places[best].pose)
                self.note(outlook, self._ghosts[unit.id], merits.intent(best))
        if self._style.weights.anticipation and not outlook.last_turn:
            self._replies = replies(self.outlook(battle))

    def note(self, outlook: Outlook, unit: Unit, intent: Intent) -> None:
        """`unit` stands where it means to."""
        self._intents[unit.id] = intent
        if outlook.enemies and not unit.locked:
            fire, charges = Survey(outlook, unit, np.array([pose_of(unit)])).threats
            self._lures[unit.id, outlook.foes.ids] = (fire + charges)[0]

    def outlook(self, battle: Battle, unit: Unit | None = None) -> Outlook:
        """As this unit should see things: with those that have yet to move where they mean to be."""
        waiting = [
            replace(battle.units[id], models=ghost.models, block=ghost.block)
            for id, ghost in self._ghosts.items()
            if battle.phase is Phase.MOVEMENT
            and Deed.MOVED not in battle.units[id].deeds
            and len(battle.units[id].models) == len(ghost.models)
            and (unit is None or id != unit.id)
        ]
        intents = {id: _still(battle.units[id], intent) for id, intent in self._intents.items()}
        outlook = Outlook(with_units(battle, *waiting), self._side, self._style, intents)
        outlook.lures = self._lures
        if unit and not unit.hull and self._replies:
            outlook.later = cache(partial(after_the_reply, outlook, unit, self._replies))
        return outlook


def _still(unit: Unit, intent: Intent) -> Intent:
    """As much of it as the unit has yet to do."""
    if Deed.RAN in unit.deeds or Deed.DECLARED in unit.deeds:
        return Intent()
    return intent._replace(target=None) if Deed.FIRED in unit.deeds else intent
