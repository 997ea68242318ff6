import math

import pytest

from game.files.exercises.challenges import challenges, read_challenge
from game.files.exercises.position import numbered_files
from game.match.challenges.judge import TRIALS, judge
from game.match.challenges.planning import written_plan
from tests.conftest import FULL

KEYS = list(challenges())
MISTAKES = [(key, name) for key in KEYS for name in challenges()[key].mistakes]
SAMPLE, MARGIN = (TRIALS, 6) if FULL else (36, 1)


def judged(key, mistake=None, trials=SAMPLE):
    challenge = challenges()[key]
    return judge(
        challenge, written_plan(challenge, challenge.mistakes[mistake] if mistake else challenge.solution), trials
    )


def at_least(count, tries, chance):
    return math.fsum(math.comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(count, tries + 1))


def test_there_are_eight_and_each_has_a_tempting_mistake():
    assert len(KEYS) == 8
    assert {key for key, _ in MISTAKES} == set(KEYS)


@pytest.mark.parametrize("key", KEYS)
def test_the_solution_wins_with_the_best_known_chance(key):
    challenge, percent = challenges()[key], judged(key).percent
    assert percent >= challenge.needed
    assert challenge.best >= challenge.needed + 6
    assert percent == pytest.approx(challenge.best, abs=0 if FULL else 16)


@pytest.mark.parametrize(("key", "mistake"), MISTAKES)
def test_a_tempting_mistake_falls_short(key, mistake):
    assert judged(key, mistake).percent <= challenges()[key].needed - MARGIN


@pytest.mark.parametrize("key", KEYS)
def test_doing_nothing_has_no_chance(key):
    assert judge(challenges()[key], (), 12).successes == 0


def three_volleys():
    # Three shots at the head hit on 3+ and wound on 2+. Four at the medic hit and wound on 2+, and he ignores half.
    general, medic = at_least(1, 3, 4 / 6 * 5 / 6), at_least(1, 4, 5 / 6 * 5 / 6 / 2)
    # Twenty shots hit on 3+ and wound on 4+. Six of the 24 must fall, and the medic is one.
    tests = medic * at_least(5, 20, 1 / 3) + (1 - medic) * at_least(6, 20, 1 / 6)
    return tests * (general * 30 / 36 + (1 - general) * 3 / 36)


@pytest.mark.parametrize(
    ("key", "mistake", "chance"),
    [
        # Eight shots hit on 3+, and three must get through. S 7 needs a 3 against armour 10, and a 5 against 12.
        ("rear-armour", None, at_least(3, 8, 4 / 6 * 4 / 6)),
        ("rear-armour", "firing at the side", at_least(3, 8, 4 / 6 * 2 / 6)),
        # Three ranks of six, or two, hit on 3+ and wound on 3+.
        ("high-ground", None, at_least(7, 18, 4 / 6 * 4 / 6)),
        ("high-ground", "closing in along the road", at_least(7, 12, 4 / 6 * 4 / 6)),
        ("order-of-fire", None, three_volleys()),
        # Either of two tests on Ld 7 must fail.
        *[("tank-shock", None, 1 - (21 / 36) ** 2)] * FULL,
    ],
)
def test_the_judge_agrees_with_a_calculation_by_hand(key, mistake, chance):
    assert judged(key, mistake, TRIALS).successes / TRIALS == pytest.approx(chance, abs=0.035)


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        (b'unit = "ram-tank" }\nneeded', b'unit = "stormers" }\nneeded', "is not among the units of side 1"),
        (b'kind = "destroy"', b'kind = "take"', "there are none"),
        (b"needed = 65", b"needed = 99", "more than the best"),
        (b"needed = 65", b"needs = 65", "unknown field `needs`"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(good, bad, cause):
    source = numbered_files("challenges")["rear-armour"].replace(b"\r\n", b"\n")
    with pytest.raises(Exception, match=cause):
        read_challenge(source.replace(good, bad))
