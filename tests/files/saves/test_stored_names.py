"""The names in a save belong to its format, and not to the code."""

import ast
import inspect
import json
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from game.files.saves.migrations import migrated
from game.files.saves.save_file import SaveHeader
from game.model.events import Event
from game.model.orders import Order
from game.model.record import Record
from tests.files.saves.test_released_saves import kept

# Headers and records that are no battles, but hold between them every tag, field and enum value of format 1.
FORMAT_1 = json.loads((Path(__file__).parent / "format-1-names.json").read_text())


@pytest.mark.parametrize("kind", [*get_args(Event), *get_args(Order)])
def test_every_event_and_order_states_its_tag_so_that_its_class_can_be_renamed(kind):
    (definition,) = ast.parse(inspect.getsource(kind)).body
    stated = {keyword.arg: ast.literal_eval(keyword.value) for keyword in definition.keywords}
    assert isinstance(stated.get("tag"), str), f'Give it tag="{kind.__name__}".'


def read_back(stored, kind):
    return json.loads(msgspec.json.encode(msgspec.convert(stored, kind)))


def test_every_name_that_format_1_stored_can_still_be_read():
    for header in FORMAT_1["header"]:
        assert kept(header, read_back(header, SaveHeader))
    for record in FORMAT_1["record"]:
        stored = migrated(record, 1)
        assert kept(stored, read_back(stored, Record))


def test_nothing_else_in_a_save_is_known_by_the_name_of_its_class():
    definitions = msgspec.json.schema_components([Record, SaveHeader])[1]
    tagged = {name for name, each in definitions.items() if "enum" in each.get("properties", {}).get("type", {})}
    assert tagged == {kind.__name__ for kind in (*get_args(Event), *get_args(Order))}
