"""How much a unit counts for in the struggle for an objective, which is mostly how well it fights."""

import math
from functools import lru_cache

from game.model.battle import Battle
from game.model.orders import Deploy
from game.model.units import Unit
from game.players.clashes import Fighter, clash
from game.players.identity import by_identity
from game.players.kits import Kit, kit_of
from game.rules import zones

# A unit is measured against no more than so many of the enemy's.
_YARDSTICKS = 5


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


@lru_cache(maxsize=4096)
def _prowess(own: Fighter, rivals: tuple[Kit, ...]) -> float:
    """From -1 to 1: the share of a rival that it destroys in a fight, less the share of itself that it loses."""
    total = 0.0
    for rival in (Fighter(kit, kit.victim.Ld) for kit in rivals):
        won, lost = clash(rival, own._replace(charging=True))
        suffered, dealt = clash(own, rival._replace(charging=True))
        total += (won + dealt - lost - suffered) / (2 * len(rivals))
    return total


def might(battle: Battle, unit: Unit) -> float:
    """In points. Its figures follow a least-squares fit to who went on to hold each objective, in 1,400 battles."""
    fresh, yardsticks = _at_the_outset(battle)
    kit = kit_of(battle, unit) if unit.deployed else fresh[unit.id]
    size: float = 110 * (kit.worth / 90) ** 0.7
    if unit.hull:
        return 0.3 * size
    fighter = Fighter(kit, max(model.profile.Ld for model in unit.models))
    # A regiment is slow to bring its strength to bear.
    return (0.7 if unit.entry.files else 1.0) * size * math.exp(0.55 * _prowess(fighter, yardsticks[1 - unit.side]))
