"""A roll that an attack makes again reaches the dice and the odds alike."""

import pytest
from msgspec.structs import asdict

from game.model.events import DamageRolled, Slain, Wounded
from game.model.orders import Shoot
from game.odds.averages import mean_wounds
from game.odds.volleys import volley_odds
from game.rules.dice import Dice
from game.rules.shooting.shooting_phase import check_shot
from game.rules.umpire import Umpire
from game.rules.wounds.attacks import Attack, Attempt, resolve_attack
from tests.odds.random_units import assert_near
from tests.support.builders import Table, squad, vehicle, weapon

TRIALS = 2000


class WoundsAgain(Attack, frozen=True):
    @property
    def to_wound(self):
        return Attempt(self.wound, self.wound)


class SavedAgain(Attack, frozen=True):
    def to_save(self, model):
        return Attempt(self.save(model), self.save(model))


def one_shot(kind, target, S):
    """BS 3 hits half the time. Returns the odds, the mean, and the events of each trial."""
    firer = squad(1, (300, 200), weapons=[weapon("assault", range=300, S=S)])
    battle, dice, trials = Table(firer, target, phase="shooting").opening, Dice(1), []
    (attack,) = (kind(**asdict(each)) for each in check_shot(battle, Shoot(0, 1)).attacks)
    for _ in range(TRIALS):
        resolve_attack(umpire := Umpire(battle, dice), attack, battle.units[1].models)
        trials.append(umpire.events)
    return volley_odds(battle, [attack], *battle.units), mean_wounds([attack], battle.units[1]), trials


def share(trials, kind):
    return sum(any(isinstance(event, kind) for event in events) for events in trials) / TRIALS


@pytest.mark.parametrize(("kind", "wounds", "unsaved"), [(WoundsAgain, 3 / 4, 1 / 2), (SavedAgain, 1 / 2, 1 / 4)])
def test_a_wound_or_a_save_that_is_rolled_again(kind, wounds, unsaved):
    odds, mean, trials = one_shot(kind, squad(1, (300, 300), T=3, Sv=4), S=3)
    assert (odds.wiped_out, mean) == pytest.approx([wounds * unsaved / 2] * 2)
    assert_near(wounds * unsaved / 2, share(trials, Slain), TRIALS)


@pytest.mark.parametrize(("kind", "dice", "unsaved"), [(WoundsAgain, 3 / 2, 1 / 2), (SavedAgain, 1, 1 / 4)])
def test_a_roll_against_armour_or_a_vehicles_save_that_is_rolled_again(kind, dice, unsaved):
    """Of each die, a 4 glances and a 5 or a 6 penetrates."""
    odds, mean, trials = one_shot(kind, vehicle((300, 300), "tank", HP=3, armour=(10, 10, 10), invulnerable=4), S=6)
    harmed, penetrated = (dice * faces / 6 * unsaved / 2 for faces in (3, 2))
    assert (odds.hull.mean, mean) == pytest.approx([harmed] * 2)
    # With no weapon to lose, it is shaken, stunned or immobilised by every penetrating hit.
    assert odds.hull.shaken + odds.hull.immobilised == pytest.approx(penetrated)
    assert_near(harmed, share(trials, Wounded), TRIALS)
    assert_near(penetrated, share(trials, DamageRolled), TRIALS)
