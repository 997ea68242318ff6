"""Checks that an order's fields hold values of the declared types, since a bot can put anything in them."""

from collections.abc import Callable
from functools import cache, reduce
from types import UnionType
from typing import Any, TypeAlias, get_args, get_origin, get_type_hints

import numpy as np
from msgspec import Struct

_Test: TypeAlias = Callable[[Any], bool]
# No table is this large, and arithmetic on such numbers is still exact enough.
_LARGEST = 1e6


def malformed_field(order: Struct) -> str | None:
    """The name of the first field with an impossible value, or None."""
    for name, fits in _fields(type(order)):
        if not fits(getattr(order, name)):
            return name
    return None


@cache
def _fields(kind: type) -> list[tuple[str, _Test]]:
    return [(name, _test_for(hint)) for name, hint in get_type_hints(kind).items()]


def _is_metres(value: Any) -> bool:
    number = type(value) is float or (isinstance(value, (float, int)) and not isinstance(value, bool))
    return number and -_LARGEST < value < _LARGEST


def _test_for(hint: Any) -> _Test:
    parts = [_test_for(part) for part in get_args(hint) if part is not ...]
    if get_origin(hint) is UnionType:
        return reduce(lambda first, second: lambda value: first(value) or second(value), parts)
    if ... in get_args(hint):
        return lambda value: isinstance(value, tuple) and all(map(parts[0], value))
    if parts:
        # A point or a pose, whose parts are all of one kind.
        return lambda value: isinstance(value, tuple) and len(value) == len(parts) and all(map(parts[0], value))
    if hint is float:
        return _is_metres
    if hint is int:
        return lambda value: isinstance(value, (int, np.integer)) and not isinstance(value, bool)
    if issubclass(hint, Struct):
        return lambda value: isinstance(value, hint) and not malformed_field(value)
    return lambda value: isinstance(value, hint)
