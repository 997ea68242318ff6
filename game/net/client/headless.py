"""Plays a seat at a server's battle with a computer player or a bot, or watches one, with no window."""

import time
from collections.abc import Callable

from game.match.seats import ComputerSeat
from game.model.profiles import Army
from game.net.client.client import Client, News
from game.net.denials import DenialCode, Denied
from game.net.messages import Lobby, Reply

# A server that has never answered is given up on after this long. One that has is waited for.
FIRST_CONNECTION_SECONDS = 20.0
_POLL_SECONDS = 0.5


def play_to_the_end(
    client: Client,
    seat: ComputerSeat | None,
    army: Army | None = None,
    on_news: Callable[[News], object] = lambda news: None,
) -> None:
    """In a lobby it chooses the `army`, and agrees. With no `seat` it only watches. Raises Denied or BotFailed."""
    give_up = time.monotonic() + FIRST_CONNECTION_SECONDS
    while not (client.match and client.match.engine.decision is None):
        for news in client.poll(_POLL_SECONDS):
            on_news(news)
            # The enemy's undo makes an answer stale. Any other refusal would only be met again.
            if isinstance(news, Reply) and news.denial and news.denial.code is not DenialCode.STALE:
                raise Denied.of(news.denial)
            if isinstance(news, Lobby) and news is client.lobby and seat and client.side is not None:
                _answer_lobby(client, news, client.side, army)
        if client.problem and (client.has_given_up or (not client.terms and time.monotonic() > give_up)):
            raise Denied.of(client.problem)
        if seat and client.match and client.side is not None:
            client.match.seats[client.side] = seat
            if think := client.match.computer_task():
                client.match.give(think())


def _answer_lobby(client: Client, lobby: Lobby, side: int, army: Army | None) -> None:
    if army and army != lobby.terms.armies[side]:
        client.choose_army(army)
    elif not lobby.agreed[side]:
        client.agree()
