"""The cards that describe the terrain or the objective under the pointer."""

from collections.abc import Sequence

from game.model.battle import Battle
from game.model.battlefield import Terrain
from game.rules.missions.victory import FIRST_SCORING_ROUND, OBJECTIVE_RANGE, side_ahead
from game.text.quantities import metres_text
from game.text.terrain import objective_names, terrain_name, terrain_rule
from game.text.units import side_name
from game.ui.widgets.cards import Rows, Spacer, TextRow, ValueRow, heading, remark
from game.ui.widgets.theme import ACCENT, SMALL, TEXT


def objective_rows(battle: Battle, index: int, counts: tuple[int, int]) -> Rows:
    holder = side_ahead(*counts)
    rule = (
        f"From round {FIRST_SCORING_ROUND}, as each round ends, it gives a point to the side with more models "
        f"within {metres_text(OBJECTIVE_RANGE)}."
    )
    return (
        heading(objective_names(battle.field)[index]),
        remark("Nobody holds it." if holder is None else f"{side_name(battle, holder)} holds it.", TEXT),
        *(ValueRow(side_name(battle, side), str(counts[side])) for side in (0, 1)),
        remark(rule),
    )


def terrain_rows(pieces: Sequence[Terrain]) -> Rows:
    words = dict.fromkeys((terrain_name(piece), terrain_rule(piece)) for piece in pieces)
    return tuple(
        row
        for name, rule in words
        for row in (Spacer(), TextRow(name, SMALL._replace(bold=True), ACCENT), remark(rule, TEXT))
    )[1:]
