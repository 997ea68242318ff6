"""What follows once a volley or a round of blows is over: spent weapons, wrecks, fallen bridges and pinning."""

from game.model.battle import Battle
from game.model.events import KindOfTest, WeaponSpent, WentToGround
from game.model.units import Grounded, Unit
from game.rules.bridges import lose_those_on
from game.rules.morale.leadership import take_leadership_test
from game.rules.umpire import Umpire
from game.rules.vehicles.explosions import resolve_wrecks


def resolve_aftermath(umpire: Umpire) -> None:
    """Sees to all that the attacks since the last call have left to be done."""
    _spend_weapons(umpire)
    ruins, umpire.fresh_ruins = umpire.fresh_ruins, []
    lose_those_on(umpire, ruins)
    resolve_wrecks(umpire)
    pinned, umpire.under_pinning_fire = umpire.under_pinning_fire, []
    for id in dict.fromkeys(pinned):
        if can_be_pinned(unit := umpire.unit(id)) and not take_leadership_test(umpire, id, KindOfTest.PINNING):
            umpire.record(WentToGround(id, _how_pinned(umpire.battle, unit)))


def can_be_pinned(unit: Unit) -> bool:
    """Whether the unit tests when it loses a model to a pinning weapon."""
    return unit.on_table and not (unit.vehicle or unit.fleeing or unit.locked or unit.grounded or unit.holds)


def _how_pinned(battle: Battle, unit: Unit) -> Grounded:
    """A unit that is pinned in its own turn has lost that one, and gets up for the next. Any other loses its next."""
    return Grounded.PINNED if unit.side == battle.side else Grounded.DROPPED


def _spend_weapons(umpire: Umpire) -> None:
    attacks, umpire.fresh_attacks = umpire.fresh_attacks, []
    for attack in attacks:
        if (weapon := attack.weapon) and any(rule.one_use for rule in attack.rules):
            bearers = (model for model in umpire.unit(attack.unit).models if model.id in attack.models)
            used = tuple(m.id for m in bearers if any(each.key == weapon.key for each in m.profile.weapons))
            if used:
                umpire.record(WeaponSpent(attack.unit, used, weapon))
