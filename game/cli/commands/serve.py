"""`steadfast serve`: runs a server until it is stopped."""

import argparse
import gc
import json
import logging
import sys
import time
from contextlib import closing
from pathlib import Path

from game.files.disk import display_path
from game.i18n import tr
from game.net.addresses import DEFAULT_PORT, EVERY_ADDRESS, LARGEST_PORT, LOOPBACK, Address, Reach, reach_of
from game.net.server.server import CannotServe, Server, server_folder

# A battle's thread keeps the interpreter for this long before the sockets have a turn. Python's own is five times it.
_SWITCH_SECONDS = 0.001
_SECONDS_BETWEEN_FULL_COLLECTIONS = 600


def configure(parser: argparse.ArgumentParser) -> None:
    listen_help = tr(
        "the address to listen on; {every} is all of this computer's ({default})", every=EVERY_ADDRESS, default=LOOPBACK
    )
    parser.add_argument("--listen", default=LOOPBACK, metavar="ADDRESS", help=listen_help)
    port_help = tr("the port; 0 takes any free one ({default})", default=DEFAULT_PORT)
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, metavar="N", help=port_help)
    public_help = tr("the address that invitations carry, with its port if that differs (one of this computer's)")
    parser.add_argument("--public", type=_public, metavar="NAME", help=public_help)
    data_help = tr("where the key and the battles are kept ({default})", default=display_path(server_folder()))
    parser.add_argument("--data", type=Path, default=server_folder(), metavar="DIR", help=data_help.replace("%", "%%"))
    parser.add_argument("--json", action="store_true", help=tr("print the result as JSON"))


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO)
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        server = Server(args.data, args.listen, args.port)
    except CannotServe as problem:
        print(problem, file=sys.stderr)
        return 1
    with closing(server):
        own = server.addresses[0]
        address = Address.parse(args.public, own.port) if args.public else own
        key = server.key.at(address).word
        print(json.dumps({"server": key}) if args.json else key, flush=True)
        print(tr("Invitations carry the address {address}.", address=address), address.reach_text, file=sys.stderr)
        if reach_of(args.listen) is Reach.THIS_COMPUTER:
            print(tr("To let other computers connect, add --listen {every}.", every=EVERY_ADDRESS), file=sys.stderr)
        print(tr("Whoever has the key can start battles here. Ctrl+C stops the server."), file=sys.stderr)
        while True:
            _collect_garbage_by_the_second()


def _collect_garbage_by_the_second() -> None:
    """A search of every battle's objects stops them all for a while, so most searches take only the last second's."""
    for _ in range(_SECONDS_BETWEEN_FULL_COLLECTIONS):
        time.sleep(1)
        gc.collect()
        gc.freeze()
    # The next search takes them all.
    gc.unfreeze()


def _port(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > LARGEST_PORT:
        raise argparse.ArgumentTypeError(
            tr("{text} is not a port: write a number from 0 to {most}", text=repr(text), most=LARGEST_PORT)
        )
    return int(text)


def _public(text: str) -> str:
    try:
        Address.parse(text, DEFAULT_PORT)
    except ValueError:
        raise argparse.ArgumentTypeError(
            tr("{text} is not an address: write a name or an IP address, and any port after a colon", text=repr(text))
        ) from None
    return text
