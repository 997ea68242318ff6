"""What may become of one unit: the answer that every kind of odds gives."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.geometry.shapes.points import Floats
from game.model.battle import Battle
from game.model.units import Unit
from game.odds.markov.unit_states import TroopStates, UnitStates
from game.odds.markov.vehicle_states import HullOdds, VehicleStates
from game.odds.markov.wound_states import wound_states_of
from game.rules.wounds.attacks import Attack
from game.rules.wounds.wound_allocation import allocation_order

T = TypeVar("T")


class Losses(Struct, frozen=True):
    """What may become of one unit.

    `lost[k]` is the chance that it loses exactly k models, from none to all, and `points` is their mean worth.
    `flees` is the chance that it survives and fails the test that follows. `caught` is the part of that in which a
    pursuer then destroys it, which `lost` leaves out. A vehicle or a building has `hull`. Figures that are not
    `exact` are estimates, to be shown with "about". A volley at troops has the mean W lost, in `wounds`, and
    the chance that pinning sends the survivors to ground, in `pinned`.
    """

    lost: tuple[float, ...]
    points: float = 0.0
    flees: float = 0.0
    caught: float = 0.0
    hull: HullOdds | None = None
    exact: bool = True
    wounds: float | None = None
    pinned: float = 0.0

    @property
    def mean(self) -> float:
        """The mean number of models lost."""
        return math.fsum(count * chance for count, chance in enumerate(self.lost))

    @property
    def spread(self) -> tuple[float, ...]:
        """What a chart shows: `lost`, or for a vehicle or a building the same of its HP."""
        return self.hull.hull_points_lost if self.hull else self.lost

    @property
    def wiped_out(self) -> float:
        return self.lost[-1]


class FightOdds(Struct, frozen=True):
    """The odds of one round. `wins` and `loses` are the attacker's, and both are 0 against a hull: it has no score."""

    attacker: Losses
    defender: Losses
    wins: float = 0.0
    loses: float = 0.0

    @property
    def exact(self) -> bool:
        return self.attacker.exact and self.defender.exact

    @property
    def approximate(self) -> "FightOdds":
        """The same figures, marked as not exact."""
        return replace(self, attacker=replace(self.attacker, exact=False), defender=replace(self.defender, exact=False))


def unit_states_for(battle: Battle, attacks: Sequence[Attack], attacker: Unit, target: Unit) -> UnitStates:
    """The states that these attacks could leave the target in."""
    if target.vehicle:
        return VehicleStates(target)
    aim, exposed = (attacks[0].aim, attacks[0].exposed) if attacks else (None, None)
    wounds = sum(attack.most * attack.damage for attack in attacks)
    part, deep = aim.part if aim else None, any(attack.damage > 1 for attack in attacks)
    return TroopStates(
        target,
        allocation_order(target, [attacker], exposed),
        wounds,
        lambda model: wound_states_of(battle.field, model, part, deep),
    )


def losses_of(unit_states: UnitStates, chances: Floats) -> Losses:
    """Sums up a unit's losses from the chance of each of its states."""
    hull = unit_states.odds(chances) if isinstance(unit_states, VehicleStates) else None
    return Losses(tuple(unit_states.lost(chances).tolist()), unit_states.points_lost(chances), hull=hull)


def monotonic_values(counts: Sequence[int], value: Callable[[int], T]) -> dict[int, T]:
    """The value for each count, found by bisection. It must never return to an earlier value as losses mount."""
    found = {count: value(count) for count in {*counts[:1], *counts[-1:]}}

    def fill(low: int, high: int) -> None:
        if found[counts[low]] == found[counts[high]]:
            found.update(dict.fromkeys(counts[low:high], found[counts[low]]))
        elif high - low > 1:
            middle = (low + high) // 2
            found[counts[middle]] = value(counts[middle])
            fill(low, middle)
            fill(middle, high)

    if counts:
        fill(0, len(counts) - 1)
    return found
