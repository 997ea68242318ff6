"""The one way to keep work with a value that never changes. It is forgotten along with the value.

A function of plain numbers or tuples, which have nowhere to keep anything, uses `functools.lru_cache` instead.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar, cast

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
