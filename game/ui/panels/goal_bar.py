"""The foot of the top bar, which says what each side needs and how near it is."""

from pygame import Rect

from game.model.battle import Battle
from game.text.scenario_words import scenario_text
from game.text.scenarios.goals import needs, standing
from game.ui.widgets.buttons import columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import ACCENT, BORDER, DIM, SMALL

_BOLD = SMALL._replace(bold=True)


def draw_goals(painter: Painter, rect: Rect, battle: Battle) -> None:
    """Each side has half of the line. What is cut short there is whole in its tooltip."""
    painter.fill(rect.move_to(height=1), BORDER)
    scenario = battle.field.scenario
    for side, cell in enumerate(columns(rect.inflate(-32, 0), 2, 24)):
        lines, near = needs(battle, side), " · ".join(standing(battle, side))
        side_mark(painter, side, cell.left + 7, cell.centery)
        room = cell.width - 32
        kept = min(painter.width(near, _BOLD) + 1, room * 3 // 5)
        taken = painter.text(" ".join(lines), cell.left + 22, cell.centery, SMALL, DIM, width=room - kept)
        painter.text(near, cell.left + 32 + taken, cell.centery, _BOLD, ACCENT, width=room - taken)
        whole = (scenario_text(scenario.about), *lines, near[:1].upper() + near[1:])
        painter.spot(cell, f"Goal {side + 1}", tip="\n".join(filter(None, whole)), topic="mission")
