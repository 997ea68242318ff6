"""Which hand answers which decision."""

from collections.abc import Callable

from game.model import decisions as ask
from game.model.battle import Phase
from game.model.decisions import Decision
from game.ui.hands.charging import Charging
from game.ui.hands.deploying import Deploying
from game.ui.hands.hand import Desk, Hand
from game.ui.hands.moving import Moving, MovingOn
from game.ui.hands.reacting import ChoosingFirst, ChoosingFoe, Defying, Ducking, Overwatching, Pursuing
from game.ui.hands.reforming import CombatReforming, FormingUp
from game.ui.hands.shooting import Shooting

_PHASES: dict[Phase, Callable[[Desk, ask.Act], Hand]] = {
    Phase.MOVEMENT: Moving,
    Phase.SHOOTING: Shooting,
    Phase.CHARGE: Charging,
}


def hand_for(desk: Desk, decision: Decision | None) -> Hand:
    match decision:
        case None:
            return Hand(desk)
        case ask.Deployment():
            return Deploying(desk, decision)
        case ask.Act():
            return _PHASES[decision.phase](desk, decision)
        case ask.ExtraMove():
            return MovingOn(desk, decision)
        case ask.PlayFirst():
            return ChoosingFirst(desk, decision)
        case ask.GoToGround() | ask.Jink():
            return Ducking(desk, decision)
        case ask.Overwatch():
            return Overwatching(desk, decision)
        case ask.Pursuit():
            return Pursuing(desk, decision)
        case ask.ChooseFoe():
            return ChoosingFoe(desk, decision)
        case ask.DeathOrGlory():
            return Defying(desk, decision)
        case ask.CombatReform():
            return CombatReforming(desk, decision)
        case ask.FormUp():
            return FormingUp(desk, decision)
