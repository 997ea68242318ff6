"""Choosing an order, a spell or a war cry."""

from collections.abc import Callable
from functools import cache, partial, reduce

from game.i18n import tr, tr_name
from game.model.apply import apply
from game.model.battle import Battle, Phase
from game.model.orders import Cast
from game.model.profiles import Power
from game.model.units import Unit
from game.odds.powers import PowerOdds, power_odds
from game.players.computer.evaluation.power_estimate import Outlook, backfire_cost, harm_value, rally_value
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.move_choice import score_candidates
from game.players.computer.strategy.assignments import Assignment
from game.players.options import Option, ranked
from game.rules.eligibility import cannot_make_extra_move, cannot_move
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners import planner_for
from game.rules.powers.casters import PowerChoice, casts_of, parts_of, power_choices
from game.rules.powers.effects import healing, with_effect
from game.rules.shooting.volleys import guns
from game.text.quantities import percent, points_text

# A power that is worth fewer points than this is not worth the watching.
_TRIFLE = 0.3
# Beyond about so many metres from its enemy, a unit is unlikely to be the best target.
_NEAR = 120.0


def power_options(situation: Situation, unit: Unit, assignment: Callable[[Unit], Assignment]) -> list[Option]:
    """Lists the unit's powers that are worth using now, each on its likeliest targets, the best first.

    In the Movement phase a model uses its power only if it is best used before the target's move.
    """
    battle, choices = situation.battle, power_choices(unit)
    moving = battle.phase is Phase.MOVEMENT
    early = {order for choice in choices for order in _before_a_move(battle, choice)} if moving else set()
    if moving and not early:
        return []
    appraiser = _Appraiser(situation, assignment)
    orders = dict.fromkeys(order for choice in choices for order in appraiser.shortlist(choice, early))
    options = ranked([option for option in map(appraiser.option, orders) if option.value > _TRIFLE])
    return options if not moving or (options and options[0].order in early) else []


def _helped(battle: Battle, unit: Unit, power: Power, side: int) -> Unit:
    """The unit with the power's lasting effect and its healing."""
    return with_effect(reduce(apply, healing(unit, power.heal), battle).units[unit.id], power, side)


def _speed_gain(battle: Battle, unit: Unit, power: Power) -> float:
    """How much farther a friend could go in this phase, for the power."""
    after = _helped(battle, unit, power, battle.side)
    if battle.phase is not Phase.MOVEMENT or unit.side != battle.side or after is unit or cannot_move(after):
        return 0.0
    return min(filter(None, allowances(after))) - min(filter(None, allowances(unit)), default=0.0)


def _before_a_move(battle: Battle, choice: PowerChoice) -> list[Cast]:
    power = choice.power
    if not (power.rally or power.heal or "move" in dict(power.stats)):
        return []
    targets = ((order, battle.units[order.target]) for order in casts_of(battle, choice))
    return [order for order, unit in targets if (power.rally and unit.fleeing) or _speed_gain(battle, unit, power) > 0]


class _Appraiser:
    """Values powers. Each target's outlook without a power is worked out only once."""

    def __init__(self, situation: Situation, assignment: Callable[[Unit], Assignment]) -> None:
        self._situation, self._battle, self._assignment = situation, situation.battle, assignment
        self._outlook = cache(lambda id: Outlook(situation, situation.battle.units[id]))

    def shortlist(self, choice: PowerChoice, early: set[Cast]) -> list[Cast]:
        """The power on the few targets that look best, and on any that cannot wait."""
        orders = sorted(casts_of(self._battle, choice), key=partial(self._promise, choice.power), reverse=True)
        most = self._situation.style.targets // 2 + 1
        return [order for rank, order in enumerate(orders) if rank < most or order in early]

    def _promise(self, power: Power, order: Cast) -> float:
        """A rough guess that ranks a power's targets: the dear ones that are in the thick of it, or in a hurry."""
        target = self._battle.units[order.target]
        worth = self._situation.stats(target).worth
        if (power.rally and target.fleeing) or power.weapon or power.heal:
            return worth
        if power.move:
            return self._assignment(target).cost_per_metre
        gap = min((target.gap_to(enemy) for enemy in self._battle.enemies(target)), default=0.0)
        if "BS" in dict(power.stats) or guns(with_effect(target, power, self._battle.side)) != guns(target):
            return self._situation.firepower(target)
        return worth / (1 + (gap / _NEAR) ** 2) * (1 + target.locked) / 2

    def option(self, order: Cast) -> Option:
        unit, caster, power, target = parts_of(self._battle, order)
        odds = power_odds(self._battle, order)
        assert isinstance(odds, PowerOdds)
        gain = self._gain(power, target) + harm_value(self._situation, odds.losses)
        why = tr(
            "Try {power} on {target}: {chance} to work, and worth {points} if it does.",
            power=tr_name(power.name),
            target=tr_name(target.name),
            chance=percent(odds.works),
            points=points_text(round(gain)),
        )
        return Option(odds.works * gain - odds.backfires * backfire_cost(self._situation, unit, caster), order, why)

    def _gain(self, power: Power, target: Unit) -> float:
        """What the power's effects on its target are worth, all but its weapon."""
        situation, battle = self._situation, self._battle
        changed, gain = with_effect(target, power, situation.side), 0.0
        if changed.models != target.models:
            gain += Outlook(situation, changed).gain_over(self._outlook(target.id))
        helped = _helped(battle, target, power, situation.side)
        if power.heal:
            gain += situation.stats(helped).worth - situation.stats(changed).worth
        if power.rally and target.fleeing:
            gain += rally_value(situation, target)
        if target.side != situation.side:
            return -gain
        if faster := _speed_gain(battle, target, power):
            gain += faster * self._assignment(target).cost_per_metre
        return gain + (self._extra_move(helped, power.move) if power.move else 0.0)

    def _extra_move(self, unit: Unit, metres: float) -> float:
        """How much better than its own is the best place that the unit could reach."""
        if cannot_make_extra_move(unit):
            return 0.0
        planner = planner_for(self._battle.with_unit(unit), unit, metres)
        scores = score_candidates(self._situation, planner, self._assignment(unit))[1]
        return float(scores.max() - scores[0])
