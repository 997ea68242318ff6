"""The odds of fleeing a charge, found by playing each distance that the dice can give."""

import math
from collections import Counter
from contextlib import suppress

from msgspec import Struct

from game.model.battle import Battle
from game.model.events import DangerTested, KindOfTest, MoveKind
from game.model.orders import Charge
from game.odds.chances import leadership_chance
from game.odds.charges import charge_odds
from game.rules.dice import Dice, Purpose
from game.rules.distance_rolls import distance_roll
from game.rules.missions.victory import BattleOver
from game.rules.morale.falling_back import flee_charge
from game.rules.morale.leadership import leadership_test
from game.rules.umpire import Umpire


class FleeOdds(Struct, frozen=True):
    """The four ways that fleeing a charge can end, which add up to 1.

    The unit `escapes`, or is reached and `turns` to fight, or is reached and `run_down`, or is `lost` over an edge or
    for want of a way out. `rallies` is the chance that one which has escaped passes its next test to rally, if nothing
    else moves. It is not `exact` if dangerous ground or a climb may come into it.
    """

    escapes: float
    turns: float
    run_down: float
    lost: float
    rallies: float
    exact: bool = True

    @property
    def reached(self) -> float:
        return self.turns + self.run_down

    @property
    def destroyed(self) -> float:
        return self.run_down + self.lost


def flee_odds(battle: Battle, order: Charge) -> FleeOdds:
    """The odds if the target of this charge flees. It does not ask whether the target may."""
    target = battle.units[order.target]
    distance = distance_roll(MoveKind.FALL_BACK, target)
    rolls = {distance.pips(faces): faces for faces in distance.outcomes}
    ways = Counter(map(distance.pips, distance.outcomes))
    each = [(ways[pips] / ways.total(), _with_roll(battle, order, faces)) for pips, faces in rolls.items()]
    escapes = math.fsum(chance * odds.escapes for chance, odds in each)
    return FleeOdds(
        escapes=escapes,
        turns=math.fsum(chance * odds.turns for chance, odds in each),
        run_down=math.fsum(chance * odds.run_down for chance, odds in each),
        lost=math.fsum(chance * odds.lost for chance, odds in each),
        rallies=escapes and math.fsum(chance * odds.escapes * odds.rallies for chance, odds in each) / escapes,
        exact=all(odds.exact for _, odds in each),
    )


def _with_roll(battle: Battle, order: Charge, faces: tuple[int, ...]) -> FleeOdds:
    """The odds once the unit has fallen back by these dice, with no mishap on the way."""
    dice = Dice(0)
    dice.force(Purpose.FALL_BACK, *faces)
    dice.force(Purpose.DANGER, *[6] * 8 * len(battle.units[order.target].models))
    umpire = Umpire(battle, dice)
    with suppress(BattleOver):
        flee_charge(umpire, order.target, order.unit)
    if not (target := umpire.unit(order.target)).models:
        return FleeOdds(0.0, 0.0, 0.0, 1.0, 0.0)
    charge = charge_odds(umpire.battle, order, fired_on=False)
    rallies = leadership_chance(leadership_test(umpire.battle, target, KindOfTest.RALLY))
    exact = charge.exact and not any(isinstance(event, DangerTested) for event in umpire.events)
    return FleeOdds(1 - charge.arrives, charge.arrives - charge.runs_down, charge.runs_down, 0.0, rallies, exact)
