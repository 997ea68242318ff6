"""The editor with which a player moves several units as one line."""

import math
from collections.abc import Sequence
from functools import partial, reduce

from game.geometry.paths.cancellation import check_cancelled
from game.geometry.shapes.points import Point, bearing
from game.i18n import tr, tr_name, tr_plural
from game.match.planned_runs import PlannedMove, PlannedRun
from game.model.battle import Battle
from game.model.units import Unit
from game.odds.danger.charges import charge_threats
from game.odds.danger.next_turn import facing_the_enemy
from game.rules.movement.planners import Plan
from game.rules.movement.planners.group_planner import GroupPlan, GroupPlanner, facing_of
from game.text.lists import join_names
from game.text.quantities import metres_text
from game.ui.odds_cards.charts import chance_text
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import draw_facing
from game.ui.tools.async_result import AsyncResults, searching_rows
from game.ui.tools.movement.running import RUN_TERMS, draw_run, run_after, run_distances
from game.ui.tools.pointer import Pointer
from game.ui.widgets.cards import CardRow, Divider, Rows, TextRow, ValueRow, heading, remark
from game.ui.widgets.theme import ACCENT, BAD, FAINT, GOOD, HEADING, TEXT

_CHARGES = "charges at a group"
_MOST_WARNINGS = 4


def _charge_rows(battle: Battle, group: GroupPlan) -> Rows:
    """The easiest charge at each unit where its move ends, with the likeliest first."""
    battle = reduce(Battle.with_unit, (plan.unit for plan in group.plans), battle)
    risks: list[tuple[float, str]] = []
    for unit in (plan.unit for plan in group.plans):
        check_cancelled()
        if (turn := facing_the_enemy(battle, unit)) and (threats := charge_threats(turn, turn.units[unit.id])):
            name = tr("{enemy} at {unit}", enemy=tr_name(threats[0].charger.name), unit=tr_name(unit.name))
            risks.append((threats[0].forecast.odds().arrives, name))
    if not risks:
        return (remark(tr("No enemy could charge them where their moves end."), GOOD),)
    rows = [ValueRow(name, chance_text(chance), BAD) for chance, name in sorted(risks, reverse=True)[:_MOST_WARNINGS]]
    title = tr_plural(
        "{count} of them could be charged next turn:", "{count} of them could be charged next turn:", len(risks)
    )
    return remark(title, TEXT), *rows


class GroupEditor:
    """`anchor` is where the drag that wheels the line began. `runs` are those that would follow the `plan`."""

    def __init__(self, battle: Battle, units: Sequence[Unit], results: AsyncResults) -> None:
        self.battle, self.units, self._results = battle, units, results
        self._planner = GroupPlanner(battle, units)
        self.start = self._planner.start
        self.plan: GroupPlan | None = None
        self.runs: dict[int, PlannedRun] = {}
        self.anchor: Point | None = None
        self._dragged_to: Point | None = None

    def takes(self, pointer: Pointer) -> bool:
        """Whether a click there moves the group, rather than selecting a unit."""
        return not pointer.unit or pointer.unit.side != self.units[0].side

    @property
    def moves(self) -> list[PlannedMove]:
        return [PlannedMove(plan.order, self.runs.get(plan.unit.id)) for plan in self.plan.plans] if self.plan else []

    def point(self, pointer: Pointer | None, running: bool) -> Rows:
        """Plans the move toward the pointer in the background, and returns the rows of its card."""
        self.plan, self.runs = None, {}
        aim: tuple[Point, float | None]
        if self.anchor:
            self._dragged_to = pointer.at if pointer else self._dragged_to or self.anchor
            aim = self.anchor, bearing(self.anchor, self._dragged_to)
        elif pointer and self.takes(pointer):
            aim, self._dragged_to = (pointer.at, None), None
        else:
            return (remark(tr("Shift-click a unit to add it to the group, or to take it out.")),) if pointer else ()
        self.plan = self._results.aim(self, aim, partial(self._planner.toward, *aim))
        if self._results.behind:
            self._results.cancel(_CHARGES)
        if not self.plan:
            return searching_rows()
        if running:
            runs = (self._run_after(plan, self.plan) for plan in self.plan.plans)
            self.runs = {run.unit: run for run in runs if run}
        look = partial(_charge_rows, self.battle, self.plan)
        charges = None if self._results.behind else self._results.survey(_CHARGES, (self, aim), look)
        return *self._rows(self.plan, running), Divider(), *(charges or [remark(tr("Looking for danger…"), FAINT)])

    def _run_after(self, plan: Plan, group: GroupPlan) -> PlannedRun | None:
        """Each unit runs for its place in the line, which lies no farther on than they all could get."""
        longest = min(run_distances(unit)[-1] for unit in self.units)
        line = group.wanted.at_most(math.dist(group.shift.start, group.shift.end) + longest)
        facing = (facing_of(self.battle.units[plan.unit.id]) + line.turn) % 360
        run = run_after(self.battle, plan, line.of(plan.way[0]), facing)
        return run if isinstance(run, PlannedRun) else None

    def _rows(self, group: GroupPlan, running: bool) -> Rows:
        distance = metres_text(math.dist(group.shift.start, group.shift.end))
        moving = tr_plural(
            "{count} unit moves {distance}", "{count} units move {distance}", len(group.plans), distance=distance
        )
        rows: list[CardRow] = [TextRow(moving, HEADING)]
        if group.waits_for:
            rows.append(remark(tr("The line waits for {unit}, whose way is slow.", unit=tr_name(group.waits_for.name))))
        elif group.shift != group.wanted:
            rows.append(remark(tr("The line keeps the pace of its slowest unit.")))
        if names := [tr_name(unit.name) for unit in group.held_up]:
            rows.append(remark(tr("Out of place: {units}", units=join_names(names)), ACCENT))
        if names := [tr_name(plan.unit.name) for plan in group.plans if any(plan.dangers) or plan.climbs]:
            rows.append(remark(tr("Must test for terrain: {units}", units=join_names(names)), BAD))
        if self.runs:
            rows.append(heading(tr_plural("Then {count} unit runs", "Then {count} units run", len(self.runs))))
            rows.append(remark(tr(RUN_TERMS)))
            if names := [tr_name(plan.unit.name) for plan in group.plans if plan.unit.id not in self.runs]:
                rows.append(remark(tr("Not running: {units}", units=join_names(names))))
        elif not running and group.shift != group.wanted:
            rows.append(remark(tr("Hold Ctrl to run on from there.")))
        return tuple(rows)

    def instruction(self) -> str:
        return tr_plural(
            "Click to move {count} unit, or press there and drag to wheel the line.",
            "Click to move {count} units, or press there and drag to wheel the line.",
            len(self.units),
        )

    def draw_over(self, canvas: TableCanvas) -> None:
        if not self.plan:
            return
        for plan in self.plan.plans:
            canvas.line(plan.way, TEXT, 1)
            canvas.ghosts(self.battle, plan.unit, TEXT)
            draw_facing(canvas, plan.unit, TEXT)
            for model, tests in zip(plan.unit.models, plan.dangers, strict=True):
                if tests:
                    canvas.rim(model.body, BAD, 2)
            if run := self.runs.get(plan.unit.id):
                draw_run(canvas, plan.unit, run)
        if self.anchor and self._dragged_to:
            canvas.arrow((self.anchor, self._dragged_to), ACCENT, 2)
