"""Reactions that are asked only when they matter."""

import pytest

from game.files.settings import SettingsFile, StandingAnswer
from game.match.match import Match
from game.match.seats import PersonSeat, RemoteSeat
from game.match.standing_answers import MOST_PROMPTS, points_spared, standing_order, when_it_matters
from game.model import decisions as ask
from game.model.events import AnsweredUnasked, OpenedFire, Reaction
from game.model.orders import Accept, Charge, Concede, Decline, EndPhase, Pursue, Shoot, Unasked
from game.model.refusals import RefusalCode
from game.rules.engine import Refused
from tests.support.builders import CARBINE, Table, squad


def shot_at(firers, **values):
    """Twenty unarmoured models of 10 points are shot at from beyond half range, so each firer has one shot."""
    blue = [squad(firers, (100, 100), weapons=[CARBINE]), squad(1, (900, 100), weapons=[CARBINE])]
    return Table(blue, squad(20, (100, 400), weapons=[CARBINE]), phase="shooting", **values).give(Shoot(0, 2))


def by_default(table, prompts=0):
    return standing_order(table.battle, table.decision, when_it_matters, prompts)


def test_what_going_to_ground_spares():
    # Each shot hits on 4+ and wounds on 4+, and the ground gives a 6+ save.
    assert points_spared((table := shot_at(6)).battle, table.decision) == pytest.approx(6 / 2 / 2 / 6 * 10)


def test_a_few_shots_are_not_asked_about_and_many_are():
    # Half a percent of this army is 1 point. Two shots put 0.83 at stake, and three 1.25.
    assert (by_default(shot_at(2)), by_default(shot_at(3))) == (Unasked(Decline()), None)


def test_the_later_prompts_are_kept_for_more_and_they_end():
    assert by_default(shot_at(3), MOST_PROMPTS // 2) == Unasked(Decline())
    assert by_default(shot_at(6), MOST_PROMPTS - 1) is None
    assert isinstance(by_default(shot_at(6), MOST_PROMPTS), Unasked)


def test_a_unit_with_no_turn_left_to_lose_goes_to_ground_unasked():
    table = Table(squad(9, (100, 100)), squad(9, (100, 400), weapons=[CARBINE]), phase="shooting", side=1, round=6)
    assert by_default(table.give(Shoot(1, 0))) == Unasked(Accept())


@pytest.mark.parametrize(("targets", "order"), [((1,), Unasked(Pursue(1))), ((1, 2), None)])
def test_pursuit_is_asked_only_if_there_is_a_choice_of_whom(targets, order):
    table = Table(squad(5, (100, 100)), [squad(5, (100, 130)), squad(5, (100, 70))], phase="fight")
    assert standing_order(table.opening, ask.Pursuit(0, 0, targets), when_it_matters) == order


@pytest.mark.parametrize(
    ("guns", "reaction", "taken"), [([CARBINE], Reaction.OVERWATCH, True), ([], Reaction.FLEE, False)]
)
def test_a_weak_charge_is_met_without_asking_and_the_log_says_so(guns, reaction, taken):
    table = Table(squad(1, (100, 100)), squad(10, (100, 200), weapons=guns), phase="charge", retreats=True)
    match = Match(table.engine, [PersonSeat(), RemoteSeat(when_it_matters)])
    match.give(Charge(0, 1))
    match.give(match.standing_order())
    assert table.all(AnsweredUnasked) == [AnsweredUnasked(1, reaction, taken)]
    assert bool(table.all(OpenedFire, overwatch=True)) == taken
    assert "Answered by the odds: orange0" in table.log


def test_a_charge_that_is_worth_fleeing_is_asked_about():
    brutes = squad(10, (100, 250), WS=6, S=6, A=3, I=6, T=5, points=30)
    table = Table(brutes, squad(4, (160, 340), Ld=10), phase="charge", retreats=True).give(Charge(0, 1))
    assert by_default(table) is None
    never_flee = {"overwatch": StandingAnswer.WHEN_IT_MATTERS, "flee a charge": StandingAnswer.NEVER}
    assert standing_order(table.battle, table.decision, never_flee.get) == Decline()


def test_a_match_counts_the_prompts():
    firers = [squad(10, (100 + 220 * (n % 4), 60 + 25 * (n // 4)), weapons=[CARBINE]) for n in range(4)]
    table = Table(firers, squad(20, (330, 330), weapons=[CARBINE]), phase="shooting").force(hit=[1] * 2000)
    match, asked = Match(table.engine, [PersonSeat(), PersonSeat(when_it_matters)]), 0
    while decision := match.play_on():
        asked += isinstance(decision, ask.GoToGround)
        if isinstance(decision, ask.Act):
            fires = decision.side == 0 and decision.phase == "shooting"
            match.give(Shoot(decision.units[0], 4) if fires else EndPhase())
        else:
            match.give(Decline())
    assert asked == MOST_PROMPTS and table.all(AnsweredUnasked)


def test_only_a_reaction_can_be_answered_unasked():
    table = Table(squad(1, (100, 100)), squad(1, (100, 400)), phase="movement")
    assert table.refuses(Unasked(Decline())) is RefusalCode.WRONG_ANSWER
    assert shot_at(2).refuses(Unasked(Pursue(0))) is not None


def test_a_match_takes_a_concession_only_from_its_own_side():
    match = Match(shot_at(2).engine, [RemoteSeat(), RemoteSeat()])
    with pytest.raises(Refused):
        match.give(Concede(0))
    match.give(Concede(0), giver=0)
    assert match.engine.battle.result.winner == 1


def test_answers_that_were_stored_stay_and_the_rest_are_asked_when_they_matter(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"version": 1, "habits": [{"jink": "ask"}, {"pursuit": "never"}]}')
    answer = SettingsFile(path).settings.standing_answer
    assert [answer(0, "jink"), answer(1, "pursuit"), answer(1, "jink")] == ["ask", "never", "when it matters"]
