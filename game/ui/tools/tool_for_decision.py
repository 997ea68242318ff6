"""Chooses the tool with which a person answers each kind of decision."""

from collections.abc import Callable

from game.model import decisions as ask
from game.model.battle import Phase
from game.model.decisions import Decision
from game.ui.tools.cast import CastTool, OnlyPowersTool
from game.ui.tools.charge import ChargeTool
from game.ui.tools.deploy import DeployTool
from game.ui.tools.movement.group_move import GroupMoveTool
from game.ui.tools.movement.move import ExtraMoveTool, MoveTool
from game.ui.tools.prompts.reactions import (
    ChooseFirstTool,
    ChooseFoeTool,
    DeathOrGloryTool,
    GoToGroundOrJinkTool,
    OverwatchTool,
    PursuitTool,
)
from game.ui.tools.prompts.retreats import HitAndRunTool, WithdrawalTool
from game.ui.tools.reform import CombatReformTool, FormUpTool
from game.ui.tools.selection import Selection
from game.ui.tools.shoot import ShootTool
from game.ui.tools.tool import Tool

_PHASES: dict[Phase, Callable[[Selection, ask.Act], Tool]] = {
    Phase.MOVEMENT: MoveTool,
    Phase.SHOOTING: ShootTool,
    Phase.CHARGE: ChargeTool,
}


def tool_for(selection: Selection, decision: Decision | None) -> Tool:
    match decision:
        case None:
            return Tool(selection)
        case ask.Deployment():
            return DeployTool(selection, decision)
        case ask.Act() | ask.UsePowers() if selection.power:
            return CastTool(selection, decision, selection.power)
        case ask.UsePowers():
            return OnlyPowersTool(selection, decision)
        case ask.Act(phase=Phase.MOVEMENT) if selection.match.takes_planned_moves:
            return GroupMoveTool(selection, decision)
        case ask.Act():
            return _PHASES[decision.phase](selection, decision)
        case ask.ExtraMove():
            return ExtraMoveTool(selection, decision)
        case ask.PlayFirst():
            return ChooseFirstTool(selection, decision)
        case ask.GoToGround() | ask.Jink():
            return GoToGroundOrJinkTool(selection, decision)
        case ask.Overwatch():
            return OverwatchTool(selection, decision)
        case ask.Pursuit():
            return PursuitTool(selection, decision)
        case ask.Withdrawal():
            return WithdrawalTool(selection, decision)
        case ask.LeaveFight():
            return HitAndRunTool(selection, decision)
        case ask.ChooseFoe():
            return ChooseFoeTool(selection, decision)
        case ask.DeathOrGlory():
            return DeathOrGloryTool(selection, decision)
        case ask.CombatReform():
            return CombatReformTool(selection, decision)
        case ask.FormUp():
            return FormUpTool(selection, decision)
