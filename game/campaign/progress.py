"""How far a campaign has got, as one immutable value."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from game.campaign.facts import Fact
from game.campaign.road import MAX_BATTLES
from game.campaign.roster import Outcome, Roster


class Stage(StrEnum):
    MUSTER = "muster"  # The player picks a warband.
    CAMP = "camp"  # The player spends supplies, and chooses the next battle and who fights it.
    BATTLE = "battle"
    AFTERMATH = "aftermath"  # It is settled, and the player has yet to read of it.
    ENDED = "ended"


class Engagement(Struct, frozen=True):
    """The battle under way: where it is, and the ids of the units that were chosen for it."""

    place: str
    units: tuple[int, ...]


class PastBattle(Struct, frozen=True):
    place: str
    outcome: Outcome
    facts: tuple[Fact, ...]


class CampaignProgress(Struct, frozen=True, kw_only=True):
    """`open` names the places where the next battle may be, and is empty once the campaign is over.

    `level` is the computer player that leads the enemy.
    """

    roster: Roster
    level: str
    stage: Stage
    open: tuple[str, ...]
    past: Annotated[tuple[PastBattle, ...], Meta(max_length=MAX_BATTLES)] = ()
    engagement: Engagement | None = None

    @property
    def wins(self) -> int:
        return sum(battle.outcome is Outcome.WON for battle in self.past)
