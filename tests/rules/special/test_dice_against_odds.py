"""For every registered rule, wherever it may stand, the dice do what the odds say."""

import pytest

from game.model.orders import Shoot
from game.model.profiles import UnitEntry
from game.odds.fights import fight_odds
from game.odds.matchups import matchup, staged_fight, staged_volley
from game.odds.sampling.trials import sampled_fight, sampled_volley
from game.odds.volleys import shot_odds
from game.rules.special.registry import RULES
from game.rules.special.special_rule import Bearer
from tests.conftest import FULL
from tests.odds.random_units import assert_agree
from tests.support.builders import profile, vehicle, weapon
from tests.support.special_rules.samples import SAMPLES

TRIALS = 2500 if FULL else 400
CASES = [
    pytest.param(str(rule(rule.numbers and rule.numbers[0])), bearer, id=f"{rule.name} {bearer.name.lower()}")
    for rule in (*RULES, *SAMPLES)
    for bearer in rule.bearers
]
pytestmark = pytest.mark.usefixtures("samples")


def sides(rule, bearer):
    """The attackers carry a weapon's rule, and the defenders any other."""
    carried, own = ((rule,), ()) if bearer is Bearer.WEAPON else ((), (rule,))
    S, AP = (8, 2) if bearer is Bearer.VEHICLE else (4, None)
    gun = weapon("assault", range=300, S=S, AP=AP, shots=2, rules=carried)
    blade = weapon("melee", S=S - 3, AP=AP, rules=carried)
    attackers = [profile(weapons=[gun, blade], A=2, Sv=5)] * 4
    if bearer is Bearer.VEHICLE:
        defenders = vehicle((0, 0), *own, armour=(11, 11, 11), invulnerable=5).profiles
    else:
        defenders = [profile("veteran", own, Sv=3), *[profile(rules=own, Sv=5)] * 4]
    return matchup(
        *(
            UnitEntry(key=key, name=key, models=tuple(each))
            for key, each in zip("ab", (attackers, defenders), strict=True)
        ),
        room=200,
    )


@pytest.mark.parametrize(("rule", "bearer"), CASES)
def test_in_a_volley(rule, bearer):
    battle = staged_volley(sides(rule, bearer), 150)
    assert_agree(shot_odds(battle, Shoot(0, 1)), sampled_volley(battle, Shoot(0, 1), TRIALS), TRIALS)


@pytest.mark.parametrize(("rule", "bearer"), [case for case in CASES if case.values[0] != "flyer"])
def test_in_a_fight(rule, bearer):
    battle = sides(rule, bearer)
    battle = staged_fight(battle, *battle.units, charged=True)
    odds, seen = fight_odds(battle, *battle.units), sampled_fight(battle, *battle.units, TRIALS)
    assert odds.exact
    assert_agree(odds.attacker, seen.attacker, TRIALS)
    assert_agree(odds.defender, seen.defender, TRIALS)
