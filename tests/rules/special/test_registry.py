import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.files.armies.special_rules import special_rule
from game.files.errors import BadFile, BadValue
from game.files.help.rulebook import SPECIAL_RULES, page_source
from game.files.saves.event_checks import is_valid_event
from game.files.saves.save_checks import check_record
from game.model import events as ev
from game.model.events import KindOfTest
from game.model.rolls import Reason, ReasonCode, RollLimit
from game.rules.special.registry import RULES, find_rule
from game.rules.special.special_rule import Bearer
from game.text.descriptions.special_rules import special_rules_page
from tests.rules.test_undo_and_copies import played
from tests.support.builders import Table, squad
from tests.support.special_rules.samples import SAMPLES, samples_registered


def test_the_names_that_army_files_and_saves_use_are_kept():
    models = {"character", "monster", "large target", "heavy chariot"}
    vehicles = {"tank", "heavy", "fast", "open-topped", "skimmer", "flyer", "walker"}
    names = [rule.name for rule in RULES]
    assert len(set(names)) == len(names)
    assert set(names) >= {*models, *vehicles, "anti-air"}


def test_the_docs_list_the_rules_that_the_game_has():
    assert page_source(SPECIAL_RULES) == special_rules_page(), "Run: python -m tools.special_rules_page"


@given(st.data())
def test_a_rule_is_read_however_it_is_spelt(data):
    kind = data.draw(st.sampled_from([*RULES, *SAMPLES]))
    rule = kind(data.draw(st.sampled_from(kind.numbers or [None])))
    typed = data.draw(st.sampled_from([str.upper, str.title, str]))(str(rule)).replace(
        " ", data.draw(st.sampled_from(" -_"))
    )
    with samples_registered():
        assert find_rule(special_rule(data.draw(st.sampled_from(kind.bearers)))(typed)) == rule


@pytest.mark.parametrize(
    ("typed", "cause", "cure"),
    [
        ("feerless", '"feerless" is not a special rule of models', 'Did you mean "fearless"?'),
        ("tank", '"tank" is not a special rule of models', "rules of a vehicle"),
        ("fearless 2", '"fearless" takes no number', 'Write just "fearless".'),
        ("grit", '"grit" needs a number from 2 to 4', '"grit 2"'),
        ("grit 9", '"grit" needs a number from 2 to 4', '"grit 2"'),
    ],
)
def test_a_rule_that_is_written_wrongly_is_explained(samples, typed, cause, cure):
    with pytest.raises(BadValue) as raised:
        special_rule(Bearer.MODEL)(typed)
    assert raised.value.cause == cause
    assert cure in raised.value.cure


def test_a_save_whose_army_has_an_unknown_rule_is_refused(tmp_path):
    record = played(2)[0]
    army = record.armies[0]
    entry = replace(army.units[0], models=tuple(replace(each, rules=("warded",)) for each in army.units[0].models))
    armies = replace(army, units=(entry, *army.units[1:])), record.armies[1]
    with pytest.raises(BadFile, match='"warded" is not a special rule of this version'):
        check_record(tmp_path, replace(record, armies=armies))


@pytest.mark.parametrize(
    ("limit", "dice", "valid"),
    [
        (RollLimit(None), (), True),
        (RollLimit(None), (3, 3), False),
        (RollLimit(7), (), False),
        (RollLimit(7, (Reason(ReasonCode.SPECIAL_RULE, rule="unheard of"),)), (3, 3), False),
    ],
)
def test_a_saved_test_has_dice_just_when_it_needs_them_and_names_only_known_rules(limit, dice, valid):
    battle = Table(squad(1, (300, 200)), squad(1, (300, 400)), phase="shooting").opening
    assert is_valid_event(ev.Tested(0, KindOfTest.MORALE, limit, dice, True), battle) is valid


def test_a_reason_that_names_no_rule_stores_none():
    assert msgspec.json.encode(Reason(ReasonCode.CHARGING)) == b'{"why":"charging","values":[]}'
