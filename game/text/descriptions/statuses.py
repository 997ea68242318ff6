"""The states of a unit that its icons and its card show."""

from enum import StrEnum

from game.model.units import Unit, VehicleEffect


class Status(StrEnum):
    """A state of a unit. The value names its icon and its term in the glossary."""

    FLEEING = "fleeing"
    GONE_TO_GROUND = "gone to ground"
    LOCKED = "locked"
    OUT_OF_RANKS = "out of ranks"
    KNOCKED_DOWN = "knocked down"


def statuses(unit: Unit) -> list[Status | VehicleEffect]:
    """The states that the unit is in now."""
    holds = {
        Status.FLEEING: unit.fleeing,
        Status.GONE_TO_GROUND: unit.grounded is not None,
        Status.LOCKED: unit.locked,
        Status.OUT_OF_RANKS: unit.out_of_ranks,
        Status.KNOCKED_DOWN: any(model.injuries.down for model in unit.models),
    }
    return [*(status for status in holds if holds[status]), *(effect for effect, _ in unit.effects)]
