"""Lets another thread call off a long search. Nothing half done is kept, so the search can be made again."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")
_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class Cancelled(Exception):
    """Raised inside a search whose answer is no longer wanted."""


def cancellable(stop: Event, work: Callable[[], T]) -> T:
    """Does the work. Once `stop` is set, the next `check_cancelled` within it raises Cancelled."""
    token = _stop.set(stop)
    try:
        return work()
    finally:
        _stop.reset(token)


def check_cancelled() -> None:
    if (stop := _stop.get()) and stop.is_set():
        raise Cancelled
