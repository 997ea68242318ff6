"""How much a unit counts for in the struggle for an objective, which is mostly how well it fights."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.model.battle import Battle
from game.model.orders import Deploy
from game.model.units import Unit
from game.players.clashes import Fighter, duel
from game.players.firepower import fire_at
from game.players.identity import by_identity
from game.players.kits import Kit, kit_of
from game.rules import zones

# A unit is measured against no more than so many of the enemy's.
_YARDSTICKS = 5
_MIDDLING_RANGE = 140.0


class Mettle(NamedTuple):
    """Against the enemy's units, on average, in shares of a unit."""

    prowess: float  # What it destroys in a fight, less what it loses.
    guns: float  # What its volley takes, at a middling range.
    frailty: float  # What it loses to a volley.


def in_ranks(battle: Battle, unit: Unit, files: int | None = None) -> Unit:
    """A unit that has yet to deploy, in the block that it would have."""
    return zones.ghost(battle, Deploy(unit.id, ((0.0, 0.0),), files=files)) if unit.entry.files else unit


@by_identity(2, lambda battle: (battle.armies, battle.field.skirmish))
def _at_the_outset(battle: Battle) -> tuple[list[Kit], list[tuple[Kit, ...]]]:
    """The kit of each unit before any losses, and for each side a few of them, from the cheap to the dear."""
    fresh = Battle.muster(battle.field, battle.armies)
    kits, yardsticks = [kit_of(fresh, in_ranks(fresh, unit)) for unit in fresh.units], []
    for side in (0, 1):
        own = sorted((kits[unit.id] for unit in fresh.army(side) if not unit.hull), key=lambda kit: kit.worth)
        count = min(len(own), _YARDSTICKS)
        yardsticks.append(tuple(own[(2 * index + 1) * len(own) // (2 * count)] for index in range(count)))
    return kits, yardsticks


def fresh_kit(battle: Battle, unit: Unit) -> Kit:
    return _at_the_outset(battle)[0][unit.id]


def _kit(battle: Battle, unit: Unit) -> Kit:
    return kit_of(battle, unit) if unit.deployed else fresh_kit(battle, unit)


@lru_cache(maxsize=4096)
def _measured(own: Fighter, rivals: tuple[Kit, ...]) -> Mettle:
    fights = [] if own.kit.victim.hull else [duel(own, rival) for rival in rivals]
    totals = (
        math.fsum(won - lost for won, lost in fights),
        math.fsum(fire_at(own.kit, rival, _MIDDLING_RANGE) for rival in rivals),
        math.fsum(fire_at(rival, own.kit, _MIDDLING_RANGE) for rival in rivals),
    )
    return Mettle(*(total / max(len(rivals), 1) for total in totals))


def mettle(battle: Battle, unit: Unit) -> Mettle:
    own = Fighter(_kit(battle, unit), max(model.profile.Ld for model in unit.models))
    return _measured(own, _at_the_outset(battle)[1][1 - unit.side])


def might(battle: Battle, unit: Unit) -> float:
    """In points. Its figures follow a least-squares fit to who went on to hold each objective, in 1,400 battles."""
    size: float = 110 * (_kit(battle, unit).worth / 90) ** 0.7
    if unit.hull:
        return 0.3 * size
    # A regiment is slow to bring its strength to bear.
    return (0.7 if unit.entry.files else 1.0) * size * math.exp(0.55 * mettle(battle, unit).prowess)
