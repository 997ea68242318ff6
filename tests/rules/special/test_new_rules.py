"""A new rule is one file and its registration. The dice, odds, cards, computer, army reader and rulebook follow."""

import msgspec
import pytest

from game.files.armies.reader import load_army
from game.files.glossary import term
from game.files.rulebook import SPECIAL_RULES, lines_of, pages, plain_text
from game.files.saves.save_checks import apply_if_valid
from game.model import events as ev
from game.model.decisions import GoToGround
from game.model.orders import Charge, EndPhase, Shoot
from game.model.rolls import RollLimit
from game.odds.averages import mean_wounds
from game.odds.charges import charge_odds
from game.odds.fights import meeting_odds
from game.odds.volleys import shot_odds
from game.players.computer.evaluation.melee_estimate import Combatant, estimate_melee
from game.players.computer.evaluation.shooting_estimate import expected_kills
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.unit_stats import stats_of
from game.players.computer.styles import NORMAL
from game.rules.dice import Dice, Purpose
from game.rules.shooting.shooting_phase import check_shot
from game.rules.umpire import Umpire
from game.rules.vehicles.damage import wreck
from game.rules.vehicles.explosions import resolve_wrecks
from game.text.attack_summary import describe_attack
from game.ui.animation.fight_report import FightReport
from game.ui.odds_cards.attacks import attack_rows
from game.ui.odds_cards.charts import ChanceBar
from game.ui.odds_cards.losses import volley_rows
from game.ui.panels.fight_card import break_tests
from game.ui.tooltips import definition
from game.ui.widgets.cards import DiceFacesRow
from tests.support.builders import Table, squad, vehicle, weapon
from tests.support.sample_files import ARMY, write

pytestmark = pytest.mark.usefixtures("samples")
SHOOT = Shoot(0, 1)


def shooting(target, firers=1, rules=(), S=3):
    """Each firer has one shot, which hits on 4+ and at S3 wounds on 4+."""
    rifle = weapon("assault", "rifle", range=366, S=S, rules=rules)
    return Table(squad(firers, (300, 200), weapons=[rifle]), target, phase="shooting")


def troops(count, *rules, **values):
    return squad(count, (300, 400), rules=rules, **values)


def attacks(table):
    return check_shot(table.opening, SHOOT).attacks


def losing_fight(*rules):
    """The second unit loses two models to none."""
    table = Table(squad(1, (300, 385), A=2, I=5), troops(3, *rules, A=0), phase="fight", locks=[(0, 1)])
    return table.force(hit=[6, 6], wound=[6, 6])


def test_fearless_passes_a_morale_test_with_no_dice_and_is_not_asked_to_go_to_ground():
    table = shooting([troops(4, "fearless")]).force(hit=[6], wound=[6], leadership=[6, 6]).give(SHOOT)
    assert not isinstance(table.decision, GoToGround)
    if not table.all(ev.Tested):
        table.give(EndPhase())
    test = table.first(ev.Tested)
    assert (test.dice, test.passed, table.unit(1).fleeing) == ((), True, False)
    assert table.dice.unused == {Purpose.LEADERSHIP: (6, 6)}
    assert "orange0 passes its morale test: Fearless, no roll needed." in table.log


def test_the_odds_never_have_fearless_flee():
    # One loss in four calls for a test, and Ld 7 fails it 15 times in 36.
    assert shot_odds(shooting(troops(4)).opening, SHOOT).flees == pytest.approx(1 / 4 * 15 / 36)
    battle = shooting(troops(4, "fearless")).opening
    assert shot_odds(battle, SHOOT).flees == 0
    fight = meeting_odds(battle, *battle.units)
    assert (fight.wins > 0.1, fight.defender.flees, fight.defender.caught) == (True, 0, 0)


@pytest.mark.parametrize(("rules", "pinned"), [((), 1 / 6 * 1 / 2 * 15 / 36), (("fearless",), 0)])
def test_overwatch_cannot_pin_fearless_chargers(rules, pinned):
    firer = troops(1, weapons=[weapon("assault", range=366, S=3)])
    battle = Table(squad(4, (300, 300), rules=rules), firer, phase="charge").opening
    assert charge_odds(battle, Charge(0, 1)).overwatch.flees == pytest.approx(pinned)


def test_a_unit_is_fearless_only_while_all_but_its_characters_are():
    # The cheap coward falls first and leaves the fearless trooper. When that falls too, only the hero is left.
    mixed = (troops(1, points=1) + squad(1, (320, 400), key="zealot", rules=["fearless"])).led_by()
    odds = shot_odds(shooting(mixed, firers=2).opening, SHOOT)
    assert odds.flees == pytest.approx(1 / 16 * 15 / 36)


@pytest.mark.parametrize(("rules", "flees"), [((), 1 / 4 * 15 / 36), (("fearless",), 0)])
def test_the_card_of_a_volley_shows_the_chance_of_flight(rules, flees):
    def bars(rows):
        for row in rows:
            if isinstance(row, ChanceBar):
                yield row
            yield from bars(getattr(row, "left", ()))

    rows = volley_rows(shooting(troops(4, *rules)).opening, SHOOT)
    assert next(bar.chance for bar in bars(rows) if bar.name == "Flees") == pytest.approx(flees)


