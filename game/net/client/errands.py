"""What takes one short connection: starting a battle, and asking how one stands. Each future may hold Denied."""

from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from game.net import limits
from game.net.client.connecting import expect, pinned_socket
from game.net.invitations import Access, Invitation
from game.net.messages import RELEASE, Created, Hello, Proposal, Status, Welcome
from game.net.terms import Terms
from game.net.wire import check_size, encode, on_network_thread, send


class Invitations(NamedTuple):
    """They carry the address of the key that made them."""

    seats: tuple[Invitation, Invitation]
    watch: Invitation


def invite(key: Invitation, terms: Terms, scenery: bytes | None = None, lobby: bool = False) -> Future[Invitations]:
    """Starts a battle. With a `lobby`, as always by correspondence, each player may change army and both must agree."""
    return on_network_thread(_invite(key, Proposal(terms, scenery, lobby)))


def peek(invitation: Invitation) -> Future[Status]:
    """Asks how a battle stands, without counting as connected to it."""
    return on_network_thread(_peek(invitation))


async def _invite(key: Invitation, proposal: Proposal) -> Invitations:
    check_size(len(content := encode(proposal)), limits.SETUP_BYTES)
    async with pinned_socket(key) as socket:
        await send(socket, encode(Hello(RELEASE, key.secret)))
        await expect(socket, Welcome)
        await send(socket, content)
        *seats, watch = (await expect(socket, Created)).secrets
    first, second = (replace(key, access=Access.SEAT, secret=secret) for secret in seats)
    return Invitations((first, second), replace(key, access=Access.WATCH, secret=watch))


async def _peek(invitation: Invitation) -> Status:
    async with pinned_socket(invitation) as socket:
        await send(socket, encode(Hello(RELEASE, invitation.secret, peeks=True)))
        return await expect(socket, Status)
