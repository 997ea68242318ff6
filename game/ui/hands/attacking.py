"""The Shooting and Charge phases: choose a unit, then point at an enemy."""

from abc import ABC, abstractmethod
from functools import cached_property, partial

import pygame

from game.model.decisions import Act
from game.model.orders import Charge, Order, Run, Shoot
from game.model.refusals import Refusal
from game.model.units import Unit
from game.model.words.labels import percent
from game.model.words.refusals import explain
from game.model.words.terms import listed, metres
from game.odds.chances import of_charge
from game.rules import charges, shooting
from game.rules.attacks import Attack
from game.rules.foresight import every_blow, lines_of_fire
from game.rules.onsets import Onset
from game.rules.readiness import cannot_charge, cannot_run, cannot_shoot
from game.rules.travel import climbs, dangers
from game.rules.volleys import Volley
from game.ui.hands.acting import Acting
from game.ui.hands.hand import Desk, Pointer, places, refused
from game.ui.hands.numbers import attack_rows, average, heading, remark, tally
from game.ui.kit.cards import Divider, Gap, Pair, Row, Rows, Words
from game.ui.kit.theme import BAD, BRASS, HEADING, TEXT
from game.ui.kit.widgets import Button, Key
from game.ui.table.ink import Ink


class Attacking(Acting, ABC):
    def __init__(self, desk: Desk, decision: Act) -> None:
        super().__init__(desk, decision)
        self.targets: list[Unit] = []
        self._target: Unit | None = None
        self.select(self.first_choice())

    def first_choice(self) -> int:
        return self.decision.units[0]

    @abstractmethod
    def order(self, unit: Unit, target: Unit) -> Order: ...

    @abstractmethod
    def preview(self, unit: Unit, target: Unit) -> Rows:
        """Of an order that is legal."""

    @abstractmethod
    def barred(self, unit: Unit) -> Refusal | None: ...

    @property
    def attacker(self) -> Unit | None:
        return self.unit if self.unit and self.unit.side == self.side else None

    def point(self, pointer: Pointer | None) -> None:
        self.lines, self.targets, self._target = [], [], None
        pointed = pointer.unit if pointer else None
        if pointed and pointed.side == self.side and (barred := self.barred(pointed)):
            self.note = refused(barred)
        if not (unit := self.attacker):
            return
        check = self.desk.match.engine.check
        self.targets = [enemy for enemy in self.battle.enemies(unit) if not check(self.order(unit, enemy))]
        if pointed and pointed.side != self.side:
            refusal = check(self.order(unit, pointed))
            self.note = refused(refusal) if refusal else self.preview(unit, pointed)
            self._target, self.shown = None if refusal else pointed, places(unit, pointed)

    def click(self, pointer: Pointer) -> None:
        if self.attacker and pointer.unit and pointer.unit.side != self.side:
            self.desk.give(self.order(self.attacker, pointer.unit))
        elif pointer.unit:
            super().click(pointer)

    def draw_over(self, ink: Ink) -> None:
        for target in self.targets:
            ink.brackets(target, TEXT if target is self._target else BAD)


