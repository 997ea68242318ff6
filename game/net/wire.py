"""Messages as JSON on a WebSocket, and the thread on which all sockets are served."""

import asyncio
import logging
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

import msgspec
from websockets.asyncio.connection import Connection

from game.files.saves.save_file import is_too_large_to_decode
from game.net import limits
from game.net.denials import DenialCode, Denied

T = TypeVar("T")

# A long message goes in parts, so that one past its limit is refused before the rest has been read.
FRAME_BYTES = 2**16
# Each part counts as at least this much, or empty ones could come for ever.
_LEAST_FRAME_BYTES = 2**10

# The library's own log would show each message, secrets too, and a traceback for each port scanner.
_SILENT = logging.Logger("websockets", logging.CRITICAL + 1)


def socket_options() -> dict[str, Any]:
    """What both ends tell the library."""
    return {
        "compression": None,
        "max_size": (None, FRAME_BYTES),
        "open_timeout": limits.OPENING_SECONDS,
        "ping_interval": limits.PING_SECONDS,
        "ping_timeout": 2 * limits.PING_SECONDS,
        "close_timeout": limits.CLOSING_SECONDS,
        "logger": _SILENT,
    }


def encode(message: msgspec.Struct) -> bytes:
    # The planners' numbers may be numpy's.
    return msgspec.json.encode(message, enc_hook=lambda number: number.item())


def decode(content: bytes, kind: type[T]) -> T:
    """Raises Denied."""
    if is_too_large_to_decode(content):
        raise Denied(DenialCode.MALFORMED)
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        raise Denied(DenialCode.MALFORMED) from None


def check_size(size: int, most: int) -> None:
    """Raises Denied if a message of this size is past the limit."""
    if size > most:
        raise Denied(DenialCode.TOO_LARGE, str(most // 2**10))


async def send(socket: Connection, content: bytes) -> None:
    parts = [content[at : at + FRAME_BYTES] for at in range(0, len(content), FRAME_BYTES)]
    await socket.send(parts if len(parts) > 1 else content)


async def receive(socket: Connection, most: int) -> bytes:
    """The next message. Raises Denied as soon as it is longer than `most` bytes, and the socket must then be closed."""
    content, parts = bytearray(), 0
    async for part in socket.recv_streaming(decode=False):
        content += part
        check_size(max(len(content), parts * _LEAST_FRAME_BYTES), most)
        parts += 1
    return bytes(content)


@cache
def network_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="network", daemon=True).start()
    return loop


def on_network_thread(work: Coroutine[Any, Any, T]) -> Future[T]:
    return asyncio.run_coroutine_threadsafe(work, network_loop())
