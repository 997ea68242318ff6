"""A battle being played: the engine, who sits on each side, and the decisions that need no click."""

import random
import sys
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial

import msgspec

from game.files.maps.loader import Map
from game.files.matchup import field_for
from game.files.saves.save_file import Save, SaveHeader
from game.files.saves.save_store import SaveSlot
from game.files.settings import StandingAnswer
from game.model import decisions as ask
from game.model.battle import Battle
from game.model.decisions import Decision
from game.model.orders import Accept, Decline, Order, Pursue
from game.model.profiles import Army
from game.odds.shocks import glories
from game.players import registry
from game.players.bot_loader import BotFailed
from game.players.player import Player
from game.rules.engine import Engine, Refused
from game.rules.previews import best_gainful_reform, going_to_ground_helps
from game.ui.animation.keyframes import Keyframes
from game.ui.animation.queue import AnimationQueue
from game.ui.art.saved_map import AnyMap
from game.ui.autosave import Autosaver
from game.ui.background import in_background, in_daemon_thread
from game.ui.error_report import ErrorContext, write_error_report
from game.ui.window import Window

DEFAULT_PLAYERS = registry.HUMAN, "normal"
# It deploys for a person, and takes the seat of a bot that cannot play.
FALLBACK_PLAYER = "normal"
# The reactions that a player can make a habit of, by their names in the settings.
REACTIONS: dict[type[Decision], str] = {
    ask.GoToGround: "go to ground",
    ask.Overwatch: "overwatch",
    ask.Pursuit: "pursuit",
    ask.Jink: "jink",
    ask.DeathOrGlory: "death or glory",
    ask.CombatReform: "combat reform",
    ask.PlayFirst: "play first",
}


def fresh_seed() -> int:
    return random.randrange(1_000_000)


@dataclass(frozen=True)
class BattleSetup:
    map: AnyMap
    armies: tuple[Army, Army]
    players: tuple[str, str]
    seed: int
    rounds: int
    skirmish: bool | None = None  # None leaves it to the map.

    @property
    def is_scenario(self) -> bool:
        return bool(self.map.field.placements) or (isinstance(self.map, Map) and any(self.map.armies))

    def again(self) -> "BattleSetup":
        return replace(self, seed=fresh_seed())

    def start(self) -> Engine:
        """Raises Refused if an army does not fit its zone."""
        skirmish = self.map.field.skirmish if self.skirmish is None else self.skirmish
        field = msgspec.structs.replace(field_for(self.map.field, self.armies), rounds=self.rounds, skirmish=skirmish)
        return Engine.start(field, self.armies, self.seed)


