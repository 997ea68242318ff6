"""One battle on a server, from its lobby to its end, with its names and chat. It knows no sockets and no threads."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.files.saves.save_file import Save, SaveHeader
from game.model.battle import Battle
from game.net import limits
from game.net.denials import DenialCode, Denied
from game.net.messages import (
    Agree,
    BattleWish,
    Began,
    ChatLine,
    ChooseArmy,
    Lobby,
    Proposal,
    SetAnswers,
    Status,
)
from game.net.server.battle_files import BattleFiles, Notes, SeatNotes, StoredLobby
from game.net.server.hosted_match import HostedMatch, View
from game.net.terms import Terms, check_sent_army, check_terms
from game.players.registry import HUMAN
from game.rules.engine import Engine


class Snapshot(NamedTuple):
    """All that clients may be told, as the disk has it. It never changes, so any thread may read it.

    `views` is by side, with None for watchers, and is empty in the lobby. See `HostedMatch.small_choice`.
    """

    stage: Lobby | Began
    scenery: bytes | None
    header: SaveHeader
    views: dict[int | None, View]
    small_choice: int | None
    chat: tuple[ChatLine, ...]

    def status(self, side: int | None) -> Status:
        if isinstance(self.stage, Lobby):
            return Status(self.header, side, False, side is not None and not self.stage.agreed[side], 0)
        record, prompt = self.views[side]
        return Status(
            self.header, side, True, bool(prompt.decision and prompt.decision.side == side), len(record.events)
        )


def create_battle(files: BattleFiles, proposal: Proposal, digests: tuple[bytes, bytes, bytes]) -> None:
    """Checks a proposal and writes its files. Raises Denied, Refused or BadFile."""
    terms = proposal.terms
    check_terms(terms)
    engine = terms.start()
    notes = Notes(digests, terms.correspondence, (SeatNotes(), SeatNotes()))
    # Both must agree to have choices made for them.
    if proposal.lobby or terms.correspondence:
        files.write_lobby(StoredLobby(Lobby(terms), proposal.scenery))
    else:
        HostedMatch(files, notes, engine, proposal.scenery, 0).store()
        files.forget_save()
    files.write_notes(notes)


@lru_cache(maxsize=8)
def _shared(scenery: bytes | None) -> bytes | None:
    """A map's art may take megabytes, so battles on one map keep one copy."""
    return scenery


class HostedBattle:
    """Reads a battle from its files, and raises as a `HostedMatch` does. `present` are the sides that can be asked."""

    def __init__(self, files: BattleFiles) -> None:
        self.present: Collection[int] = ()
        self._files, self._notes, stored = files, files.read_notes(), files.read_battle()
        self._scenery = _shared(stored.scenery)
        self._match: HostedMatch | None = None
        self._stage: Lobby | Began
        if isinstance(stored, Save):
            self._begin(Engine.resume(stored.record), stored.header.decision)
        else:
            self._stage = stored.lobby

    def snapshot(self) -> Snapshot:
        match, terms = self._match, self._stage.terms
        header = match.header if match else SaveHeader.of(Battle.muster(terms.field, terms.armies), (HUMAN, HUMAN))
        first, second = (seat.name or name for seat, name in zip(self._notes.seats, header.names, strict=True))
        header = replace(header, names=(first, second))
        views, small_choice = (match.views(), match.small_choice) if match else ({}, None)
        return Snapshot(self._stage, self._scenery, header, views, small_choice, self._notes.chat)

    def settle(self) -> None:
        if self._match:
            self._match.settle(self.present)

    def greet(self, side: int | None, name: str) -> None:
        if side is not None and name and name != self._notes.seats[side].name:
            self._notes.seats[side].name = name
            self._files.write_notes(self._notes)
        self.settle()

    def say(self, line: ChatLine) -> None:
        if line.text and line not in self._notes.chat:
            self._notes.chat = (*self._notes.chat, line)[-limits.CHAT_LINES :]
            self._files.write_notes(self._notes)

    def call_off(self) -> None:
        if self._match:
            raise Denied(DenialCode.STALE)
        self._files.delete()

    def carry_out(self, side: int, wish: BattleWish | SetAnswers | ChooseArmy | Agree) -> None:
        if isinstance(wish, SetAnswers):
            if wish.answers != self._notes.seats[side].answers:
                self._notes.seats[side].answers = wish.answers
                self._files.write_notes(self._notes)
                self.settle()
        elif isinstance(wish, BattleWish) and self._match:
            self._match.carry_out(side, wish, self.present)
        elif isinstance(wish, ChooseArmy) and isinstance(self._stage, Lobby):
            self._choose_army(self._stage, side, wish)
        elif isinstance(wish, Agree) and isinstance(self._stage, Lobby) and wish.number == self._stage.number:
            self._agree(self._stage, side, wish)
        else:
            raise Denied(DenialCode.STALE)

    def _choose_army(self, lobby: Lobby, side: int, wish: ChooseArmy) -> None:
        """A new army takes back both agreements."""
        first, second = lobby.terms.armies
        terms = replace(lobby.terms, armies=(first, wish.army) if side else (wish.army, second))
        if terms != lobby.terms:
            check_sent_army(wish.army)
            # This raises Refused if it does not fit its zone.
            terms.start()
            self._wait_in(Lobby(terms, number=lobby.number + 1))

    def _agree(self, lobby: Lobby, side: int, wish: Agree) -> None:
        agreed = (lobby.agreed[0], wish.agreed) if side else (wish.agreed, lobby.agreed[1])
        if not all(agreed):
            self._wait_in(replace(lobby, agreed=agreed))
            return
        seats = zip(lobby.terms.armies, self._notes.seats, strict=True)
        first, second = (replace(army, player=seat.name) for army, seat in seats)
        self._begin(replace(lobby.terms, armies=(first, second)).start(), 0).store()
        self._files.delete_lobby()
        self.settle()

    def _wait_in(self, lobby: Lobby) -> None:
        self._files.write_lobby(StoredLobby(lobby, self._scenery))
        self._stage = lobby

    def _begin(self, engine: Engine, number: int) -> HostedMatch:
        record = engine.record()
        self._stage = Began(Terms(record.field, record.armies, self._notes.correspondence), record.rules)
        self._match = HostedMatch(self._files, self._notes, engine, self._scenery, number)
        return self._match
