"""A campaign being played. Each choice makes the next save, which is handed on to be written."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from game.campaign import camp, fielding
from game.campaign.aftermath import Aftermath
from game.campaign.draws import seed_for
from game.campaign.enlisting import with_general
from game.campaign.experience import with_gain
from game.campaign.files.save_file import CampaignSave, StoredBattle
from game.campaign.progress import CampaignProgress, Engagement, PastBattle, Stage
from game.campaign.road import MAX_BATTLES, Campaign, Place
from game.campaign.roster import Outcome, Roster
from game.files.armies.wargear import Option
from game.files.matchup import field_for
from game.i18n import tr_plural
from game.model.battle import Battle
from game.model.profiles import Army
from game.model.record import Record
from game.rules.dice import Dice
from game.rules.engine import Engine


class NotAllowed(Exception):
    """The campaign's rules refuse a choice, and nothing has changed. The exception's text is for the player."""


class CampaignMatch:
    """Takes the player's choices and the battles' orders. A choice that is not open at this stage changes nothing."""

    def __init__(self, save: CampaignSave, keep: Callable[[CampaignSave], object] = id) -> None:
        self.save, self._keep = save, keep

    @property
    def campaign(self) -> Campaign:
        return self.save.campaign

    @property
    def progress(self) -> CampaignProgress:
        return self.save.progress

    @property
    def roster(self) -> Roster:
        return self.progress.roster

    @property
    def stage(self) -> Stage:
        return self.progress.stage

    @property
    def open_places(self) -> list[Place]:
        return [self.campaign.place(name) for name in self.progress.open]

    @property
    def completed(self) -> bool:
        """Whether the road has been followed to an end, and the battle there was won."""
        last = self.progress.past[-1] if self.progress.past else None
        return bool(last and last.outcome is Outcome.WON and not self.campaign.place(last.place).won)

    @property
    def battle_seed(self) -> int:
        """The seed of the battle that is under way, or of the next."""
        return seed_for(self.roster.seed, "battle", len(self.progress.past))

    def set_level(self, level: str) -> None:
        self._advance(replace(self.progress, level=level))

    def change_roster(self, roster: Roster) -> None:
        """Takes a roster that the camp's rules have made from the present one."""
        if self.stage is Stage.MUSTER:
            self._advance(replace(self.progress, roster=with_general(replace(roster, general=None))))
        elif self.stage is Stage.CAMP and camp.is_spent(roster):
            self._advance(replace(self.progress, roster=roster, stage=Stage.ENDED, open=()))
        elif self.stage is Stage.CAMP:
            self._advance(replace(self.progress, roster=roster))

    def buy(self, offer: camp.Offer) -> None:
        self.change_roster(camp.bought(self.roster, offer))

    def pick_gain(self, id: int, gain: Option) -> None:
        self.change_roster(with_gain(self.roster, id, gain))

    def rename(self, id: int, name: str) -> None:
        """Renames a unit or a character. Neither can go without a name."""
        if name.strip() and (member := self.roster.member(id)).name:
            self.change_roster(self.roster.with_member(replace(member, name=name.strip())))

    def dismiss(self, id: int) -> None:
        """Sends a unit away. Until a warband sets out, its price is paid back."""
        refund = self.roster.unit_of(id).points if self.stage is Stage.MUSTER else 0
        self.change_roster(replace(camp.dismissed(self.roster, id), supplies=self.roster.supplies + refund))

    @property
    def why_cannot_set_out(self) -> str:
        """Why a warband is not ready, or ""."""
        if (missing := self.campaign.fewest - len(self.roster.soldiers)) <= 0:
            return ""
        return tr_plural("Hire {count} more model.", "Hire {count} more models.", missing)

    def set_out(self) -> None:
        if self.stage is Stage.MUSTER and not self.why_cannot_set_out:
            self._advance(replace(self.progress, stage=Stage.CAMP))

    def armies(self, place: Place, chosen: Collection[int]) -> tuple[Army, Army]:
        own = fielding.army_of(self.roster, chosen)
        return (place.enemy, own) if place.side else (own, place.enemy)

    def begin_battle(self, place: Place, chosen: Collection[int]) -> Engine:
        """Raises NotAllowed, or Refused if the units do not fit their zone."""
        assert self.stage is Stage.CAMP and place.name in self.progress.open
        if why := fielding.why_cannot_field(self.roster, chosen, place.points):
            raise NotAllowed(why)
        armies = self.armies(place, chosen)
        engine = Engine.start(field_for(place.field, armies), armies, self.battle_seed)
        engagement = Engagement(place.name, tuple(unit.id for unit in fielding.chosen_units(self.roster, chosen)))
        self.save = replace(self.save, progress=replace(self.progress, stage=Stage.BATTLE, engagement=engagement))
        self.follow(engine.record())
        return engine

    def follow(self, record: Record) -> None:
        """Keeps the battle under way as it now is. One that has ended is settled in the same step, and only once."""
        if not (engagement := self.progress.engagement):
            return
        if record.pauses[-1].side is not None:
            self._store(replace(self.save, record=record))
            return
        place, opening = self.campaign.place(engagement.place), Battle.muster(record.field, record.armies)
        dice = Dice(seed_for(self.roster.seed, "aftermath", len(self.progress.past)))
        aftermath = Aftermath.of_battle(self.roster, place, engagement.units, opening, record.events, dice)
        self._settle(place, aftermath, StoredBattle.of(record))

    @property
    def must_forfeit(self) -> bool:
        """Whether nobody is fit to fight, so that the next battle may be given up."""
        return self.stage is Stage.CAMP and not fielding.ground_units(self.roster)

    def forfeit(self, place: Place) -> None:
        if self.must_forfeit and place.name in self.progress.open:
            self._settle(place, Aftermath.of_forfeit(self.roster, place), None)

    def leave_aftermath(self) -> None:
        if self.stage is Stage.AFTERMATH:
            self._advance(replace(self.progress, stage=Stage.CAMP if self.progress.open else Stage.ENDED))

    def _settle(self, place: Place, aftermath: Aftermath, battle: StoredBattle | None) -> None:
        past = (*self.progress.past, PastBattle(place.name, aftermath.outcome, tuple(aftermath.facts)))
        over = len(past) >= MAX_BATTLES or camp.is_spent(aftermath.roster)
        progress = replace(
            self.progress,
            roster=aftermath.roster,
            stage=Stage.AFTERMATH,
            open=() if over else place.next_places(aftermath.outcome),
            past=past,
            engagement=None,
        )
        self._store(replace(self.save, progress=progress, record=None, battles=(*self.save.battles, battle)))

    def _advance(self, progress: CampaignProgress) -> None:
        if progress != self.progress:
            self._store(replace(self.save, progress=progress))

    def _store(self, save: CampaignSave) -> None:
        self.save = save
        self._keep(save)
