"""Answers that are given for a person: those chosen in advance, and those to questions that are not worth asking."""

from collections.abc import Callable
from typing import TypeAlias

from game.files.settings import StandingAnswer
from game.model import decisions as ask
from game.model.battle import Battle
from game.model.decisions import Decision
from game.model.orders import Accept, Decline, Flee, Order, Pursue
from game.odds.shocks import glories
from game.rules.eligibility import cannot_flee_charge
from game.rules.melee.charge_phase import can_fire_overwatch
from game.rules.melee.reform_options import best_gainful_reform
from game.rules.previews import going_to_ground_helps

# The decisions that can have a standing answer, and their names in the settings.
REACTIONS: dict[type[Decision], str] = {
    ask.GoToGround: "go to ground",
    ask.Overwatch: "overwatch",
    ask.Pursuit: "pursuit",
    ask.LeaveFight: "hit and run",
    ask.Jink: "jink",
    ask.DeathOrGlory: "death or glory",
    ask.CombatReform: "combat reform",
    ask.PlayFirst: "play first",
}
# A charge asks one question, which has a second standing answer.
FLEE = "flee a charge"
REACTION_NAMES = tuple(
    each for name in REACTIONS.values() for each in ((name, FLEE) if name == "overwatch" else (name,))
)

# Gives one person's standing answer to a reaction, by its name. It is asked each time, since answers can change.
StandingAnswers: TypeAlias = Callable[[str], StandingAnswer]


def always_ask(reaction: str) -> StandingAnswer:
    return StandingAnswer.ASK


def standing_order(battle: Battle, decision: Decision, answers: StandingAnswers) -> Order | None:
    """The order that settles the decision for a person, or None if they must be asked."""
    if (reaction := REACTIONS.get(type(decision))) is None:
        return None
    if isinstance(decision, ask.Overwatch):
        return _answer_to_charge(battle, decision, answers(reaction), answers(FLEE))
    acceptances, answer = _ways_to_accept(battle, decision), answers(reaction)
    if not acceptances or answer is StandingAnswer.NEVER:
        return Decline()
    return acceptances[0] if answer is StandingAnswer.ALWAYS and len(acceptances) == 1 else None


def _answer_to_charge(
    battle: Battle, decision: ask.Overwatch, fire: StandingAnswer, flee: StandingAnswer
) -> Order | None:
    """A unit that can fire goes by the answer for overwatch, unless only the answer for fleeing is "always"."""
    unit = battle.units[decision.unit]
    can_fire = can_fire_overwatch(battle, unit, battle.units[decision.charger])
    if can_fire and fire is StandingAnswer.ALWAYS:
        return Accept()
    if flee is StandingAnswer.ALWAYS and not cannot_flee_charge(unit):
        return Flee()
    return Decline() if (fire if can_fire else flee) is StandingAnswer.NEVER else None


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
