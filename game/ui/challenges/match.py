"""A challenge being played: orders are collected with no dice, and then shown once with real ones and judged."""

from concurrent.futures import CancelledError, Future
from functools import partial

from game.files.exercises.challenges import Challenge
from game.i18n import tr
from game.match.challenges.judge import Judgement, judge
from game.match.challenges.planning import Planning
from game.match.challenges.trials import play_once
from game.model.orders import Order
from game.players.registry import HUMAN
from game.rules.dice import Dice, fresh_seed
from game.ui.animation.queue import AnimationQueue
from game.ui.background_tasks import in_background, wake
from game.ui.match_setup import BattleSetup
from game.ui.tutorial.position_art import map_of
from game.ui.window import Window
from game.ui.window_match import WindowMatch

# Drawing the count any more often would slow the judge down.
_TRIALS_A_FRAME = 50


class ChallengeMatch(WindowMatch):
    """`judgement` is None until the dice are rolled. `lucky` then says whether the turn that is shown met the goal."""

    autosaves = takes_planned_moves = False

    def __init__(self, window: Window, challenge: Challenge) -> None:
        self.challenge, self.planning = challenge, Planning(challenge)
        setup = BattleSetup(map_of(challenge), challenge.armies, (HUMAN, "easy"), 0, challenge.field.rounds)
        super().__init__(window, setup, self.planning.engine)
        self.judgement: Future[Judgement] | None = None
        self.trials_done, self.lucky, self._abandoned = 0, False, False
        self._rewind()

    def give(self, order: Order) -> None:
        self.planning.give(order)
        self._catch_up()

    def advance(self) -> bool:
        self._asked = None if self.judgement else self.planning.decision
        return False

    @property
    def over(self) -> bool:
        return self.judgement is not None and self.judgement.done() and not self.queue.in_motion

    @property
    def can_undo(self) -> bool:
        return not self.judgement and self.planning.can_undo

    @property
    def can_redo(self) -> bool:
        return not self.judgement and self.planning.can_redo

    def undo(self) -> None:
        self.planning.undo()
        self._rewind()

    def redo(self) -> None:
        self.planning.redo()
        self._catch_up()

    def save(self, name: str = "") -> None:
        self._window.notices.tell(tr("A challenge is one turn, so it is not saved. Your best chance is."))

    def roll_dice(self) -> None:
        """Ends the planning. `queue` is then a new one, which plays the turn from its start."""
        plan = self.planning.plan
        events, self.lucky = play_once(self.challenge, plan, Dice(fresh_seed()))
        self.queue = AnimationQueue(self.engine.opening)
        self._show(events)
        self.judgement = in_background(partial(judge, self.challenge, plan, after_each=self._count_trial))

    def abandon(self) -> None:
        """Stops the judge, if it is at work."""
        self._abandoned = True

    def _count_trial(self, done: int) -> None:
        if self._abandoned:
            raise CancelledError
        self.trials_done = done
        if done % _TRIALS_A_FRAME == 0:
            wake()

    def _rewind(self) -> None:
        shown = self.planning.shown()
        self.queue, self._events_shown = AnimationQueue(self.engine.opening, shown), len(shown)
        self._show(())

    def _catch_up(self) -> None:
        shown = self.planning.shown()
        self._show(shown[self._events_shown :])
        self._events_shown = len(shown)
