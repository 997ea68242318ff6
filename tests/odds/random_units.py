"""Seeded units of every kind, and ways to compare figures."""

import math

import pytest

from game.model.profiles import Armour, UnitEntry
from tests.conftest import FULL
from tests.support.builders import profile, weapon


def seeds(usual, full):
    return pytest.mark.parametrize("seed", range(full if FULL else usual))


def sometimes(chance, share, *values):
    return chance.choice(values) if chance.random() < share else None


def gun(chance, key, strong=False):
    kind = chance.choice(["rapid fire", "assault", "pistol", "heavy"])
    S, AP = chance.randint(5, 10) if strong else chance.randint(2, 7), sometimes(chance, 0.7, 1, 2, 3, 4, 5, 6)
    return weapon(kind, key, range=chance.choice([200, 300, 400]), S=S, AP=AP, shots=chance.randint(1, 3))


def trooper(chance, key, rules=(), strong=False, **fixed):
    blade = weapon("melee", f"{key} blade", S=chance.randint(0, 2), AP=sometimes(chance, 0.5, 1, 2, 3, 4))
    values = {
        "WS": chance.randint(1, 7),
        "BS": chance.randint(1, 10),
        "S": chance.randint(6, 9) if strong else chance.randint(2, 5),
        "T": chance.randint(2, 6),
        "W": chance.choice([1, 1, 1, 2, 3]),
        "I": chance.randint(1, 5),
        "A": chance.randint(1, 2),
        "Ld": chance.randint(4, 10),
        "Sv": sometimes(chance, 0.7, 2, 3, 4, 5, 6),
        "invulnerable": sometimes(chance, 0.2, 4, 5, 6),
        "feel_no_pain": sometimes(chance, 0.2, 4, 5, 6),
        "weapons": [gun(chance, f"{key} gun", strong), *[blade] * chance.randint(0, 1)],
        "points": chance.randint(1, 30),
    }
    return profile(key, rules, **(values | fixed))


def troops(chance, most, strong=False):
    """A squad that may have a leader, who may be a character; or a monster."""
    if chance.random() < 0.12:
        rules = ["monster", chance.choice(["large target", "heavy chariot"])]
        return [trooper(chance, "monster", rules, strong, W=chance.randint(2, 4))]
    leaders = [trooper(chance, "leader", ["character"] * chance.randint(0, 1), strong)] * chance.randint(0, 1)
    return leaders + [trooper(chance, "trooper", (), strong)] * chance.randint(1, most - len(leaders))


def vehicle(chance, *kinds):
    kind = chance.choice(kinds)
    armour = Armour(*(chance.randint(10, 13) for _ in range(3)))
    guns = [gun(chance, f"gun {number}") for number in range(chance.randint(0, 2))]
    values = {"armour": armour, "W": chance.randint(1, 4), "invulnerable": sometimes(chance, 0.2, 5), "T": 0}
    if kind == "walker":
        guns += [weapon("melee", "claw", S=2, AP=2)] * chance.randint(0, 1)
        values |= {"base": 30.0, "S": chance.randint(5, 9), "I": chance.randint(1, 4), "A": 2}
    else:
        values |= {"hull": (50.0, 30.0), "WS": 0, "S": 0, "I": 0, "A": 0}
    return [profile(kind, [kind, *["open-topped"] * chance.randint(0, 1)], guns, **values)]


def entry(profiles, files=None):
    return UnitEntry(key=profiles[0].key, name=profiles[0].key, models=tuple(profiles), files=files)


def figure(losses, name):
    return getattr(losses if hasattr(losses, name) else losses.hull, name)


def assert_equal(losses, expected):
    assert losses.exact
    for name, value in expected.items():
        value = [float(each) for each in value] if isinstance(value, list) else float(value)
        assert figure(losses, name) == pytest.approx(value, abs=1e-9), name


def assert_near(chance, seen, trials, name=""):
    """Within five standard errors, and a little more for what is rare."""
    assert abs(seen - chance) <= 5 * math.sqrt(max(chance * (1 - chance), 0) / trials) + 3 / trials, name
    assert chance > 1e-12 or not seen, name


def assert_agree(odds, observed, trials):
    of_hulls = ["explodes", "shaken", "stunned", "immobilised", "loses_weapon"] if odds.hull else []
    for name in ["flees", "caught", "pinned", *of_hulls]:
        assert_near(figure(odds, name), figure(observed, name), trials, name)
    for name in ["lost"] + ["hull_points_lost"] * bool(odds.hull):
        chances, seen = figure(odds, name), figure(observed, name)
        assert len(chances) == len(seen)
        for count in range(len(chances)):
            assert_near(sum(chances[count:]), sum(seen[count:]), trials, f"{name}: {count} or more")
