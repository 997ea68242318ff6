"""How far each model may go, and what a vehicle's speed lets it fire."""

import math
from enum import StrEnum

from game.cache import cached
from game.geometry.shapes.points import EPSILON, within
from game.model.units import TurnFlag, Unit, VehicleEffect
from game.rules.special.registry import rules_in
from game.rules.special.vehicle_types import Fast, Heavy
from game.rules.wounds.hit_locations import move_share, move_share_with

COMBAT_SPEED = 90.0
CRUISING_SPEED = 180.0
FLIGHT = (270.0, 540.0)
FLAT_OUT_FLIGHT = (180.0, 360.0)


class Speed(StrEnum):
    STATIONARY = "stationary"
    COMBAT = "combat speed"
    CRUISING = "cruising speed"


def top_speed(vehicle: Unit) -> float:
    return FLIGHT[1] if vehicle.flyer else COMBAT_SPEED if vehicle.has(Heavy.name) else CRUISING_SPEED


def flat_out(vehicle: Unit) -> float:
    """The extra metres that a vehicle may move by going flat out."""
    return FLAT_OUT_FLIGHT[1] if vehicle.flyer else CRUISING_SPEED if vehicle.has(Fast.name) else COMBAT_SPEED


def move_shares(unit: Unit) -> list[float]:
    """The share of any move that each model can make. A regiment carries its hurt while they are fewer than half."""
    own = [move_share(model) for model in unit.models]
    if not unit.entry.files or unit.fleeing:
        return own
    hurt = [move_share_with(model.injuries) < 1 for model in unit.models]
    if 2 * sum(hurt) < len(hurt):
        own = [share for share, carried in zip(own, hurt, strict=True) if not carried]
    return [min(own, default=0.0)] * len(hurt)


def allowances(unit: Unit, rolled: float | None = None) -> list[float]:
    """How far each model may go: its own move, or a distance that was rolled, less what its injuries take off."""
    return list(_allowances(unit, rolled))


@cached
def _allowances(unit: Unit, rolled: float | None) -> list[float]:
    if (
        unit.vehicle
        and not unit.flyer
        and (unit.suffers(VehicleEffect.IMMOBILISED) or unit.suffers(VehicleEffect.STUNNED))
    ):
        return [0.0]
    if unit.hull:
        return [top_speed(unit) if rolled is None else rolled]
    own = [(rolled or model.profile.move) * share for model, share in zip(unit.models, move_shares(unit), strict=True)]
    return [min(own)] * len(own) if unit.block else own


def move_after_reform(unit: Unit) -> float:
    """The metres that a regiment may still march after a reform in the Movement phase, before any injury."""
    share = max([rule.move_after_reform for rule in rules_in(unit)], default=0.0)
    return share * unit.slowest_move if share and any(allowances(unit)) else 0.0


def speed(vehicle: Unit) -> Speed:
    """The speed at which a vehicle has moved in this turn."""
    if not within(vehicle.metres, COMBAT_SPEED):
        return Speed.CRUISING
    jolted = TurnFlag.SHOCKED in vehicle.turn_flags or TurnFlag.LANDED in vehicle.turn_flags
    return Speed.COMBAT if vehicle.metres > EPSILON or jolted else Speed.STATIONARY


def full_skill_weapons(vehicle: Unit, at: Speed) -> float:
    """How many of a vehicle's weapons fire at full BS at this speed. The rest fire snap shots."""
    if at is Speed.STATIONARY or any(rule.fires_as_if_stationary for rule in rules_in(vehicle)):
        return math.inf
    if vehicle.has(Fast.name):
        return math.inf if at is Speed.COMBAT else 1
    return 1 if at is Speed.COMBAT else 0
