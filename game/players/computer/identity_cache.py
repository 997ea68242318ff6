"""Remembering work that was done for the very same objects. Most units are unchanged from one decision to the next."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def identity_cache(most: int, of: Callable[..., tuple[object, ...]]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like lru_cache, but it hashes nothing. `of` picks from the arguments the objects that the result depends on."""

    def decorate(work: Callable[P, T]) -> Callable[P, T]:
        # Each entry keeps its objects alive, so that no others can take their ids.
        known: dict[tuple[int, ...], tuple[object, T]] = {}

        @wraps(work)
        def remembered(*arguments: P.args, **keywords: P.kwargs) -> T:
            objects = of(*arguments, **keywords)
            if not (found := known.get(key := tuple(map(id, objects)))):
                if len(known) >= most:
                    known.clear()
                found = known[key] = objects, work(*arguments, **keywords)
            return found[1]

        return remembered

    return decorate
