"""Troops in a fight, whose states also say whether a model that an injury has slowed is yet to strike."""

from collections.abc import Collection, Hashable, Sequence

from game.model.battlefield import Battlefield
from game.model.units import Model, Unit
from game.odds.markov.unit_states import TroopStates
from game.odds.markov.wound_states import WoundStates, with_delayed_strikes, wound_states_of


class MeleeStates(TroopStates):
    """The states of troops in a fight. `strikers` are the ids of the models that may strike at their own I."""

    def __init__(
        self, field: Battlefield, unit: Unit, victims: Sequence[Model], wounds: int, strikers: Collection[int]
    ) -> None:
        def wound_states(model: Model) -> WoundStates:
            states = wound_states_of(field, model)
            return with_delayed_strikes(states) if model.id in strikers else states

        super().__init__(unit, victims, wounds, wound_states)

    def melee_key(self, state: int) -> Hashable:
        fallen, place = self.position(state)
        skills = self.model_states[fallen].skills if place else ()
        return (fallen, skills[place], self.already_struck(state)) if skills and skills[place] != skills[0] else fallen

    def already_struck(self, state: int) -> int | None:
        fallen, place = self.position(state)
        return self.victims[fallen].id if place and place in self.model_states[fallen].delays else None

    def delays(self, initiative: int) -> dict[int, int]:
        return {
            self.state_of(fallen) + slowed: self.state_of(fallen) + late
            for fallen, wound_states in enumerate(self.model_states)
            if initiative == self.victims[fallen].profile.I
            for slowed, late in wound_states.delays.items()
        }
