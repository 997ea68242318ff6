"""What a player is being asked, in one line."""

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model import decisions as ask
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.events import MoveKind
from game.rules.eligibility import cannot_flee_charge
from game.rules.melee.charge_phase import can_fire_overwatch
from game.text.lists import join_alternatives, join_names
from game.text.quantities import metres_text, roll_under_text

_ACTS = {
    Phase.MOVEMENT: translatable("Choose a unit, then click where it should go."),
    Phase.SHOOTING: translatable("Choose a unit, then click an enemy to shoot at, or run instead."),
    Phase.CHARGE: translatable("Choose a unit, then click an enemy to charge."),
}
_EXTRA_MOVES = {
    MoveKind.SCOUT: translatable("{unit} may scout up to {distance} before the first turn. Click where to."),
    MoveKind.RUN: translatable("{unit} may run up to {distance}. Click where to."),
    MoveKind.FLAT_OUT: translatable("{unit} may go flat out for up to {distance}. Click where to."),
    MoveKind.POWER: translatable("{unit} may make an extra move of up to {distance}. Click where to."),
    MoveKind.WITHDRAW: translatable("{unit} may withdraw up to {distance}. Click where to."),
    MoveKind.HIT_AND_RUN: translatable("{unit} may break away by up to {distance}. Click where to."),
    MoveKind.AFTER_REFORM: translatable("{unit} has a musician, and may still march {distance}. Click where to."),
    MoveKind.FOLLOW_UP: translatable(
        "{unit} has beaten its enemy, and may follow up by as much as {distance}. Click where to."
    ),
}


def prompt(battle: Battle, decision: Decision) -> str:
    """Tells the player what must be decided."""
    names = [tr_name(unit.name) for unit in battle.units]
    match decision:
        case ask.Deployment():
            return tr("Choose a unit, then click in your zone to deploy it.")
        case ask.PlayFirst():
            return tr("You won the roll-off. Take the first turn?")
        case ask.Act():
            return tr(_ACTS[decision.phase])
        case ask.UsePowers():
            return tr("Only powers are left to use. Choose one, or end the phase.")
        case ask.ExtraMove(unit=unit):
            return tr(_EXTRA_MOVES[decision.kind], unit=names[unit], distance=metres_text(decision.metres))
        case ask.GoToGround(unit=unit, shot=shot):
            return tr("{unit} is under fire from {enemy}. Go to ground?", unit=names[unit], enemy=names[shot.unit])
        case ask.Jink(unit=unit, shot=shot):
            return tr("{unit} is under fire from {enemy}. Jink?", unit=names[unit], enemy=names[shot.unit])
        case ask.DeathOrGlory(unit=unit, tank=tank):
            return tr("{unit} stands in the path of {tank}. Try Death or Glory?", unit=names[unit], tank=names[tank])
        case ask.CombatReform(unit=unit, test=test):
            offer = tr("{unit} may change its frontage and facing.", unit=names[unit])
            if test is None:
                return offer
            return f"{offer} " + tr("It must first pass a Leadership test: {needs}.", needs=roll_under_text(test.value))
        case ask.FormUp(unit=unit):
            return tr("{unit} forms up again. Choose its facing.", unit=names[unit])
        case ask.Overwatch():
            return _reaction_to_charge(battle, decision)
        case ask.Withdrawal():
            units = join_alternatives(names[id] for id in decision.units)
            return tr("Before the Movement phase ends: withdraw {units} from the fight?", units=units)
        case ask.LeaveFight(unit=unit):
            return tr("The round is over, and {unit} is still locked. Hit and run?", unit=names[unit])
        case ask.ChooseFoe(unit=unit):
            return tr_plural(
                "{count} model of {unit} can reach {enemies}. Strike at which?",
                "{count} models of {unit} can reach {enemies}. Strike at which?",
                len(decision.models),
                unit=names[unit],
                enemies=join_names(names[id] for id in decision.targets),
            )
        case ask.Pursuit(unit=unit):
            enemies = join_names(names[id] for id in decision.targets)
            return tr("{unit} has broken {enemies}. Give chase?", unit=names[unit], enemies=enemies)


def _reaction_to_charge(battle: Battle, decision: ask.Overwatch) -> str:
    unit, charger = battle.units[decision.unit], battle.units[decision.charger]
    names = {"unit": tr_name(unit.name), "enemy": tr_name(charger.name)}
    if cannot_flee_charge(unit):
        return tr("{unit} is being charged by {enemy}. Fire overwatch?", **names)
    if can_fire_overwatch(battle, unit, charger):
        return tr("{unit} is being charged by {enemy}. Fire overwatch, hold or flee?", **names)
    return tr("{unit} is being charged by {enemy}. Stand or flee?", **names)
