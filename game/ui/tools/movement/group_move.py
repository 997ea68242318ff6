"""The Movement phase's tool in a battle: it adds selecting by a box, moving as a group, and moving with a run."""

from collections.abc import Iterable
from functools import partial

from game.geometry.shapes.points import Point, bearing, bounds_of
from game.i18n import tr
from game.match.planned_runs import PlannedMove, PlannedRun
from game.model.decisions import Act
from game.model.orders import Order
from game.model.refusals import Refusal
from game.rules.movement.planners.group_planner import can_join_group
from game.text.refusals import explain
from game.ui.table.canvas import TableCanvas
from game.ui.tools.movement.group_editor import GroupEditor
from game.ui.tools.movement.move import MoveTool
from game.ui.tools.movement.running import draw_run, run_after, run_rows
from game.ui.tools.pointer import Pointer
from game.ui.tools.selection import Selection
from game.ui.tools.tool import model_positions
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Divider, Rows, remark
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD


class GroupMoveTool(MoveTool):
    """A drag that no editor takes draws a box, and the units in it become the `group`."""

    group: GroupEditor | None = None

    def __init__(self, selection: Selection, decision: Act) -> None:
        self._box: tuple[Point, Point] | None = None
        self._kept: tuple[int, ...] = ()  # The units that the box adds to.
        super().__init__(selection, decision)

    def select(self, id: int | None) -> None:
        super().select(id)
        self.group, self._running = None, False
        self._run: PlannedRun | None = None

    def _joiners(self, ids: Iterable[int]) -> tuple[int, ...]:
        wanted = set(ids)
        return tuple(id for id in self.decision.units if id in wanted and can_join_group(self.battle.units[id]))

    def _select_all(self, ids: Iterable[int]) -> None:
        group = self._joiners(ids)
        self.select(group[0] if len(group) == 1 else None)
        if len(group) > 1:
            self.selection.group = group
            self.group = GroupEditor(self.battle, [self.battle.units[id] for id in group], self.results)

    def _boxed(self) -> tuple[int, ...]:
        """The units that would be selected if the box were let go now."""
        if not self._box:
            return ()
        left, top, right, bottom = bounds_of(self._box)
        units = (self.battle.units[id] for id in self.decision.units)
        inside = (u.id for u in units if any(left <= x <= right and top <= y <= bottom for x, y in model_positions(u)))
        return self._joiners((*self._kept, *inside))

    def give_move(self, order: Order) -> None:
        planned = self.editor and self.editor.plan and self.editor.plan.order == order
        self.selection.give_moves([PlannedMove(order, self._run if planned else None)])

    def point(self, pointer: Pointer | None) -> None:
        running, self._run = self._running or (pointer is not None and pointer.ctrl), None
        if self._box:
            self._box = self._box[0], pointer.at if pointer else self._box[1]
        elif self.group:
            self.hover_card = self.group.point(pointer, running)
            plans = self.group.plan.plans if self.group.plan else ()
            self.preview_points = model_positions(*(plan.unit for plan in plans))
        else:
            super().point(pointer)
            self.hover_card += self._plan_run(pointer, running) if pointer else ()

    def _plan_run(self, pointer: Pointer, running: bool) -> Rows:
        """Works out the run that would follow the one unit's move, and returns what the card says of it."""
        if not (editor := self.editor) or not editor.plan or editor.draft or not can_join_group(editor.unit):
            return ()
        facing = bearing(editor.anchor, pointer.at) if editor.anchor else None
        run = run_after(self.battle, editor.plan, editor.anchor or pointer.at, facing)
        if not running or not run:
            how = (
                tr("Hold Ctrl to go flat out from there.")
                if editor.unit.hull
                else tr("Hold Ctrl to run on from there.")
            )
            return (remark(how),) if isinstance(run, PlannedRun) else ()
        if isinstance(run, Refusal):
            return (remark(explain(run), BAD),)
        self._run = run
        return Divider(), *run_rows(editor.plan, run)

    def click(self, pointer: Pointer) -> None:
        if pointer.shift and pointer.unit and self._joiners([pointer.unit.id]):
            self._select_all(set(self.selection.units) ^ {pointer.unit.id})
        elif self.group and self.group.takes(pointer):
            self._move_group(self.group)
        else:
            super().click(pointer)

    def _move_group(self, group: GroupEditor) -> None:
        if moves := group.moves:
            self.selection.give_moves(moves)
        else:
            self.selection.refusal_text = tr("None of these units can get any farther that way.")

    def grab(self, pointer: Pointer) -> bool:
        drafting = self.editor is not None and self.editor.draft is not None
        if self.group and not pointer.shift:
            self.group.anchor = pointer.at if self.group.takes(pointer) else self.group.start
        elif (pointer.shift and not drafting) or not super().grab(pointer):
            if drafting:
                return False
            kept = self.selection.units if pointer.shift else ()
            self.select(None)
            self._box, self._kept = (pointer.at, pointer.at), kept
        return True

    def drop(self, done: bool) -> None:
        if self._box:
            self._select_all(self._boxed() if done else self._kept)
            self._box = None
        elif group := self.group:
            anchor, group.anchor = group.anchor, None
            if done and anchor:
                self._move_group(group)
        else:
            super().drop(done)

    def back(self) -> bool:
        if not (self.group or self._box):
            return super().back()
        self._box = None
        self.select(None)
        return True

    def instruction(self) -> str:
        if self.group:
            return self.group.instruction()
        if self.editor or self.ending_warning() or len(self._joiners(self.decision.units)) < 2:
            return super().instruction()
        return tr("Choose a unit to move, or drag a box round several. Pan with the right button.")

    def _toggle_running(self) -> None:
        self._running = not self._running

    def buttons(self) -> list[Button]:
        if self.editor and self.editor.draft:
            return super().buttons()
        tip = tr("Runs on toward the pointer after the move, in place of shooting. Holding Ctrl does the same.")
        toggle = self._toggle_running if self._joiners(self.selection.units) else None
        return [Button("move and run", tr("Move and run"), toggle, keys.RUN, self._running, tip), *super().buttons()]

    def action_buttons(self) -> list[Button]:
        match, buttons = self.selection.match, super().action_buttons()
        for run in match.planned_runs:
            if run.unit == self.selection.selected:
                buttons.append(Button("cancel run", tr("Call off its run"), partial(match.cancel_run, run.unit)))
        return buttons

    def draw_under(self, canvas: TableCanvas) -> None:
        super().draw_under(canvas)
        for id in self._boxed() or self.selection.group:
            canvas.add_outline_layers(self.battle.units[id], ACCENT, 2)

    def draw_among(self, canvas: TableCanvas) -> None:
        super().draw_among(canvas)
        for run in self.selection.match.planned_runs:
            if (unit := self.battle.units[run.unit]).on_table:
                draw_run(canvas, unit, run)

    def draw_over(self, canvas: TableCanvas) -> None:
        super().draw_over(canvas)
        if self._run and self.editor and self.editor.plan:
            draw_run(canvas, self.editor.plan.unit, self._run)
        if self.group:
            self.group.draw_over(canvas)
        if self._box:
            (left, top), (right, bottom) = self._box
            corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
            canvas.line(corners, BACKGROUND, 3.5)
            canvas.line(corners, ACCENT, 1.5)
