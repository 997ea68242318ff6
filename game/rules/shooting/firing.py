"""Rolls everything that a unit fires at once: its blasts and flames first, and then its other weapons."""

from collections.abc import Sequence

from game.model.events import OpenedFire, SmokeFired
from game.model.units import Unit
from game.rules.areas.area_fire import AreaFire
from game.rules.shooting.volleys import Volley
from game.rules.umpire import Umpire
from game.rules.wounds.aftermath import resolve_aftermath
from game.rules.wounds.attack_dice import resolve_attack
from game.rules.wounds.wound_allocation import allocation_order


def fire_volleys(umpire: Umpire, firer: Unit, volleys: Sequence[tuple[Volley, OpenedFire | SmokeFired | None]]) -> None:
    """Fires one unit's volleys, each with the event that announces it, if any. See `as_firer` for the `firer`."""
    before, area_fire = umpire.battle, AreaFire(umpire, firer)
    for volley, opening in volleys:
        if volley.area_attacks:
            if opening:
                umpire.record(opening)
            area_fire.land(volley.area_attacks)
    area_fire.take_hits()
    for volley, opening in volleys:
        if not (attacks := volley.plain_attacks):
            continue
        target = before.target(attacks[0].target)
        # After another target's blasts, the log must say again who is being shot at.
        announced = len(volleys) == 1 and volley.area_attacks
        if opening and not announced and umpire.unit(target.id).models and umpire.unit(firer.id).models:
            umpire.record(opening)
        victims = allocation_order(target, [firer], attacks[0].exposed)
        for attack in attacks:
            resolve_attack(umpire, attack, victims)
    resolve_aftermath(umpire)
