from tests.conftest import FULL
from tools import soak


def test_most_generated_armies_fit_their_table_and_play_soundly():
    seeds = range(200 if FULL else 16)
    assert sum(map(soak.play_and_check, seeds)) > 0.8 * len(seeds)


def test_generated_scenarios_keep_every_invariant_and_end_with_a_result():
    seeds = range(1000, 1300 if FULL else 1010)
    assert sum(soak.play_and_check(seed, with_scenario=1) for seed in seeds) > 0.7 * len(seeds)
