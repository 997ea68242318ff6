"""What a roster is like on the table: lost limbs, gains, and who may fight."""

import pytest
from msgspec.structs import replace

from game.campaign import fielding, quartermaster
from game.campaign.campaign_match import NotAllowed
from game.campaign.experience import with_gain, with_offers
from game.campaign.roster import Career
from game.model import events as ev
from game.model.orders import Aim, Shoot
from game.model.units import LEGS, BodyPart, Injuries
from game.odds.volleys import shot_odds
from game.rules.movement.move_distances import allowances
from game.rules.wounds.hit_locations import after_hit, condition_of
from game.ui.widgets.injury_diagram import injury_diagram
from tests.support.builders import Placed, Table, squad
from tests.support.campaigns import COMMAND, begin, captain, everyone, fight, unit


@pytest.fixture
def match(tmp_path):
    return begin(tmp_path)


def maimed(match, limb):
    """The captain's profile for the battle after the one in which he lost a limb."""
    lost = ev.Injured(COMMAND, 0, 1, limb, limb, ev.Condition(0, 0, 3, 3, Injuries((limb,), (limb,))))
    roster = fight(match, lost).roster
    return fielding.army_of(roster, everyone(roster)).units[COMMAND].models[0]


def facing_a_squad(profile, phase="shooting"):
    return Table(Placed([profile], [(100.0, 100.0)]), squad(5, (100, 350), T=4), phase=phase)


@pytest.mark.parametrize(
    ("limb", "WS", "BS", "move"),
    [("left-leg", 4, 4, 45), ("right-leg", 4, 4, 45), ("left-arm", 4, 3, 90), ("right-arm", 4, 3, 90)],
)
def test_a_limb_lost_in_one_battle_is_missing_in_the_next(match, limb, WS, BS, move):
    table = facing_a_squad(maimed(match, limb := BodyPart(limb)))
    (model,) = table.unit(0).models
    assert (model.profile.WS, model.profile.BS, model.profile.W, model.profile.points) == (WS, BS, 3, 41)
    assert list(allowances(table.unit(0))) == [move]
    # One shot, which hits on 7 - BS and wounds on 4+.
    assert shot_odds(table.battle, Shoot(0, 1)).lost[1] == pytest.approx(BS / 6 / 2)
    assert model.injuries == Injuries((limb,), (limb,))
    assert injury_diagram(48, model.injuries).get_view().raw != injury_diagram(48, Injuries((limb,))).get_view().raw
    assert after_hit(condition_of(model), limb).W == 2, "a hit there is a body hit"


def test_with_both_legs_lost_a_model_cannot_move(match):
    orsk = replace(captain(match.roster), lost=LEGS)
    profile = fielding.fighting_profile(unit(match.roster, "command"), orsk)
    assert (profile.WS, list(allowances(facing_a_squad(profile).unit(0)))) == (3, [0])


def test_regenerating_does_not_count_an_old_loss_twice(match):
    troll = replace(maimed(match, BodyPart.LEFT_ARM), rules=("character", "regenerate 2"))
    gunner = squad(1, (100, 200), BS=9, weapons=troll.weapons)
    table = Table(gunner, Placed([troll], [(100.0, 450.0)]), phase="shooting").force(
        hit=[6], wound=[6], regeneration=[6]
    )
    table.unopposed(Shoot(0, 1, aim=Aim(0, BodyPart.LEFT_LEG)))
    (mended,) = table.skip_to("movement", side=1).unit(1).models
    assert (mended.profile.WS, mended.injuries.hit) == (4, (BodyPart.LEFT_ARM,))


def seasoned(roster, member, experience):
    return with_offers(roster.with_member(replace(member, career=Career(experience=experience))))


@pytest.mark.parametrize(("experience", "level"), [(3, 0), (4, 1), (9, 1), (10, 2), (17, 2), (18, 3), (99, 3)])
def test_there_are_three_levels_and_each_gives_one_gain(match, experience, level):
    for member in match.roster.veterans():
        career = quartermaster.with_gains_picked(seasoned(match.roster, member, experience)).member(member.id).career
        assert (career.level, len(career.gains), career.offer) == (level, level, ())


@pytest.mark.parametrize("seed", range(8))
def test_the_choice_is_a_stat_a_special_rule_or_a_power_and_each_reaches_the_table(match, seed):
    rifles = unit(match.roster, "rifles")
    roster = seasoned(replace(match.roster, seed=seed), rifles, 4)
    stat, rule, power = roster.member(rifles.id).career.offer

    def models(gain):
        return fielding.army_of(with_gain(roster, rifles.id, gain), [rifles.id]).units[0].models

    ((name, by),) = stat.stats
    plain = [soldier.profile for soldier in rifles.soldiers]
    assert [getattr(model, name) for model in models(stat)] == [getattr(model, name) + by for model in plain]
    assert {model.rules for model in models(rule)} == {rule.grants}
    assert [len(model.powers) for model in models(power)] == [1, 0, 0, 0, 0]
    assert [(model.name, model.points) for model in models(stat)] == [(model.name, model.points) for model in plain]
    once = with_gain(roster, rifles.id, stat)
    assert with_gain(once, rifles.id, rule) == once


def test_a_miracle_gives_hatred_in_the_next_battle(match):
    roster = fight(match, ev.Slain(COMMAND, (0,)), fate=(5, 6)).roster
    assert "hatred" in fielding.army_of(roster, everyone(roster)).units[COMMAND].models[0].rules


def test_the_points_limit_who_fights(tmp_path):
    match = begin(tmp_path, road={"Ford": {"first": True, "points": 74}})
    (place,), (command, rifles, aid, _) = match.open_places, everyone(match.roster)
    with pytest.raises(NotAllowed, match="15 points too many"):
        match.begin_battle(place, [command, rifles, aid])
    with pytest.raises(NotAllowed, match="at least one"):
        match.begin_battle(place, [])
    assert sorted(quartermaster.line_up(match.roster, 74)) == [command, rifles]
    assert match.begin_battle(place, [command, rifles]).battle.points_fielded(0) == 74


def test_the_cheapest_unit_may_always_fight(match):
    assert quartermaster.line_up(match.roster, 1) == [unit(match.roster, "aid").id]


def test_somebody_leads_when_the_general_stays_behind(match):
    assert fielding.army_of(match.roster, everyone(match.roster)).general == "command"
    assert fielding.army_of(match.roster, everyone(match.roster)[1:]).general == "rifles"


def test_a_missions_handicap_does_not_cut_the_players_choice(tmp_path):
    match = begin(tmp_path, road={"Ford": {"first": True, "mission": "last-stand", "side": 2}})
    engine = match.begin_battle(match.open_places[0], everyone(match.roster))
    assert [each.entry.key for each in engine.battle.army(1)] == ["command", "rifles", "aid", "carrier"]
