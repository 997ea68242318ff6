"""What the cards say about mixed and wounded units on real ground, against what the dice then do."""

import math
import re
import statistics
from contextlib import suppress

import pytest

from game.model import events as ev
from game.model.decisions import Act
from game.model.orders import Accept, Charge, Decline, EndPhase, Shoot
from game.model.units import BodyPart
from game.odds.sampling.trials import sampled_fight
from game.rules.dice import Dice
from game.rules.melee import charge_phase
from game.rules.melee.melee_attacks import fight_of
from game.rules.shooting import shooting_phase
from game.rules.shooting.volleys import Volley
from game.rules.umpire import Umpire
from game.ui.odds_cards.aimed_shot import aimed_shot_rows
from game.ui.odds_cards.attacks import attack_rows, target_rows
from game.ui.odds_cards.charge import charge_summary, fight_rows
from game.ui.odds_cards.charts import ChanceBar, TwoColumns
from game.ui.odds_cards.shot import volley_rows
from game.ui.widgets.cards import Divider, ValueRow
from tests.conftest import FULL
from tests.odds.random_positions import random_position
from tests.odds.random_units import assert_near, seeds
from tests.support.builders import Table, regiment, squad, terrain, vehicle, weapon

TRIALS = 600 if FULL else 200


class Enough(Exception):
    pass


class Watched(Umpire):
    """Stops at the first event of a kind, before any path has to be found."""

    def __init__(self, battle, dice, until):
        super().__init__(battle, dice)
        self.until = until

    def record(self, event):
        super().record(event)
        if self.until(event):
            raise Enough

    def play(self, step, order, reaction):
        procedure = step(self)
        with suppress(StopIteration, Enough):
            decision = next(procedure)
            while True:
                decision = procedure.send(order if isinstance(decision, Act) else reaction)
        return self

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def first_scene(seed, phase, works):
    battles = (random_position(seed + 3000 * more).table(phase).opening for more in range(100))
    return next(filter(works, battles))


def text(rows):
    return "\n".join(
        f"{row.name}: {row.figures}" if isinstance(row, ValueRow | ChanceBar) else getattr(row, "text", "")
        for row in rows
    )


def assert_says(rows, before, afters, fled, **more):
    """`afters` has the unit as each trial left it."""
    models = [len(before.models) - len(unit.models) for unit in afters]
    wounds = [sum(m.profile.W for m in before.models) - sum(m.profile.W for m in unit.models) for unit in afters]
    gone = [not unit.models for unit in afters]
    seen = {"Models lost": models, "HP lost": wounds, "Harm done": wounds, "Flees": fled} | more
    seen |= dict.fromkeys(("Slain", "Destroyed", "Wiped out"), gone)
    checked = [row for row in rows if isinstance(row, ValueRow | ChanceBar)]
    assert checked
    for row in checked:
        values = seen[row.name]
        if isinstance(row, ChanceBar):
            assert_near(row.chance, statistics.fmean(values), len(values), row.name)
        else:
            error = 5 * statistics.stdev(values) / math.sqrt(len(values)) + 0.06
            assert float(re.search(r"[\d.]+", row.figures)[0]) == pytest.approx(statistics.fmean(values), abs=error), (
                row
            )


def assert_volley_is_as_shown(rows, battle, order, reaction, seed):
    dice, target = Dice(seed), battle.units[order.target]
    trials = [
        Watched(battle, dice, lambda e: isinstance(e, ev.Tested) and e.trial is ev.KindOfTest.MORALE)
        for _ in range(TRIALS)
    ]
    afters = [trial.play(shooting_phase.step, order, reaction).unit(target.id) for trial in trials]
    for trial in trials:
        trial.play(shooting_phase.step, EndPhase(), None)
    tests = (
        [e for e in trial.all(ev.Tested) if e.trial is ev.KindOfTest.MORALE and e.unit == target.id] for trial in trials
    )
    explodes = [any(event.exploded for event in trial.all(ev.Wrecked)) for trial in trials]
    assert_says(rows, target, afters, [any(not e.passed for e in own) for own in tests], Explodes=explodes)
    return trials


@seeds(15, 90)
def test_a_volley(seed):
    order = Shoot(0, 2)

    def harms(battle):
        volley = shooting_phase.check_shot(battle, order)
        return isinstance(volley, Volley) and volley.attacks[0].wound.value

    battle = first_scene(seed, "shooting", harms)
    rows = volley_rows(battle, order)
    split = next((index for index, row in enumerate(rows) if isinstance(row, Divider)), len(rows))
    trials = assert_volley_is_as_shown(rows[:split], battle, order, Decline(), seed)
    if rows[split:]:
        assert_volley_is_as_shown(rows[split:], battle, order, Accept(), seed)
    # The first line's numbers are those of the first dice of each kind.
    line = re.search(r".*hit .*", text(attack_rows(shooting_phase.check_shot(battle, order).attacks, battle.units[2])))[
        0
    ]
    for trial in trials:
        hit, *results = trial.events[1:]
        assert re.search(rf"{hit.roll.tries} shots?, hit {hit.roll.needs.value}", line)
        own = results[
            : next((n for n, event in enumerate(results) if isinstance(event, ev.HitRolled | ev.ExplosionRolled)), None)
        ]
        for save in [event.roll.needs.value for event in own if isinstance(event, ev.SaveRolled)][:1]:
            assert (f"save {save}" if save else "no save") in line


