"""The cards that describe the terrain, the smoke or the objective under the pointer."""

from collections.abc import Sequence

from game.i18n import tr
from game.model.battle import Battle, Cloud
from game.model.battlefield import Terrain, TerrainKind
from game.model.scenario import Scored
from game.rules.missions.mission import mission_of
from game.text.descriptions.terrain import objective_names, terrain_name, terrain_rule, worth_text
from game.text.descriptions.units import side_name
from game.text.quantities import metres_text
from game.ui.widgets.cards import CardRow, Rows, Spacer, TextRow, ValueRow, heading, remark
from game.ui.widgets.theme import ACCENT, SMALL, TEXT


def objective_rows(battle: Battle, index: int, counts: tuple[int, int]) -> Rows:
    """Who holds an objective, and how it scores. `counts` is how many models each side has there."""
    mission = mission_of(battle.field)
    holder = mission.holder(counts)
    held = tr("Nobody holds it.") if holder is None else tr("{side} holds it.", side=side_name(battle, holder))
    objective, sides = mission.objectives[index], (side_name(battle, 0), side_name(battle, 1))
    worth, distance = worth_text(objective, sides), metres_text(objective.radius)
    if objective.scored is Scored.END:
        rule = tr("As the battle ends, it gives its holder {worth}.", worth=worth)
    else:
        rule = tr(
            "From round {round}, as each round ends, it gives its holder {worth}.",
            round=mission.first_scoring_round,
            worth=worth,
        )
    if objective.carried:
        how = tr(
            "A squad or a regiment that ends a move within {distance} picks it up, and holds it.", distance=distance
        )
    else:
        how = tr("The side with more models within {distance} holds it.", distance=distance)
    return (
        heading(objective_names(battle.field)[index]),
        remark(held, TEXT),
        *(ValueRow(sides[side], str(counts[side])) for side in (0, 1) if not objective.carried),
        remark(f"{how} {rule}"),
    )


def smoke_rows(battle: Battle, clouds: Sequence[Cloud]) -> Rows:
    """The rule of these clouds, which overlap, if there are any."""
    if not (sides := {cloud.side for cloud in clouds}):
        return ()
    # Where two sides' clouds overlap, that of the side whose turn it is lasts longer.
    last = side_name(battle, battle.side if battle.side in sides else sides.pop())
    rule = tr("Blocks sight into, out of and through it, at any height, until the next turn of {side}.", side=last)
    return TextRow(tr("Smoke"), SMALL._replace(bold=True), ACCENT), remark(rule, TEXT)


def terrain_rows(pieces: Sequence[Terrain], hilly: bool) -> Rows:
    """The name and the rule of each piece, once for all that are alike. A building hides the ground under it."""
    pieces = [piece for piece in pieces if piece.kind is TerrainKind.BUILDING] or pieces
    rows: list[CardRow] = []
    for name, rule in dict.fromkeys((terrain_name(piece), terrain_rule(piece, hilly)) for piece in pieces):
        rows += [Spacer(), TextRow(name, SMALL._replace(bold=True), ACCENT), remark(rule, TEXT)]
    return tuple(rows[1:])
