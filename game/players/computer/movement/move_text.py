"""The sentences that say what a move is, and what it is for."""

from game.i18n import tr, tr_name, translatable
from game.model.orders import Arrive, Disembark, Reform
from game.model.units import Face, Unit
from game.players.computer.evaluation.poses import pose_of
from game.players.computer.evaluation.position_score import PositionScorer
from game.players.computer.evaluation.situation import AttackIntent
from game.rules.movement.planners import Plan
from game.text.quantities import metres_text, percent

# Each pair is for a unit that only charges, and for one that also holds an objective.
_CHARGE = (
    translatable("The aim is to charge {enemy} ({chance} to reach)."),
    translatable("The aim is to hold the objective and charge {enemy} ({chance} to reach)."),
)
_CHARGE_REGIMENT = {
    Face.FRONT: (
        translatable("The aim is to charge {enemy} in the front ({chance} to reach)."),
        translatable("The aim is to hold the objective and charge {enemy} in the front ({chance} to reach)."),
    ),
    Face.FLANK: (
        translatable("The aim is to charge {enemy} in the flank ({chance} to reach)."),
        translatable("The aim is to hold the objective and charge {enemy} in the flank ({chance} to reach)."),
    ),
    Face.REAR: (
        translatable("The aim is to charge {enemy} in the rear ({chance} to reach)."),
        translatable("The aim is to hold the objective and charge {enemy} in the rear ({chance} to reach)."),
    ),
}


def move_text(scorer: PositionScorer, row: int, plan: Plan, intent: AttackIntent) -> str:
    """Describes the plan that ends at this row of the scorer's poses."""
    action, purpose = _action_text(scorer.unit, plan), _purpose_text(scorer, row, intent)
    return f"{action} {purpose}" if purpose else action


def _action_text(unit: Unit, plan: Plan) -> str:
    if isinstance(plan.order, Reform):
        return tr("Form a block {files} wide.", files=plan.order.files)
    if isinstance(plan.order, Arrive):
        return tr("Drop in.") if plan.order.drop else tr("Come on from the home edge.")
    if isinstance(plan.order, Disembark):
        return tr("Get out.")
    if metres := round(max(plan.costs)):
        distance = metres_text(metres)
        return tr("Fly {distance}.", distance=distance) if unit.flyer else tr("Move {distance}.", distance=distance)
    return tr("Turn.") if unit.vehicle and pose_of(unit) != pose_of(plan.unit) else tr("Stay.")


def _purpose_text(scorer: PositionScorer, row: int, intent: AttackIntent) -> str:
    units, holds = scorer.situation.battle.units, scorer.holds_objective(row)
    if scorer.arriving[row] > 0 and scorer.assignment.name:
        return tr("The aim is to reach {goal}.", goal=tr_name(scorer.assignment.name))
    if intent.charge is not None:
        enemy = units[intent.charge]
        sentences = _CHARGE_REGIMENT[intent.face] if enemy.block else _CHARGE
        return tr(sentences[holds], enemy=tr_name(enemy.name), chance=percent(intent.chance))
    if intent.target is not None and holds:
        return tr("The aim is to hold the objective and fire on {enemy}.", enemy=tr_name(units[intent.target].name))
    if intent.target is not None:
        return tr("The aim is to fire on {enemy}.", enemy=tr_name(units[intent.target].name))
    if holds:
        return tr("The aim is to hold the objective.")
    if scorer.escapes_danger(row):
        return tr("The aim is to get out of danger.")
    if not (goal := tr_name(scorer.assignment.name)):
        return ""
    if scorer.to_go[row]:
        return tr("The aim is to get nearer to {goal}.", goal=goal)
    return tr("The aim is to keep near {goal}.", goal=goal)
