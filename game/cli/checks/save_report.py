"""What `check` says about a saved battle."""

from msgspec import to_builtins

from game.cli.checks.report import CheckReport
from game.files.saves.save_file import Save
from game.i18n import tr, tr_name, tr_plural
from game.text.lists import join_with_commas
from game.text.quantities import points_text
from game.text.scenarios.results import result_text
from game.text.value_labels import label


def save_report(save: Save) -> CheckReport:
    header, battle = save.header, save.record.battle()
    title = tr_plural(
        "{title}: a save in format {version}, after {count} order",
        "{title}: a save in format {version}, after {count} orders",
        len(save.record.orders),
        title=header.heading,
        version=header.version,
    )
    if battle.result:
        stage = result_text(battle, battle.result)
    else:
        stage = tr(
            "Round {round} of {rounds}, {phase}.", round=battle.round, rounds=header.rounds, phase=label(battle.phase)
        )
    lines = [title, f"  {stage}"]
    left = [sum(len(unit.models) for unit in battle.units if unit.side == side) for side in (0, 1)]
    for army, player, points, models in zip(battle.armies, header.players, battle.score, left, strict=True):
        survivors = tr_plural("{left} of {count} model left", "{left} of {count} models left", army.models, left=models)
        lines.append(f"  {tr_name(army.name)} ({player}): {join_with_commas((points_text(points), survivors))}")
    return CheckReport(to_builtins(header) | {"orders": len(save.record.orders), "models": left}, lines)
