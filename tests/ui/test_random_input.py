import random

import pytest

from game.rules import dice
from game.ui.menus.error_screen import ErrorScreen
from game.ui.window import Screen
from tests.conftest import FULL
from tests.ui.random_input import InputFuzzer, kinds_of

PARTS, INPUTS, PACE = (20, 5_000, 90) if FULL else (1, 1, 4)


@pytest.mark.parametrize("seed", range(PARTS))
def test_a_monkey_meets_no_crash_and_no_dead_end_on_any_screen(cheap, driver, monkeypatch, tmp_path, seed):
    monkeypatch.setattr(dice.random, "randrange", random.Random(seed).randrange)
    monkey = InputFuzzer(driver, seed)
    while monkey.seen.total() < INPUTS:
        monkey.tour(PACE)
    print(monkey.seen.total(), "inputs:", {kind.__name__: number for kind, number in monkey.seen.most_common()})
    assert set(monkey.seen) == kinds_of(Screen) - {ErrorScreen}
    assert not (tmp_path / "reports").exists()
