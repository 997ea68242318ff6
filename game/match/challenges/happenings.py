"""Notes what happens in a trial, so that the judge can say where a chance came from."""

from enum import Enum, auto
from typing import NamedTuple

from game.model import events as ev
from game.model.battle import Battle, Phase
from game.model.rolls import Reason, ReasonCode
from game.model.units import Face
from game.rules.melee.ranks_and_flanks import quarter_of


class HappeningKind(Enum):
    SKIPPED = auto()  # One of the unit's orders could not be given.
    POWER = auto()  # The power of this `name` worked.
    FIRE = auto()  # The unit's shots, overwatch or blows harmed the target.
    OVERWATCH = auto()
    BLOWS = auto()
    ARMOUR = auto()  # The unit hit this `face` of a vehicle.
    FALLS = auto()  # The model of this `name` was slain. It is the only one of its kind in the unit.
    CHARGE = auto()  # A charge reached the target, at this `face` if that is a regiment.
    MORALE_TEST = auto()  # The unit took a test, with this `help`.
    BREAK_TEST = auto()
    FLEES = auto()


class Happening(NamedTuple):
    """Something that may or may not happen in a trial."""

    kind: HappeningKind
    unit: int
    target: int | None = None
    name: str = ""
    face: Face | None = None
    help: ReasonCode | None = None


class Note(NamedTuple):
    """Whether it `happened`, and the hits and wounds of an attack. A note is also made of what was tried in vain."""

    happened: bool = True
    hits: int = 0
    wounds: int = 0


_ATTACKS = {Phase.CHARGE: HappeningKind.OVERWATCH, Phase.FIGHT: HappeningKind.BLOWS}
_TESTS = {ev.KindOfTest.MORALE: HappeningKind.MORALE_TEST, ev.KindOfTest.BREAK: HappeningKind.BREAK_TEST}
_FACES = {ReasonCode.FRONT_ARMOUR: Face.FRONT, ReasonCode.SIDE_ARMOUR: Face.FLANK, ReasonCode.REAR_ARMOUR: Face.REAR}
_HELPS = (ReasonCode.STEADFAST, ReasonCode.INSPIRING_PRESENCE)


class Observer:
    """Is shown the events of one step of the turn, and keeps its `notes` in the order in which they came."""

    def __init__(self) -> None:
        self.notes: dict[Happening, Note] = {}
        self._attack: Happening | None = None
        self._attempt: Happening | None = None

    def see(self, event: ev.Event, before: Battle, after: Battle) -> None:
        match event:
            case ev.HitRolled() | ev.AreaHit():
                self._attack = Happening(_ATTACKS.get(before.phase, HappeningKind.FIRE), event.unit, event.target)
                self._add(self._attack, hits=event.hits)
            case ev.Wounded() | ev.Injured() | ev.Slain() | ev.Wrecked():
                if self._attack and self._attack.target == event.unit:
                    self._add(self._attack, wounds=before.target(event.unit).wounds - after.target(event.unit).wounds)
                if isinstance(event, ev.Slain):
                    self._note_notable_deaths(event, before)
            case ev.ArmourRolled():
                for face in (_FACES[reason.why] for reason in event.roll.needs.reasons if reason.why in _FACES):
                    self.notes[Happening(HappeningKind.ARMOUR, event.unit, event.target, face=face)] = Note()
            case ev.PowerTried():
                self._try(Happening(HappeningKind.POWER, event.unit, event.target, event.power.name))
            case ev.ChargeDeclared():
                unit, target = before.units[event.unit], before.units[event.target]
                side = Face.of(quarter_of(target, unit)) if target.block else None
                self._try(Happening(HappeningKind.CHARGE, unit.id, target.id, face=side))
            case ev.PowerWorked() | ev.ChargeRolled(reaches=True) if self._attempt:
                self.notes[self._attempt] = Note()
            case ev.Tested() if event.trial in _TESTS and event.limit.value is not None:
                self.notes[Happening(_TESTS[event.trial], event.unit, help=_help_in(event.limit.reasons))] = Note()
            case ev.Fled():
                self.notes[Happening(HappeningKind.FLEES, event.unit)] = Note()

    def _try(self, attempt: Happening) -> None:
        self._attempt, self.notes[attempt] = attempt, Note(happened=False)

    def _add(self, attack: Happening, hits: int = 0, wounds: int = 0) -> None:
        old = self.notes.get(attack, Note())
        self.notes[attack] = Note(old.wounds + wounds > 0, old.hits + hits, old.wounds + wounds)

    def _note_notable_deaths(self, event: ev.Slain, before: Battle) -> None:
        names = [profile.name for profile in before.units[event.unit].entry.models]
        for id in event.models:
            if names.count(names[id]) == 1:
                self.notes[Happening(HappeningKind.FALLS, event.unit, name=names[id])] = Note()


def _help_in(reasons: tuple[Reason, ...]) -> ReasonCode | None:
    return next((code for code in _HELPS if any(reason.why is code for reason in reasons)), None)
