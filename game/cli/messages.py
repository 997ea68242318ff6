"""What the commands say on standard error."""

import sys
from collections.abc import Iterable

from game.files.errors import Problem
from game.i18n import tr


def print_warnings(problems: Iterable[Problem]) -> None:
    for problem in problems:
        print(tr("Warning: {problem}", problem=problem), file=sys.stderr)
