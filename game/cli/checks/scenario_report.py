"""What `check` says about the scenario on a map: how it plays, in plain words and for scripts."""

from collections.abc import Iterator, Sequence

from game.cli.checks.report import CheckReport
from game.cli.checks.scenario_problems import scenario_problems
from game.files.errors import BadFile, Severity
from game.files.maps.loader import Map
from game.i18n import tr, tr_name
from game.model.battlefield import Battlefield
from game.model.profiles import Army
from game.model.scenario import Objective, Scenario, Trigger
from game.rules.missions.mission import mission_of
from game.rules.missions.timetable import Timetable
from game.text.descriptions.terrain import objective_names
from game.text.scenarios import scenario_outline as outline


def scenario_report(map: Map, armies: Sequence[Army | None] | None) -> CheckReport:
    """Raises BadFile if it has errors. It has no lines for the standard battle, which needs no explaining."""
    problems = (*map.stray_properties, *scenario_problems(map, armies))
    if any(problem.severity is Severity.ERROR for problem in problems):
        raise BadFile(*sorted((*map.warnings, *problems), key=lambda problem: problem.severity))
    field, scenario = map.field, map.field.scenario
    arrivals = [each for each in field.placements if each.arrives_later]
    plain = Scenario(objectives=tuple(Objective(each.at, each.name) for each in scenario.objectives))
    words = list(_explanation(field))
    facts = {
        "mission": scenario.mission or None,
        "first_turn": _side_number(scenario.first_turn),
        "head_start": mission_of(field).head_start,
        "tie_break": scenario.tie_break,
        **{key: getattr(scenario, key) for key in ("goals", "roles", "reserves", "strength", "tempers")},
        "objectives": [_objective_facts(each) for each in scenario.objectives],
        "triggers": [_trigger_facts(each) for each in scenario.triggers],
        "arrivals": [
            {"unit": each.unit, "side": each.side + 1, "round": each.round, "after": each.after} for each in arrivals
        ],
        "explanation": [line.strip() for line in words],
    }
    lines = [] if scenario == plain and not arrivals else [tr("How it plays:"), *(f"  {line}" for line in words)]
    return CheckReport({"scenario": facts}, lines, problems)


def _explanation(field: Battlefield) -> Iterator[str]:
    scenario, sides = field.scenario, (tr("side {side}", side=1), tr("side {side}", side=2))
    if scenario.mission:
        yield tr("The mission is {title}.", title=outline.in_quotes(tr_name(scenario.title)))
    yield from outline.terms_texts(scenario, sides)
    alike: dict[str, list[str]] = {}
    for name, objective in zip(objective_names(field), scenario.objectives, strict=True):
        alike.setdefault(outline.objective_text(objective, sides), []).append(name)
    for text, names in alike.items():
        yield from (f"{name}:" for name in names)
        yield f"  {text}"
    yield from (outline.arrival_text(each, sides) for each in field.placements if each.arrives_later)
    for index, trigger in enumerate(scenario.triggers):
        if trigger.name:
            yield tr("Trigger {number}, {name}:", number=index + 1, name=outline.in_quotes(trigger.name))
        else:
            yield tr("Trigger {number}:", number=index + 1)
        condition = outline.condition_text(trigger, sides, [outline.in_quotes(name) for name in trigger.units])
        for sentence in (condition, *outline.proviso_texts(trigger), *outline.action_texts(trigger, sides)):
            yield f"  {sentence}"
    if not Timetable(field).endings:
        yield outline.verdict_text(scenario)


def _side_number(side: int | None) -> int | None:
    return None if side is None else side + 1


def _objective_facts(objective: Objective) -> dict[str, object]:
    keys = ("name", "at", "points", "radius", "scored", "carried")
    return {key: getattr(objective, key) for key in keys} | {"side": _side_number(objective.side)}


def _trigger_facts(trigger: Trigger) -> dict[str, object]:
    keys = ("name", "when", "unit", "objective", "count", "round", "after", "unless", "repeat")
    return {
        **{key: getattr(trigger, key) for key in (*keys, "say", "exit", "remove", "goal")},
        **{key: _side_number(getattr(trigger, key)) for key in ("side", "revive", "win")},
        "score1": trigger.score[0],
        "score2": trigger.score[1],
        "bounds": trigger.shape.bounds if trigger.areas else None,
    }
