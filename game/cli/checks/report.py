"""What checking one file finds."""

from msgspec import Struct

from game.files.errors import Problem


class CheckReport(Struct, frozen=True):
    """The same findings twice: `facts` for scripts, and `lines` for people."""

    facts: dict[str, object]
    lines: list[str]
    warnings: tuple[Problem, ...] = ()
