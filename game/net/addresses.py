"""Where a server is, which of this computer's addresses to offer, and who can reach each. Nothing here connects."""

import ipaddress
import re
from enum import IntEnum, auto
from typing import NamedTuple

import ifaddr

from game.i18n import tr, translatable

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
DEFAULT_PORT = 7437
LARGEST_PORT = 65535

_NAME = re.compile(r"[a-z0-9_][a-z0-9_.-]{0,252}")
_WITH_PORT = re.compile(r"(?:\[(?P<six>.+)\]|(?P<other>[^:]+))(?::(?P<port>[0-9]{1,5}))?")
_HOME_ENDINGS = (".local", ".lan", ".home.arpa", ".internal")
# Virtual networks between friends give out addresses from this range.
_SHARED = ipaddress.ip_network("100.64.0.0/10")
# Routers in homes use the first. Containers and virtual machines more often use the other private ranges.
_LIKELIEST = ipaddress.ip_network("192.168.0.0/16"), ipaddress.ip_network("10.0.0.0/8")


class Reach(IntEnum):
    """Who can connect to an address, in the order in which addresses are offered."""

    INTERNET = auto()
    HOME_NETWORK = auto()
    VIRTUAL_NETWORK = auto()
    THIS_COMPUTER = auto()


_REACH_SENTENCES = {
    Reach.INTERNET: translatable("Anyone on the internet can reach {host}, if port {port} is open to them."),
    Reach.HOME_NETWORK: translatable("Only computers on the same network can reach {host}."),
    Reach.VIRTUAL_NETWORK: translatable("Only computers on the same virtual network can reach {host}."),
    Reach.THIS_COMPUTER: translatable("Only this computer can reach {host}."),
}


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str, port: int) -> "Address":
        """Reads a name or an IP address, which may have a port of its own after a colon. Raises ValueError."""
        host = text = text.strip()
        if found := _WITH_PORT.fullmatch(text):
            host, port = found["six"] or found["other"], int(found["port"] or port)
        ip = _as_ip(host)
        host = str(ip or host.encode("idna").decode().lower())
        usable = not (ip.is_unspecified or "%" in host) if ip else _NAME.fullmatch(host)
        if not (usable and 0 < port <= LARGEST_PORT):
            raise ValueError(text)
        return cls(host, port)

    @property
    def reach(self) -> Reach:
        return reach_of(self.host)

    @property
    def reach_text(self) -> str:
        """A sentence that says who can connect to it."""
        return tr(_REACH_SENTENCES[self.reach], host=self.host, port=self.port)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def _as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def reach_of(host: str) -> Reach:
    ip = _as_ip(host)
    if host == "localhost" or (ip and ip.is_loopback):
        return Reach.THIS_COMPUTER
    if ip is None:
        return Reach.HOME_NETWORK if "." not in host or host.endswith(_HOME_ENDINGS) else Reach.INTERNET
    if ip in _SHARED:
        return Reach.VIRTUAL_NETWORK
    return Reach.INTERNET if ip.is_global else Reach.HOME_NETWORK


def hosts_to_offer(listen: str) -> list[str]:
    """The addresses at which a server that listens on this one can be found, with the likeliest to work first."""
    wanted = _as_ip(listen)
    if not (wanted and wanted.is_unspecified):
        return [listen]
    written = (each.ip if isinstance(each.ip, str) else each.ip[0] for one in ifaddr.get_adapters() for each in one.ips)
    own = (ip for ip in map(_as_ip, written) if ip and ip.version == wanted.version)
    usable = sorted(
        (ip for ip in own if not (ip.is_link_local or ip.is_loopback or ip.is_unspecified)),
        key=lambda ip: (reach_of(str(ip)), [ip not in network for network in _LIKELIEST]),
    )
    return [*dict.fromkeys(map(str, usable)), LOOPBACK if wanted.version == 4 else "::1"]
