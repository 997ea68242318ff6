"""The danger at the end of the move that is being aimed: rows for its card, and an arrow for each charge."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.geometry.shapes.points import Path
from game.i18n import tr
from game.model.battle import Battle
from game.model.events import Exited
from game.model.units import Unit
from game.odds.danger.summary import danger_to
from game.rules.missions.move_preview import events_after_move
from game.rules.movement.planners import Plan
from game.rules.previews import unit_after_plan
from game.ui.odds_cards.danger import MOST_CHARGERS, danger_rows
from game.ui.table.canvas import TableCanvas
from game.ui.tools.movement.move import MoveEditorTool
from game.ui.tools.tool import Tool
from game.ui.widgets.cards import Divider, Rows, TextRow, ValueRow, remark
from game.ui.widgets.theme import BAD, FAINT

# The search waits until the pointer has rested so long, and so takes no time from the frames in which it moves.
_REST_SECONDS = 0.08


class _Warning(NamedTuple):
    """The rows for the card, and the route of each charge that they name."""

    rows: Rows
    arrows: list[Path]


def _warning(battle: Battle, unit: Unit) -> _Warning:
    if Exited(unit.id) in events_after_move(battle, unit):
        return _Warning((), [])
    danger = danger_to(battle, unit)
    return _Warning(danger_rows(unit, danger), [charges[0].threat.route for charges in danger.chargers[:MOST_CHARGERS]])


def _aimed_plan(tool: Tool) -> Plan | None:
    """The move that the tool is previewing, if it is a legal one in the unit's own turn."""
    plan = tool.editor.plan if isinstance(tool, MoveEditorTool) and tool.editor else None
    return plan if plan and not plan.refusal and tool.battle.round and plan.unit.side == tool.battle.side else None


class DangerAid:
    """Until the warning for a move is ready, the one before it stays on the card in grey, so that it does not jump."""

    def __init__(self) -> None:
        self._tool: Tool | None = None
        self._plan: Plan | None = None
        self._unit: Unit | None = None
        self._rested = 0.0
        self._warning: _Warning | None = None
        self._last_rows: Rows = ()

    def point(self, tool: Tool) -> Rows:
        """Follows the tool's preview, and returns the rows to add to its card."""
        self._tool, plan = tool, _aimed_plan(tool)
        if (plan and plan.order) != (self._plan and self._plan.order):
            tool.results.cancel("danger")
            self._plan, self._rested = plan, 0.0
            self._unit = unit_after_plan(tool.battle, plan) if plan else None
        self._warning = self._ask(tool)
        if not self._unit or not self._unit.on_table:
            self._last_rows = ()
            return ()
        if self._warning:
            self._last_rows, tool.lines = self._warning.rows, [*tool.lines, *self._warning.arrows]
            return self._last_rows
        greyed = (replace(row, colour=FAINT) if isinstance(row, TextRow | ValueRow) else row for row in self._last_rows)
        return tuple(greyed) or (Divider(), remark(tr("Looking for danger…"), FAINT))

    def update(self, tool: Tool, seconds: float) -> bool:
        """Lets time pass. Returns whether it is still waiting for the pointer to rest."""
        if tool is not self._tool:
            self._plan = self._unit = self._warning = None
        if not self._plan or self._rested >= _REST_SECONDS:
            return False
        self._rested += seconds
        self._ask(tool)
        return True

    def _ask(self, tool: Tool) -> _Warning | None:
        if not (self._plan and self._unit and self._unit.on_table) or self._rested < _REST_SECONDS:
            return None
        return tool.results.survey("danger", self._plan.order, partial(_warning, tool.battle, self._unit))

    def draw(self, canvas: TableCanvas) -> None:
        for route in self._warning.arrows if self._warning else ():
            canvas.arrow(route, BAD, 4)
