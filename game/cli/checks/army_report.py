"""What `check` says about an army."""

from collections import Counter
from collections.abc import Iterator

from game.cli.checks.price_report import price_report
from game.cli.checks.report import CheckReport
from game.files.armies.army_list import ListedUnit
from game.files.armies.legality import points_over
from game.files.armies.reader import ArmySource
from game.files.armies.regularity import irregularities
from game.files.errors import Problem
from game.i18n import tr, tr_name, tr_plural
from game.model.profiles import Army, Profile, UnitEntry
from game.text.lists import join_names, join_with_commas
from game.text.quantities import models_text, points_text


def army_report(source: ArmySource, file: str) -> CheckReport:
    army, irregular = source.army, irregularities(source.listed)
    totals = join_names((points_text(army.points), models_text(army.models)))
    lines = [tr("{army}: an army of {totals}", army=tr_name(army.name), totals=totals)]
    lines += [f"  {_unit_line(army, entry)}" for entry in army.units]
    price_facts, price_lines = price_report(source)
    facts = {
        "name": army.name,
        "points": army.points,
        "models": army.models,
        "general": army.general,
        "irregular": [{"key": each.key, "units": each.units, "text": each.sentence} for each in irregular],
        "colours": dict(army.colours),
        "pictures": [picture.key for picture in army.pictures],
        "units": [_unit_facts(unit) for unit in source.listed.units],
    }
    warnings = (*source.warnings, *_warnings(army, source.limit, file), *(each.as_warning(file) for each in irregular))
    return CheckReport(facts | price_facts, lines + price_lines, warnings)


def _unit_line(army: Army, entry: UnitEntry) -> str:
    numbers = Counter(tr_name(model.name) for model in entry.models)
    details = [join_with_commas(f"{number} {name}" for name, number in numbers.items()), points_text(entry.points)]
    if entry.files:
        details.append(tr_plural("{count} file", "{count} files", entry.files))
    if powers := dict.fromkeys(tr_name(power.name) for model in entry.models for power in model.powers):
        details.append(tr("powers: {powers}", powers=join_with_commas(powers)))
    if entry.key == army.general:
        details.append(tr("the general"))
    return f"{tr_name(entry.name)}: {'; '.join(details)}"


def _unit_facts(unit: ListedUnit) -> dict[str, object]:
    return {
        "key": unit.key,
        "name": unit.name,
        "points": unit.points,
        "models": Counter(model.key for model in unit.models),
        "options": {option.key: count for option, count in unit.options},
        "files": unit.files,
        "equipped": [_model_facts(model, count) for model, count in Counter(unit.entry.models).items()],
    }


def _model_facts(model: Profile, count: int) -> dict[str, object]:
    return {
        "key": model.key,
        "name": model.name,
        "count": count,
        "points": model.points,
        "weapons": [weapon.key for weapon in model.weapons],
        "rules": model.rules,
        "powers": [power.key for power in model.powers],
    }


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
