"""The one way to keep work with a value that never changes. It is forgotten along with the value.

A function of plain numbers or tuples, which have nowhere to keep anything, uses `functools.lru_cache` instead.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
# A moving pointer can ask about one battle without end.
_MOST_ANSWERS = 256


class cached_property(Generic[T]):
    """As in functools, but without the lock that makes Python 3.11's cost more than most of what it would save."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name, self.__doc__ = work, work.__name__, work.__doc__

    def __get__(self, owner: Any, _: object = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._work(owner)
        return value


def cached(work: F) -> F:
    """Keeps a function's answers with its first argument. Any others must be hashable, and given by position."""
    name = f"{work.__module__}.{work.__qualname__}"

    def only_answer(owner: Any) -> Any:
        answers = owner.__dict__
        if name not in answers:
            answers[name] = work(owner)
        return answers[name]

    def answer_for(owner: Any, *question: Any) -> Any:
        answers = owner.__dict__.get(name)
        if answers is None or len(answers) > _MOST_ANSWERS:
            answers = owner.__dict__[name] = {}
        answer = answers.get(question, answers)
        if answer is answers:
            answer = answers[question] = work(owner, *question)
        return answer

    return cast(F, wraps(work)(only_answer if work.__code__.co_argcount == 1 else answer_for))


def cached_by_identity(
    size: int, inputs: Callable[..., tuple[object, ...]]
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keeps up to `size` answers that depend on several objects, none of which could own the answer.

    `inputs` picks those objects from the function's arguments. They are compared by identity, so nothing large is
    hashed, and the answer outlives a battle or a unit that is replaced by one with the same parts. Prefer `cached`.
    """

    def decorate(work: Callable[P, T]) -> Callable[P, T]:
        # Each entry keeps its objects alive, so that no others can take their ids.
        answers: dict[tuple[int, ...], tuple[object, T]] = {}

        @wraps(work)
        def answer(*arguments: P.args, **keywords: P.kwargs) -> T:
            objects = inputs(*arguments, **keywords)
            if not (found := answers.get(key := tuple(map(id, objects)))):
                if len(answers) >= size:
                    answers.clear()
                found = answers[key] = objects, work(*arguments, **keywords)
            return found[1]

        return answer

    return decorate
