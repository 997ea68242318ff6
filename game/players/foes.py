"""The enemy's units as arrays, with one entry for each. They stay the same while a side moves its own."""

import numpy as np

from game.geometry.memory import kept
from game.geometry.points import Floats, as_array
from game.model.battle import Battle
from game.players.firepower import Gait, fire_table, hampered
from game.players.identity import by_identity
from game.players.kits import Kit, kit_of
from game.rules.speeds import allowances

# Sight of a unit is judged by so many of its models.
MARKS = 3


class Foes:
    def __init__(self, battle: Battle, side: int) -> None:
        self.units = units = battle.standing(side)
        self.kits = [kit_of(battle, unit) for unit in units]
        self.ids = np.array([unit.id for unit in units], dtype=np.intp)
        self.centres = as_array(unit.centre for unit in units)
        flags = [(u.flyer, u.hull, bool(u.block), u.locked, u.fleeing) for u in units]
        self.flyer, self.hull, self.block, self.locked, self.fleeing = np.array(flags, np.bool_).reshape(-1, 5).T
        sizes = [(kit.range, kit.base, kit.width, kit.depth, kit.worth) for kit in self.kits]
        self.range, self.base, self.width, self.depth, self.worth = np.array(sizes, np.float64).reshape(-1, 5).T
        self._given: dict[tuple[Kit, Gait], Floats] = {}
        self._taken: dict[tuple[Kit, Gait, bool], Floats] = {}

    @kept
    def models(self) -> tuple[Floats, list[int]]:
        """The centre of every model, and where each unit's begin."""
        firsts = np.cumsum([0, *(kit.count for kit in self.kits[:-1])]).tolist()
        return np.concatenate([unit.crowd.centres for unit in self.units]), firsts

    @kept
    def marks(self) -> Floats:
        return as_array(unit.models[index].at for unit in self.units for index in (0, len(unit.models) // 2, -1))

    @kept
    def moves(self) -> Floats:
        return np.array([0.0 if unit.grounded else max(allowances(unit)) for unit in self.units])

    def fire_given(self, target: Kit, gait: Gait) -> Floats:
        """The fire table of each against this target."""
        if (key := (target, gait)) not in self._given:
            gaits = (Gait.SNAP if hampered(unit) else gait for unit in self.units)
            self._given[key] = np.array([fire_table(kit, target, g) for kit, g in zip(self.kits, gaits, strict=True)])
        return self._given[key]

    def fire_taken(self, firer: Kit, gait: Gait, ahead: bool) -> Floats:
        """This firer's table against each."""
        if (key := (firer, gait, ahead)) not in self._taken:
            self._taken[key] = np.array([fire_table(firer, kit, gait, ahead) for kit in self.kits])
        return self._taken[key]


foes_of = by_identity(4, lambda battle, side: (battle.field, *battle.standing(side)))(Foes)
