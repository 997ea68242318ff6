"""Choosing armies, and agreeing, before a battle begins."""

from msgspec.structs import replace

from game.net.client.errands import peek
from game.net.denials import DenialCode
from game.net.messages import Agree, CallOff, ChooseArmy
from tests.support.network import PATIENCE, small_army, small_terms


def test_it_begins_when_both_have_agreed_to_the_same_armies_even_across_a_restart(club):
    invitations = club.invite(lobby=True)
    ann, bo = club.join(invitations.seats[0], "Ann"), club.join(invitations.seats[1], "Bo")
    ann.agree()
    club.until(lambda: bo.lobby.agreed == (True, False))
    assert [peek(seat).result(PATIENCE).your_turn for seat in invitations.seats] == [False, True]
    own = replace(small_army("thorn"), name="Bo's own", colours=(("cloth", "#123456"),))
    bo.choose_army(own)
    club.until(lambda: ann.terms.armies[1] == bo.terms.armies[1] == own)
    assert ann.lobby.agreed == (False, False)
    bo.agree()
    club.until(lambda: ann.lobby.agreed == (False, True))
    club.restart()
    assert not list(club.folder.glob("*.steadfast"))
    ann.agree()
    club.until(lambda: ann.match and bo.match)
    armies = replace(small_army("watch"), player="Ann"), replace(own, player="Bo")
    assert club.stored().armies == ann.match.engine.battle.armies == armies and ann.lobby is None


def test_an_agreement_to_armies_that_have_since_changed_does_not_count(club):
    invitations, (ann, bo) = club.seated(lobby=True)
    (line := club.line(invitations.seats[0])).hello()
    seen = ann.lobby.number
    bo.choose_army(small_army("thorn"))
    club.until(lambda: bo.lobby.number != seen)
    bo.agree()
    club.until(lambda: bo.lobby.agreed[1])
    assert line.ask(Agree(seen)).code is DenialCode.STALE
    assert not peek(invitations.watch).result(PATIENCE).started


def test_an_army_that_does_not_fit_its_zone_is_refused_with_the_reason(club):
    invitations = club.invite(lobby=True)
    army = small_army("horde")
    giant = replace(army.units[1].models[0], base=150.0)
    crowd = replace(army.units[1], models=(giant,) * 100, files=None)
    client = club.join(invitations.seats[1])
    client.choose_army(replace(army, units=(army.units[0], crowd)))
    club.until(lambda: club.denials(client))
    assert club.denials(client)[0].refusal.code == "NO_ROOM" and crowd.name in str(club.denials(client)[0])
    assert client.terms == small_terms()


def test_either_player_can_call_it_off_but_only_before_it_begins(club):
    invitations, (ann, bo) = club.seated(lobby=True)
    bo.call_off()
    club.until(lambda: ann.has_given_up and bo.has_given_up)
    assert ann.problem.code is DenialCode.CALLED_OFF and list(club.files()) == ["server.key"]
    assert club.join(invitations.seats[0]).has_given_up
    (line := club.line(club.invite().seats[0])).hello()
    before = club.files()
    for wish in (CallOff(), ChooseArmy(small_army("thorn")), Agree(0)):
        assert line.ask(wish).code is DenialCode.STALE
    assert club.files() == before
