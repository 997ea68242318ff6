"""Answers that are given for a person: those chosen in advance, and those to questions that are not worth asking."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from game.files.settings import StandingAnswer
from game.model import decisions as ask
from game.model.battle import Battle
from game.model.decisions import Decision
from game.model.events import Reaction
from game.model.orders import Accept, Decline, Flee, Order, Pursue, ReactionAnswer, Unasked
from game.odds.losses import Losses
from game.odds.shocks import glories
from game.odds.volleys import shot_odds
from game.players.computer.evaluation.unit_stats import model_value, stats_of
from game.players.computer.levels import Hard
from game.players.options import ranked
from game.rules.eligibility import cannot_flee_charge
from game.rules.melee.charge_phase import can_fire_overwatch
from game.rules.melee.reform_options import best_gainful_reform
from game.rules.previews import going_to_ground_helps
from game.rules.reactions import REACTION_OF

_PLAY_FIRST = "play first"
# The decisions that can have a standing answer, and their names in the settings.
REACTIONS: dict[type[Decision], str] = {kind: each.value for kind, each in REACTION_OF.items()} | {
    ask.PlayFirst: _PLAY_FIRST
}
# A charge asks one question, which has a second standing answer: that for fleeing.
REACTION_NAMES = (*(each.value for each in Reaction), _PLAY_FIRST)

# "When it matters" asks a person at most so many times in a battle.
MOST_PROMPTS = 12
# What a reaction must put at stake to matter, as a share of the army's points. It is doubled once half the prompts are
# used, to keep the rest for the weightiest.
_STAKE = 0.005

# Gives one person's standing answer to a reaction, by its name. It is asked each time, since answers can change.
StandingAnswers: TypeAlias = Callable[[str], StandingAnswer]


class _Judgement(NamedTuple):
    """The better answer by the odds, and whether the person would want to choose for themselves."""

    best: Order
    matters: bool


def always_ask(reaction: str) -> StandingAnswer:
    return StandingAnswer.ASK


def when_it_matters(reaction: str) -> StandingAnswer:
    return StandingAnswer.WHEN_IT_MATTERS


def standing_order(battle: Battle, decision: Decision, answers: StandingAnswers, prompts: int = 0) -> Order | None:
    """The order that settles the decision for a person, or None if they must be asked.

    `prompts` is how often "when it matters" has asked them in this battle.
    """
    if (reaction := REACTIONS.get(type(decision))) is None:
        return None
    if isinstance(decision, ask.Overwatch):
        return _answer_to_charge(battle, decision, answers(reaction), answers(Reaction.FLEE), prompts)
    acceptances, answer = _ways_to_accept(battle, decision), answers(reaction)
    if not acceptances or answer is StandingAnswer.NEVER:
        return Decline()
    if answer is StandingAnswer.WHEN_IT_MATTERS and isinstance(decision, ask.Reacting):
        return _unless_it_matters(_judge(battle, decision, acceptances, prompts), prompts)
    return acceptances[0] if answer is StandingAnswer.ALWAYS and len(acceptances) == 1 else None


def _answer_to_charge(
    battle: Battle, decision: ask.Overwatch, fire: StandingAnswer, flee: StandingAnswer, prompts: int
) -> Order | None:
    """A unit that can fire goes by the answer for overwatch, unless only the answer for fleeing is "always"."""
    unit = battle.units[decision.unit]
    can_fire = can_fire_overwatch(battle, unit, battle.units[decision.charger])
    may_flee = not cannot_flee_charge(unit) and flee is not StandingAnswer.NEVER
    if can_fire and fire is StandingAnswer.ALWAYS:
        return Accept()
    if may_flee and flee is StandingAnswer.ALWAYS:
        return Flee()
    answer = fire if can_fire else flee
    if answer is not StandingAnswer.WHEN_IT_MATTERS:
        return Decline() if answer is StandingAnswer.NEVER else None
    if not may_flee:
        return Unasked(Accept() if can_fire else Decline())
    if flee is StandingAnswer.ASK:
        return None
    return _unless_it_matters(_judge(battle, decision, [Flee()], prompts), prompts)


def _ways_to_accept(battle: Battle, decision: Decision) -> list[Order]:
    """The orders that say yes to a reaction: none if it can gain nothing, and several if a person must choose."""
    match decision:
        case ask.GoToGround() | ask.Jink():
            return [Accept()] if going_to_ground_helps(battle, decision.shot) else []
        case ask.DeathOrGlory():
            best_first = glories(battle, battle.units[decision.unit], decision.tank)
            return [best_first[0][0]] if best_first else []
        case ask.CombatReform():
            reform = best_gainful_reform(battle, battle.units[decision.unit])
            return [reform] if reform else []
        case ask.Pursuit():
            return [Pursue(target) for target in decision.targets]
    return [Accept()]


def _unless_it_matters(judgement: _Judgement, prompts: int) -> Order | None:
    assert isinstance(judgement.best, ReactionAnswer)
    return None if judgement.matters and prompts < MOST_PROMPTS else Unasked(judgement.best)


def _judge(battle: Battle, decision: ask.Reacting, acceptances: list[Order], prompts: int) -> _Judgement:
    """What costs nothing is simply done. What costs a turn, ground or a life is asked if it might be worth that."""
    if isinstance(decision, ask.CombatReform):
        return _Judgement(acceptances[0], matters=True)
    if isinstance(decision, ask.Pursuit) and len(acceptances) == 1:
        return _Judgement(acceptances[0], matters=False)
    # This level also weighs what a unit's losses would cost in objectives.
    options = ranked(Hard().options(battle, decision))
    best = options[0].order
    army = math.fsum(model_value(model) for unit in battle.army(decision.side) for model in unit.entry.models)
    stake = _STAKE * army * (1 if 2 * prompts < MOST_PROMPTS else 2)
    if isinstance(decision, ask.Pursuit):
        return _Judgement(best, matters=True)
    if isinstance(decision, ask.GoToGround | ask.Jink):
        if battle.next_turn_of(decision.side) >= 2 * battle.field.rounds:
            return _Judgement(best, matters=False)
        return _Judgement(best, best in acceptances or points_spared(battle, decision) >= stake)
    # The computer values standing fast at 0.
    bold = (option for option in options if type(option.order) is type(acceptances[0]))
    return _Judgement(best, matters=any(option.value > -stake for option in bold))


def points_spared(battle: Battle, decision: ask.GoToGround | ask.Jink) -> float:
    """The points' worth of losses that going to ground, or a jink, can be expected to save, by the exact odds."""
    unit = battle.units[decision.unit]

    def wounds_lost(evading: bool) -> float:
        odds = shot_odds(battle, decision.shot, evading)
        assert isinstance(odds, Losses)
        if odds.wounds is not None:
            return odds.wounds
        return math.fsum(count * chance for count, chance in enumerate(odds.spread))

    return (wounds_lost(False) - wounds_lost(True)) / unit.wounds * stats_of(battle, unit).worth
