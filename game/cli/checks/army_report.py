"""What `check` says about an army."""

from collections import Counter

from game.cli.checks.report import CheckReport
from game.files.armies.army_draft import points_over
from game.files.armies.reader import ArmySource
from game.files.errors import Problem
from game.text.phrases import pluralised


def army_report(source: ArmySource, file: str) -> CheckReport:
    army, faults = source.army, []
    lines = [f"{army.name}: an army of {pluralised(army.points, 'point')} and {pluralised(army.models, 'model')}"]
    units = []
    for entry in army.units:
        models = ", ".join(f"{many} {name}" for name, many in Counter(model.name for model in entry.models).items())
        notes = [f"{entry.files} files" if entry.files else "", "the general" if entry.key == army.general else ""]
        lines.append(f"  {entry.name}: " + "; ".join(filter(None, [models, pluralised(entry.points, "point"), *notes])))
        profiles = Counter(model.key for model in entry.models)
        units.append(
            {"key": entry.key, "name": entry.name, "points": entry.points, "models": profiles, "files": entry.files}
        )
    facts = {"name": army.name, "points": army.points, "models": army.models, "general": army.general, "units": units}
    if all(model.flyer for entry in army.units for model in entry.models):
        cause, cure = "an army of only flyers loses as the battle starts", "Add a unit that stands on the ground."
        faults.append(Problem.warning(file, "units", cause, cure))
    if over := points_over(army, source.limit):
        cause = f"the army is {pluralised(over, 'point')} over its limit of {source.limit}"
        faults.append(Problem.warning(file, "limit", cause, "Remove some models, or raise the limit."))
    return CheckReport(facts, lines, tuple(faults))
