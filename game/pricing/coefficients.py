"""The numbers in the formula for a fair price. `python -m tools.pricing.fit --write` fits them to battles."""

from msgspec import Struct


class Coefficients(Struct, frozen=True, cache_hash=True):
    scale: float = 4.582  # Points for each unit of worth.
    # Powers to which the measures are raised.
    attack: float = 0.687
    toughness: float = 0.44
    pace: float = 0.169
    nerve: float = 0.154
    closing: float = 0.422  # Of pace, in melee alone.
    range: float = 0.822  # Of a range's share of the table's depth, to give the chance of a target within it.
    # Weights, against direct fire from a standing model.
    moving: float = 0.588
    area: float = 0.843
    indirect: float = 2.379
    melee: float = 0.263
    # What is added.
    body: float = 0.539  # For counting at an objective.
    unit: float = 2.833  # For each separate unit, which can hold an objective or draw a volley.
    seat: float = 0.164  # For each passenger.
    support: float = 0.518  # For each point by which it raises the price of its friends.
    # Factors for kinds of model.
    vehicle: float = 0.894
    flyer: float = 0.645
    regiment: float = 0.96
    character: float = 0.735
    monster: float = 0.588


FITTED = Coefficients()
