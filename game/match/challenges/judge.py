"""Finds the chance that a plan meets a challenge's goal, and what that chance turned on."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.files.exercises.challenges import Challenge
from game.match.challenges.happenings import Happening
from game.match.challenges.planning import TurnPlan
from game.match.challenges.trial_dice import TrialDice
from game.match.challenges.trials import TrialRunner, goal_is_met
from game.model.battle import TURN

# A multiple of twelve, so that every face of every die has the same share.
TRIALS = 600


class Factor(NamedTuple):
    """Something that happened in a `share` of the trials, with the plan's chance when it did and when it did not.

    `hits` and `wounds` are an attack's means, over the trials in which it was made.
    """

    happening: Happening
    share: float
    chance_then: float | None
    chance_otherwise: float | None
    hits: float
    wounds: float


class Judgement(NamedTuple):
    """The plan met the goal in `successes` of its `trials`. The `factors` are in the order of the turn."""

    successes: int
    trials: int
    factors: tuple[Factor, ...]

    @property
    def percent(self) -> int:
        """The chance as it is shown, and as it is compared with the one that is needed."""
        return (200 * self.successes + self.trials) // (2 * self.trials)


@dataclass
class _Tally:
    """The trials in which something was tried and those in which it happened, and the latest moment that it came."""

    tried: set[int] = field(default_factory=set)
    happened: set[int] = field(default_factory=set)
    hits: int = 0
    wounds: int = 0
    moment: tuple[int, int, int] = (0, 0, 0)


def judge(
    challenge: Challenge, plan: TurnPlan, trials: int = TRIALS, after_each: Callable[[int], object] = lambda _: None
) -> Judgement:
    """Plays the plan so many times. `after_each` is told how many trials are done, and may raise to give up."""
    runner, tallies, successes = TrialRunner(challenge, plan), defaultdict[Happening, _Tally](_Tally), set[int]()
    for trial in range(trials):
        steps = runner.play(TrialDice(trial, trials))
        if goal_is_met(challenge, steps[-1].battle):
            successes.add(trial)
        for step in steps:
            for place, (happening, note) in enumerate(step.notes.items()):
                tally = tallies[happening]
                tally.moment = max(tally.moment, (TURN.index(step.phase), step.done, place))
                tally.tried.add(trial)
                tally.hits, tally.wounds = tally.hits + note.hits, tally.wounds + note.wounds
                if note.happened:
                    tally.happened.add(trial)
        after_each(trial + 1)

    def chance_among(some: set[int]) -> float | None:
        return len(some & successes) / len(some) if some else None

    factors = (
        Factor(
            happening,
            share=len(tally.happened) / trials,
            chance_then=chance_among(tally.happened),
            chance_otherwise=chance_among(set(range(trials)) - tally.happened),
            hits=tally.hits / len(tally.tried),
            wounds=tally.wounds / len(tally.tried),
        )
        for happening, tally in sorted(tallies.items(), key=lambda pair: pair[1].moment)
    )
    return Judgement(len(successes), trials, tuple(factors))