class Match:
    """`computer_acted` says whether what is being shown follows from an order of the computer's."""

    def __init__(self, window: Window, setup: BattleSetup, engine: Engine, slot: SaveSlot | None = None) -> None:
        self.setup, self.engine, self._window, self._settings = setup, engine, window, window.settings
        self.queue = AnimationQueue(engine.opening, engine.events)
        self.humans = [side for side, name in enumerate(setup.players) if name == registry.HUMAN]
        self.computer_acted = False
        self._players: dict[int, Player] = {}
        self._arranging: set[int] = set()
        self._pending_order: Future[Order] | None = None
        self._asked: Decision | None = None
        self._stale: Future[Order] | None = None
        self._keyframes = Keyframes(engine.opening)
        # An order that fails halfway leaves the engine unfit to save, so this is the battle after the last whole one.
        self._settled = engine.record(), engine.battle
        self._under_way: Order | None = None
        self.autosaver = Autosaver(window, setup.map, slot, len(self._settled[0].orders))

    @property
    def question(self) -> Decision | None:
        """The decision that a player must now make, once everything before it has been shown."""
        return None if self.queue.playing else self._asked

    @property
    def thinking(self) -> bool:
        return any(thought and not thought.done() for thought in (self._pending_order, self._stale))

    @property
    def over(self) -> bool:
        return self.engine.decision is None and not self.queue.playing

    def give(self, order: Order) -> None:
        """Raises Refused, and then nothing has changed."""
        self._obey(order)
        self._asked, self.computer_acted = None, False

    @property
    def can_undo(self) -> bool:
        side, decision = self.engine.last_side, self.engine.decision
        if side is None or side not in self.humans:
            return False
        # Two people share the keys, so one's undoing must not run on into the other's choices.
        others = decision and decision.side != side and self.engine.can_redo(decision.side)
        return self.engine.can_undo(side) and not others

    @property
    def can_redo(self) -> bool:
        return self.engine.decision is not None and self.engine.can_redo(self.engine.decision.side)

    def undo(self) -> None:
        """It gives the match a new `queue`."""
        assert self.engine.last_side is not None
        if self._pending_order and self.engine.decision:
            # The computer is answering a question that is now withdrawn. It starts afresh once that thought has ended.
            self._stale, self._pending_order = self._pending_order, None
            self._players = {
                side: player for side, player in self._players.items() if side != self.engine.decision.side
            }
        self.engine.undo(self.engine.last_side)
        self._keyframes.cut(len(self.engine.events))
        self.queue = self._keyframes.after(self.engine.events)
        self._arranging.clear()
        self._asked, self.computer_acted = None, False
        self._settle()

    def redo(self) -> None:
        assert self.engine.decision
        self.queue.add(self.engine.redo(self.engine.decision.side))
        self._asked = None
        self._settle()

    def save(self) -> None:
        self.autosaver.save(*self._settled, self.setup.players)

    def error_context(self) -> ErrorContext:
        record, battle = self._settled
        doing = "carrying out the order" if self._under_way else f"at the decision {self.engine.decision!r}"
        return ErrorContext(doing, Save(SaveHeader.of(battle, self.setup.players), record), self._under_way)

    def _obey(self, order: Order) -> None:
        self._under_way = order
        try:
            self.queue.add(self.engine.give(order))
        except Refused:
            self._under_way = None
            raise
        self._under_way = None
        self._settle()

    def _settle(self) -> None:
        self._settled = self.engine.record(), self.engine.battle
        self.autosaver.autosave(*self._settled, self.setup.players)

    def arrange(self, side: int) -> None:
        """The computer deploys the rest of this side."""
        self._arranging.add(side)
        self._asked = None

    def reconsider(self) -> None:
        """A habit may have changed."""
        self._asked = None

    def advance(self) -> bool:
        """Gives at most one order that needs no player. Returns whether it did."""
        battle, decision = self.engine.battle, self.engine.decision
        if decision is None or self._asked:
            return False
        if decision.side not in self.humans or (
            isinstance(decision, ask.Deployment) and decision.side in self._arranging
        ):
            if self._stale and not self._stale.done():
                return False
            # It thinks while the last order is still being shown.
            start = in_background if self.setup.players[decision.side] in registry.PLAYER_NAMES else in_daemon_thread
            self._pending_order = self._pending_order or start(partial(self._think, self._players, battle, decision))
            if self.queue.playing or not self._pending_order.done():
                return False
            thought, self._pending_order = self._pending_order, None
            if isinstance(fault := thought.exception(), BotFailed):
                self._unseat(decision.side, fault)
                return True
            self.give(thought.result())
            self.computer_acted = True
            return True
        # An answer that was undone is asked again, whatever the habit.
        if not self.can_redo and (standing_answer := self._habit(decision)):
            self._obey(standing_answer)
            return True
        self._asked = decision
        return False

    def _think(self, players: dict[int, Player], battle: Battle, decision: Decision) -> Order:
        side, name = decision.side, self.setup.players[decision.side]
        if side not in players:
            players[side] = registry.make_player(
                FALLBACK_PLAYER if name == registry.HUMAN else name, self.setup.seed, side, self.engine
            )
        return players[side].decide(battle, decision)

    def _unseat(self, side: int, fault: BotFailed) -> None:
        names, where = list(self.setup.players), write_error_report(self._window, fault, self.error_context())
        message = f"{fault}\nThe {FALLBACK_PLAYER} player takes its seat."
        print(message, where, sep="\n", file=sys.stderr)
        self._window.notices.warn(f"{message}\n{where}", f"bot {side + 1}")
        names[side] = FALLBACK_PLAYER
        self.setup = replace(self.setup, players=(names[0], names[1]))
        self._players.pop(side, None)

    def _habit(self, decision: Decision) -> Order | None:
        battle = self.engine.battle
        if isinstance(decision, ask.GoToGround | ask.Jink) and not going_to_ground_helps(battle, decision.shot):
            return Decline()
        yes: Order | None = Accept()
        if isinstance(decision, ask.DeathOrGlory):
            answers = glories(battle, battle.units[decision.unit], decision.tank)
            yes = answers[0][0] if answers else None
        elif isinstance(decision, ask.CombatReform):
            yes = best_gainful_reform(battle, battle.units[decision.unit])
        if not yes:
            return Decline()
        reaction = REACTIONS.get(type(decision))
        standing_answer = self._settings.standing_answer(decision.side, reaction) if reaction else StandingAnswer.ASK
        if standing_answer is not StandingAnswer.ALWAYS:
            return Decline() if standing_answer is StandingAnswer.NEVER else None
        if isinstance(decision, ask.Pursuit):
            return Pursue(decision.targets[0]) if len(decision.targets) == 1 else None
        return yes