@seeds(6, 45)
def test_a_charge_and_its_fight(seed):
    order = Charge(0, 2)

    def locks(battle):
        if charge_phase.check(battle, order) or not (met := charge_summary(battle, order).forecast.contact):
            return False
        return fight_of(met, met.units[0]) == (0, 2)

    battle, dice = first_scene(seed, "charge", locks), Dice(seed)
    forecast, rows = charge_summary(battle, order)
    trials = (Watched(battle, dice, lambda e: isinstance(e, ev.ChargeRolled)) for _ in range(TRIALS // 2))
    arrives = [
        any(e.reaches for e in trial.play(charge_phase.step, order, Accept()).all(ev.ChargeRolled)) for trial in trials
    ]
    shown = [row.chance for row in rows if isinstance(row, ChanceBar)] or [
        int(re.search(r"(\d+)%", rows[0].text)[1]) / 100
    ]
    assert_near(shown[0], statistics.fmean(arrives), len(arrives))

    met, columns = forecast.contact, fight_rows(battle, order, forecast)[-1]
    observed = sampled_fight(met, met.units[0], met.units[2], TRIALS, seed)
    assert isinstance(columns, TwoColumns)
    for rows, seen in ((columns.left, observed.attacker), (columns.right, observed.defender)):
        chances = {"Breaks": seen.flees, "Caught": seen.caught, "Explodes": seen.hull and seen.hull.explodes}
        for row in rows:
            if isinstance(row, ChanceBar):
                assert_near(row.chance, chances.get(row.name, seen.wiped_out), TRIALS, row.name)
            elif isinstance(row, ValueRow):
                mean = (seen.hull or seen).mean
                assert float(row.figures.split()[-1]) == pytest.approx(mean, abs=0.06 + 7 / math.sqrt(TRIALS))


RIFLE = weapon("assault", "rifle", range=366, S=3)


def shot_at(target, *pieces, firers=2, gun=RIFLE, **values):
    return Table(squad(firers, (300, 200), weapons=[gun], BS=5), target, *pieces, phase="shooting", **values)


def test_the_save_shown_is_that_of_the_model_who_takes_the_first_wound():
    led = squad(1, (300, 400), key="Warlord", rules=["character"], Sv=4) + squad(1, (320, 400), key="Scrapper", Sv=6)
    battle = shot_at(led).opening
    attacks, target = shooting_phase.check_shot(battle, Shoot(0, 1)).attacks, battle.units[1]
    assert "save 6+" in text(attack_rows(attacks, target))
    assert "Scrapper is wounded first" in text(target_rows(attacks, target))


def test_the_card_says_how_many_can_be_seen():
    battle = shot_at(squad(1, (300, 400)) + squad(3, (340, 400)), terrain("building", 320, 350, 500, 370)).opening
    assert "Only 1 of its 4 models" in text(
        target_rows(shooting_phase.check_shot(battle, Shoot(0, 1)).attacks, battle.units[1])
    )


@pytest.mark.parametrize(("skirmish", "harm"), [(False, "0.7"), (True, "0.3")])
def test_harm_done_knows_of_hit_locations(skirmish, harm):
    # One shot wounds 5/6 × 5/6. In a skirmish a wound then takes 1 W on a 5 and 2 W on a 6.
    table = shot_at(squad(3, (300, 400), W=3, T=1), firers=1, skirmish=skirmish)
    assert f"Harm done: {harm} wounds" in text(volley_rows(table.opening, Shoot(0, 1)))


def test_a_skimmer_that_may_jink_has_both_figures():
    # It is hit 5/6, and S 10 always gets through. A jink saves half.
    lance = weapon("assault", range=366, S=10)
    table = shot_at(vehicle((300, 400), "skimmer", HP=1, armour=(10, 10, 10)), firers=1, gun=lance)
    upright, jinking = text(volley_rows(table.opening, Shoot(0, 1))).split("If it jinks: save 4+")
    assert "Destroyed: 83%" in upright and "Destroyed: 42%" in jinking


@pytest.mark.parametrize(
    ("target", "offered"),
    [(squad(1, (300, 400)), True), (squad(1, (300, 400), Sv=3), False), (regiment(5, (300, 400), facing=0), False)],
)
def test_going_to_ground_is_shown_only_if_the_target_may_and_would_gain(target, offered):
    assert ("If it goes to ground: save 6+" in text(volley_rows(shot_at(target).opening, Shoot(0, 1)))) == offered


def test_the_last_of_a_mauled_squad_may_flee():
    # It lives (7/12)², and Ld 7 fails 15/36.
    table = shot_at(squad(1, (300, 400)).that(lost_this_phase=3))
    assert "Flees: 14%" in text(volley_rows(table.opening, Shoot(0, 1)))


@pytest.mark.parametrize(
    ("injuries", "part", "words"),
    [
        ({}, BodyPart.LEFT_LEG, "WS 3 to 2, half movement"),
        ({"hit": (BodyPart.LEFT_LEG,)}, BodyPart.RIGHT_LEG, "WS 3 to 1, cannot move"),
        ({"hit": (BodyPart.LEFT_LEG,)}, BodyPart.LEFT_LEG, ": WS 3 to 2."),
        ({"hit": (BodyPart.LEFT_ARM,)}, BodyPart.RIGHT_ARM, "WS 3 to 1, BS 3 to 1"),
        (
            {"hit": (BodyPart.LEFT_ARM,), "lost": (BodyPart.LEFT_ARM,)},
            BodyPart.LEFT_ARM,
            "counts as the body: W 2 to 1, I 3 to 1",
        ),
        ({}, BodyPart.HEAD, "a mortal wound"),
    ],
)
def test_the_tip_of_an_aimed_shot_names_what_the_wound_would_do(injuries, part, words):
    battle = shot_at(squad(1, (300, 400), W=2, rules=["character"])).hurt(1, 0, **injuries).opening
    figure = aimed_shot_rows(battle, Shoot(0, 1), battle.units[1].models[0], print)[-1]
    assert words in next(line.tip for line in figure.lines if line.key == f"Aim {part}")
