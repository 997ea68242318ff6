"""The odds of an order, a spell or a war cry."""

from itertools import product

from msgspec import Struct

from game.model.battle import Battle
from game.model.orders import Cast
from game.model.profiles import Power
from game.model.refusals import Refusal
from game.model.rolls import DIE_FACES
from game.model.units import Unit
from game.odds.areas import attacks_odds
from game.odds.chances import leadership_chance
from game.odds.losses import Losses
from game.rules.powers.casters import check_cast, parts_of
from game.rules.powers.casting import BACKFIRE, command_test, passes_cast
from game.rules.powers.effects import with_effect
from game.rules.powers.weapons import as_armed, power_volley
from game.rules.shooting.volleys import Volley
from game.rules.wounds.attacks import Attack

_THROWS = tuple(product(DIE_FACES, repeat=2))


class PowerOdds(Struct, frozen=True):
    """The chance that a power `works`, and that it `backfires` and so costs its caster 1 W.

    If it has a weapon, `attacks` are what that fires, and `losses` what it does to each unit, by id, once it works.
    """

    works: float
    backfires: float
    attacks: tuple[Attack, ...] = ()
    losses: dict[int, Losses] = {}


def cast_chance(battle: Battle, unit: Unit, power: Power) -> float:
    """The chance that a model of this unit passes the roll for the power."""
    if power.cast is None:
        return leadership_chance(command_test(battle, unit))
    return sum(passes_cast(dice, power.cast) for dice in _THROWS) / len(_THROWS)


def backfire_chance(power: Power) -> float:
    return 0.0 if power.cast is None else _THROWS.count(BACKFIRE) / len(_THROWS)


def power_odds(battle: Battle, order: Cast) -> PowerOdds | Refusal:
    """What this power may do, or why it cannot be tried."""
    if refusal := check_cast(battle, order):
        return refusal
    unit, caster, power, target = parts_of(battle, order)
    works, backfires = cast_chance(battle, unit, power), backfire_chance(power)
    if not power.weapon:
        return PowerOdds(works, backfires)
    # Whatever else the power does to the target comes before its weapon.
    if (changed := with_effect(target, power, unit.side)) is not target:
        battle = battle.with_unit(changed)
    volley = power_volley(battle, unit.id, caster.id, power, target.id)
    assert isinstance(volley, Volley)
    losses = attacks_odds(battle, volley.attacks, as_armed(unit, caster, power))
    return PowerOdds(works, backfires, volley.attacks, losses)
