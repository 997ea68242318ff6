"""The odds of a whole order to shoot, for every unit that it may hit."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.geometry.shapes.points import within
from game.model.battle import Battle
from game.model.orders import Shoot
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.area_hits import hit_chances
from game.odds.losses import Losses
from game.odds.volleys import volley_odds
from game.rules.distance_rolls import EXPLOSION_RADIUS
from game.rules.morale.leadership import leadership
from game.rules.shooting.shooting_phase import check_shot, volley_if_grounded
from game.rules.shooting.split_fire import for_each_target
from game.rules.shooting.targeting import as_firer
from game.rules.wounds.attacks import Attack

_WIDEST_EXPLOSION = max(map(EXPLOSION_RADIUS.metres, EXPLOSION_RADIUS.outcomes))


def order_odds(battle: Battle, order: Shoot, evading: bool = False) -> dict[int, Losses] | Refusal:
    """What this order may do to each unit, by id and with its targets first, or why it cannot be given.

    `evading` supposes that the order's own `target` goes to ground or jinks.
    """
    unit, attacks = battle.units[order.unit], list[Attack]()
    for each in for_each_target(unit, order):
        evades = evading and each.target == order.target
        if isinstance(volley := volley_if_grounded(battle, each) if evades else check_shot(battle, each), Refusal):
            return volley
        attacks += volley.attacks
    return attacks_odds(battle, attacks, as_firer(battle, unit))


def attacks_odds(battle: Battle, attacks: Sequence[Attack], firer: Unit) -> dict[int, Losses]:
    """What one unit's attacks may do to their targets, and to anyone else whom a blast or a flame may touch."""
    strays = (id for attack in attacks if attack.template for id in hit_chances(battle, attack))
    units = [battle.target(id) for id in dict.fromkeys([*(attack.target for attack in attacks), *strays])]
    odds = {unit.id: volley_odds(battle, attacks, firer, unit) for unit in units}
    for unit in units:
        if any(other is not unit and _bears_on(battle, other, odds[other.id], unit, odds[unit.id]) for other in units):
            odds[unit.id] = replace(odds[unit.id], exact=False)
    return odds


def _bears_on(battle: Battle, unit: Unit, losses: Losses, other: Unit, its_losses: Losses) -> bool:
    """Whether what may befall one unit changes another's odds: by exploding, by falling down round it, or by taking
    away the Ld that it lends.
    """
    if other.holds and other.holds.id == unit.id:
        return losses.wiped_out > 0
    if losses.hull and losses.hull.explodes and within(unit.gap_to(other), _WIDEST_EXPLOSION):
        return True
    if not (its_losses.flees or its_losses.pinned) or unit.side != other.side or not losses.wiped_out:
        return False
    return leadership(battle.with_unit(replace(unit, models=(), block=None)), other) != leadership(battle, other)
