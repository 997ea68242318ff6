"""All the danger that a unit would be in where a move leaves it."""

from typing import NamedTuple

from game.geometry.paths.cancellation import check_cancelled
from game.model.battle import Battle
from game.model.units import Unit
from game.odds.charges import ChargeOdds
from game.odds.danger.charges import ChargeThreat, charge_threats
from game.odds.danger.fire import FireThreat, fire_threats
from game.odds.danger.next_turn import facing_the_enemy
from game.odds.losses import Losses


class ChargeDanger(NamedTuple):
    """A charge, its odds against the target's overwatch, and about what the target would lose in the first round."""

    threat: ChargeThreat
    odds: ChargeOdds
    losses: Losses


class Danger(NamedTuple):
    """`chargers` has a list for each enemy unit, with a charge for each side that it could hit. The worst are first."""

    chargers: list[list[ChargeDanger]]
    fire: list[FireThreat]


def danger_to(battle: Battle, unit: Unit) -> Danger:
    """What the enemy could do to the unit in its next turn. It may be a copy that stands where a move would end."""
    if not (turn := facing_the_enemy(battle, unit)) or not (target := turn.units[unit.id]).on_table:
        return Danger([], [])

    def harm(charge: ChargeDanger) -> tuple[float, float]:
        losses = charge.losses
        share = losses.hull.mean / target.wounds if losses.hull else losses.mean / len(target.models)
        return charge.odds.arrives * (share + losses.flees), charge.odds.arrives

    charges = []
    for threat in charge_threats(turn, target):
        check_cancelled()
        charges.append(ChargeDanger(threat, threat.forecast.odds(), threat.forecast.rough_fight().defender))
    chargers: dict[int, list[ChargeDanger]] = {}
    for charge in sorted(charges, key=harm, reverse=True):
        chargers.setdefault(charge.threat.charger.id, []).append(charge)
    return Danger(list(chargers.values()), fire_threats(turn, target))
