"""What supplies buy, where the road leads, and what the quartermaster does."""

import random

import pytest
from msgspec.structs import replace

from game.campaign import camp, fielding, quartermaster
from game.campaign.camp import Ware
from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.save_checks import check_campaign
from game.campaign.headless import play_through
from game.campaign.progress import Stage
from game.campaign.road import MAX_BATTLES
from game.model import events as ev
from game.model.orders import Concede
from game.model.units import BodyPart
from tests.conftest import FULL
from tests.support.campaigns import RIFLES, begin, captain, everyone, fight, unit


@pytest.fixture
def match(tmp_path):
    return begin(tmp_path, supplies=100)


def offers(roster, key, ware):
    return [offer for offer in camp.offers_for(roster, unit(roster, key)) if offer.ware is ware]


def recruit(roster, key):
    return next(offer for offer in camp.recruits(roster) if offer.soldier.profile.key == key)


def test_a_replacement_costs_its_points_with_its_wargear(match):
    (flamer,) = offers(match.roster, "rifles", Ware.WARGEAR)
    armed = camp.bought(match.roster, flamer)
    assert (armed.supplies, unit(armed, "rifles").points) == (96, 37)
    assert offers(armed, "rifles", Ware.WARGEAR) == [], "one for every five models"
    roster = replace(fight(match, ev.Slain(RIFLES, (1, 2)), roster=armed, recovery=[1, 1]).roster, supplies=20)
    assert sorted(offer.price for offer in offers(roster, "rifles", Ware.REPLACEMENT)) == [6, 10]
    while waiting := offers(roster, "rifles", Ware.REPLACEMENT):
        roster = camp.bought(roster, waiting[0])
    assert (roster.supplies, unit(roster, "rifles").points) == (4, 37)


def test_a_full_unit_grows_to_its_largest_size(match):
    roster = camp.bought(match.roster, *offers(match.roster, "rifles", Ware.EXTRA_MODEL))
    assert (roster.supplies, len(unit(roster, "rifles").soldiers)) == (94, 6)
    assert offers(roster, "rifles", Ware.EXTRA_MODEL) == []


def test_a_repair_costs_half_and_is_paid_only_once(match):
    wrecked = match.roster.with_member(replace(unit(match.roster, "carrier").soldiers[0], wrecked=True))
    (repair,) = offers(wrecked, "carrier", Ware.REPAIR)
    roster = camp.bought(camp.bought(wrecked, repair), repair)
    assert (roster.supplies, unit(roster, "carrier").points) == (100 - 26, 51)


def test_an_artificial_limb_takes_away_what_the_loss_did(match):
    maimed = match.roster.with_member(replace(captain(match.roster), lost=(BodyPart.LEFT_ARM,)))
    roster = camp.bought(maimed, *offers(maimed, "command", Ware.LIMB))
    assert (roster.supplies, captain(roster).artificial) == (100 - 11, (BodyPart.LEFT_ARM,))
    assert fielding.army_of(roster, everyone(roster)) == fielding.army_of(match.roster, everyone(roster))


def test_recruits_take_the_authors_names_and_no_name_is_used_twice(tmp_path):
    roster = begin(tmp_path, supplies=200, names="Ann,\r\n Bo", unit_names="Strays").roster
    for key in ("trooper", "trooper", "captain", "captain"):
        roster = camp.bought(roster, recruit(roster, key))
    assert roster.supplies == 200 - 2 * 18 - 2 * 41
    assert [each.name for each in roster.units[4:6]] == ["Strays", "Strays 2"]
    first, second, third = (soldier.name for soldier in roster.soldiers if soldier.name)
    assert {first, second} == {"Ann", "Bo"}
    assert third in ("Ann 2", "Bo 2")


def test_nothing_is_bought_past_the_supplies_or_a_lists_limits(match):
    poor = replace(match.roster, supplies=17)
    assert camp.why_cannot_buy(poor, recruit(poor, "trooper")) == "You are 1 short."
    assert camp.bought(poor, recruit(poor, "trooper")) == poor
    assert camp.bought(poor, recruit(poor, "medic")) == poor, "it has the one that it may"


def test_a_warband_is_five_to_eight_named_models(tmp_path):
    match = begin(tmp_path, warband="5 to 8", supplies=100)
    assert (match.stage, match.roster.units) == (Stage.MUSTER, ())
    assert "carrier" not in [offer.soldier.profile.key for offer in camp.recruits(match.roster)]
    for _ in range(4):
        match.buy(recruit(match.roster, "trooper"))
    match.set_out()
    assert (match.stage, match.why_cannot_set_out) == (Stage.MUSTER, "Hire 1 more model.")
    for _ in range(6):
        match.buy(recruit(match.roster, "trooper"))
    assert (len({soldier.name for soldier in match.roster.soldiers}), match.roster.supplies) == (8, 52)
    match.dismiss(match.roster.units[0].id)
    match.buy(recruit(match.roster, "captain"))
    match.set_out()
    match.dismiss(match.roster.units[0].id)
    assert (match.stage, match.roster.supplies) == (Stage.CAMP, 52 + 6 - 41)
    assert match.roster.member(match.roster.general).profile.key == "captain"


