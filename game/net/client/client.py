"""One player's or watcher's place at a battle on a server. It connects, and reconnects, by itself."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, TypeAlias

from game.files.saves.save_file import Save, SaveHeader, shared_length
from game.geometry.shapes.points import Point
from game.match.standing_answers import REACTION_NAMES, StandingAnswers
from game.model.events import Event
from game.model.profiles import Army
from game.net import limits
from game.net.client.link import Arrival, Dropped, Link
from game.net.client.mirror import Mirror
from game.net.client.remote_match import RemoteMatch
from game.net.denials import Denial, DenialCode, Denied
from game.net.invitations import Invitation
from game.net.messages import (
    Agree,
    Began,
    CallOff,
    ChatLine,
    ChooseArmy,
    Lobby,
    PointAt,
    Pointed,
    Presence,
    Reply,
    Request,
    Say,
    Scenery,
    SetAnswers,
    Welcome,
    Wish,
    plain_text,
)
from game.net.terms import Terms
from game.net.wire import check_size, encode, network_loop, on_network_thread


class Played(NamedTuple):
    """The battle is now its first `kept` events and then these. If `undone`, it had others after those."""

    kept: int
    events: Sequence[Event]
    undone: bool


# A `Reply` with a denial is a refusal to show.
News: TypeAlias = Played | ChatLine | Pointed | Reply | Lobby | Presence | Welcome | Dropped


class Client:
    """Its attributes change only in `poll`, and it belongs to the thread that calls that.

    `terms` is None until the first connection. There is then a `lobby`, or else a `match`. `problem` says why it is not
    `connected`, once there is a reason. `wake` is called, on the network thread, when there is something to poll.
    """

    def __init__(self, invitation: Invitation, name: str = "", wake: Callable[[], object] = lambda: None) -> None:
        self.invitation, self._wake = invitation, wake
        self.connected = False
        self.problem: Denial | None = None
        self.side: int | None = None
        self.terms: Terms | None = None
        self.scenery: bytes | None = None
        self.lobby: Lobby | None = None
        self.match: RemoteMatch | None = None
        self.presence = Presence()
        self.chat: list[ChatLine] = []
        self._arrivals: SimpleQueue[list[Arrival]] = SimpleQueue()
        self._link = Link(invitation, plain_text(name, limits.NAME_LENGTH), self._deliver)
        self._running = on_network_thread(self._link.stay_connected())

    @property
    def has_given_up(self) -> bool:
        """Whether its `problem` is one that no new connection would cure."""
        return self.problem is not None and not self.problem.passes

    def poll(self, seconds: float = 0) -> list[News]:
        """Takes in all that has arrived, and returns it. If nothing has, it waits for up to so many seconds."""
        if self._running.done() and not self._running.cancelled():
            # An unexpected error on the network thread is raised here.
            self._running.result()
        return [news for arrival in self._drain(seconds) if (news := self._take(arrival)) is not None]

    def close(self) -> None:
        """Requests that have not been answered may be lost."""
        self._running.cancel()
        self._deliver([Dropped(Denial(DenialCode.CLOSED))])

    def save(self) -> Save:
        """The battle so far, as a save holds it."""
        assert self.match
        engine = self.match.engine
        return Save(SaveHeader.of(engine.battle, self.match.players), engine.record(), self.scenery)

    def choose_army(self, army: Army) -> None:
        self._request(ChooseArmy(army))

    def agree(self, agreed: bool = True) -> None:
        """Agrees to the lobby's terms as they are now, or takes that back. The battle begins once both agree."""
        assert self.lobby
        self._request(Agree(self.lobby.number, agreed))

    def call_off(self) -> None:
        """Deletes a battle that is still in its lobby."""
        self._request(CallOff())

    def set_standing_answers(self, answers: StandingAnswers) -> None:
        """Has the server keep these answers, and give them. Until then this seat is asked everything."""
        self._request(SetAnswers({reaction: answers(reaction) for reaction in REACTION_NAMES}))

    def say(self, text: str) -> None:
        """The line is in `chat` once the server has it."""
        self._request(Say(plain_text(text, limits.CHAT_LENGTH)))

    def point_at(self, point: Point) -> None:
        """Pings a point on the table for everyone, this client included."""
        self._request(PointAt(point))

    def _request(self, wish: Wish) -> int:
        request = Request(secrets.randbits(53), wish)
        try:
            check_size(len(encode(request)), limits.SETUP_BYTES if self.lobby else limits.REQUEST_BYTES)
            network_loop().call_soon_threadsafe(self._link.request, request)
        except Denied as denied:
            self._deliver([Reply(request.id, denied.denial)])
        return request.id

    def _deliver(self, arrivals: list[Arrival]) -> None:
        self._arrivals.put(arrivals)
        self._wake()

    def _drain(self, seconds: float) -> Iterator[Arrival]:
        with suppress(Empty):
            yield from self._arrivals.get(timeout=seconds)
            while True:
                yield from self._arrivals.get_nowait()

    def _take(self, arrival: Arrival) -> News | None:
        match arrival:
            case Mirror():
                return self._follow(arrival)
            case Began():
                self.terms = arrival.terms
                return None
            case Scenery():
                self.scenery = arrival.png
                return None
            case Welcome():
                self.side, self.connected, self.problem = arrival.side, True, None
            case Dropped():
                self.connected, self.problem = False, arrival.denial
            case Lobby():
                self.lobby, self.terms = arrival, arrival.terms
            case Presence():
                self.presence = arrival
            case ChatLine() if arrival in self.chat:
                return None
            case ChatLine():
                self.chat = [*self.chat, arrival][-limits.CHAT_LINES :]
            case Reply() if self.match:
                self.match.answered(arrival.id)
        return arrival

    def _follow(self, mirror: Mirror) -> Played:
        before, events = self.match.engine.events if self.match else (), mirror.record.events
        if self.match:
            self.match.follow(mirror)
        else:
            self.match, self.lobby = RemoteMatch(mirror, self.side, self._request), None
        kept = shared_length(before, events)
        return Played(kept, events[kept:], kept < len(before))
