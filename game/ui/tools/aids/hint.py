"""The hint: what the strongest computer player would do, drawn on the table and said in one line."""

from functools import partial

from game.geometry.paths.courses import Course, pose_ahead
from game.geometry.shapes.areas import Area
from game.geometry.shapes.points import Path
from game.i18n import tr
from game.model import orders as do
from game.model.battle import Battle
from game.model.decisions import Decision
from game.model.orders import Order
from game.model.units import Unit
from game.players.hints import hint
from game.rules.deployment import zone_placement
from game.rules.movement.forming_up import formed_up
from game.rules.movement.regiment_moves import block_of, reformed
from game.rules.movement.spacing import placed_at
from game.rules.reserves.arrival import as_arrived
from game.rules.shooting.shooting_phase import check_shot, check_smoke
from game.rules.shooting.split_fire import for_each_target
from game.rules.shooting.targeting import as_firer
from game.rules.shooting.volleys import Volley
from game.rules.vehicles.driving import at_end
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import draw_facing, template_area
from game.ui.tools.async_result import AsyncResults
from game.ui.tools.tool import Tool
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.theme import GOOD


class Hint:
    """The computer's order, ready to draw: the `ghost` of the unit after it, the `path` there, and its `target`."""

    def __init__(self, battle: Battle, decision: Decision, unit: Unit | None) -> None:
        self._battle = battle
        self.order, self.why = hint(battle, decision, unit)
        self.ghost = _ghost(battle, self.order)
        self.target = _target(battle, self.order)
        split = self.order.split if isinstance(self.order, do.Shoot) else ()
        self._other_targets = [battle.target(each.target) for each in split]
        self._shapes = circles_and_wedges(battle, self.order)
        self.path: Path = ()
        if unit and (start := as_firer(battle, unit)).on_table and (end := self.ghost or self.target):
            self.path = _path(self.order) or (start.centre, end.centre)

    def draw(self, canvas: TableCanvas) -> None:
        if self.path:
            canvas.arrow(self.path, GOOD, 4)
        for other in self._other_targets:
            if self.path:
                canvas.arrow((self.path[0], other.centre), GOOD, 4)
            canvas.target(self._battle, other, GOOD)
        canvas.tint(self._shapes, GOOD, 64, 2)
        if self.target:
            canvas.target(self._battle, self.target, GOOD)
        if ghost := self.ghost:
            canvas.ghosts(self._battle, ghost, GOOD)
            canvas.rims(ghost, GOOD, 2)
            draw_facing(canvas, ghost, GOOD)
        if marked := self.ghost or self.target:
            canvas.label(
                tr("Hint"),
                (marked.centre[0], marked.bases.box[3] + 16 * canvas.camera.scale / canvas.camera.zoom),
                GOOD,
            )


def _ghost(battle: Battle, order: Order) -> Unit | None:
    """The unit as it would stand after the order, if the order moves it."""
    if not isinstance(order, do.UnitOrder):
        return None
    unit = battle.units[order.unit]
    match order:
        case do.Deploy():
            return zone_placement.as_deployed(battle, order)
        case do.Arrive():
            return as_arrived(battle, order)
        case do.Move():
            return placed_at(unit, [path[-1] for path in order.paths], order.facing)
        case do.Disembark():
            return placed_at(unit, order.spots)
        case do.Steer() if unit.block:
            x, y, facing = order.poses[-1]
            return unit.formed(block_of(unit).posed((x, y, facing % 360)))
        case do.Steer():
            return at_end(unit, Course(order.poses))
        case do.Reform() if unit.out_of_ranks:
            found = formed_up(battle, order)
            return unit.formed(found.block) if found else None
        case do.Reform():
            return reformed(unit, order)
        case do.Fly() | do.Shock():
            start = order.entry if isinstance(order, do.Fly) and order.entry else unit.centre
            return placed_at(unit, [pose_ahead((*start, order.facing), order.metres)[:2]], order.facing)
    return None


def _target(battle: Battle, order: Order) -> Unit | None:
    match order:
        case do.Shoot() | do.Cast() | do.Charge() | do.Strike() | do.Pursue():
            return battle.target(order.target)
        case do.Board():
            return battle.target(order.transport)
    return None


def circles_and_wedges(battle: Battle, order: Order) -> list[Area]:
    """Where the order's blasts, flames and smoke are aimed."""
    volleys = [check_smoke(battle, order)] if isinstance(order, do.FireSmoke) else []
    if isinstance(order, do.Shoot):
        volleys = [check_shot(battle, each) for each in for_each_target(battle.units[order.unit], order)]
    attacks = (attack for volley in volleys if isinstance(volley, Volley) for attack in volley.attacks)
    return [template_area(attack.template.shape) for attack in attacks if attack.template]


def _path(order: Order) -> Path:
    if isinstance(order, do.Move):
        return order.paths[len(order.paths) // 2]
    return tuple(pose[:2] for pose in order.poses) if isinstance(order, do.Steer) else ()


class HintControl:
    """The Hint button for one decision. A hint is shown for as long as its unit stays selected."""

    def __init__(self, tool: Tool, decision: Decision | None) -> None:
        self._tool, self._decision = tool, decision
        # Apart from the tool's results, so that a slow hint does not hold up the odds.
        self.results = AsyncResults()
        self._asked = False
        self._about: int | None = None
        self.advice: Hint | None = None

    @property
    def words(self) -> str:
        if self.advice:
            return tr("Hint: {advice}", advice=self.advice.why)
        return tr("Thinking of a hint…") if self._asked else ""

    def button(self) -> Button:
        tip = tr("What the hard computer player would do with the chosen unit, and why.")
        tip = self.advice.why if self.advice else tip
        return Button("hint", tr("Hint"), self._toggle if self._decision else None, keys.HINT, self._asked, tip)

    def _toggle(self) -> None:
        tool = self._tool
        if not self._asked and tool.ready and tool.selection.selected not in tool.ready:
            tool.select_next()
        self._asked, self._about, tool.selection.refusal_text = not self._asked, tool.selection.selected, ""

    def update(self) -> None:
        tool, self.advice = self._tool, None
        self.results.poll()
        self._asked &= tool.selection.selected == self._about
        if self._asked and self._decision:
            self.advice = self.results.get(self._about, partial(Hint, tool.battle, self._decision, tool.unit))
