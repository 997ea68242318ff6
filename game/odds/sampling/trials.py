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
from game.model.units import Unit, VehicleEffect
from game.odds.losses import FightOdds, Losses
from game.odds.markov.vehicle_states import HullOdds
from game.rules.dice import Dice
from game.rules.melee import fight_phase
from game.rules.melee.melee_attacks import fight_of
from game.rules.missions.victory import BattleOver
from game.rules.shooting import shooting_phase
from game.rules.umpire import Umpire


class _TrialDone(Exception):
    """Ends a trial that has shown all that is wanted, before anybody's path has to be found."""


class _Trial(Umpire):
    """An umpire that stops once the result is known. `counted` is the battle after the attacks, before anybody fled."""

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
            case ev.Tested(trial=ev.KindOfTest.MORALE) if event.unit in self._watched:
                self.counted = before
            case ev.Tested(trial=ev.KindOfTest.BREAK):
                self._untested.discard(event.unit)
                if not event.passed:
                    self._fleeing.add(event.unit)
            case ev.Destroyed() | ev.DistanceRolled(kind=ev.MoveKind.FALL_BACK):
                self._fleeing.discard(event.unit)
        if self.counted and not self._untested and not self._fleeing:
            raise _TrialDone


class _Outcome(NamedTuple):
    unit: Unit
    fled: bool
    caught: bool
    exploded: bool
    pinned: bool
    disarmed: bool


def _outcome(trial: _Trial, id: int) -> _Outcome:
    failed = {e.trial for e in trial.events if isinstance(e, ev.Tested) and e.unit == id and not e.passed}
    return _Outcome(
        (trial.counted or trial.battle).target(id),
        fled=ev.KindOfTest.MORALE in failed or ev.KindOfTest.BREAK in failed,
        disarmed=any(isinstance(event, ev.WeaponLost) and event.unit == id for event in trial.events),
        pinned=ev.KindOfTest.PINNING in failed,
        caught=ev.Destroyed(id, ev.DestructionCause.CAUGHT) in trial.events,
        exploded=any(isinstance(event, ev.Wrecked) and event.unit == id and event.exploded for event in trial.events),
    )


def _observed(before: Unit, outcomes: Sequence[_Outcome]) -> Losses:
    def share(happened: Callable[[_Outcome], float]) -> float:
        return math.fsum(map(happened, outcomes)) / len(outcomes)

    def spread(measure: Callable[[Unit], int]) -> tuple[float, ...]:
        losses = [measure(before) - measure(outcome.unit) for outcome in outcomes]
        return tuple(losses.count(loss) / len(outcomes) for loss in range(measure(before) + 1))

    def suffers(*effects: VehicleEffect) -> float:
        return share(lambda outcome: bool(outcome.unit.models) and any(map(outcome.unit.suffers, effects)))

    losses = Losses(
        lost=spread(lambda unit: len(unit.models)),
        points=share(lambda outcome: before.points - outcome.unit.points),
        flees=share(lambda outcome: outcome.fled),
        caught=share(lambda outcome: outcome.caught),
        exact=False,
        pinned=share(lambda outcome: outcome.pinned),
    )
    if not before.vehicle:
        return losses
    hull = HullOdds(
        hull_points_lost=spread(lambda unit: unit.wounds),
        explodes=share(lambda outcome: outcome.exploded),
        shaken=suffers(VehicleEffect.SHAKEN, VehicleEffect.STUNNED),
        stunned=suffers(VehicleEffect.STUNNED),
        immobilised=suffers(VehicleEffect.IMMOBILISED),
        loses_weapon=share(lambda outcome: bool(outcome.unit.models) and outcome.disarmed),
    )
    return replace(losses, hull=hull)


def sampled_volley(battle: Battle, order: Shoot, trials: int, seed: int = 0) -> Losses:
    """What happens in many Shooting phases with this one order, which must be legal, and no reaction to it."""
    dice, outcomes = Dice(seed), []
    for _ in range(trials):
        trial = _Trial(battle, dice, [order.target])
        with suppress(_TrialDone):
            trial.play(shooting_phase.step(trial), lambda decision: order if isinstance(decision, Act) else Decline())
            trial.play(shooting_phase.step(trial), lambda _: EndPhase())
        outcomes.append(_outcome(trial, order.target))
    return _observed(battle.target(order.target), outcomes)


def sampled_fight(battle: Battle, unit: Unit, foe: Unit, trials: int, seed: int = 0) -> FightOdds:
    """What happens in many rounds of the fight that the two are in. Given a choice, units go for one of the two."""
    pair = unit.id, foe.id

    def answer(decision: Decision) -> Order:
        if not isinstance(decision, ChooseFoe | Pursuit):
            return Decline()
        target = next((id for id in decision.targets if id in pair), decision.targets[0])
        return Strike(target) if isinstance(decision, ChooseFoe) else Pursue(target)

    units = [battle.units[id] for id in fight_of(battle, foe if unit.hull else unit)]
    dice, losers = Dice(seed), list[int | None]()
    outcomes: tuple[list[_Outcome], list[_Outcome]] = [], []
    for _ in range(trials):
        trial = _Trial(battle, dice, ())
        with suppress(_TrialDone, BattleOver):
            trial.play(fight_phase.fight_round(trial, units), answer)
        losers += [event.loser for event in trial.events if isinstance(event, ev.FightScored)]
        for own, id in zip(outcomes, pair, strict=True):
            own.append(_outcome(trial, id))
    wins, loses = losers.count(foe.side) / trials, losers.count(unit.side) / trials
    return FightOdds(_observed(unit, outcomes[0]), _observed(foe, outcomes[1]), wins, loses)
