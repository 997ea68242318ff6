"""Each rule of the aftermath, with forced dice."""

import pytest
from msgspec.structs import replace

from game.campaign import facts
from game.campaign.roster import Fate, HistoryLine, Outcome, Scar
from game.campaign.text.aftermath import describe_fact, fate_table
from game.campaign.text.careers import history_text, memorial_text
from game.geometry.shapes.bodies import Base, Body
from game.model import events as ev
from game.model.battle import Verdict
from game.model.rolls import Roll, TargetNumber
from game.model.units import ARMS, LEGS, BodyPart, Injuries
from tests.support.campaigns import AID, CARRIER, COMMAND, MOB, RIFLES, begin, captain, fight, unit

CAPTAIN_FALLS, MEDIC_FALLS = ev.Slain(COMMAND, (0,)), ev.Slain(AID, (0,))
HULL = Body(Base(36, 60, round=False), (370.0, 20.0))


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    return begin(tmp_path_factory.mktemp("saga"), named={"Orsk": {"unit": "command"}})


def only(aftermath, kind):
    (fact,) = (fact for fact in aftermath.facts if isinstance(fact, kind))
    return fact


def hit(part, lost=False, id=COMMAND):
    after = ev.Condition(1, 1, 3, 1, Injuries((part,), (part,) if lost else ()))
    return ev.Injured(id, 0, 1, part, part, after)


@pytest.mark.parametrize(
    ("winner", "medic_lives", "back", "why"),
    [
        (1, False, 1, "Each comes back on 4+."),
        (None, False, 1, "Each comes back on 4+."),
        (0, False, 2, "Each comes back on 3+, because you won."),
        (1, True, 2, "Each comes back on 3+, because a medic survived."),
        (0, True, 2, "Each comes back on 3+, because you won."),
    ],
)
def test_the_fallen_come_back_on_a_4_or_on_a_3_after_a_win_or_with_a_medic(match, winner, medic_lives, back, why):
    events, dice = [ev.Slain(RIFLES, (1, 2, 3)), MEDIC_FALLS], (2, 3, 4, 6)
    after = fight(match, *events[: 2 - medic_lives], winner=winner, recovery=dice[: 4 - medic_lives])
    rifles = unit(after.roster, "rifles")
    assert (len(rifles.soldiers), len(rifles.vacancies)) == (2 + back, 3 - back)
    line = describe_fact(after.facts[1])
    assert (line.text, line.why) == (f"Rifles: {back} of 3 fallen models came back.", why)
    assert line.dice == ((2, False), (3, back == 2), (4, True))
    assert memorial_text(after.roster.dead[0]) == (f"Rifles: {3 - back} dead", "Fell at Ford.")


@pytest.mark.parametrize("fate", [ev.DestructionCause.LEFT_TABLE, ev.DestructionCause.NEVER_ARRIVED])
def test_models_that_fled_off_the_table_all_come_back_with_no_roll(match, fate):
    after = fight(match, ev.Slain(RIFLES, (4,)), ev.Destroyed(RIFLES, fate), ev.Destroyed(COMMAND, fate), recovery=[1])
    assert len(unit(after.roster, "rifles").soldiers) == 4
    assert captain(after.roster).fit


def test_a_unit_that_is_caught_rolls_for_every_model_and_is_struck_off_if_none_comes_back(match):
    after = fight(match, ev.Destroyed(RIFLES, ev.DestructionCause.CAUGHT), recovery=[1, 2, 2, 1, 2])
    assert [each.key for each in after.roster.units] == ["command", "aid", "carrier"]
    assert [each.name for each in after.roster.dead] == [only(after, facts.UnitLost).name] == ["Rifles"]


def test_a_unit_that_a_scenario_revived_is_whole(match):
    after = fight(match, ev.Slain(RIFLES, (0, 1, 2, 3, 4)), ev.Revived(RIFLES))
    assert len(unit(after.roster, "rifles").soldiers) == 5


