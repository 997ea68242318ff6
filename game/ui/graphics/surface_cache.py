"""Caches of pictures that are limited by bytes, since one picture may be a thousand times the size of another."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from pygame import Surface

P = ParamSpec("P")
T = TypeVar("T", bound=Surface | tuple[Surface, ...])

# Of a key and a surface with no pixels.
_OVERHEAD = 512


class SurfaceCache:
    """Decorates any number of functions, which share its room. The picture that was used longest ago goes first."""

    def __init__(self, megabytes: float) -> None:
        self._room = round(megabytes * 1e6)
        self._kept: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, paint: Callable[P, T]) -> Callable[P, T]:
        @wraps(paint)
        def kept(*arguments: P.args, **named: P.kwargs) -> T:
            key = paint, arguments, *named.items()
            with self._lock:
                if found := self._kept.get(key):
                    self._kept.move_to_end(key)
                    return cast(T, found[0])
            self._keep(key, picture := paint(*arguments, **named))
            return picture

        return kept

    def _keep(self, key: Hashable, picture: Surface | tuple[Surface, ...]) -> None:
        layers = picture if isinstance(picture, tuple) else (picture,)
        size = _OVERHEAD + sum(layer.get_pitch() * layer.height for layer in layers)
        with self._lock:
            if key not in self._kept:
                self._kept[key], self._room = (picture, size), self._room - size
            while self._room < 0:
                self._room += self._kept.popitem(last=False)[1][1]


# Models, vehicles and the fallen, at every stage of their painting.
sprite_cache = SurfaceCache(32)
