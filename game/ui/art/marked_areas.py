"""The areas of a scenario that are drawn on the table."""

from collections.abc import Iterable
from typing import NamedTuple

from game.geometry.shapes.areas import Area
from game.model.scenario import Trigger
from game.text.scenarios.triggers import area_title


class MarkedArea(NamedTuple):
    """Ground to mark in the colour of `side`, which is None if it is for both."""

    areas: tuple[Area, ...]
    title: str
    side: int | None


def marked_areas(triggers: Iterable[Trigger]) -> list[MarkedArea]:
    """Triggers that watch the same ground share one mark, which has the title of the first."""
    sharing: dict[tuple[Area, ...], list[Trigger]] = {}
    for trigger in triggers:
        if trigger.marked:
            sharing.setdefault(trigger.areas, []).append(trigger)
    return [
        MarkedArea(areas, area_title(first), first.side if all(each.side == first.side for each in rest) else None)
        for areas, (first, *rest) in sharing.items()
    ]
