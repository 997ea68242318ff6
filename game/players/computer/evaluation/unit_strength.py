"""How strong a unit or an army is, for sharing units out among the objectives."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.cache import cached, cached_by_identity
from game.model.battle import Battle
from game.model.orders import Deploy
from game.model.profiles import Army, WeaponType
from game.model.units import Unit
from game.players.computer.evaluation.melee_estimate import Combatant, estimate_duel
from game.players.computer.evaluation.shooting_estimate import volley_damage
from game.players.computer.evaluation.unit_stats import UnitStats, model_value, stats_of
from game.rules.deployment import zone_placement

# A unit is measured against no more than so many of the enemy's.
_SAMPLE_SIZE = 5
_MIDDLING_RANGE = 140.0


class CombatRating(NamedTuple):
    """How a unit does against the enemy's units, on average. Each figure is a share of a unit."""

    melee_skill: float  # What it destroys in a fight, less what it loses.
    guns: float  # What its volley takes, at a middling range.
    vulnerability: float  # What it loses to a volley.


def as_deployed_block(battle: Battle, unit: Unit, files: int | None = None) -> Unit:
    """The unit in the block that it would deploy in, if it is a regiment."""
    return zone_placement.as_deployed(battle, Deploy(unit.id, ((0.0, 0.0),), files=files)) if unit.entry.files else unit


@cached_by_identity(2, lambda battle: (battle.armies, battle.field.skirmish))
def _at_battle_start(battle: Battle) -> tuple[list[UnitStats], list[tuple[UnitStats, ...]]]:
    """Each unit's stats before any losses, and for each side a sample of them from the cheap to the dear."""
    fresh = Battle.muster(battle.field, battle.armies)
    all_stats, samples = [stats_of(fresh, as_deployed_block(fresh, unit)) for unit in fresh.units], []
    for side in (0, 1):
        own = sorted((all_stats[unit.id] for unit in fresh.army(side) if not unit.hull), key=lambda stats: stats.worth)
        count = min(len(own), _SAMPLE_SIZE)
        samples.append(tuple(own[(2 * index + 1) * len(own) // (2 * count)] for index in range(count)))
    return all_stats, samples


def starting_stats(battle: Battle, unit: Unit) -> UnitStats:
    return _at_battle_start(battle)[0][unit.id]


def _stats(battle: Battle, unit: Unit) -> UnitStats:
    placed = unit.deployed and not unit.in_reserve and not unit.absence
    return stats_of(battle, unit) if placed else starting_stats(battle, unit)


@lru_cache(maxsize=4096)
def _measured(own: Combatant, rivals: tuple[UnitStats, ...]) -> CombatRating:
    fights = [] if own.stats.victim.hull else [estimate_duel(own, rival) for rival in rivals]
    totals = (
        math.fsum(won - lost for won, lost in fights),
        math.fsum(volley_damage(own.stats, rival, _MIDDLING_RANGE) for rival in rivals),
        math.fsum(volley_damage(rival, own.stats, _MIDDLING_RANGE) for rival in rivals),
    )
    return CombatRating(*(total / max(len(rivals), 1) for total in totals))


def combat_rating(battle: Battle, unit: Unit) -> CombatRating:
    own = Combatant(_stats(battle, unit), best_leadership(unit))
    return _measured(own, _at_battle_start(battle)[1][1 - unit.side])


def unit_strength(battle: Battle, unit: Unit) -> float:
    """The unit's strength in points. The figures are fitted to who went on to hold objectives in 1,400 battles."""
    size: float = 110 * (_stats(battle, unit).worth / 90) ** 0.7
    if unit.hull:
        return 0.3 * size
    # A regiment is slow to bring its strength to bear.
    return (0.7 if unit.entry.files else 1.0) * size * math.exp(0.55 * combat_rating(battle, unit).melee_skill)


def best_leadership(unit: Unit) -> int:
    """The highest Ld among the unit's own models, with no help from a general elsewhere."""
    return max(model.profile.Ld for model in unit.models)


def heavy_weapon_count(unit: Unit) -> int:
    """How many of the unit's models carry a heavy weapon."""
    return sum(any(weapon.type is WeaponType.HEAVY for weapon in model.profile.weapons) for model in unit.models)


def is_gun_team(unit: Unit) -> bool:
    """Whether the unit is on foot and has so many heavy weapons that it will stand back and fire."""
    return not unit.vehicle and heavy_weapon_count(unit) > 0.4 * len(unit.models)


@cached
def army_value(army: Army) -> float:
    """What the whole army is worth in points, before any losses."""
    return math.fsum(model_value(profile) for entry in army.units for profile in entry.models)


def mean_army_value(battle: Battle) -> float:
    return (army_value(battle.armies[0]) + army_value(battle.armies[1])) / 2
