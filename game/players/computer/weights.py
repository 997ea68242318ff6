"""The weights by which the computer scores its options. These are the numbers that tuning may change."""

from msgspec import Struct


class Weights(Struct, frozen=True, kw_only=True):
    """Multipliers for scores that are in army points. 0 switches a consideration off. The defaults are `normal`'s."""

    # The plan.
    enemy_losses: float = 0.4  # What the enemy loses over the rest of the battle, besides the victory points.
    own_losses: float = 0.4
    change_of_plan: float = 0.2  # The price of sending a unit somewhere else, in victory points.
    # Objectives.
    victory_point: float = 0.8  # All the victory points still to be won, against the worth of an army.
    survivor_value: float = 0.5  # What an army still counts for when the battle is over, in rounds of scoring.
    counting: float = 1.0  # Having more models than the enemy at an objective, before the last round.
    holding_between_scorings: float = 0.3  # Holding one through the enemy's turn, with a turn to come before scoring.
    holding_value: float = 0.0  # What a unit is worth for the objectives that it holds.
    stakes: float = 0.0  # What a unit is worth for the victory points that ride on it in the plan.
    price: float = 0.4  # With stakes, how much a unit's price still counts.
    objective_approach: float = 1.1  # A turn's march toward an objective, against a round spent holding it.
    hunt: float = 0.6  # A turn's march toward a target, against an attack on it.
    near_target_bias: float = 1.0  # How much a unit prefers a target that is near.
    min_advance: float = 0.14  # The least that a turn's march is worth, against the unit, so that none hangs back.
    survival: float = 0.5  # The last units of a side that is ahead, against an army: to lose them loses the battle.
    errand_approach: float = 0.9  # A turn's march on an errand with no time to spare, against all that it gains.
    detour: float = 150.0  # The metres that a unit on an errand would go to keep clear of an enemy as strong as itself.
    bounty: float = 0.7  # What a unit is worth for the victory points that its loss would give away or forfeit.
    guarding: float = 1.0  # How much a unit prefers a target that is near to whatever its side must protect.
    # Attacks.
    fire: float = 1.0  # The shot that a place offers.
    melee: float = 1.0  # The charge that a place offers.
    next_turn_charge: float = 0.3  # The charge that a place offers in the turn after.
    anticipation: float = 0.0  # With teamwork, how far that is judged after the enemy's expected reply.
    preemptive_charge: float = 0.5  # The charge that an enemy would make, if it is not charged first.
    pinning: float = 0.0  # The objectives that an enemy cannot walk to once it is locked.
    objective_swing: float = 0.0  # The chance that a volley tips the count at an objective in this very turn.
    target_switch_margin: float = 1.3  # How much better a new target must be than the one that a unit has.
    running: float = 0.65  # The run that a place offers.
    locked_guns: float = 0.9  # The fire that a unit loses by being locked in melee.
    rout: float = 0.45  # What a unit loses by falling back.
    leg_wounds: float = 0.0  # What a unit with far to go loses by a wound in the leg of one of its models.
    demolition: float = 0.0  # Razing a building, against the detour that it causes and a volley that it blocks.
    # Threats.
    fear_of_fire: float = 0.1  # Each enemy has other things to attack, so only this much of its threat counts.
    fear_of_charges: float = 0.4
    fear_of_flanks: float = 0.0  # Extra fear of what a charge would gain by meeting a flank or the rear.
    outflanking: float = 0.5  # The chance that an enemy which could get round a regiment's flank will do so.
    other_targets: float = 1.5  # With teamwork, how much an enemy's other targets draw it off.
    caution: float = 1.3  # The most that threats may count, against a turn of the unit's work.
    wariness: float = 0.3  # How far the victory points that ride on a unit add to that work.
    evasion: float = 1.5  # What going to ground saves, against one volley: it lasts for those that follow too.
    # Good order.
    line: float = 0.03  # A regiment with friends at its sides, against its worth.
    facing: float = 0.06  # A regiment with the enemy to its front.
    general: float = 0.03  # Each point of Ld that the general lends.
    # Deployment.
    shelter: float = 10.0  # The metres that it would go for each point of cover save.
    speed_bias: float = 0.0  # How much less a fast unit minds a long way.
    # Mistakes.
    charge_bias: float = 0.0  # Added to every charge, against the charger's worth.
    tunnel_vision: float = 0.0  # How much a near target outshines a better one.