def test_the_card_of_a_fight_shows_that_fearless_holds():
    table = losing_fight("fearless")
    scored = table.first(ev.FightScored)
    assert scored.tests == ((1, RollLimit(None, scored.tests[0][1].reasons)),)
    (rows,) = break_tests(FightReport(scored, table.after(scored), (table.first(ev.Tested),)))
    assert "automatic, 100%" in repr(rows)
    assert [row.text for row in rows[-2:]] == ["Fearless", "It holds."]
    assert not any(isinstance(row, DiceFacesRow) for row in rows)


def test_the_computer_expects_no_flight_from_fearless():
    battle = shooting([troops(5, "fearless"), squad(5, (600, 400))], firers=10).opening
    situation = Situation(battle, 0, NORMAL)
    assert situation.morale_loss(battle.units[1]) == 0
    assert situation.morale_loss(battle.units[2]) == pytest.approx(15 / 36 * NORMAL.weights.rout)
    attackers, fearless, plain = (Combatant(stats_of(battle, unit), 7) for unit in battle.units)
    # It loses only what blows kill: as much as a unit whose Ld is too high for any margin to matter.
    lost = estimate_melee(fearless, attackers)[0]
    assert lost == pytest.approx(estimate_melee(plain._replace(Ld=99), attackers)[0])
    assert lost < estimate_melee(plain, attackers)[0]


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
        (("sighted",), (), 3 / 4 * 1 / 2 * 1 / 2),
        (("jagged",), (), 1 / 2 * 3 / 4 * 1 / 2),
        (("keen 6",), (), 1 / 2 * (1 / 6 + 2 / 6 * 1 / 2)),
        (("keen 6",), ("warded",), 1 / 2 * (1 / 6 + 2 / 6 * 1 / 4)),
        (("jagged", "keen 6"), (), 1 / 2 * 3 / 2 * (1 / 6 + 2 / 6 * 1 / 2)),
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


def test_the_first_pool_of_wounds_is_taken_first():
    table = shooting([armoured_then_bare(), squad(1, (900, 600))], firers=2, rules=("keen 6",))
    assert describe_attack(attacks(table)[0], table.opening.units[1]).endswith("save 2+, no save if the wound is a 6+")
    table.force(hit=[6, 6], wound=[4, 6], save=[6]).unopposed(SHOOT)
    assert (table.unit(1).models, table.dice.unused) == ((), {Purpose.SAVE: (6,)})


def test_the_odds_take_the_pools_in_that_order_in_a_volley_and_in_a_fight():
    # An attack is a keen wound 1/12 of the time, and a plain one 2/12. Both models fall if either wound is keen, or
    # if both are plain and the first is not saved.
    both = (3 / 12) ** 2 - (2 / 12) ** 2 * 5 / 6
    battle = shooting(armoured_then_bare(), firers=2, rules=("keen 6",)).opening
    assert shot_odds(battle, SHOOT).wiped_out == pytest.approx(both)
    striker = squad(1, (300, 200), A=2, I=5, weapons=[weapon("melee", rules=("keen 6",))])
    battle = Table(striker, armoured_then_bare(), phase="fight").opening
    assert meeting_odds(battle, *battle.units, charged=False).defender.wiped_out == pytest.approx(both)


def test_a_rule_with_a_number_changes_only_the_kind_of_test_that_it_names():
    table = losing_fight("grit 3")
    assert table.first(ev.Tested).limit.value == 7 - 2 + 3
    assert "Grit 3" in table.log
    assert shot_odds(shooting(troops(4, "grit 3")).opening, SHOOT).flees == pytest.approx(1 / 4 * 15 / 36)


def test_their_events_can_be_saved_and_loaded():
    table = losing_fight("fearless")
    battle = table.opening
    for event in msgspec.json.decode(msgspec.json.encode(table.engine.events), type=list[ev.Event]):
        assert (battle := apply_if_valid(battle, event)), event
    assert battle == table.battle


def test_the_army_reader_takes_them(tmp_path):
    text = ARMY.replace('["character"]', '["Fearless", "WARDED", "Grit_3"]')
    assert load_army(write(tmp_path / "army.toml", text)).units[0].models[0].rules == ("fearless", "warded", "grit 3")


def test_the_rulebook_and_the_tooltips_have_them():
    lines = [plain_text(line) for block in pages()[SPECIAL_RULES].blocks for line in lines_of(block)]
    assert "Fearless · fearless · It passes every Leadership test without a roll, and cannot go to ground." in lines
    assert lines.count("Warded · warded · Its failed saves are rolled again.") == 2
    assert "Grit N · grit N · It adds N to its Ld in a break test." in lines
    assert definition("warded") == "Warded. Its failed saves are rolled again."
    assert definition("grit 3") == "Grit 3. It adds 3 to its Ld in a break test."
    assert term("fearless").link.page == SPECIAL_RULES
