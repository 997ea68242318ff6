"""What `check` says about a saved battle."""

from msgspec import to_builtins

from game.cli.checks.report import CheckReport
from game.files.saves.save_file import Save
from game.text.events import result_text
from game.text.phrases import pluralised


def save_report(save: Save) -> CheckReport:
    header, battle = save.header, save.record.battle()
    when = (
        result_text(battle, battle.result)
        if battle.result
        else f"Round {battle.round} of {header.rounds}, {battle.phase}."
    )
    lines = [
        f"{header.title}: a save in format {header.version}, after {pluralised(len(save.record.orders), 'order')}",
        f"  {when}",
    ]
    left = [sum(len(unit.models) for unit in battle.units if unit.side == side) for side in (0, 1)]
    for army, player, points, models in zip(battle.armies, header.players, battle.score, left, strict=True):
        lines.append(
            f"  {army.name} ({player}): {pluralised(points, 'point')}, "
            f"{models} of {pluralised(army.models, 'model')} left"
        )
    return CheckReport(to_builtins(header) | {"orders": len(save.record.orders), "models": left}, lines)
