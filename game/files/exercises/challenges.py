"""The challenges: a position, a goal for one turn, and the chance of reaching it that the player's orders must have."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.files.exercises.position import Position, WrittenOrder, numbered_files
from game.i18n import cached_per_language, tr
from game.model.battlefield import Battlefield
from game.text.quantities import prose_translator

# The context of a challenge's sentences in the catalog of translations.
CHALLENGE_CONTEXT = "challenge"
Percent: TypeAlias = Annotated[int, Meta(ge=1, le=100)]


class GoalKind(StrEnum):
    BREAK = "break"  # The unit flees or is destroyed, at any time in the turn.
    DESTROY = "destroy"  # The unit loses `count` models, or else all of them.
    TAKE = "take"  # The player holds every objective as the turn ends.


class TurnGoal(Struct, frozen=True, forbid_unknown_fields=True):
    """What the player must bring about in one turn. `unit` is the key of an enemy unit."""

    kind: GoalKind
    unit: str = ""
    count: Annotated[int, Meta(ge=1)] | None = None


class Challenge(Position, frozen=True, kw_only=True):
    """A position to be solved in one turn of the first side. `ask` puts the `goal` into words.

    Orders win if their chance is `needed` per cent or more. `best` is the chance of the `solution`, and `mistakes` are
    tempting plans that must fall short, each under a name that says what is wrong with it.
    """

    folder = "challenges"
    size = (720.0, 340.0)

    story: str
    ask: str
    goal: TurnGoal
    needed: Percent
    best: Percent
    hints: Annotated[tuple[str, ...], Meta(min_length=1)]
    moral: str
    solution: tuple[WrittenOrder, ...]
    mistakes: dict[str, tuple[WrittenOrder, ...]]

    def __post_init__(self) -> None:
        enemies = {placement.unit for placement in self.units if placement.side == 1}
        if self.first != 0:
            raise ValueError("a challenge is played in the turn of side 0")
        if self.goal.kind is GoalKind.TAKE and not self.objectives:
            raise ValueError("the goal is to take the objectives, but there are none")
        if self.goal.kind is not GoalKind.TAKE and self.goal.unit not in enemies:
            raise ValueError(f"the goal's unit, {self.goal.unit!r}, is not among the units of side 1")
        if self.needed > self.best:
            raise ValueError("the chance that is needed is more than the best that is known")

    def _battlefield(self) -> Battlefield:
        field = super()._battlefield()
        enemy = tr("It fires overwatch, but never goes to ground or flees a charge.")
        return replace(field, rounds=1, scenario=replace(field.scenario, goals=(self.ask, enemy)))

    def reworded(self, reword: Callable[[str], str]) -> "Challenge":
        """The challenge with everything that a player reads passed through `reword`."""
        texts = {name: reword(getattr(self, name)) for name in ("title", "about", "story", "ask", "moral")}
        return replace(self, hints=tuple(map(reword, self.hints)), **texts)


def read_challenge(source: bytes) -> Challenge:
    """The challenge in a TOML file, untranslated."""
    return msgspec.toml.decode(source, type=Challenge)


@cached_per_language
def challenges() -> dict[str, Challenge]:
    """The challenges by key, from the easiest to the hardest, and in the player's language."""
    translate, files = prose_translator(CHALLENGE_CONTEXT), numbered_files(Challenge.folder)
    return {key: read_challenge(source).reworded(translate) for key, source in files.items()}
