"""What a unit or an army is like before any losses."""

import math

from msgspec.structs import replace

from game.cache import cached, cached_by_identity
from game.model.battle import Battle, fresh_unit
from game.model.orders import Deploy
from game.model.profiles import Army, WeaponType
from game.model.units import Unit
from game.players.computer.evaluation.unit_stats import UnitStats, model_value, stats_of
from game.rules.deployment import zone_placement


def as_deployed_block(battle: Battle, unit: Unit, files: int | None = None) -> Unit:
    """The unit in the block that it would deploy in, if it is a regiment."""
    return zone_placement.as_deployed(battle, Deploy(unit.id, ((0.0, 0.0),), files=files)) if unit.entry.files else unit


@cached_by_identity(2, lambda battle: (battle.armies, battle.field.skirmish))
def _at_battle_start(battle: Battle) -> list[UnitStats]:
    units = (fresh_unit(unit.id, unit.side, unit.name, unit.entry, battle.armies[unit.side]) for unit in battle.units)
    fresh = replace(battle, units=tuple(units))
    return [stats_of(fresh, as_deployed_block(fresh, unit)) for unit in fresh.units]


def starting_stats(battle: Battle, unit: Unit) -> UnitStats:
    return _at_battle_start(battle)[unit.id]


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
