"""The one place that knows how older saves differ. Each step turns a record of one format into one of the next."""

from collections.abc import Callable
from typing import Any, TypeAlias

# A record as plain JSON values.
RawRecord: TypeAlias = dict[str, Any]


def _from_1(record: RawRecord) -> RawRecord:
    """Format 1 did not say which rules it was played by, since there had been no others.

    Its table had no scenario, and its objectives were bare points.
    """
    match record.get("field"):
        case {"objectives": list(points), **field}:
            record = record | {"field": field | {"scenario": {"objectives": [{"at": at} for at in points]}}}
    return record | {"rules": 1}


_STEPS: tuple[Callable[[RawRecord], RawRecord], ...] = (_from_1,)
VERSION = len(_STEPS) + 1


def migrated(record: RawRecord, version: int) -> RawRecord:
    """A record of this version, as the present format would have stored it."""
    for step in _STEPS[version - 1 :]:
        record = step(record)
    return record
