"""The most that a server takes, and how long each end waits. docs/network.md lists them."""

import time

BATTLES = 200
CONNECTIONS = 500
CONNECTIONS_PER_INVITATION = 16
# Connections from one address that have still to show a secret.
STRANGERS = 32
# A full server makes room by deleting a battle that is over, or that has stood still for this long.
ABANDONED_DAYS = 90

HELLO_BYTES = 4 * 2**10
REQUEST_BYTES = 2**20
SETUP_BYTES = 32 * 2**20  # A map with its art, or an army.
NAME_LENGTH = 40
CHAT_LENGTH = 500
CHAT_LINES = 200

# An order counts as one request, and anything that others must read, such as a line of chat, counts as several.
REQUESTS_PER_SECOND = 200
REQUESTS_AT_ONCE = 400
CHATTER_COST = 20
BYTES_PER_REQUEST = 2**18

OPENING_SECONDS = 10.0
HELLO_SECONDS = 10.0
UPLOAD_SECONDS = 300.0
PING_SECONDS = 15.0
CLOSING_SECONDS = 2.0
# How long a battle that nobody is connected to stays in memory.
LINGER_SECONDS = 60.0
# By correspondence, a connected player who leaves a small choice for this long counts as absent.
PATIENCE_SECONDS = 120.0


class RateLimit:
    """A token bucket that holds so many requests, and fills at REQUESTS_PER_SECOND."""

    def __init__(self, at_once: float) -> None:
        self._most = self._left = at_once
        self._filled = time.monotonic()

    def spend(self, requests: float) -> float:
        """Returns how many seconds too early they come, which is 0 if they are within the limit."""
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._filled) * REQUESTS_PER_SECOND) - requests
        self._filled = now
        return max(0.0, -self._left / REQUESTS_PER_SECOND)
