"""The order of play: deployment, then turns of five phases."""

from game.model.battle import TURN, Phase
from game.model.events import EffectEnded, GotUp, PhaseBegan, SmokeCleared, TurnBegan
from game.model.units import Grounded
from game.rules.deployment import deployment_phase
from game.rules.melee import charge_phase, fight_phase
from game.rules.missions import victory
from game.rules.morale import rally_phase
from game.rules.movement import movement_phase
from game.rules.powers.casting import end_powers
from game.rules.shooting import shooting_phase
from game.rules.umpire import Procedure, Umpire
from game.rules.wounds.aftermath import resolve_aftermath

_STEPS = {
    Phase.DEPLOYMENT: deployment_phase.step,
    Phase.RALLY: rally_phase.step,
    Phase.MOVEMENT: movement_phase.step,
    Phase.SHOOTING: shooting_phase.step,
    Phase.CHARGE: charge_phase.step,
    Phase.FIGHT: fight_phase.step,
}


def step(umpire: Umpire) -> Procedure[None]:
    """Plays the next piece of the battle. Between two steps, the battle alone says what comes next."""
    before, seen = umpire.battle, len(umpire.events)
    phase_over = yield from _STEPS[umpire.battle.phase](umpire)
    resolve_aftermath(umpire)
    victory.after_step(umpire, before, umpire.events[seen:])
    if not phase_over:
        return
    battle = umpire.battle
    if battle.phase is Phase.DEPLOYMENT:
        _begin_turn(umpire, 1, battle.first)
    elif battle.phase is Phase.FIGHT:
        end_turn(umpire)
    else:
        umpire.record(PhaseBegan(TURN[TURN.index(battle.phase) + 1]))


def _begin_turn(umpire: Umpire, round: int, side: int) -> None:
    umpire.record(TurnBegan(round, side))
    end_powers(umpire)
    umpire.record(PhaseBegan(TURN[0]))
    if any(cloud.side == side for cloud in umpire.battle.smoke):
        umpire.record(SmokeCleared(side))
    victory.begin_turn(umpire)


def end_turn(umpire: Umpire) -> None:
    """Ends this side's turn, and begins the other's. Raises BattleOver after the last."""
    battle = umpire.battle
    for unit in battle.standing(battle.side):
        if unit.grounded is Grounded.DROPPED:
            umpire.record(GotUp(unit.id))
    for unit in battle.units:
        for effect, until in unit.effects:
            if unit.models and until is not None and until <= battle.turn:
                umpire.record(EffectEnded(unit.id, effect))
    if round_over := battle.side != battle.first:
        victory.end_round(umpire)
    _begin_turn(umpire, battle.round + round_over, 1 - battle.side)
