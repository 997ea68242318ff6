"""The numbers in the formula for a fair price. `python -m tools.pricing.fit --write` fits them to battles."""

from msgspec import Struct


class Coefficients(Struct, frozen=True, cache_hash=True):
    scale: float = 4.541  # Points for each unit of worth.
    # Powers to which the measures are raised.
    attack: float = 0.682
    toughness: float = 0.451
    pace: float = 0.175
    nerve: float = 0.162
    closing: float = 0.42  # Of pace, in melee alone.
    range: float = 0.84  # Of a range's share of the table's depth, to give the chance of a target within it.
    # Weights, against direct fire from a standing model.
    moving: float = 0.585
    area: float = 0.93
    indirect: float = 2.314
    melee: float = 0.29
    # What is added.
    body: float = 0.486  # For counting at an objective.
    unit: float = 3.163  # For each separate unit, which can hold an objective or draw a volley.
    seat: float = 0.163  # For each passenger.
    support: float = 0.536  # For each point by which it raises the price of its friends.
    # Factors for kinds of model.
    vehicle: float = 0.876
    flyer: float = 0.622
    regiment: float = 0.919
    character: float = 0.705
    monster: float = 0.593


FITTED = Coefficients()
