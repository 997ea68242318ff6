"""What `check` says about a mission file."""

from pathlib import Path

from game.cli.checks.report import CheckReport
from game.files.maps.loader import load_map
from game.files.matchup import DEFAULT_MAP
from game.i18n import tr, tr_plural
from game.text.goals import role_name
from game.text.lists import join_with_commas


def mission_report(name_or_path: str | Path) -> CheckReport:
    """Lays the mission out on the default map, and says what it has put there."""
    field = load_map(DEFAULT_MAP, name_or_path).field
    scenario = field.scenario
    counts = (
        tr_plural("{count} objective", "{count} objectives", len(scenario.objectives)),
        tr_plural("{count} trigger", "{count} triggers", len(scenario.triggers)),
    )
    lines = [
        tr("{title}: a mission", title=scenario.title),
        "  " + tr("on {map} it has {things}", map=DEFAULT_MAP, things=join_with_commas(counts)),
        *(f"  {role_name(field, side)}: {goal}" for side, goal in enumerate(scenario.goals) if goal),
    ]
    facts = {
        "name": scenario.mission,
        "title": scenario.title,
        "goals": scenario.goals,
        "objectives": field.objectives,
        "triggers": len(scenario.triggers),
    }
    return CheckReport(dict(facts), lines)