@pytest.mark.parametrize("total", range(2, 13))
def test_each_row_of_the_table_for_a_fallen_character(match, total):
    dice = (total // 2, total - total // 2)
    after = fight(match, hit(BodyPart.HEAD), CAPTAIN_FALLS, fate=dice, limb=[3] * (total in (4, 5)))
    assert only(after, facts.FateRolled).dice == dice
    if total <= 3:
        assert "Orsk" not in [soldier.name for soldier in after.roster.soldiers]
        assert memorial_text(after.roster.dead[0]) == ("Orsk", "Captain. Lost at Ford, after 1 battle.")
        return
    orsk = captain(after.roster)
    assert orsk.lost == ((BodyPart.LEFT_ARM,) if total in (4, 5) else ())
    assert orsk.laid_up == (total in (6, 7))
    assert orsk.scars == ((Scar(BodyPart.HEAD, "Ford"),) if total in (8, 9, 10) else ())
    assert orsk.hatred == (total >= 11)


def test_the_table_is_shown_as_the_rulebook_has_it():
    assert [line.split(":")[0] for line in fate_table().splitlines()] == ["2–3", "4–5", "6–7", "8–10", "11+"]


@pytest.mark.parametrize(
    ("gap", "survives", "fate"), [(30, True, "scarred"), (31, True, "laid up"), (5, False, "laid up")]
)
def test_a_friend_who_survived_within_30_m_adds_1(match, gap, survives, fate):
    events, recovery = ([CAPTAIN_FALLS], []) if survives else ([CAPTAIN_FALLS, MEDIC_FALLS], [6])
    after = fight(match, *events, at={COMMAND: (20, 20), AID: (35 + gap, 20)}, fate=(3, 4), recovery=recovery)
    rolled = only(after, facts.FateRolled)
    assert rolled.fate == fate
    why = "3 + 4, +1 for Medic within 30 m: 8." if fate == "scarred" else "3 + 4, with no survivor within 30 m: 7."
    assert describe_fact(rolled).why == why


def test_the_friend_counts_where_it_stood_as_the_character_fell(match):
    comes = ev.Moved(AID, ev.MoveKind.MOVE, (ev.ModelMove(0, ((290, 20), (150, 20)), 0, 0, 0),))
    assert only(fight(match, comes, CAPTAIN_FALLS, fate=(1, 2), limb=[1]), facts.FateRolled).fate is Fate.MAIMED
    assert only(fight(match, CAPTAIN_FALLS, comes, fate=(1, 2)), facts.FateRolled).fate is Fate.DEAD


def test_a_passenger_is_where_its_transport_is(match):
    after = fight(match, ev.Embarked(COMMAND, CARRIER), CAPTAIN_FALLS, fate=(3, 4))
    assert only(after, facts.FateRolled).friend == "Carrier"


def test_the_limb_is_rolled_again_until_it_is_one_that_is_there(match):
    after = fight(match, hit(BodyPart.LEFT_LEG, lost=True), CAPTAIN_FALLS, fate=(2, 2), limb=[6, 1, 5, 4])
    assert captain(after.roster).lost == (BodyPart.LEFT_LEG, BodyPart.RIGHT_ARM)
    assert describe_fact(only(after, facts.FateRolled)).dice[2:] == ((6, False), (1, False), (5, False), (4, True))


def test_a_character_with_no_limb_left_to_lose_dies(match):
    roster = match.roster.with_member(replace(captain(match.roster), lost=LEGS + ARMS))
    assert only(fight(match, CAPTAIN_FALLS, roster=roster, fate=(2, 2)), facts.FateRolled).fate is Fate.DEAD


def test_lost_limbs_stay_lost_and_other_injuries_heal(match):
    after = fight(
        match, hit(BodyPart.LEFT_LEG), hit(BodyPart.RIGHT_ARM, lost=True), hit(BodyPart.LEFT_ARM, True, RIFLES)
    )
    assert captain(after.roster).lost == (BodyPart.RIGHT_ARM,)
    assert unit(after.roster, "rifles").soldiers[0].lost == (BodyPart.LEFT_ARM,)
    assert history_text(captain(after.roster).career.history[0]) == "Right arm lost."


def test_a_character_in_a_unit_is_not_credited_with_all_its_kills():
    line = HistoryLine(place="Ford", outcome=Outcome.WON, kills=6)
    assert history_text(line) == "Destroyed 6 models."
    assert history_text(line, in_a_unit=True) == "The unit destroyed 6 models."


def test_an_artificial_limb_can_be_lost_again(match):
    roster = match.roster.with_member(replace(captain(match.roster), artificial=(BodyPart.LEFT_ARM,)))
    orsk = captain(fight(match, hit(BodyPart.LEFT_ARM, lost=True), roster=roster).roster)
    assert (orsk.lost, orsk.artificial) == ((BodyPart.LEFT_ARM,), ())


def test_a_character_misses_just_the_next_battle(match):
    laid_up = fight(match, CAPTAIN_FALLS, fate=(3, 3)).roster
    after = fight(match, roster=laid_up)
    assert captain(after.roster).fit
    assert len(captain(after.roster).career.history) == 1
    assert only(after, facts.BackOnDuty).name == "Orsk"


def test_a_wreck_can_be_repaired_for_half_its_price_and_one_that_exploded_is_gone(match):
    wrecked, exploded = (fight(match, ev.Wrecked(CARRIER, HULL, exploded)) for exploded in (False, True))
    assert only(wrecked, facts.VehicleLost).repair == 26
    assert unit(wrecked.roster, "carrier").fit == []
    assert "carrier" not in [each.key for each in exploded.roster.units]
    assert [each.name for each in exploded.roster.dead] == ["Carrier"]


@pytest.mark.parametrize(
    ("winner", "verdict", "outcome", "paid"),
    [
        (0, Verdict.OBJECTIVES, Outcome.WON, 45),
        (0, Verdict.CONCEDED, Outcome.WON, 45),
        (1, Verdict.WIPED_OUT, Outcome.LOST, 22),
        (None, Verdict.LEVEL, Outcome.DRAWN, 22),
        (1, Verdict.CONCEDED, Outcome.CONCEDED, 0),
    ],
)
def test_a_win_pays_in_full_a_defeat_half_and_conceding_nothing(match, winner, verdict, outcome, paid):
    after = fight(match, winner=winner, verdict=verdict)
    assert (after.outcome, after.roster.supplies) == (outcome, 20 + paid)


def kills(by, models):
    return ev.HitRolled(by, MOB, (0,), None, Roll(TargetNumber(4), 1, (6,))), ev.Slain(MOB, tuple(range(models)))


@pytest.mark.parametrize(
    ("events", "changes", "earned"),
    [
        ((), {}, 1),
        ((), {"winner": 0}, 2),
        ((), {"at": {AID: (60, 150)}}, 2),
        ((ev.Exited(AID),), {}, 2),
        # The medic costs 15, and each enemy 6.
        (kills(AID, 2), {}, 2),
        (kills(AID, 3), {}, 3),
        (kills(AID, 5), {"winner": 0, "at": {AID: (60, 150)}}, 6),
        (kills(AID, 1), {"verdict": Verdict.CONCEDED, "at": {AID: (60, 150)}}, 1),
    ],
)
def test_experience_is_for_fighting_destroying_and_the_mission(match, events, changes, earned):
    career = unit(fight(match, *events, **changes).roster, "aid").career
    assert career.experience == career.history[0].experience == earned
    assert len(career.offer) == (3 if earned >= 4 else 0)


def test_a_dead_general_is_succeeded_by_the_most_senior_who_is_then_a_character(match):
    after = fight(match, CAPTAIN_FALLS, fate=(1, 1))
    heir = after.roster.member(after.roster.general)
    assert heir.profile.key == "sergeant"
    assert heir.name == only(after, facts.Succeeded).name != ""
    assert only(fight(match, ev.Slain(0, (0,)), roster=after.roster, fate=(6, 6)), facts.FateRolled).name == heir.name


def test_in_a_skirmish_campaign_every_model_is_a_character(tmp_path):
    match = begin(tmp_path, skirmish=True)
    names = [soldier.name for soldier in match.roster.soldiers if not soldier.profile.armour]
    assert len(set(filter(None, names))) == 7
    assert match.campaign.places[0].field.skirmish
    after = fight(match, ev.Slain(RIFLES, (3,)), fate=(1, 1))
    assert [each.name for each in after.roster.dead] == [unit(match.roster, "rifles").soldiers[3].name]
