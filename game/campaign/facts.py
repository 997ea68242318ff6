"""What happens between battles, as facts that carry their dice. A save knows each by its tag, which must not change."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from game.campaign.experience import Earnings
from game.campaign.roster import Count, Fate, Outcome
from game.model.profiles import BodyPart, Profile

Die: TypeAlias = Annotated[int, Meta(ge=1, le=6)]


class Recovery(StrEnum):
    """Why the fallen need what they do to come back."""

    USUAL = "usual"
    WON = "won"
    MEDIC = "medic"


class Paid(Struct, frozen=True, tag="Paid"):
    """The battle paid `supplies`, where a win would have paid `prize`."""

    outcome: Outcome
    supplies: Count
    prize: Count


class AboutSomeone(Struct, frozen=True):
    """The base of a fact about a unit or a model. `profile` is for its picture."""

    name: str
    profile: Profile


class RecoveryRolled(AboutSomeone, frozen=True, tag="RecoveryRolled"):
    """A die was rolled for each of a unit's fallen rank and file. `models` says what each was."""

    models: tuple[str, ...]
    dice: tuple[Die, ...]
    needs: Die
    why: Recovery

    @property
    def back(self) -> int:
        return sum(die >= self.needs for die in self.dice)


class Returned(AboutSomeone, frozen=True, tag="Returned"):
    """Models that had left the table came back."""

    count: Count


class FateRolled(AboutSomeone, frozen=True, tag="FateRolled"):
    """A fallen character's roll. `friend` names the survivor who was near, and `part` is the limb or the scar.

    Of `limb_dice`, the last gave the limb.
    """

    dice: tuple[Die, Die]
    friend: str
    fate: Fate
    part: BodyPart | None = None
    limb_dice: tuple[Die, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.dice) + bool(self.friend)


class LimbsLost(AboutSomeone, frozen=True, tag="LimbsLost"):
    """Limbs that were lost in the battle stay lost."""

    limbs: tuple[BodyPart, ...]


class VehicleLost(AboutSomeone, frozen=True, tag="VehicleLost"):
    """A vehicle was wrecked and costs `repair` to mend, or it exploded and that is None."""

    repair: Count | None


class UnitLost(AboutSomeone, frozen=True, tag="UnitLost"):
    """Nobody is left of a unit."""


class BackOnDuty(AboutSomeone, frozen=True, tag="BackOnDuty"):
    """A character who missed this battle is fit again."""


class Succeeded(AboutSomeone, frozen=True, tag="Succeeded"):
    """There is a new general."""


class ExperienceEarned(AboutSomeone, frozen=True, tag="ExperienceEarned"):
    """`experience` is what it now has, and `level` the one that it has just reached, or 0."""

    earned: Earnings
    experience: Count
    level: Count


Fact: TypeAlias = (
    Paid
    | RecoveryRolled
    | Returned
    | FateRolled
    | LimbsLost
    | VehicleLost
    | UnitLost
    | BackOnDuty
    | Succeeded
    | ExperienceEarned
)
