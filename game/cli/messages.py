"""What the commands say on standard error."""

import sys
from collections.abc import Iterable, Sequence

from game.cli.checks.scenario_problems import scenario_problems
from game.files.errors import Problem
from game.files.maps.loader import Map
from game.files.matchup import unknown_placed_units
from game.i18n import tr
from game.model.profiles import Army


def print_map_warnings(map: Map, armies: Sequence[Army]) -> None:
    """What may spoil a battle that is about to be played all the same."""
    print_warnings([*map.warnings, *unknown_placed_units(map, armies), *scenario_problems(map, armies)])


def print_warnings(problems: Iterable[Problem]) -> None:
    for problem in problems:
        print(tr("Warning: {problem}", problem=problem), file=sys.stderr)
