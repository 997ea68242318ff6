import pytest

from game.model import events as ev
from game.model.decisions import GoToGround
from game.model.orders import Charge, EndPhase
from game.model.rolls import RollLimit
from game.odds.charges import charge_odds
from game.odds.fights import meeting_odds
from game.odds.volleys import shot_odds
from game.players.computer.evaluation.melee_estimate import Combatant, estimate_melee
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.unit_stats import stats_of
from game.players.computer.styles import NORMAL
from game.rules.dice import Purpose
from game.ui.animation.fight_report import FightReport
from game.ui.odds_cards.charts import ChanceBar
from game.ui.odds_cards.shot import volley_rows
from game.ui.panels.cards.fight_card import break_tests
from game.ui.widgets.cards import DiceFacesRow
from tests.rules.special.positions import SHOOT, losing_fight, shooting, troops
from tests.support.builders import Table, squad, weapon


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
    assert "automatic (100%)" in repr(rows)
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
