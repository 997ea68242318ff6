"""The names in a save belong to its format, and not to the code."""

import ast
import inspect
from typing import get_args

import pytest

from game.model.events import Event
from game.model.orders import Order


@pytest.mark.parametrize("kind", [*get_args(Event), *get_args(Order)])
def test_every_event_and_order_states_its_tag_so_that_its_class_can_be_renamed(kind):
    (definition,) = ast.parse(inspect.getsource(kind)).body
    stated = {keyword.arg: ast.literal_eval(keyword.value) for keyword in definition.keywords}
    assert isinstance(stated.get("tag"), str), f'Give it tag="{kind.__name__}".'
