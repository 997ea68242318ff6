"""The run that is ordered together with a move: whether there is one, its rows on the card, and its line."""

import math

from game.geometry.shapes.points import Point, truncate_path
from game.i18n import tr, translatable
from game.match.planned_runs import PlannedRun
from game.model.battle import Battle
from game.model.events import MoveKind
from game.model.orders import Move, Steer
from game.model.refusals import Refusal
from game.model.units import Unit
from game.rules.dice import PIP
from game.rules.distance_rolls import distance_roll
from game.rules.movement.move_distances import flat_out
from game.rules.movement.planners import Plan
from game.rules.shooting.shooting_phase import check_run
from game.text.quantities import metres_text
from game.ui.odds_cards.charts import ChanceBar
from game.ui.table.canvas import TableCanvas
from game.ui.widgets.cards import Rows, heading, remark
from game.ui.widgets.theme import ACCENT, BACKGROUND

RUN_TERMS = translatable(
    "That takes the place of shooting and charging. The rest of this card is about where the move itself ends."
)


def run_distances(unit: Unit) -> list[float]:
    """How far the unit's run may be, from the least to the most. Each is as likely as the next."""
    roll = distance_roll(MoveKind.RUN, unit)
    return [flat_out(unit)] if unit.hull else sorted(map(roll.metres, roll.outcomes))


def run_after(battle: Battle, plan: Plan, goal: Point, facing: float | None = None) -> PlannedRun | Refusal | None:
    """The run that would go on from this move to the goal, or why there can be none. None if none is needed."""
    walks = isinstance(plan.order, Steer) or (isinstance(plan.order, Move) and plan.order.embark is None)
    if not walks or plan.refusal or math.dist(plan.way[-1], goal) < PIP:
        return None
    return check_run(battle, plan.unit) or PlannedRun(plan.unit.id, battle.turn, goal, facing)


def run_rows(plan: Plan, run: PlannedRun) -> Rows:
    distances, to_go = run_distances(plan.unit), math.dist(plan.way[-1], run.goal)
    least, most = metres_text(distances[0]), metres_text(distances[-1])
    if plan.unit.hull:
        return heading(tr("Then flat out, up to {distance}", distance=most)), remark(tr(RUN_TERMS))
    chance = sum(metres >= to_go for metres in distances) / len(distances)
    return (
        heading(tr("Then a run of {least} to {most}", least=least, most=most)),
        *([ChanceBar(tr("Gets there, over open ground"), chance)] if chance else []),
        remark(tr(RUN_TERMS)),
    )


def draw_run(canvas: TableCanvas, unit: Unit, run: PlannedRun) -> None:
    """Draws dashes from where the unit's move ends to the farthest that its run could take it."""
    start = unit.block.at if unit.block else unit.centre
    end = truncate_path((start, run.goal), run_distances(unit)[-1])[-1]
    canvas.line((start, end), BACKGROUND, 4)
    canvas.dashes(start, end, ACCENT, 2, dash=4)
    canvas.pin(end, ACCENT)
