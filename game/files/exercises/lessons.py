"""The tutorial's lessons: a small position, and steps with their words and dice."""

from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec.structs import replace

from game.files.exercises.position import Position, WrittenOrder, numbered_files
from game.i18n import cached_per_language
from game.text.quantities import prose_translator

# The context of a lesson's sentences in the catalog of translations.
LESSON_CONTEXT = "lesson"


class LessonStep(WrittenOrder, frozen=True, kw_only=True):
    """One step of a lesson. With no `task` it is only read. With `side` 1 the enemy then does the task.

    `say` explains, and `ask` says what to click. `look` marks a part of the screen, and `mark` some units. `dice`
    holds, by purpose, the faces that are rolled before the next step.
    """

    title: str
    say: str
    ask: str = ""
    side: Literal[0, 1] = 0
    look: Literal["phases", "score", "card", "log"] | None = None
    mark: tuple[str, ...] = ()
    dice: dict[str, tuple[int, ...]] = msgspec.field(default_factory=dict)


class Lesson(Position, frozen=True, kw_only=True):
    """A position and the steps that teach it."""

    folder = "lessons"
    size = (640.0, 310.0)

    steps: tuple[LessonStep, ...]

    def reworded(self, reword: Callable[[str], str]) -> "Lesson":
        """The lesson with everything that a player reads passed through `reword`."""
        title, about = reword(self.title), reword(self.about)
        steps = tuple(
            replace(step, title=reword(step.title), say=reword(step.say), ask=step.ask and reword(step.ask))
            for step in self.steps
        )
        return replace(self, title=title, about=about, steps=steps)


def read_lesson(source: bytes) -> Lesson:
    """The lesson in a TOML file, untranslated."""
    return msgspec.toml.decode(source, type=Lesson)


@cached_per_language
def lessons() -> dict[str, Lesson]:
    """The lessons by key, in order and in the player's language."""
    translate = prose_translator(LESSON_CONTEXT)
    return {key: read_lesson(source).reworded(translate) for key, source in numbered_files(Lesson.folder).items()}
