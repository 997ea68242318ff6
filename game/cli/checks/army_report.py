"""What `check` says about an army."""

from collections import Counter
from collections.abc import Iterator

from game.cli.checks.report import CheckReport
from game.files.armies.army_draft import points_over
from game.files.armies.reader import ArmySource
from game.files.errors import Problem
from game.i18n import tr, tr_plural
from game.model.profiles import Army, UnitEntry
from game.text.lists import join_names, join_with_commas
from game.text.quantities import models_text, points_text


def army_report(source: ArmySource, file: str) -> CheckReport:
    army = source.army
    totals = join_names((points_text(army.points), models_text(army.models)))
    lines = [tr("{army}: an army of {totals}", army=army.name, totals=totals)]
    lines += [f"  {_unit_line(army, entry)}" for entry in army.units]
    units = [_unit_facts(entry) for entry in army.units]
    facts = {"name": army.name, "points": army.points, "models": army.models, "general": army.general, "units": units}
    return CheckReport(facts, lines, tuple(_warnings(army, source.limit, file)))


def _unit_line(army: Army, entry: UnitEntry) -> str:
    numbers = Counter(model.name for model in entry.models)
    details = [join_with_commas(f"{number} {name}" for name, number in numbers.items()), points_text(entry.points)]
    if entry.files:
        details.append(tr_plural("{count} file", "{count} files", entry.files))
    if entry.key == army.general:
        details.append(tr("the general"))
    return f"{entry.name}: {'; '.join(details)}"


def _unit_facts(entry: UnitEntry) -> dict[str, object]:
    profiles = Counter(model.key for model in entry.models)
    return {"key": entry.key, "name": entry.name, "points": entry.points, "models": profiles, "files": entry.files}


def _warnings(army: Army, limit: int | None, file: str) -> Iterator[Problem]:
    if all(model.flyer for entry in army.units for model in entry.models):
        cause = tr("an army of only flyers loses as the battle starts")
        yield Problem.warning(file, "units", cause, tr("Add a unit that stands on the ground."))
    if over := points_over(army, limit):
        cause = tr_plural(
            "the army is {count} point over its limit of {limit}",
            "the army is {count} points over its limit of {limit}",
            over,
            limit=limit,
        )
        yield Problem.warning(file, "limit", cause, tr("Remove some models, or raise the limit."))
