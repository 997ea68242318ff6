"""What sets the levels apart: each one's weights, and how much it looks at."""

from msgspec import Struct
from msgspec.structs import replace

from game.model.temper import Temper
from game.players.computer.weights import Weights


class Effort(Struct, frozen=True, kw_only=True):
    """How hard a player plans the battle. With no generations it takes its first guess."""

    plans: int = 24  # How many plans there are in each generation.
    generations: int = 3
    guesses: int = 2  # How many guesses at the enemy's plan it plays each of them against.
    replies: int = 0  # How many times it works out the enemy's best answer, and plans again.
    stakes: bool = True  # Whether it works out the victory points that ride on each unit.


NO_SEARCH = Effort(plans=0, generations=0, guesses=1, stakes=False)


class PlayStyle(Struct, frozen=True, kw_only=True):
    """How a player weighs and searches. Effort is counted in candidates, so it plays alike on every machine."""

    weights: Weights = Weights()
    effort: Effort = Effort()
    directions: int = 12  # How many directions it looks in for places to move to.
    wheels: int = 1  # How many of the nearest enemies a regiment thinks of turning to as it advances.
    plans: int = 1  # How many of the best places it plans in full.
    targets: int = 3  # How many of the best targets it measures a volley at.
    plans_attacks: bool = True  # Whether it thinks of its shot and its charge as it moves.
    special_actions: bool = True  # Aimed shots, tank shocks, going to ground, jinks, combat reforms and Death or Glory.
    measures_charges: bool = False  # Whether it measures a charge before it gives up a shot or a run for it.
    teamwork: bool = False  # Whether it plans the army's turn as a whole, and looks at the enemy's reply.


EASY = PlayStyle(
    weights=Weights(
        counting=0,
        next_turn_charge=0,
        preemptive_charge=0,
        running=0,
        fear_of_fire=0,
        fear_of_charges=0,
        line=0,
        facing=0,
        general=0,
        charge_bias=0.15,
        tunnel_vision=3,
    ),
    effort=NO_SEARCH,
    directions=6,
    wheels=0,
    plans_attacks=False,
    special_actions=False,
)
NORMAL = PlayStyle()
HARD = PlayStyle(
    weights=Weights(
        victory_point=0.6,
        survivor_value=0,
        holding_value=0.9,
        stakes=0.6,
        price=0.8,
        bounty=0.9,
        objective_approach=0.7,
        hunt=0.8,
        near_target_bias=2.2,
        min_advance=0.1,
        next_turn_charge=0.25,
        fire=1.15,
        general=0.015,
        anticipation=0.8,
        pinning=0.75,
        objective_swing=0.4,
        target_switch_margin=1.6,
        running=0.35,
        locked_guns=0.4,
        rout=0.45,
        leg_wounds=0.3,
        demolition=0.7,
        fear_of_fire=0.08,
        fear_of_charges=0.1,
        fear_of_flanks=1,
        line=0,
        facing=0.02,
        shelter=7,
        speed_bias=1.5,
    ),
    effort=Effort(plans=32, generations=4, guesses=6, replies=1),
    directions=32,
    wheels=2,
    plans=6,
    targets=6,
    measures_charges=True,
    teamwork=True,
)
EXPERT = replace(HARD, effort=Effort(plans=48, generations=6, guesses=10, replies=2))
# For the sparring partners, which each add their one idea to these.
SINGLE_MINDED = Weights(
    melee=0, next_turn_charge=0, preemptive_charge=0, fear_of_fire=0, fear_of_charges=0, line=0, facing=0, general=0
)


def tempered(style: PlayStyle, temper: Temper) -> PlayStyle:
    """A bold player presses on and shrugs off its losses. A wary one keeps out of harm's way."""
    if temper is Temper.STEADY:
        return style
    usual, bold = style.weights, temper is Temper.BOLD
    weights = replace(
        usual,
        own_losses=usual.own_losses * (0.3 if bold else 2.5),
        min_advance=usual.min_advance * (2 if bold else 0.6),
        fear_of_fire=usual.fear_of_fire * 0.3 if bold else usual.fear_of_fire + 0.2,
        fear_of_charges=usual.fear_of_charges * 0.3 if bold else usual.fear_of_charges + 0.3,
        caution=usual.caution * (1 if bold else 1.5),
        evasion=usual.evasion * (0.6 if bold else 1.4),
        charge_bias=usual.charge_bias + (0.06 if bold else -0.04),
    )
    return replace(style, weights=weights)
