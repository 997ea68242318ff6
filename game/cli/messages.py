"""What the commands say on standard error."""

import sys
from collections.abc import Iterable

from game.files.errors import Problem


def print_warnings(problems: Iterable[Problem]) -> None:
    for problem in problems:
        print(f"Warning: {problem}", file=sys.stderr)
