from tests.conftest import FULL
from tools import soak


def test_most_generated_armies_fit_their_table_and_play_soundly():
    seeds = range(200 if FULL else 16)
    assert sum(map(soak.play_and_check, seeds)) > 0.8 * len(seeds)
