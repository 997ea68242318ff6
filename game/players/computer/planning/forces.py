"""The units of many rough battles, as they change from turn to turn."""

import numpy as np

from game.geometry.shapes.points import as_array
from game.players.computer.planning.arrays import TINY, Array, column, length, saturate
from game.players.computer.planning.rough_battle import RoughBattle
from game.rules.missions.carrying import objective_positions

# The share of its speed that a unit makes good on a way that has not been measured.
_ROUNDABOUT = 0.7
# A bearer is worth so many times as much as a target.
_BEARER = 5.0


class Relic:
    """A carried objective, with its `number` in the scenario. Each unit has a share in `borne`."""

    def __init__(self, rough: RoughBattle, number: int, count: int) -> None:
        self.number, self.objective = number, rough.battle.field.scenario.objectives[number]
        self.at = column(as_array([objective_positions(rough.battle)[number]]).T).repeat(count, axis=-1)
        self.borne = column([number in unit.carries for unit in rough.battle.units]).repeat(count, axis=-1)


class Forces:
    """Each array has a row for each unit, and a column for each battle.

    `strength`, `lost` and `exited` are shares of the whole unit. `engaged` and `apart` have the first side's units
    against the second's. `inside` and `to_sites` begin with an axis for the sites.

    To find its worth, a unit may begin with only a share of its strength `kept`.
    """

    def __init__(self, rough: RoughBattle, plans: Array, kept: Array | float = 1.0) -> None:
        self._rough, self._rows, count = rough, np.arange(len(plans))[:, None], plans.shape[1]
        cells = self._rows, plans
        self.task, self.at, self.goal = plans.copy(), rough.starts[:, *cells].copy(), rough.ends[:, *cells].copy()
        self.near, self.pace, self.exposure = rough.near[cells], rough.pace[cells], rough.exposure[cells]
        self.strength = np.broadcast_to(rough.strength * kept, plans.shape).copy()
        self.lost, self.exited = rough.whole - self.strength, np.zeros(plans.shape, np.float32)
        self.present = (rough.appears <= rough.battle.turn).astype(np.float32).repeat(count, axis=1)
        self.arrived = (length(self.goal - self.at) <= 2 * self.near) * self.present
        self.engaged = rough.engaged.repeat(count, axis=-1)
        # The chance that a trigger has taken away the terrain of each name.
        self.razed: dict[str, Array] = {}
        carried = (n for n, each in enumerate(rough.battle.field.scenario.objectives) if each.carried)
        self.relics = [Relic(rough, number, count) for number in carried]
        self._markers, self._radii = column(rough.sites.points_at.T[..., None]), column(rough.sites.radii[:, None])
        self.inside, self.to_sites = rough.inside, rough.inside
        self.measure()

    def measure(self) -> None:
        first, second = self._rough.sides
        self.apart = length(self.at[:, first, None] - self.at[:, None, second])

    def locate(self) -> None:
        """Works out how much of each unit is at each site."""
        self.to_sites, reach = length(self.at[:, None] - self._markers), self._rough.reach + 5
        self.inside = saturate((self._radii + reach + 8 - self.to_sites) / (2 * reach))

    def standing(self) -> Array:
        """How surely each unit is on the table, and not destroyed."""
        standing: Array = np.minimum(4 * self.strength, 1) * self.present
        return standing

    def prized(self) -> Array:
        """How many times its own value each unit is worth as a target."""
        prized = np.ones_like(self._rough.worth)
        for relic in self.relics:
            prized = prized + _BEARER * relic.borne
        return prized

    def lose(self, units: slice, losses: Array) -> None:
        losses = np.minimum(losses, self.strength[units])
        for relic in self.relics:
            relic.borne[units] *= 1 - losses / (self.strength[units] + TINY)
        self.strength[units] -= losses
        self.lost[units] += losses

    def send(self, units: slice, chosen: Array, tasks: Array | int, speed: Array | None = None) -> None:
        """Gives new tasks to those of these units that are `chosen`."""
        rough, cells = self._rough, (self._rows[units], tasks)
        np.copyto(self.task[units], tasks, where=chosen)
        np.copyto(self.goal[:, units], rough.ends[:, *cells], where=chosen)
        np.copyto(self.near[units], rough.near[cells], where=chosen)
        np.copyto(self.exposure[units], rough.exposure[cells], where=chosen)
        np.copyto(self.pace[units], _ROUNDABOUT * rough.speed[units] if speed is None else speed, where=chosen)
        np.copyto(self.arrived[units], 0, where=chosen)

    def carry(self, side: int) -> None:
        """Moves each relic with its bearers, and lets the side pick up what nobody has."""
        us = self._rough.sides[side]
        for relic in self.relics:
            borne = relic.borne.sum(axis=0)
            relic.at += ((self.at - relic.at) * relic.borne).sum(axis=1, keepdims=True) / np.maximum(borne, 0.3)
            gaps = length(self.at[:, us] - relic.at) - self._rough.reach[us] - relic.objective.radius
            reaching = saturate(1 - gaps / 40) * self.standing()[us] * self._rough.carries[us]
            nearest = reaching * (reaching == reaching.max(axis=0))
            relic.borne[us] += (1 - borne) * nearest / np.maximum(nearest.sum(axis=0), 1)

    def revive(self, side: int, chance: Array) -> None:
        """Brings back the units that are all but destroyed, to start again from their own edge."""
        us = self._rough.sides[side]
        back = chance * (1 - self.standing()[us]) * (1 - self.strength[us]) * self.present[us]
        self.strength[us] += back
        self.at[:, us] += (self._rough.homes[:, us] - self.at[:, us]) * (back / (self.strength[us] + TINY))
