"""How far each model may go, and what a vehicle's speed lets it fire."""

import math
from enum import StrEnum

from game.geometry.memory import remembered
from game.geometry.points import EPSILON, within
from game.model.profiles import Tag
from game.model.units import Deed, Effect, Unit
from game.rules.injuries import pace, pace_of

COMBAT_SPEED = 90.0
CRUISING_SPEED = 180.0
FLIGHT = (270.0, 540.0)
FLAT_OUT_FLIGHT = (180.0, 360.0)


class Speed(StrEnum):
    STATIONARY = "stationary"
    COMBAT = "combat speed"
    CRUISING = "cruising speed"


def top_speed(vehicle: Unit) -> float:
    return FLIGHT[1] if vehicle.flyer else COMBAT_SPEED if vehicle.has(Tag.HEAVY) else CRUISING_SPEED


def flat_out(vehicle: Unit) -> float:
    return FLAT_OUT_FLIGHT[1] if vehicle.flyer else CRUISING_SPEED if vehicle.has(Tag.FAST) else COMBAT_SPEED


def paces(unit: Unit) -> list[float]:
    """The share of any move that each model can make. A regiment carries its hurt while they are fewer than half."""
    own = [pace(model) for model in unit.models]
    if not unit.entry.files or unit.fleeing:
        return own
    hurt = [pace_of(model.injuries) < 1 for model in unit.models]
    if 2 * sum(hurt) < len(hurt):
        own = [share for share, carried in zip(own, hurt, strict=True) if not carried]
    return [min(own, default=0.0)] * len(hurt)


def allowances(unit: Unit, rolled: float | None = None) -> list[float]:
    """How far each model may go: its own move, or a distance that was rolled, less what its injuries take off."""
    return list(_allowances(unit, rolled))


@remembered
def _allowances(unit: Unit, rolled: float | None) -> list[float]:
    if unit.vehicle and not unit.flyer and (unit.suffers(Effect.IMMOBILISED) or unit.suffers(Effect.STUNNED)):
        return [0.0]
    if unit.hull:
        return [top_speed(unit) if rolled is None else rolled]
    own = [(rolled or model.profile.move) * share for model, share in zip(unit.models, paces(unit), strict=True)]
    return [min(own)] * len(own) if unit.block else own


def speed(vehicle: Unit) -> Speed:
    if not within(vehicle.metres, COMBAT_SPEED):
        return Speed.CRUISING
    return Speed.COMBAT if vehicle.metres > EPSILON or Deed.SHOCKED in vehicle.deeds else Speed.STATIONARY


def steady_weapons(vehicle: Unit, at: Speed) -> float:
    """How many of its weapons fire at full BS. The rest fire snap shots."""
    if at is Speed.STATIONARY or any(map(vehicle.has, (Tag.HEAVY, Tag.FLYER, Tag.WALKER))):
        return math.inf
    if vehicle.has(Tag.FAST):
        return math.inf if at is Speed.COMBAT else 1
    return 1 if at is Speed.COMBAT else 0
