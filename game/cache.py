"""Remembering what has been worked out from a value that never changes. It is forgotten along with the value."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar, cast

S = TypeVar("S")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
# A pointer can ask about one battle without end.
_MOST_ANSWERS = 256


class cached_property(Generic[T]):
    """A cached property without the lock that makes Python 3.11's cost more than most of what it would save."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name, self.__doc__ = work, work.__name__, work.__doc__

    def __get__(self, owner: Any, _: object = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._work(owner)
        return value


def cached_on(work: Callable[[S], T]) -> Callable[[S], T]:
    """Keeps a function's answer with its one argument."""
    name = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def recall(owner: S) -> T:
        answers: dict[str, T] = owner.__dict__
        if name not in answers:
            answers[name] = work(owner)
        return answers[name]

    return recall


def cached_by_arguments(work: F) -> F:
    """Keeps a function's answers with its first argument, by the others, which must be given by position."""
    name = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def recall(owner: Any, *question: Any) -> Any:
        answers = owner.__dict__.get(name)
        if answers is None or len(answers) > _MOST_ANSWERS:
            answers = owner.__dict__[name] = {}
        answer = answers.get(question, answers)
        if answer is answers:
            answer = answers[question] = work(owner, *question)
        return answer

    return cast(F, recall)