def end_battle(match, name, loser):
    engine = match.begin_battle(match.campaign.place(name), everyone(match.roster))
    engine.give(Concede(loser), loser)
    match.follow(engine.record())
    match.follow(engine.record())
    assert match.stage is Stage.AFTERMATH
    match.leave_aftermath()


def test_a_win_and_a_defeat_open_different_places_and_the_last_battle_decides(match):
    other = CampaignMatch(match.save)
    end_battle(match, "Ford", loser=1)
    assert (match.progress.open, match.roster.supplies) == (("Keep",), 145)
    end_battle(match, "Keep", loser=0)
    assert (match.stage, match.completed) == (Stage.ENDED, False)
    end_battle(other, "Ford", loser=0)
    assert (other.progress.open, other.roster.supplies) == (("Marsh", "Keep"), 100)
    end_battle(other, "Keep", loser=1)
    assert (other.stage, other.completed) == (Stage.ENDED, True)


def test_a_draw_counts_as_lost(match):
    assert match.campaign.place("Ford").next_places(fight(match, winner=None).outcome) == ("Marsh", "Keep")


def test_nothing_can_be_bought_during_a_battle(match):
    match.begin_battle(match.open_places[0], everyone(match.roster))
    match.buy(recruit(match.roster, "trooper"))
    assert match.roster.supplies == 100


@pytest.mark.parametrize(("supplies", "stage"), [(8, Stage.ENDED), (9, Stage.CAMP)])
def test_a_roster_with_nobody_left_and_nothing_to_spend_has_lost(match, supplies, stage):
    match.change_roster(replace(match.roster, units=(), general=None, supplies=supplies))
    assert (match.stage, match.completed) == (stage, False)


def test_with_nobody_fit_a_battle_is_given_up_and_a_road_in_a_circle_still_ends(tmp_path):
    match = begin(tmp_path, road={"Ford": {"first": True, "lost": "Ford"}}, supplies=0)
    alone = replace(match.roster, units=match.roster.units[:1])
    match.forfeit(match.open_places[0])
    assert match.progress.past == ()
    for _ in range(MAX_BATTLES):
        match.change_roster(alone.with_member(replace(captain(alone), laid_up=True)))
        match.forfeit(match.open_places[0])
        match.leave_aftermath()
        assert captain(match.roster).fit
    assert (match.stage, match.roster.supplies) == (Stage.ENDED, 0)


def test_the_quartermaster_mends_and_refills_before_it_recruits_and_saves_the_rest(match):
    roster = fight(match, ev.Slain(RIFLES, (1, 2)), recovery=[1, 1]).roster
    roster = replace(roster.with_member(replace(captain(roster), lost=(BodyPart.LEFT_LEG,))), supplies=500)
    spent = quartermaster.with_supplies_spent(roster, 140)
    assert (spent.points, len(spent.units), spent.supplies) == (140, 4, 500 - 11 - 12)
    assert 190 <= quartermaster.with_supplies_spent(roster, 200).points <= 200


@pytest.mark.parametrize("seed", range(40 if FULL else 2))
def test_any_campaign_plays_to_an_end_and_is_always_fit_to_save(tmp_path, seed):
    chance = random.Random(seed)
    names = [f"P{number}" for number in range(4)]

    def place(number):
        won, lost = (", ".join(chance.sample(names[number + 1 :], min(3 - number, size))) for size in (2, 1))
        own = {"first": not number, "won": won, "lost": lost, "side": chance.randint(1, 2), "rounds": 2}
        return own | {"points": chance.choice((None, 5, 60, 120)), "enemy_points": chance.choice((20, 150))}

    values = chance.choice(({}, {"skirmish": True})) if seed % 2 else {"warband": "2-4", "supplies": 60}
    save = begin(tmp_path, seed, road={name: place(number) for number, name in enumerate(names)}, **values).save
    saves = {}
    match = CampaignMatch(save, lambda save: saves.setdefault(id(save.progress), save))
    play_through(match, "random", "rush")
    assert match.progress.past
    for each in saves.values():
        check_campaign(tmp_path, each.campaign, each.progress, each.record, len(each.battles))
        assert each.progress.roster.supplies >= 0
