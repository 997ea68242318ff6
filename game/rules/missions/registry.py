"""The missions by name, and the one that a battlefield is played with."""

from collections.abc import Callable

from game.cache import cached
from game.model.battle import Battle
from game.model.battlefield import Battlefield, MissionName
from game.rules.missions.hold_objectives import HoldObjectives
from game.rules.missions.mission import Mission

MISSIONS: dict[str, Callable[[Battlefield], Mission]] = {MissionName.HOLD: HoldObjectives}


@cached
def mission_of(field: Battlefield) -> Mission:
    return MISSIONS[field.mission](field)


@cached
def claims(battle: Battle) -> tuple[tuple[int, int], ...]:
    """How many models of each side count at each objective."""
    return mission_of(battle.field).claims(battle)
