"""Every number that tuning may change, and what sets the levels apart."""

from msgspec import Struct


class Weights(Struct, frozen=True, kw_only=True):
    """Scores are in army points. Each of these is a multiplier, and 0 switches its consideration off."""

    point: float = 0.9  # All the victory points still to be won, against the worth of an army.
    haste: float = 1.4  # A turn's march toward an objective, against a round spent holding it.
    hunt: float = 0.6  # A turn's march toward a quarry, against an attack on it.
    keenness: float = 0.14  # The least that a turn's march is worth, against the unit: one that hangs back is wasted.
    patience: float = 0.85  # Each later round, against the one before.
    fire: float = 1.0  # The shot that a place offers.
    melee: float = 1.0  # The charge that a place offers.
    fear_of_fire: float = 0.15  # Each enemy has other things to attack, so only this much of its threat counts.
    fear_of_charges: float = 0.3
    silence: float = 0.7  # The fire that a unit loses by being locked in melee.
    rout: float = 0.45  # What a unit loses by falling back.
    line: float = 0.03  # A regiment with friends at its sides, against its worth.
    facing: float = 0.06  # A regiment with the enemy to its front.
    general: float = 0.012  # Each point of Ld that the general lends.
    massing: float = 0.0  # How much more of the army deploys for each of the nearer objectives.
    shelter: float = 10.0  # The metres that a unit gives up in deploying, for each point of cover save.
    bravado: float = 0.0  # Added to every charge, against the charger's worth.
    tunnel_vision: float = 0.0  # How much a near target outshines a better one.


class Style(Struct, frozen=True, kw_only=True):
    """How much a player looks at. Effort is counted in candidates, so it plays alike on every machine."""

    weights: Weights = Weights()
    directions: int = 12  # In which it looks for places to move to.
    plans: int = 1  # How many of the best places it plans in full.
    targets: int = 3  # How many of the best targets it measures a volley at.
    foresight: bool = True  # Whether it thinks of its shot and its charge as it moves.
    tricks: bool = True  # Aimed shots, tank shocks, going to ground, jinks, combat reforms and Death or Glory.
    teamwork: bool = False  # Whether it plans the army's turn as a whole, and looks at the enemy's reply.


EASY = Style(
    weights=Weights(fear_of_fire=0, fear_of_charges=0, line=0, facing=0, general=0, bravado=0.15, tunnel_vision=3),
    directions=6,
    foresight=False,
    tricks=False,
)
NORMAL = Style()
HARD = Style(
    weights=Weights(fear_of_fire=0.35, fear_of_charges=0.5, massing=2.0),
    directions=20,
    plans=3,
    targets=6,
    teamwork=True,
)
