"""What happens when the rules themselves play a position many times."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from game.model import events as ev
from game.model.battle import Battle
from game.model.decisions import Act, ChooseFoe, Decision, Pursuit
from game.model.orders import Decline, EndPhase, Order, Pursue, Shoot, Strike
from game.model.units import Effect, Unit
from game.odds.hulls import HullOdds
from game.odds.losses import FightOdds, Losses
from game.rules import fights, shooting
from game.rules.dice import Dice
from game.rules.melee import fight_of
from game.rules.umpire import Procedure, Umpire
from game.rules.victory import BattleOver


class _Seen(Exception):
    """Ends a trial that has shown all that is wanted, before anybody's path has to be found."""


class _Trial(Umpire):
    """`counted` is the battle as the attacks left it, before anybody fled."""

    def __init__(self, battle: Battle, dice: Dice, watched: Sequence[int]) -> None:
        super().__init__(battle, dice)
        self.counted: Battle | None = None
        self._watched = watched
        self._untested: set[int] = set()
        self._fleeing: set[int] = set()

    def record(self, event: ev.Event) -> None:
        before = self.battle
        super().record(event)
        match event:
            case ev.FightScored():
                self.counted, self._untested = before, {id for id, _ in event.tests}
            case ev.Tested(trial=ev.Trial.MORALE) if event.unit in self._watched:
                self.counted = before
            case ev.Tested(trial=ev.Trial.BREAK):
                self._untested.discard(event.unit)
                if not event.passed:
                    self._fleeing.add(event.unit)
            case ev.Destroyed() | ev.DistanceRolled(kind=ev.MoveKind.FALL_BACK):
                self._fleeing.discard(event.unit)
        if self.counted and not self._untested and not self._fleeing:
            raise _Seen

    def play(self, procedure: Procedure[object], answer: Callable[[Decision], Order]) -> None:
        with suppress(StopIteration):
            decision = next(procedure)
            while True:
                decision = procedure.send(answer(decision))


class _Fate(NamedTuple):
    unit: Unit
    fled: bool
    caught: bool
    exploded: bool


def _fate(trial: _Trial, id: int) -> _Fate:
    tests = (event for event in trial.events if isinstance(event, ev.Tested) and event.unit == id)
    return _Fate(
        (trial.counted or trial.battle).target(id),
        fled=any(not test.passed and test.trial in (ev.Trial.MORALE, ev.Trial.BREAK) for test in tests),
        caught=ev.Destroyed(id, ev.Fate.CAUGHT) in trial.events,
        exploded=any(isinstance(event, ev.Wrecked) and event.unit == id and event.exploded for event in trial.events),
    )


def _observed(before: Unit, fates: Sequence[_Fate]) -> Losses:
    def share(happened: Callable[[_Fate], float]) -> float:
        return math.fsum(map(happened, fates)) / len(fates)

    def spread(measure: Callable[[Unit], int]) -> tuple[float, ...]:
        losses = [measure(before) - measure(fate.unit) for fate in fates]
        return tuple(losses.count(loss) / len(fates) for loss in range(measure(before) + 1))

    def suffers(*effects: Effect) -> float:
        return share(lambda fate: bool(fate.unit.models) and any(map(fate.unit.suffers, effects)))

    losses = Losses(
        lost=spread(lambda unit: len(unit.models)),
        points=share(lambda fate: before.points - fate.unit.points),
        flees=share(lambda fate: fate.fled),
        caught=share(lambda fate: fate.caught),
        exact=False,
    )
    if not before.vehicle:
        return losses
    weapons = before.models[0].profile.weapons
    hull = HullOdds(
        hull_points_lost=spread(fights.strength),
        explodes=share(lambda fate: fate.exploded),
        shaken=suffers(Effect.SHAKEN, Effect.STUNNED),
        stunned=suffers(Effect.STUNNED),
        immobilised=suffers(Effect.IMMOBILISED),
        loses_weapon=share(lambda fate: any(model.profile.weapons != weapons for model in fate.unit.models)),
    )
    return replace(losses, hull=hull)


def sampled_volley(battle: Battle, order: Shoot, trials: int, seed: int = 0) -> Losses:
    """A Shooting phase with this one order, which must be legal, and no reaction to it."""
    dice, fates = Dice(seed), []
    for _ in range(trials):
        trial = _Trial(battle, dice, [order.target])
        with suppress(_Seen):
            trial.play(shooting.step(trial), lambda decision: order if isinstance(decision, Act) else Decline())
            trial.play(shooting.step(trial), lambda _: EndPhase())
        fates.append(_fate(trial, order.target))
    return _observed(battle.target(order.target), fates)


def sampled_fight(battle: Battle, unit: Unit, foe: Unit, trials: int, seed: int = 0) -> FightOdds:
    """A round of the fight that the two are in, as it stands. Given a choice, units go for one of them."""
    pair = unit.id, foe.id

    def answer(decision: Decision) -> Order:
        if not isinstance(decision, ChooseFoe | Pursuit):
            return Decline()
        target = next((id for id in decision.targets if id in pair), decision.targets[0])
        return Strike(target) if isinstance(decision, ChooseFoe) else Pursue(target)

    units = [battle.units[id] for id in fight_of(battle, foe if unit.hull else unit)]
    dice, losers = Dice(seed), list[int | None]()
    fates: tuple[list[_Fate], list[_Fate]] = [], []
    for _ in range(trials):
        trial = _Trial(battle, dice, ())
        with suppress(_Seen, BattleOver):
            trial.play(fights.fight_round(trial, units), answer)
        losers += [event.loser for event in trial.events if isinstance(event, ev.FightScored)]
        for own, id in zip(fates, pair, strict=True):
            own.append(_fate(trial, id))
    wins, loses = losers.count(foe.side) / trials, losers.count(unit.side) / trials
    return FightOdds(_observed(unit, fates[0]), _observed(foe, fates[1]), wins, loses)
