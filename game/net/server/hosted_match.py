"""A match between two remote seats: their numbered decisions, what each may see, and what is decided for them."""

import math
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.files.maps.limits import TABLE_METRES
from game.files.saves.save_file import Save, SaveHeader
from game.files.settings import StandingAnswer
from game.match.match import Match
from game.match.planned_runs import PlannedMove
from game.match.seats import RemoteSeat
from game.model.battle import Phase
from game.model.decisions import Deployment, Reacting
from game.model.orders import Concede, Order, ReactionAnswer, Unasked
from game.model.record import Record
from game.model.refusals import Refusal, RefusalCode
from game.net.denials import DenialCode, Denied
from game.net.messages import BattleWish, CancelRun, Give, Prompt, Redo, Undo
from game.net.server.battle_files import BattleFiles, Notes
from game.net.server.hidden_deployment import Draft, both_have_to_deploy, reveal
from game.players.hints import hint
from game.rules.deployment.deployment_phase import DeploymentOrder
from game.rules.engine import Engine, Refused


class View(NamedTuple):
    """The battle as one seat, or a watcher, may see it."""

    record: Record
    prompt: Prompt


class HostedMatch:
    """Whatever a method changes is on the disk when it returns.

    After Denied or Refused nothing has changed. After any other error, it must be read from the disk again.
    """

    def __init__(self, files: BattleFiles, notes: Notes, engine: Engine, scenery: bytes | None, number: int) -> None:
        self._files, self._notes, self._engine, self._scenery, self._number = files, notes, engine, scenery, number
        self._match = Match(engine, [RemoteSeat(partial(self._standing_answer, side)) for side in (0, 1)])
        hidden = notes.correspondence and both_have_to_deploy(engine)
        self._drafts = [Draft(engine, side, seat.draft) for side, seat in enumerate(notes.seats)] if hidden else []

    @property
    def header(self) -> SaveHeader:
        header = SaveHeader.of(self._engine.battle, self._match.players)
        return replace(header, decision=self._number)

    def views(self) -> dict[int | None, View]:
        record = self._engine.record()
        watched = View(record, Prompt(self._number, self._engine.decision))
        return {0: self._view(0, record), 1: self._view(1, record), None: watched}

    @property
    def small_choice(self) -> int | None:
        """By correspondence, the side that is asked something which does not wait for an absent player."""
        battle, decision = self._engine.battle, self._engine.decision
        if not self._notes.correspondence or decision is None or isinstance(decision, Deployment):
            return None
        in_own_turn = battle.round and decision.side == battle.side and battle.phase is not Phase.FIGHT
        return None if in_own_turn else decision.side

    def carry_out(self, side: int, wish: BattleWish, present: Collection[int]) -> None:
        """Does what the seat asks, and then whatever needs neither of the players who are `present`."""
        if isinstance(wish, CancelRun):
            if wish.unit in (unit.id for unit in self._engine.battle.army(side)):
                self._match.cancel_run(wish.unit)
            return
        if isinstance(wish, Give) and isinstance(order := wish.moves[0].order, Concede):
            if self._engine.decision is None:
                raise Denied(DenialCode.STALE)
            self._match.give(order, side)
            self._drafts = []
        elif wish.number != self._number_for(side):
            raise Denied(DenialCode.STALE)
        elif self._drafts:
            self._change_draft(side, wish)
            self.settle(present)
            return
        else:
            self._change_battle(side, wish)
        self._play_on(present)
        self.store()

    def settle(self, present: Collection[int]) -> None:
        """Gives every order that needs neither of the players who are `present`."""
        if self._play_on(present):
            self.store()

    def store(self) -> None:
        """Numbers the decision that now waits, and writes that number and the battle in one go."""
        self._number += 1
        self._files.write_save(Save(self.header, self._engine.record(), self._scenery))

    def _number_for(self, side: int) -> int:
        return self._number + self._notes.seats[side].draft_changes

    def _view(self, side: int, record: Record) -> View:
        number = self._number_for(side)
        if self._drafts:
            draft = self._drafts[side]
            return View(draft.record, Prompt(number, draft.decision, draft.can_undo, draft.can_redo))
        runs = tuple(self._match.planned_runs) if side == self._engine.battle.side else ()
        can_undo, can_redo = self._can_undo(side), self._match.can_redo(side)
        return View(record, Prompt(number, self._engine.decision, can_undo, can_redo, runs))

    def _can_undo(self, side: int) -> bool:
        if not self._match.can_undo(side):
            return False
        # A hidden deployment is final once the enemy's has been seen.
        was_hidden = self._notes.seats[side].draft
        return not (was_hidden and isinstance(self._engine.record().orders[-1], DeploymentOrder))

    def _change_battle(self, side: int, wish: Give | Undo | Redo) -> None:
        match wish:
            case Give():
                for move in wish.moves:
                    self._check_run(side, move)
                self._match.give_moves(wish.moves, side)
            case Undo() if not self._can_undo(side):
                raise Refused(Refusal(RefusalCode.NOTHING_TO_UNDO))
            case Undo():
                self._match.undo(side)
            case Redo():
                self._match.redo(side)

    def _check_run(self, side: int, move: PlannedMove) -> None:
        """A run is later ordered with no question asked, so it must be the sender's own, and for this turn."""
        if (run := move.run) is None:
            return
        battle = self._engine.battle
        if side != battle.side or run.unit not in (unit.id for unit in battle.army(side)) or run.turn != battle.turn:
            raise Refused(Refusal(RefusalCode.MALFORMED, "run"))
        if math.hypot(*run.goal, run.facing or 0.0) > 2 * TABLE_METRES:
            raise Refused(Refusal(RefusalCode.MALFORMED, "goal"))

    def _change_draft(self, side: int, wish: Give | Undo | Redo) -> None:
        draft, seat = self._drafts[side], self._notes.seats[side]
        match wish:
            case Give(moves=(move,)):
                draft.give(move.order)
            case Give():
                raise Refused(Refusal(RefusalCode.MALFORMED, "moves"))
            case Undo():
                draft.undo()
            case Redo():
                draft.redo()
        seat.draft, seat.draft_changes = draft.record.orders, seat.draft_changes + 1
        self._files.write_notes(self._notes)

    def _play_on(self, present: Collection[int]) -> bool:
        """Returns whether it gave any order."""
        before = self._engine.orders_given
        try:
            if self._drafts and all(draft.finished for draft in self._drafts):
                reveal(self._match, self._drafts)
                self._drafts = []
            while order := self._unasked_order(present):
                self._match.give(order)
        except Refused as refused:
            # No seat gave this order, and those before it have been carried out.
            raise RuntimeError("the server's own order was refused") from refused
        return self._engine.orders_given > before

    def _unasked_order(self, present: Collection[int]) -> Order | None:
        battle, decision = self._engine.battle, self._engine.decision
        if decision is None:
            return None
        has_standing_orders = self._notes.seats[decision.side].answers is not None or self._match.planned_runs
        if has_standing_orders and (order := self._match.standing_order()):
            return order
        if self.small_choice is None or decision.side in present:
            return None
        order, _ = hint(battle, decision)
        return Unasked(order) if isinstance(decision, Reacting) and isinstance(order, ReactionAnswer) else order

    def _standing_answer(self, side: int, reaction: str) -> StandingAnswer:
        return (self._notes.seats[side].answers or {}).get(reaction, StandingAnswer.ASK)
