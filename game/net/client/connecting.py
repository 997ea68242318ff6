"""Opens a connection to the server that an invitation names, and to no other."""

import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import TypeVar, cast

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from game.files.saves.zip_archive import MAX_BYTES
from game.net.denials import DenialCode, Denied
from game.net.invitations import Invitation, digest
from game.net.messages import Goodbye, ServerMessage
from game.net.wire import decode, receive, socket_options

T = TypeVar("T")


@cache
def _tls() -> ssl.SSLContext:
    """No authority vouches for a server. Its certificate is compared with the invitation's fingerprint instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


@asynccontextmanager
async def pinned_socket(invitation: Invitation) -> AsyncIterator[ClientConnection]:
    """Raises Denied if the server is not the invitation's, or cannot be reached, now or later."""
    address = invitation.address
    # Given a host and a port, the library follows no redirect to any other. Nor does it look for a proxy.
    opening = connect(
        "wss://steadfast/",
        host=address.host,
        port=address.port,
        proxy=None,
        ssl=_tls(),
        user_agent_header=None,
        **socket_options(),
    )
    try:
        try:
            socket = await opening
        except (ValueError, EOFError) as error:
            raise OSError from error
        try:
            certificate = socket.transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
            if digest(certificate) != invitation.fingerprint:
                raise Denied(DenialCode.CHANGED_CERTIFICATE, str(address))
            yield socket
        finally:
            await socket.close()
    except (OSError, WebSocketException):
        raise Denied(DenialCode.UNREACHABLE, str(address)) from None


async def next_message(socket: ClientConnection) -> ServerMessage:
    """Raises Denied if it is a goodbye, or cannot be read."""
    try:
        message = decode(await receive(socket, MAX_BYTES), cast(type[ServerMessage], ServerMessage))
    except Denied:
        raise Denied(DenialCode.BAD_ANSWER) from None
    if isinstance(message, Goodbye):
        raise Denied.of(message.denial)
    return message


async def expect(socket: ClientConnection, kind: type[T]) -> T:
    if not isinstance(message := await next_message(socket), kind):
        raise Denied(DenialCode.BAD_ANSWER)
    return message
