"""What checking one file finds."""

from msgspec import Struct

from game.files.errors import Problem


class CheckReport(Struct, frozen=True):
    """The same findings twice: `facts` for scripts, and `lines` for people."""

    facts: dict[str, object]
    lines: list[str]
    warnings: tuple[Problem, ...] = ()

    def followed_by(self, other: "CheckReport") -> "CheckReport":
        return CheckReport(self.facts | other.facts, self.lines + other.lines, self.warnings + other.warnings)
