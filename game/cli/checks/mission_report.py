"""What `check` says about a mission file."""

from pathlib import Path

from msgspec.structs import replace

from game.cli.checks.report import CheckReport
from game.cli.checks.scenario_report import scenario_report
from game.files.maps.loader import load_map
from game.files.matchup import DEFAULT_MAP
from game.files.missions.reader import heading
from game.i18n import tr, tr_name, tr_plural
from game.text.lists import join_with_commas


def mission_report(name_or_path: str | Path) -> CheckReport:
    """Lays the mission out on the default map, and says what it has put there."""
    map = load_map(DEFAULT_MAP, name_or_path)
    field, scenario = map.field, map.field.scenario
    counts = (
        tr_plural("{count} objective", "{count} objectives", len(scenario.objectives)),
        tr_plural("{count} trigger", "{count} triggers", len(scenario.triggers)),
    )
    lines = [
        tr("{title}: a mission", title=tr_name(scenario.title)),
        "  " + tr("on {map} it has {things}", map=DEFAULT_MAP, things=join_with_commas(counts)),
    ]
    facts = {
        "name": scenario.mission,
        "title": scenario.title,
        "goals": scenario.goals,
        "objectives": field.objectives,
        "triggers": len(scenario.triggers),
    }
    places = tuple(heading("trigger", number) for number in range(1, len(scenario.triggers) + 1))
    in_its_file = replace(map, path=map.sources[-1], trigger_places=places)
    return CheckReport(dict(facts), lines).followed_by(scenario_report(in_its_file, None))
