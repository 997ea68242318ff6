"""No result turns on the last digit of a float."""

import math
import random

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from game.geometry.paths.courses import Course
from game.geometry.shapes.points import first_minimum
from game.model.events import Entered
from game.rules.replay_verification import nearly_equal, verify_record
from tests.conftest import FULL
from tests.rules.test_undo_and_copies import played


def nudged(value):
    if isinstance(value, dict):
        return {key: nudged(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [nudged(each) for each in value]
    return value + random.Random(value).choice((-2, -1, 1, 2)) * math.ulp(value) if isinstance(value, float) else value


@pytest.mark.parametrize("number", range(9 if FULL else 3))
def test_orders_that_differ_in_their_last_digits_give_the_same_battle(number):
    record, _ = played(number)
    orders = tuple(msgspec.convert(nudged(msgspec.to_builtins(order)), type(order)) for order in record.orders)
    assert orders != record.orders
    assert verify_record(replace(record, orders=orders)) is None


def test_the_first_of_those_that_tie_is_the_least():
    assert first_minimum(np.array([0.4, 0.1 + 0.2, 0.3])) == 1
    assert first_minimum(np.array([[0.4, 0.3001], [0.3, np.inf]])) == 2


def test_a_wheel_of_15_degrees_takes_three_steps_of_5_whatever_its_last_digit():
    for degrees in (math.nextafter(15, 0), 15, math.nextafter(15, 16)):
        assert len(Course([(0, 0, 0), (1, 0, degrees)]).marks(5.0)) == 4


def test_an_audit_takes_a_hair_short_of_360_degrees_for_0():
    north = Entered(0, (0.0, 0.0), 0.0)
    assert nearly_equal(north, replace(north, facing=math.nextafter(360, 0)))
    assert not nearly_equal(north, replace(north, facing=359.9)) and not nearly_equal(
        north, replace(north, at=(360.0, 0.0))
    )
