"""A campaign as it is laid out for one playing: its places, each with its table and its enemy, and the links."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.campaign.roster import Count, Outcome
from game.i18n import tr
from game.model.battlefield import Battlefield
from game.model.profiles import Army

MAX_PLACES = 40
# A road may lead in a circle, so a campaign also ends after this many battles.
MAX_BATTLES = 40

_Share = Annotated[float, Meta(ge=0, le=1)]


class Waypoint(Struct, frozen=True, kw_only=True):
    """A place as it is on the campaign's map. `at` is in shares of the map's width and height.

    `won` and `lost` name the places that open next. The story is in English, and is translated when it is shown.
    """

    name: str
    at: tuple[_Share, _Share]
    first: bool = False
    won: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    before: str = ""
    if_won: str = ""
    if_lost: str = ""
    points: Count | None = None
    supplies: Count = 0
    side: Literal[0, 1] = 0

    def next_places(self, outcome: Outcome) -> tuple[str, ...]:
        """A draw counts as lost."""
        return self.won if outcome is Outcome.WON else self.lost

    def story_after(self, outcome: Outcome) -> str:
        """In the player's language."""
        return tr(self.if_won if outcome is Outcome.WON else self.if_lost)


class Place(Waypoint, frozen=True, kw_only=True):
    """A waypoint with its battle. Places that are fought on the same map have the same number for its `scenery`."""

    field: Battlefield
    enemy: Army
    scenery: int = 0


class Campaign(Struct, frozen=True, kw_only=True):
    """`map` is the picture that the places stand on. A warband has at least `fewest` models when it sets out."""

    title: str
    briefing: str = ""
    map: Battlefield
    places: Annotated[tuple[Place, ...], Meta(min_length=1, max_length=MAX_PLACES)]
    fewest: Count = 0

    def place(self, name: str) -> Place:
        return next(place for place in self.places if place.name == name)
