"""Invitations as people paste them, the addresses in them, and where they are kept."""

import stat
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files.crash_reports import write_crash_report
from game.net import addresses
from game.net.addresses import Address, Reach, hosts_to_offer
from game.net.client.joined_battles import JoinedBattle, JoinedBattles
from game.net.invitations import Access, BadInvitation, Invitation, new_secret, read_invitation, read_key

# Nothing connects to the addresses in this file.
SEAT = Invitation(Access.SEAT, Address("games.example", 7437), bytes(range(32)), b"0123456789abcdef")
WORD = SEAT.word


@given(
    st.sampled_from([Access.SEAT, Access.WATCH]),
    st.ip_addresses().filter(int).map(str) | st.from_regex(r"[a-z][a-z0-9]{0,20}\.example", fullmatch=True),
    st.integers(1, 65535),
    st.binary(min_size=48, max_size=48),
)
def test_an_invitation_is_one_plain_word_that_reads_back(access, host, port, noise):
    invitation = Invitation(access, Address(host, port), noise[:32], noise[32:])
    assert invitation.word.replace("-", "").isalnum() and read_invitation(invitation.word) == invitation


def test_a_secret_has_128_bits():
    assert len(new_secret()) * 8 >= 128 and new_secret() != new_secret()


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {WORD}\r\n",
        f'Join me: "{WORD}".',
        f"`{WORD}` see you",
        f"{WORD} at ten",
        WORD.upper(),
        f"{WORD[:72]}\r\n{WORD[72:]}",
    ],
)
def test_it_is_found_however_it_was_pasted(pasted):
    assert read_invitation(pasted) == SEAT


def test_any_slip_is_noticed_and_the_message_does_not_repeat_the_word():
    swapped = (WORD[:at] + ("b" if WORD[at] == "a" else "a") + WORD[at + 1 :] for at in range(len(WORD) - 1))
    for text in (*swapped, *(WORD[:at] for at in range(len(WORD))), WORD.replace("seat", "watch"), "é" * 10**6):
        with pytest.raises(BadInvitation) as raised:
            read_invitation(text)
        assert WORD[20:30] not in str(raised.value)


def test_a_key_and_an_invitation_are_not_taken_for_each_other():
    with pytest.raises(BadInvitation, match="you need the server's key"):
        read_key(WORD)
    with pytest.raises(BadInvitation, match="you need an invitation"):
        read_invitation(Invitation(Access.KEY, SEAT.address, SEAT.fingerprint, SEAT.secret).word)


@pytest.mark.parametrize("access", Access)
def test_an_error_report_leaves_it_out(tmp_path, monkeypatch, access):
    word = Invitation(access, SEAT.address, SEAT.fingerprint, SEAT.secret).word
    monkeypatch.setattr(sys, "argv", ["steadfast", "join", word, f"--server={word.upper()}"])
    wrapped = f"{word[:50]}\n{word[50:]}"
    report = write_crash_report(tmp_path, ValueError(wrapped), word, None, None, [repr(wrapped)]).read_text().lower()
    assert "join" in report and not any(word[at : at + 12] in report for at in range(16, len(word) - 12))


def test_joined_battles_are_kept_privately_and_a_damaged_file_spoils_no_other(tmp_path):
    joined, watch = JoinedBattles(tmp_path / "joined"), Invitation(Access.WATCH, SEAT.address, bytes(32), bytes(16))
    assert joined.all() == [] and joined.find(SEAT) is None
    joined.keep(JoinedBattle(SEAT, "Ford"))
    joined.keep(ford := JoinedBattle(SEAT, "Ford", seen=12, to_offer=(watch,)))
    joined.keep(heath := JoinedBattle(watch, "Heath"))
    assert sys.platform == "win32" or {stat.S_IMODE(path.stat().st_mode) for path in joined.folder.iterdir()} == {0o600}
    (joined.folder / "damaged.json").write_text("{")
    assert joined.all() == [ford, heath] and joined.find(SEAT) == ford
    joined.forget(SEAT)
    assert joined.all() == [heath]


@pytest.mark.parametrize(
    ("typed", "host", "port", "reach"),
    [
        (" Games.Example ", "games.example", 7, Reach.INTERNET),
        ("bücher.example:80", "xn--bcher-kva.example", 80, Reach.INTERNET),
        ("attic.local", "attic.local", 7, Reach.HOME_NETWORK),
        ("192.168.1.20:9", "192.168.1.20", 9, Reach.HOME_NETWORK),
        ("100.100.1.2", "100.100.1.2", 7, Reach.VIRTUAL_NETWORK),
        ("FD00::1", "fd00::1", 7, Reach.HOME_NETWORK),
        ("[::1]:9", "::1", 9, Reach.THIS_COMPUTER),
        ("localhost", "localhost", 7, Reach.THIS_COMPUTER),
    ],
)
def test_an_address_as_it_is_typed(typed, host, port, reach):
    address = Address.parse(typed, 7)
    assert (address, address.reach) == ((host, port), reach) and host in address.reach_text
    assert Address.parse(str(address), 1) == address


@pytest.mark.parametrize(
    "typed", ["", "a b", "a:0", "a:65536", "https://a.example/", "a..b", "a\0", "x" * 300, "0.0.0.0"]
)
def test_what_is_no_address(typed):
    with pytest.raises(ValueError):
        Address.parse(typed, 7)


def test_the_address_to_offer_is_chosen_from_the_computers_own(monkeypatch):
    def adapters(*ips):
        found = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)

    adapters(
        "127.0.0.1", "172.17.0.1", "100.100.1.2", "169.254.3.4", ("fe80::1", 0, 2), ("fd00::5", 0, 0), "192.168.1.20"
    )
    assert hosts_to_offer("0.0.0.0") == ["192.168.1.20", "172.17.0.1", "100.100.1.2", "127.0.0.1"]
    assert hosts_to_offer("::") == ["fd00::5", "::1"]
    assert hosts_to_offer("127.0.0.1") == ["127.0.0.1"] and hosts_to_offer("172.17.0.1") == ["172.17.0.1"]
    adapters("10.0.0.4", "11.22.33.44")
    assert hosts_to_offer("0.0.0.0")[0] == "11.22.33.44"
    adapters("127.0.0.1")
    assert hosts_to_offer("0.0.0.0") == ["127.0.0.1"]
