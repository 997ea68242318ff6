"""Troops in a fight, whose states also say whether a model that an injury has slowed is yet to strike."""

from collections.abc import Collection, Hashable, Sequence

from game.model.battlefield import Battlefield
from game.model.units import Model, Unit
from game.odds.chains import Troops
from game.odds.tracks import Track, track_of, with_delay


class Scrum(Troops):
    """`strikers` are the ids of the models that may strike."""

    def __init__(
        self, field: Battlefield, unit: Unit, victims: Sequence[Model], wounds: int, strikers: Collection[int]
    ) -> None:
        def track(model: Model) -> Track:
            return with_delay(track_of(field, model)) if model.id in strikers else track_of(field, model)

        super().__init__(unit, victims, wounds, track)

    def fighting(self, state: int) -> Hashable:
        fallen, place = self.position(state)
        skills = self.tracks[fallen].skills if place else ()
        return (fallen, skills[place], self.spent(state)) if skills and skills[place] != skills[0] else fallen

    def spent(self, state: int) -> int | None:
        fallen, place = self.position(state)
        return self.victims[fallen].id if place and place in self.tracks[fallen].delays else None

    def delays(self, initiative: int) -> dict[int, int]:
        return {
            self.state_of(fallen) + slowed: self.state_of(fallen) + late
            for fallen, track in enumerate(self.tracks)
            if initiative == track.conditions[0].I
            for slowed, late in track.delays.items()
        }
