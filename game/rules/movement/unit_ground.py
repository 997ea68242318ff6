"""Which ground a unit moves on: what stops it, what slows it, and what it passes over."""

from game.cache import cached
from game.geometry.paths.ground import Ground
from game.model.battle import Battle
from game.model.events import MoveKind
from game.model.units import Unit
from game.rules.special.registry import rules_of_all, unit_rules
from game.rules.special.vehicle_types import Skimmer

# The moves that even a unit that can jump makes along the ground.
ON_FOOT = frozenset(
    (
        MoveKind.CLOSE_IN,
        MoveKind.FALL_BACK,
        MoveKind.REFORM,
        MoveKind.COMBAT_REFORM,
        MoveKind.FORM_UP,
        MoveKind.STEP_ASIDE,
        MoveKind.SHOCK,
    )
)


@cached
def floats(unit: Unit) -> bool:
    """Whether it is a flyer or a skimmer, which passes over everything and may stop on any terrain."""
    return unit.flyer or (unit.hull and unit.has(Skimmer.name))


@cached
def jumps(unit: Unit) -> bool:
    """Whether it moves and charges over terrain and models."""
    return any(rule.jumps for rule in rules_of_all(unit)) and not floats(unit)


def jumps_in(unit: Unit, kind: MoveKind) -> bool:
    """Whether it makes a move of this kind by jumping."""
    return kind not in ON_FOOT and jumps(unit)


@cached
def finds_paths(unit: Unit) -> bool:
    """Whether it is not slowed by difficult ground, and climbs with no test."""
    return any(rule.finds_paths for rule in unit_rules([model.profile for model in unit.models]))


def ground_for(battle: Battle, unit: Unit, on_foot: bool = False) -> Ground:
    """The terrain as it affects this unit's moves.

    `on_foot` asks for it as it is when the unit does not jump, which also says where the unit may stand.
    """
    field = battle.field
    if floats(unit) or (not on_foot and jumps(unit)):
        return field.sky
    if unit.hull:
        return field.driving_ground
    if unit.block:
        return field.marching_ground.unslowed if finds_paths(unit) else field.marching_ground
    return field.pathfinding_ground if finds_paths(unit) else field.ground


def ground_without_climbs(battle: Battle, unit: Unit) -> Ground:
    """As `ground_for`, except that anything that would call for a climbing test is solid."""
    ground = ground_for(battle, unit)
    return battle.field.marching_ground if ground is battle.field.ground else ground
