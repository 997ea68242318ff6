"""The odds of a volley, and of the morale test after it."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.model.battle import Battle
from game.model.orders import Shoot
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.chains import Troops, with_units
from game.odds.chances import of_leadership
from game.odds.losses import Losses, chain_for, losses_of, steadily
from game.rules.attacks import Attack
from game.rules.leadership import leadership, shaken_by
from game.rules.ranging import as_firer
from game.rules.shooting import aim, aim_if_grounded


def shot_odds(battle: Battle, order: Shoot, evading: bool = False) -> Losses | Refusal:
    """What this order may do, or why it cannot be given. `evading` supposes that the target goes to ground or jinks."""
    volley = aim_if_grounded(battle, order) if evading else aim(battle, order)
    if isinstance(volley, Refusal):
        return volley
    return volley_odds(battle, volley.attacks, as_firer(battle, battle.units[order.unit]), battle.target(order.target))


def volley_odds(battle: Battle, attacks: Sequence[Attack], firer: Unit, target: Unit) -> Losses:
    """What these attacks may do to the target. It flees as it would if nothing more were fired at it in this phase."""
    chain = chain_for(battle, attacks, firer, target)
    losses = losses_of(chain, chances := chain.after(attacks))
    if not isinstance(chain, Troops):
        return losses
    fails = {} if target.fleeing else morale(battle, chain, target.lost_this_phase)
    flees = math.fsum(losses.lost[count] * chance for count, chance in fails.items())
    return replace(losses, flees=flees, wounds=chain.wounds_lost(chances))


def morale(battle: Battle, chain: Troops, already: int) -> dict[int, float]:
    """For each loss that calls for a morale test, on top of those `already` lost, the chance that it is failed."""
    size = len(chain.unit.models) + already
    counts = [count for count in range(chain.fallen[-1] + 1) if shaken_by(already + count, of=size)]

    return {count: 1 - of_leadership(Ld) for count, Ld in leaderships(battle, chain, counts).items()}


def leaderships(battle: Battle, chain: Troops, counts: Sequence[int]) -> dict[int, int]:
    """The Ld on which the survivors would test after each of these losses, which go from least to most."""

    def after(count: int) -> int:
        unit = chain.unit_in(chain.state_of(count))
        return leadership(with_units(battle, unit), unit).value

    return steadily(counts, after)
