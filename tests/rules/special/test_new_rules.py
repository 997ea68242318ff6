"""A new rule is one file and its registration. The dice, odds, cards, computer, army reader and rulebook follow."""

import msgspec
import pytest

from game.files.armies.reader import load_army
from game.files.help.glossary import term
from game.files.help.rulebook import SPECIAL_RULES, lines_of, pages, plain_text
from game.files.saves.save_checks import apply_if_valid
from game.model import events as ev
from game.odds.averages import mean_wounds
from game.odds.fights import meeting_odds
from game.odds.volleys import shot_odds
from game.players.computer.evaluation.shooting_estimate import expected_kills
from game.rules.dice import Dice, Purpose
from game.rules.umpire import Umpire
from game.rules.vehicles.damage import wreck
from game.rules.vehicles.explosions import resolve_wrecks
from game.text.attack_summary import describe_attack
from game.ui.odds_cards.attacks import attack_rows
from game.ui.tooltips import definition
from tests.rules.special.positions import SHOOT, attacks, losing_fight, shooting, troops
from tests.support.builders import Table, squad, vehicle, weapon
from tests.support.sample_files import ARMY, write

pytestmark = pytest.mark.usefixtures("samples")


@pytest.mark.parametrize(("again", "lives"), [(4, True), (3, False)])
def test_warded_rolls_a_failed_save_again(again, lives):
    table = shooting(troops(5, "warded", Sv=4)).force(hit=[6], wound=[6], save=[3, again]).unopposed(SHOOT)
    assert [event.roll.dice for event in table.all(ev.SaveRolled)] == [(3,), (again,)]
    assert len(table.unit(1).models) == 4 + lives
    assert "Warded" in table.log


def test_warded_rolls_a_failed_save_against_an_explosion_again():
    battle = Table(vehicle((300, 350)), troops(1, "warded", Sv=4), phase="shooting").opening
    umpire = Umpire(battle, dice := Dice(1))
    for purpose, faces in {Purpose.BLAST: [6], Purpose.WOUND: [6], Purpose.SAVE: [1, 4]}.items():
        dice.force(purpose, *faces)
    wreck(umpire, 0, exploded=True)
    resolve_wrecks(umpire)
    assert (dice.unused, len(umpire.unit(1).models)) == ({}, 1)


@pytest.mark.parametrize(
    ("carried", "own", "kills"),
    [
        ((), (), 1 / 2 * 1 / 2 * 1 / 2),
        ((), ("warded",), 1 / 2 * 1 / 2 * 1 / 4),
        (("twin",), (), 3 / 4 * 1 / 2 * 1 / 2),
        (("jagged",), (), 1 / 2 * 3 / 4 * 1 / 2),
        (("rending",), (), 1 / 2 * (1 / 6 + 2 / 6 * 1 / 2)),
        (("rending",), ("warded",), 1 / 2 * (1 / 6 + 2 / 6 * 1 / 4)),
        (("jagged", "rending"), (), 1 / 2 * 3 / 2 * (1 / 6 + 2 / 6 * 1 / 2)),
    ],
)
def test_the_odds_and_the_computer_agree_with_the_sums_for_one_shot_at_a_4_up_save(carried, own, kills):
    table = shooting(troops(1, *own, Sv=4), rules=carried)
    target = table.opening.units[1]
    assert shot_odds(table.opening, SHOOT).wiped_out == pytest.approx(kills)
    assert mean_wounds(attacks(table), target) == pytest.approx(kills)
    assert expected_kills(attacks(table), target.models[0].profile, hit_locations=False) == pytest.approx(kills)


@pytest.mark.parametrize(
    ("carried", "own", "dice", "unsaved"), [(("jagged",), (), 3 / 2, 1 / 2), ((), ("warded",), 1, 1 / 4)]
)
def test_a_roll_against_armour_or_a_vehicles_save_that_is_rolled_again(carried, own, dice, unsaved):
    """Of each die, a 4 glances and a 5 or a 6 penetrates."""
    table = shooting(vehicle((300, 400), *own, armour=(10, 10, 10), invulnerable=4), rules=carried, S=6)
    hull, mean = shot_odds(table.opening, SHOOT).hull, mean_wounds(attacks(table), table.opening.units[1])
    harmed, penetrated = (dice * faces / 6 * unsaved / 2 for faces in (3, 2))
    assert (hull.mean, mean) == pytest.approx([harmed] * 2)
    # With no weapon to lose, it is shaken, stunned or immobilised by every penetrating hit.
    assert hull.shaken + hull.immobilised == pytest.approx(penetrated)


def test_the_card_of_an_attack_shows_the_second_save_and_why():
    table = shooting(troops(1, "warded", Sv=4))
    shown = repr(attack_rows(attacks(table), table.opening.units[1]))
    assert "1 shot, hit 4+, wound 4+, save 4+ then 4+" in shown
    assert "4+ armour, Warded" in shown


def armoured_then_bare():
    return troops(1, Sv=2, points=1) + squad(1, (320, 400), key="bare")


def test_the_card_names_the_die_that_puts_a_wound_in_another_pool():
    table = shooting(troops(1, Sv=2), rules=["keen 5"])
    assert describe_attack(attacks(table)[0], table.opening.units[1]).endswith("save 2+, no save if the wound is a 5+")


def test_the_odds_take_the_pools_in_order_in_a_volley_and_in_a_fight():
    # An attack is a rending wound 1/12 of the time, and a plain one 2/12. Both models fall if either rends, or
    # if both are plain and the first is not saved.
    both = (3 / 12) ** 2 - (2 / 12) ** 2 * 5 / 6
    battle = shooting(armoured_then_bare(), firers=2, rules=("rending",)).opening
    assert shot_odds(battle, SHOOT).wiped_out == pytest.approx(both)
    striker = squad(1, (300, 200), A=2, I=5, weapons=[weapon("melee", rules=("rending",))])
    battle = Table(striker, armoured_then_bare(), phase="fight").opening
    assert meeting_odds(battle, *battle.units, charged=False).defender.wiped_out == pytest.approx(both)


def test_a_rule_with_a_number_changes_only_the_kind_of_test_that_it_names():
    table = losing_fight("grit 3")
    assert table.first(ev.Tested).limit.value == 7 - 2 + 3
    assert "Grit 3" in table.log
    assert shot_odds(shooting(troops(4, "grit 3")).opening, SHOOT).flees == pytest.approx(1 / 4 * 15 / 36)


def test_their_events_can_be_saved_and_loaded():
    table = losing_fight("grit 3")
    battle = table.opening
    for event in msgspec.json.decode(msgspec.json.encode(table.engine.events), type=list[ev.Event]):
        assert (battle := apply_if_valid(battle, event)), event
    assert battle == table.battle


def test_the_army_reader_takes_them(tmp_path):
    text = ARMY.replace('["character"]', '["Fearless", "WARDED", "Grit_3"]')
    assert load_army(write(tmp_path / "army.toml", text)).units[0].models[0].rules == ("fearless", "warded", "grit 3")


def test_the_rulebook_and_the_tooltips_have_them():
    lines = [plain_text(line) for block in pages()[SPECIAL_RULES].blocks for line in lines_of(block)]
    assert lines.count("Warded · warded · Its failed saves are rolled again.") == 2
    assert "Grit N · grit N · It adds N to its Ld in a break test." in lines
    assert definition("warded") == "Warded. Its failed saves are rolled again."
    assert definition("grit 3") == "Grit 3. It adds 3 to its Ld in a break test."
    assert term("warded").link.page == SPECIAL_RULES
