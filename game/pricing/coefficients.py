"""The numbers in the formula for a fair price. `python -m tools.pricing.fit --write` fits them to battles."""

from msgspec import Struct


class Coefficients(Struct, frozen=True, cache_hash=True):
    scale: float = 5.652  # Points for each unit of worth.
    # Powers to which the measures are raised.
    attack: float = 0.735
    toughness: float = 0.485
    pace: float = 0.175
    nerve: float = 0.137
    closing: float = 0.431  # Of pace, in melee alone.
    range: float = 0.863  # Of a range's share of the table's depth, to give the chance of a target within it.
    # Weights, against direct fire from a standing model.
    moving: float = 0.547
    area: float = 0.744
    indirect: float = 2.131
    melee: float = 0.231
    # What is added.
    body: float = 0.565  # For counting at an objective.
    seat: float = 0.152  # For each passenger.
    support: float = 0.633  # For each point by which it raises the price of its friends.
    # Factors for kinds of model.
    vehicle: float = 0.684
    flyer: float = 0.696
    regiment: float = 0.908
    character: float = 0.668
    monster: float = 0.598


FITTED = Coefficients()
