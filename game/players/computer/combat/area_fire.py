"""Weighing blasts and flames: the orders that bring them to bear, and whom else they may hit."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.model.battle import NEUTRAL
from game.model.orders import Shoot
from game.model.units import Unit
from game.odds.area_hits import attacks_on, hit_chances
from game.players.computer.evaluation.shooting_estimate import expected_damage, spare_area_weapons
from game.players.computer.evaluation.situation import Situation
from game.rules.shooting.special_shots import has_special_shots
from game.rules.shooting.volleys import Volley, guns
from game.rules.special.weapon_area import area_of, lays_smoke
from game.rules.wounds.attacks import Attack

# A friend's loss counts for this much more than an enemy's, since the friend may run as well.
_OWN_LOSSES = 1.5


def area_orders(situation: Situation, unit: Unit, enemy: Unit) -> list[Shoot]:
    """The orders that throw a grenade at the enemy, or fire a blast or a flame that a model keeps as a spare."""
    if not has_special_shots(unit):
        return []
    order, gap = Shoot(unit.id, enemy.id), situation.battle.carrier_of(unit).gap_to(enemy)
    thrown = [gun.key for gun in guns(unit) if gun.thrown and not lays_smoke(gun) and gap <= gun.range]
    spares = (each for profile, _ in situation.stats(unit).groups for each in spare_area_weapons(profile))
    ahead = dict.fromkeys(keys for gun, keys in spares if gap <= gun.range)
    return [*(replace(order, grenade=key) for key in thrown), *(replace(order, withheld=keys) for keys in ahead)]


def without_blasts(unit: Unit, order: Shoot) -> Shoot:
    """The same order, with every blast held back."""
    blasts = (gun.key for gun in guns(unit) if (area := area_of(gun)) and not area.flame)
    return replace(order, withheld=tuple(dict.fromkeys((*order.withheld, *blasts))), grenade=None)


def endangers_friends(situation: Situation, volley: Volley) -> bool:
    return any(unit.side == situation.side for unit in _within_reach(situation, volley.area_attacks))


def worth_of_strays(situation: Situation, volley: Volley, target: Unit) -> float | None:
    """What a volley's blasts and flames gain or lose by hitting others than their target.

    It is None if they can be expected to cost their own side more than the enemy.
    """
    if not (attacks := volley.area_attacks):
        return 0.0
    worth = balance = 0.0
    for unit in _within_reach(situation, attacks):
        stats, friend = situation.stats(unit), unit.side == situation.side
        share = expected_damage(attacks_on(situation.battle, attacks, unit), stats)
        balance += share * stats.worth * (-1 if friend else 1)
        if unit.id != target.id:
            worth += share * float(situation.unit_values[unit.id]) * (-_OWN_LOSSES if friend else 1)
    return None if balance < 0 else worth


def _within_reach(situation: Situation, attacks: Sequence[Attack]) -> list[Unit]:
    battle = situation.battle
    ids = dict.fromkeys(id for attack in attacks for id in hit_chances(battle, attack))
    return [unit for unit in map(battle.target, ids) if unit.side != NEUTRAL]
