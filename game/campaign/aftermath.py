"""After a battle: who comes back, who is maimed or dead, what is learnt, and what is paid."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from game.campaign import facts
from game.campaign.camp import repair_price
from game.campaign.casualties import Casualty, End, casualties, served_the_mission
from game.campaign.enlisting import with_general
from game.campaign.experience import earnings, with_offers
from game.campaign.facts import Fact, Recovery
from game.campaign.fielding import chosen_units
from game.campaign.road import Place
from game.campaign.roster import Career, Fate, HistoryLine, Memorial, Outcome, Roster, RosterUnit, Scar, Soldier
from game.model.battle import Battle, Result, Verdict
from game.model.events import Event
from game.model.profiles import BodyPart, rank_and_file
from game.model.units import ARMS, LEGS
from game.odds.tally import UnitTally, tally
from game.rules.dice import Dice, Purpose
from game.rules.special.registry import rules_of
from game.rules.special.survival import Medic
from game.rules.wounds.hit_locations import LOCATIONS

RECOVERS_ON = {Recovery.USUAL: 4, Recovery.WON: 3, Recovery.MEDIC: 3}
# The least total that gives each fate.
FATES = {Fate.DEAD: 2, Fate.MAIMED: 4, Fate.LAID_UP: 6, Fate.SCARRED: 8, Fate.MIRACLE: 11}


def outcome_for(side: int, result: Result) -> Outcome:
    if result.winner in (side, None):
        return Outcome.WON if result.winner == side else Outcome.DRAWN
    return Outcome.CONCEDED if result.verdict is Verdict.CONCEDED else Outcome.LOST


def pay(place: Place, outcome: Outcome) -> int:
    return {Outcome.WON: place.supplies, Outcome.CONCEDED: 0}.get(outcome, place.supplies // 2)


class Aftermath:
    """Settles one battle. `roster` is then as the battle leaves it, and `facts` says how it came to be so."""

    def __init__(self, roster: Roster, place: Place, outcome: Outcome) -> None:
        self._place, self.outcome = place, outcome
        self.roster = replace(roster, supplies=roster.supplies + pay(place, outcome))
        self.facts: list[Fact] = [facts.Paid(outcome, pay(place, outcome), place.supplies)]
        self._laid_up = [soldier.id for soldier in roster.soldiers if soldier.laid_up]
        self._lessons: list[Fact] = []
        self._casualties: dict[tuple[int, int], Casualty] = {}
        self._survivors: dict[tuple[int, int], Soldier] = {}

    @classmethod
    def of_battle(
        cls, roster: Roster, place: Place, chosen: Collection[int], opening: Battle, events: Sequence[Event], dice: Dice
    ) -> "Aftermath":
        """For a finished battle, in which the units with the `chosen` ids fought."""
        found, battle = casualties(opening, events, place.side)
        assert battle.result
        aftermath, tallies = cls(roster, place, outcome_for(place.side, battle.result)), tally(opening, events).units
        fought = list(zip(chosen_units(roster, chosen), battle.army(place.side), strict=True))
        soldiers = {(on_table.id, id): each for unit, on_table in fought for id, each in enumerate(unit.fit)}
        aftermath._casualties = found
        aftermath._survivors = {key: soldier for key, soldier in soldiers.items() if found[key].survived}
        for unit, on_table in fought:
            aftermath._settle_unit(unit, tallies[on_table.id], served_the_mission(battle, on_table), dice)
        return aftermath._finished()

    @classmethod
    def of_forfeit(cls, roster: Roster, place: Place) -> "Aftermath":
        """For a battle that was given up because nobody was fit to fight it."""
        return cls(roster, place, Outcome.CONCEDED)._finished()

    def _finished(self) -> "Aftermath":
        for soldier in (soldier for soldier in self.roster.soldiers if soldier.id in self._laid_up):
            self.roster = self.roster.with_member(replace(soldier, laid_up=False))
            self.facts.append(facts.BackOnDuty(soldier.name, soldier.armed))
        general, self.roster = self.roster.general, with_general(self.roster)
        for heir in (soldier for soldier in self.roster.soldiers if soldier.id == self.roster.general != general):
            self.facts.append(facts.Succeeded(heir.name, heir.armed))
        self.roster = with_offers(self.roster)
        self.facts += self._lessons
        return self

    def _settle_unit(self, unit: RosterUnit, deeds: UnitTally, at_objective: bool, dice: Dice) -> None:
        ends = {soldier.id: self._casualties[deeds.unit, id] for id, soldier in enumerate(unit.fit)}
        earned = earnings(self.outcome, deeds.cost, deeds.kills, deeds.earned, at_objective)
        line = HistoryLine(place=self._place.name, outcome=self.outcome, experience=earned.total, kills=deeds.kills)
        typical = rank_and_file(soldier.armed for soldier in unit.ranks or unit.soldiers)
        if left := sum(casualty.end is End.LEFT for casualty in ends.values()):
            self.facts.append(facts.Returned(unit.title, typical, left))
        dead = self._recover(
            unit, [each for each in unit.ranks if each.id in ends and not ends[each.id].survived], dice
        )
        living = []
        for soldier in unit.soldiers:
            if soldier.id not in ends:
                living.append(soldier)
            elif soldier not in dead and (after := self._settle_soldier(unit, soldier, ends[soldier.id], line, dice)):
                living.append(after)
        settled = replace(unit, soldiers=tuple(living), vacancies=(*unit.vacancies, *map(_as_new, dead)))
        if any(soldier.id in ends for soldier in unit.ranks):
            wrecked = bool(typical.armour) and not ends[unit.soldiers[0].id].survived
            settled = replace(settled, career=_after(unit.career, replace(line, dead=len(dead), wrecked=wrecked)))
        if not living:
            self._strike_off(unit, settled.career)
            return
        if dead:
            self._remember(Memorial(name=unit.name, profile=dead[0].armed, place=line.place, count=len(dead)))
        had = {unit.id: unit.career} | {soldier.id: soldier.career for soldier in unit.characters}
        self.roster = self.roster.with_member(settled)
        for veteran in self.roster.veterans():
            if veteran.id in had and (now := veteran.career).experience > had[veteran.id].experience:
                level = now.level if now.level > had[veteran.id].level else 0
                profile = veteran.armed if isinstance(veteran, Soldier) else typical
                self._lessons.append(facts.ExperienceEarned(veteran.name, profile, earned, now.experience, level))

    def _recover(self, unit: RosterUnit, fallen: list[Soldier], dice: Dice) -> list[Soldier]:
        """Rolls for a unit's fallen rank and file, and returns those who are dead."""
        if not fallen or fallen[0].profile.armour:
            return []
        rules = (rule for soldier in self._survivors.values() for rule in rules_of(soldier.armed))
        tended = Recovery.MEDIC if any(isinstance(rule, Medic) for rule in rules) else Recovery.USUAL
        why, rolled = Recovery.WON if self.outcome is Outcome.WON else tended, dice.roll(len(fallen), Purpose.RECOVERY)
        models, typical = tuple(each.armed.name for each in fallen), rank_and_file(each.armed for each in fallen)
        self.facts.append(facts.RecoveryRolled(unit.name, typical, models, rolled, RECOVERS_ON[why], why))
        return [soldier for soldier, die in zip(fallen, rolled, strict=True) if die < RECOVERS_ON[why]]

    def _settle_soldier(
        self, unit: RosterUnit, soldier: Soldier, casualty: Casualty, line: HistoryLine, dice: Dice
    ) -> Soldier | None:
        """The soldier as the battle leaves it, or None if it is gone."""
        if soldier.profile.armour and not casualty.survived:
            exploded = casualty.end is End.EXPLODED
            self.facts.append(facts.VehicleLost(unit.name, soldier.armed, None if exploded else repair_price(soldier)))
            return None if exploded else replace(soldier, wrecked=True)
        before, soldier, fate = soldier, _without(soldier, casualty.limbs), None
        if soldier.name and not casualty.survived:
            self.facts.append(rolled := self._roll_fate(soldier, casualty, dice))
            soldier, fate = _fated(soldier, rolled, line.place), rolled.fate
        if soldier.name:
            limbs = tuple(limb for limb in soldier.lost if limb not in before.lost)
            soldier = replace(soldier, career=_after(soldier.career, replace(line, fate=fate, limbs=limbs)))
        if fate is Fate.DEAD:
            self._remember(Memorial(name=soldier.name, profile=soldier.armed, place=line.place, career=soldier.career))
            return None
        if casualty.limbs:
            self.facts.append(facts.LimbsLost(soldier.title, soldier.armed, tuple(casualty.limbs)))
        return soldier

    def _roll_fate(self, soldier: Soldier, casualty: Casualty, dice: Dice) -> facts.FateRolled:
        friend = next((self._survivors[key].title for key in casualty.friends if key in self._survivors), "")
        first, second = dice.roll(2, Purpose.FATE)
        rolled = facts.FateRolled(soldier.name, soldier.armed, (first, second), friend, Fate.DEAD)
        fate = next(fate for fate, least in reversed(FATES.items()) if rolled.total >= least)
        limbs = [limb for limb in LEGS + ARMS if limb not in soldier.lost]
        if fate is not Fate.MAIMED:
            return replace(rolled, fate=fate, part=casualty.last_hit if fate is Fate.SCARRED else None)
        if not limbs:
            return rolled
        # The die for a hit location, rolled again until it shows a limb that is there to lose.
        limb_dice = dice.roll(1, Purpose.LIMB)
        while LOCATIONS[limb_dice[-1] - 1] not in limbs:
            limb_dice += dice.roll(1, Purpose.LIMB)
        return replace(rolled, fate=fate, part=LOCATIONS[limb_dice[-1] - 1], limb_dice=limb_dice)

    def _strike_off(self, unit: RosterUnit, career: Career) -> None:
        """Takes a unit of which nobody is left off the roster."""
        self.roster = replace(self.roster, units=tuple(each for each in self.roster.units if each.id != unit.id))
        if unit.ranks:
            typical = rank_and_file(soldier.armed for soldier in unit.ranks)
            self._remember(Memorial(name=unit.name, profile=typical, place=self._place.name, career=career))
            if not typical.armour:
                self.facts.append(facts.UnitLost(unit.name, typical))

    def _remember(self, memorial: Memorial) -> None:
        self.roster = replace(self.roster, dead=(*self.roster.dead, memorial))


def _after(career: Career, line: HistoryLine) -> Career:
    return replace(career, experience=career.experience + line.experience, history=(*career.history, line))


def _as_new(dead: Soldier) -> Soldier:
    """Whoever takes a dead soldier's place has the same wargear, and none of the injuries."""
    return Soldier(id=dead.id, profile=dead.profile, wargear=dead.wargear)


def _without(soldier: Soldier, limbs: Collection[BodyPart]) -> Soldier:
    """An artificial limb is lost like any other."""
    artificial = tuple(limb for limb in soldier.artificial if limb not in limbs)
    return replace(soldier, lost=(*soldier.lost, *limbs), artificial=artificial)


def _fated(soldier: Soldier, rolled: facts.FateRolled, place: str) -> Soldier:
    if rolled.fate is Fate.MAIMED and rolled.part:
        return _without(soldier, [rolled.part])
    if rolled.fate is Fate.SCARRED and rolled.part:
        return replace(soldier, scars=(*soldier.scars, Scar(rolled.part, place)))
    return replace(soldier, laid_up=rolled.fate is Fate.LAID_UP, hatred=soldier.hatred or rolled.fate is Fate.MIRACLE)
