"""Which decisions are a unit's reactions, and what is recorded when one is answered without asking the player."""

from game.model import decisions as ask
from game.model.battle import Battle
from game.model.decisions import Decision
from game.model.events import AnsweredUnasked, Reaction
from game.model.orders import Decline, Flee, Order
from game.rules.melee.charge_phase import can_fire_overwatch

REACTION_OF: dict[type[Decision], Reaction] = {
    ask.GoToGround: Reaction.GO_TO_GROUND,
    ask.Overwatch: Reaction.OVERWATCH,
    ask.Pursuit: Reaction.PURSUIT,
    ask.LeaveFight: Reaction.HIT_AND_RUN,
    ask.Jink: Reaction.JINK,
    ask.DeathOrGlory: Reaction.DEATH_OR_GLORY,
    ask.CombatReform: Reaction.COMBAT_REFORM,
}


def answered_unasked(battle: Battle, decision: ask.Reacting, answer: Order) -> AnsweredUnasked:
    """The event for this answer. A charged unit that cannot fire has only the choice of fleeing."""
    if isinstance(decision, ask.Overwatch):
        flees = isinstance(answer, Flee)
        if flees or not can_fire_overwatch(battle, battle.units[decision.unit], battle.units[decision.charger]):
            return AnsweredUnasked(decision.unit, Reaction.FLEE, flees)
    return AnsweredUnasked(decision.unit, REACTION_OF[type(decision)], not isinstance(answer, Decline))
