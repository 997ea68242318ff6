"""Babel finds every marked message, and each call that marks one is well formed."""

import ast
import string
from functools import cache
from typing import NamedTuple

import pytest

from game.files.maps.loader import load_map
from tests.support.messages import ROOT, extracted, forms_of

# How many of each function's first arguments are text to extract.
TEXT_ARGUMENTS = {
    "tr": 1,
    "tr_plural": 2,
    "tr_context": 2,
    "translatable": 1,
    "translatable_context": 2,
    "translatable_name": 1,
}
# It has an extractor of its own.
RANDOM_MAP_WORDS = "game/files/maps/generator/palettes.py"


class Call(NamedTuple):
    place: str
    function: str
    node: ast.Call

    @property
    def texts(self):
        return self.node.args[: TEXT_ARGUMENTS[self.function]]

    @property
    def literal(self):
        return all(isinstance(text, ast.Constant) for text in self.texts)

    @property
    def message(self):
        """Its context, and then its forms."""
        values = tuple(text.value for text in self.texts)
        if self.function == "translatable_name":
            return "name", values[0][0].upper() + values[0][1:]
        return values if self.function.endswith("context") else (None, *values)


@cache
def calls():
    return [
        Call(f"{path.relative_to(ROOT).as_posix()}:{node.lineno}", node.func.id, node)
        for path in sorted((ROOT / "game").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in TEXT_ARGUMENTS
    ]


def fields_of(message):
    """Braces with a space inside, as in an example of TOML, are plain text."""
    return {name for _, name, _, _ in string.Formatter().parse(message) if name is not None and name[:1] != " "}


def test_babel_extracts_exactly_the_messages_that_the_code_marks():
    """It misses a call inside an f-string, for one."""
    from_code = {
        (message.context, *forms_of(message)): message.locations
        for message in extracted()
        if any(file.endswith(".py") and file != RANDOM_MAP_WORDS for file, _ in message.locations)
    }
    marked = {call.message: call.place for call in calls() if call.literal}
    assert len(marked) > 1000
    assert {message: place for message, place in marked.items() if message not in from_code} == {}
    assert {message: places for message, places in from_code.items() if message not in marked} == {}


def test_every_call_gives_just_the_fields_of_its_message():
    wrong = []
    for call in calls():
        given = {keyword.arg for keyword in call.node.keywords}
        if call.literal and not call.function.startswith("translatable") and None not in given:
            counted = {"count"} if call.function == "tr_plural" else set()
            _, *forms = call.message
            wanted = set().union(*map(fields_of, forms))
            if wanted - counted != given - counted:
                wrong.append(f"{call.place} gives {sorted(given)} for {sorted(wanted)}")
    assert not wrong, "\n".join(wrong)


def is_looked_up(text):
    """Whether an argument only names a text or picks one from a table, and so cannot have pieced one together."""
    match text:
        case ast.IfExp():
            return is_looked_up(text.body) and is_looked_up(text.orelse)
        case ast.Call(func=ast.Attribute(attr="get")):
            return not any(isinstance(default, ast.Constant) and default.value for default in text.args[1:])
    return isinstance(text, ast.Name | ast.Attribute | ast.Subscript)


def test_a_message_is_a_literal_unless_it_was_marked_elsewhere():
    built = [
        call.place
        for call in calls()
        if not call.literal and not (call.function == "tr" and is_looked_up(call.texts[0]))
    ]
    assert not built, "\n".join(built)


@pytest.mark.parametrize(
    ("text", "context", "file"),
    [
        ("Welcome, commander", "lesson", "assets/lessons/1-moving.toml"),
        ("Click inside the ring.", "lesson", "assets/lessons/1-moving.toml"),
        ("Destroy the Ram Tank.", "challenge", "assets/challenges/1-rear-armour.toml"),
        ("Strongpoint", "name", "assets/missions/assault.toml"),
        ("Post Nine", "name", "maps/campaigns/lamp-road.tmx"),
        ("The rules of Steadfast", "rulebook", "docs/rules/README.md"),
        ("[Round](battle.md#the-turn)", "rulebook", "docs/rules/glossary.md"),
        (load_map("ford").field.briefing, None, "maps/ford.tmx"),
        (load_map("siege").field.scenario.triggers[0].say, None, "maps/scenarios/siege.tmx"),
    ],
)
def test_the_shipped_content_is_extracted(text, context, file):
    assert file in dict(extracted().get(text, context).locations)


def test_comments_reach_the_translators():
    assert "one spot on a die" in " ".join(extracted().get("{distance} a pip").auto_comments)
