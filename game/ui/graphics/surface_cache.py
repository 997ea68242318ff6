"""The one way to keep a picture that has been made: decorate the function that makes it with a `SurfaceCache`.

The limit is in bytes, since one picture may be a thousand times the size of another. The arguments must say all that
the picture depends on, so text is passed in already translated. Callers share the picture, and must not draw on it.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar

from pygame import Surface

Pictures: TypeAlias = Surface | tuple[Surface, ...] | None
P = ParamSpec("P")
T = TypeVar("T", bound=Pictures)

# The bytes of a key and of a surface with no pixels.
_OVERHEAD = 512


@dataclass(slots=True)
class _Entry:
    picture: Any
    size: int
    used: bool = False


class SurfaceCache:
    """Decorates any number of functions, which share its room.

    It keeps as many pictures as fit in `megabytes`, but never fewer than `pictures`, however large they are.

    The oldest picture goes first, but gets a second chance if it has been used. So finding a picture needs no lock,
    which matters because each frame looks up hundreds.
    """

    def __init__(self, megabytes: float = 0, pictures: int = 1) -> None:
        self._room, self._fewest = round(megabytes * 1e6), pictures
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, paint: Callable[P, T]) -> Callable[P, T]:
        find = self._entries.get

        @wraps(paint)
        def cached_paint(*arguments: P.args, **named: P.kwargs) -> T:
            key = (paint, arguments, *named.items()) if named else (paint, arguments)
            picture: T
            if entry := find(key):
                entry.used, picture = True, entry.picture
            else:
                self._keep(key, picture := paint(*arguments, **named))
            return picture

        return cached_paint

    def clear(self) -> None:
        with self._lock:
            self._room += sum(entry.size for entry in self._entries.values())
            self._entries.clear()

    def _keep(self, key: Hashable, picture: Pictures) -> None:
        layers = picture if isinstance(picture, tuple) else (picture,)
        size = _OVERHEAD + sum(layer.get_pitch() * layer.height for layer in layers if layer)
        with self._lock:
            if key in self._entries:
                return
            self._room -= size
            while self._room < 0 and len(self._entries) >= self._fewest:
                oldest, entry = self._entries.popitem(last=False)
                if entry.used:
                    entry.used, self._entries[oldest] = False, entry
                else:
                    self._room += entry.size
            self._entries[key] = _Entry(picture, size)


# What stands on the table: models, vehicles, markers and the fallen, at every stage of their painting.
sprite_cache = SurfaceCache(megabytes=32)
# Text, boxes, icons, dice and cards. A picture as large as the window has a cache of its own, so as not to empty this.
interface_cache = SurfaceCache(megabytes=32)