class Shooting(Attacking):
    @cached_property
    def _armed(self) -> list[int]:
        return [id for id in self.decision.units if shooting.targets(self.battle, self.battle.units[id])]

    def first_choice(self) -> int:
        return (self._armed or self.decision.units)[0]

    def select(self, id: int | None) -> None:
        super().select(id)
        self.gunner = id if id in self.decision.units else None

    def order(self, unit: Unit, target: Unit) -> Shoot:
        return Shoot(unit.id, target.id, self.desk.withheld(unit))

    def barred(self, unit: Unit) -> Refusal | None:
        return cannot_shoot(unit)

    def point(self, pointer: Pointer | None) -> None:
        super().point(pointer)
        self.warning = ""
        if (unit := self.attacker) and charges.targets(self.battle, unit):
            volleys = (shooting.aim(self.battle, self.order(unit, target)) for target in self.targets)
            if any(isinstance(volley, Volley) and volley.forbids_charge for volley in volleys):
                self.warning = "Rapid fire and heavy weapons forbid a charge. Click them off to keep it."

    def preview(self, unit: Unit, target: Unit) -> Rows:
        volley = shooting.aim(self.battle, self.order(unit, target))
        assert isinstance(volley, Volley)
        firing = {id for attack in volley.attacks for id in attack.models}
        self.lines = lines_of_fire(self.battle, unit, target, firing)
        rows = [
            heading(f"Shoot at {target.name}, {metres(unit.gap_to(target))} away"),
            Divider(),
            *attack_rows(volley.attacks, target),
            Divider(),
            Pair(f"{len(firing)} of {len(unit.models)} fire. On average", average(volley.attacks, target), BRASS),
        ]
        if volley.forbids_charge and charges.targets(self.battle, unit):
            rows.append(remark("It could not charge after this volley. Switch guns off on its card.", BAD))
        return tuple(rows)

    def hint(self) -> str:
        if not (unit := self.attacker):
            return super().hint()
        if barred := cannot_shoot(unit):
            return explain(barred)
        if self.targets:
            return f"Click a marked enemy for {unit.name} to shoot at" + ("." if cannot_run(unit) else ", or run.")
        return f"{unit.name} has no target." + ("" if cannot_run(unit) else " It may run instead.")

    def buttons(self) -> list[Button]:
        unit, key = self.attacker, Key("E", (pygame.KSCAN_E,))
        barred = cannot_run(unit) if unit else None
        run = partial(self.desk.give, Run(unit.id)) if unit and not barred else None
        tip = "Move a rolled distance in place of shooting. It cannot charge afterwards."
        tip = explain(barred) if barred else tip if unit else "Choose a unit first."
        return [Button("Run", run, key, tip=tip), *super().buttons()]

    def draw_under(self, ink: Ink) -> None:
        for line in self.lines:
            ink.line(line, BRASS, 1)


class Charging(Attacking):
    def order(self, unit: Unit, target: Unit) -> Charge:
        return Charge(unit.id, target.id)

    def barred(self, unit: Unit) -> Refusal | None:
        return cannot_charge(unit)

    def preview(self, unit: Unit, target: Unit) -> Rows:
        battle = self.battle
        onset = Onset(battle, unit, target)
        rows: list[Row] = [heading(f"Charge {target.name}")]
        if onset.path and onset.cost is not None:
            self.lines = [onset.path]
            rows.append(Words(f"Needs {onset.needs} on two dice: {percent(of_charge(onset.needs))}", HEADING))
            risks = ["crosses dangerous ground"] * any(dangers(battle.field, self.lines))
            risks += ["takes a climb test"] * bool(climbs(battle.field, self.lines))
            rows.append(remark(f"The path {listed([f'costs {metres(onset.cost)}', *risks])}."))
        else:
            rows.append(Words("No roll could reach it: the way is too long.", colour=BAD))
        back = charges.overwatch(battle, target, unit)
        ours, theirs = every_blow(battle, unit, target, charging=True), every_blow(battle, target, unit)
        return (
            *rows,
            Divider(),
            Pair("Its overwatch", tally(back.attacks, unit), BAD)
            if isinstance(back, Volley)
            else remark(f"No overwatch: {explain(back)}"),
            Pair(f"You strike{_steps(ours)}", tally(ours, target)),
            Pair(f"It strikes{_steps(theirs)}", tally(theirs, unit), BAD),
            Gap(),
            remark("If every model gets to strike. Higher I goes first."),
        )

    def hint(self) -> str:
        if not (unit := self.attacker):
            return super().hint()
        if barred := cannot_charge(unit):
            return explain(barred)
        if self.targets:
            return f"Click a marked enemy for {unit.name} to charge."
        return f"{unit.name} sees no enemy near enough to charge."

    def draw_over(self, ink: Ink) -> None:
        for line in self.lines:
            ink.arrow(line, TEXT)
        super().draw_over(ink)


def _steps(attacks: list[Attack]) -> str:
    steps = sorted({attack.initiative or 0 for attack in attacks}, reverse=True)
    return f" at I {', '.join(map(str, steps))}" if steps else ""
