"""What a player is being asked, in one line."""

from game.model import decisions as ask
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.events import MoveKind
from game.text.phrases import join_names, metres_text, pluralised, roll_under_text

_ACTS = {
    Phase.MOVEMENT: "Choose a unit, then click where it should go.",
    Phase.SHOOTING: "Choose a unit, then click an enemy to shoot at, or run instead.",
    Phase.CHARGE: "Choose a unit, then click an enemy to charge.",
}
_EXTRA_MOVES = {
    MoveKind.RUN: "{name} may run up to {metres}. Click where to.",
    MoveKind.FLAT_OUT: "{name} may go flat out for up to {metres}. Click where to.",
    MoveKind.FOLLOW_UP: "{name} has beaten its enemy, and may follow up by as much as {metres}. Click where to.",
}


def prompt(battle: Battle, decision: Decision) -> str:
    name = [unit.name for unit in battle.units]
    match decision:
        case ask.Deployment():
            return "Choose a unit, then click in your zone to deploy it."
        case ask.PlayFirst():
            return "You won the roll-off. Take the first turn?"
        case ask.Act():
            return _ACTS[decision.phase]
        case ask.ExtraMove():
            return _EXTRA_MOVES[decision.kind].format(name=name[decision.unit], metres=metres_text(decision.metres))
        case ask.GoToGround():
            return f"{name[decision.unit]} is under fire from {name[decision.shot.unit]}. Go to ground?"
        case ask.Jink():
            return f"{name[decision.unit]} is under fire from {name[decision.shot.unit]}. Jink?"
        case ask.DeathOrGlory():
            return f"{name[decision.unit]} stands in the path of {name[decision.tank]}. Try Death or Glory?"
        case ask.CombatReform():
            test = (
                f" It must first pass a Leadership test: {roll_under_text(decision.test.value)}."
                if decision.test
                else ""
            )
            return f"{name[decision.unit]} may change its frontage and facing.{test}"
        case ask.FormUp():
            return f"{name[decision.unit]} forms up again. Choose its facing."
        case ask.Overwatch():
            return f"{name[decision.unit]} is being charged by {name[decision.charger]}. Fire overwatch?"
        case ask.ChooseFoe():
            models, foes = pluralised(len(decision.models), "model"), join_names([name[id] for id in decision.targets])
            return f"{models} of {name[decision.unit]} can reach {foes}. Strike at which?"
        case ask.Pursuit():
            return f"{name[decision.unit]} has broken {join_names([name[id] for id in decision.targets])}. Give chase?"
