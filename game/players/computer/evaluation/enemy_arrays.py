"""The enemy's units as arrays, with one entry for each. They stay the same while a side moves its own."""

import numpy as np

from game.cache import cached_by_identity, cached_property
from game.geometry.shapes.points import Floats, as_array
from game.model.battle import Battle
from game.players.computer.evaluation.shooting_estimate import FiringState, fire_table, only_snap_shots
from game.players.computer.evaluation.unit_stats import UnitStats, stats_of
from game.rules.high_ground import unit_level
from game.rules.movement.move_distances import allowances

# Sight of a unit is judged by so many of its models.
SIGHT_SAMPLES = 3


class EnemyArrays:
    """One side's units on the table, with an array for each thing about them that scoring a place needs."""

    def __init__(self, battle: Battle, side: int) -> None:
        self.units = units = battle.standing(side)
        self.all_stats = [stats_of(battle, unit) for unit in units]
        self.ids = np.array([unit.id for unit in units], dtype=np.intp)
        self.centres = as_array(unit.centre for unit in units)
        flags = [(u.flyer, u.hull, bool(u.block), u.locked, u.fleeing) for u in units]
        self.flyer, self.hull, self.block, self.locked, self.fleeing = np.array(flags, np.bool_).reshape(-1, 5).T
        self.garrison = np.array([bool(unit.holds) for unit in units], np.bool_)
        sizes = [(stats.range, stats.base, stats.width, stats.depth, stats.worth) for stats in self.all_stats]
        self.range, self.base, self.width, self.depth, self.worth = np.array(sizes, np.float64).reshape(-1, 5).T
        self.blind_fire = np.array([stats.blind_fire for stats in self.all_stats])
        self.extra_dice = np.array([stats.extra_dice for stats in self.all_stats], dtype=np.intp)
        self.levels = np.array([unit_level(battle, unit) for unit in units], dtype=np.intp)
        self.from_above = np.array([stats.from_above for stats in self.all_stats])
        self._given: dict[tuple[UnitStats, FiringState], Floats] = {}
        self._taken: dict[tuple[UnitStats, FiringState, bool], Floats] = {}

    @cached_property
    def models(self) -> tuple[Floats, list[int]]:
        """The centre of every model, and the index of each unit's first."""
        firsts = np.cumsum([0, *(stats.count for stats in self.all_stats[:-1])]).tolist()
        return np.concatenate([unit.bases.centres for unit in self.units]), firsts

    @cached_property
    def sight_points(self) -> Floats:
        return as_array(unit.models[index].at for unit in self.units for index in (0, len(unit.models) // 2, -1))

    @cached_property
    def moves(self) -> Floats:
        return np.array([0.0 if unit.grounded or unit.holds else max(allowances(unit)) for unit in self.units])

    def fire_given(self, target: UnitStats, firing_state: FiringState) -> Floats:
        """Each of these units' fire tables against this target."""
        if (key := (target, firing_state)) not in self._given:
            states = (FiringState.SNAP if only_snap_shots(unit) else firing_state for unit in self.units)
            firers = zip(self.all_stats, states, strict=True)
            self._given[key] = np.array([fire_table(stats, target, state) for stats, state in firers])
        return self._given[key]

    def fire_taken(self, firer: UnitStats, firing_state: FiringState, ahead: bool) -> Floats:
        """This firer's fire table against each of these units."""
        if (key := (firer, firing_state, ahead)) not in self._taken:
            self._taken[key] = np.array([fire_table(firer, stats, firing_state, ahead) for stats in self.all_stats])
        return self._taken[key]


enemy_arrays_of = cached_by_identity(4, lambda battle, side: (battle.field, *battle.standing(side)))(EnemyArrays)
