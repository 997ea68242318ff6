"""Distances shown in inches, at 15 m to the inch."""

import re

import pytest

from game.files.exercises.lessons import lessons
from game.files.help import glossary, rulebook
from game.files.settings import SettingsFile
from game.model.refusals import Refusal, RefusalCode
from game.text.descriptions.units import weapon_text
from game.text.quantities import metres_text, show_inches, with_chosen_distances
from game.text.refusals import explain
from tests.support.builders import Table, squad, weapon

IN_METRES = re.compile(r"\d\sm\b")


@pytest.fixture
def inches():
    show_inches(True)
    yield
    show_inches(False)


@pytest.mark.parametrize(("metres", "text"), [(90, "6″"), (366, "24.4″"), (0.2, "0.1″"), (0, "0″"), (89.99, "6″")])
def test_a_distance_is_in_tenths_of_an_inch(inches, metres, text):
    assert metres_text(metres) == text


def test_a_weapons_ranges_and_blast_are_in_inches(inches):
    mortar = weapon("heavy", min_range=90, range=720, S=4, rules=("blast 30",))
    assert weapon_text(mortar) == "Heavy 1, 6–48″, S4, Blast 2″"


def test_only_distances_change_in_prose(inches):
    assert with_chosen_distances("Up to 5 models go d6 × 15 m, or 45\nm.") == "Up to 5 models go d6 × 1″, or 3″."


def test_a_name_that_looks_like_a_distance_stays_as_it_was_typed(inches):
    text = explain(Refusal(RefusalCode.NEAR_ENEMY, "The 100 m {Club}", 3.0))
    assert text == "Too close to The 100 m {Club} by 0.2″: only a charge ends within 1″ of an enemy."


def test_no_metres_are_left_in_the_rulebook_the_lessons_or_a_refusal():
    def texts():
        pages = [block for page in rulebook.pages().values() for block in page.blocks]
        yield from (rulebook.plain_text(line) for block in pages for line in rulebook.lines_of(block))
        yield from map(str, [*glossary.terms().values(), glossary.term("blast 30")])
        yield from (step.say for lesson in lessons().values() for step in lesson.steps)
        yield from (explain(Refusal(code, "Unit", 30.0)) for code in RefusalCode)

    assert any(map(IN_METRES.search, texts()))
    show_inches(True)
    try:
        assert not [text for text in texts() if IN_METRES.search(text)]
    finally:
        show_inches(False)


def test_the_setting_changes_a_battle_under_way_and_is_kept(sit, tmp_path):
    table = Table([squad(1, (300, 300)), squad(1, (100, 100))], squad(3, (900, 650)), phase="movement")
    driver = sit(table.give(table.shift(1, (0, 60))))
    for button in ("Menu", "Distances: inches", "Resume", "Unit 0"):
        driver.press(button)
    driver.hover(driver.pixel((600, 300)))
    assert "6″ of 6″" in driver.note
    assert any("4″" in line.text for line in driver.game.match.queue.log)
    assert SettingsFile(tmp_path / "settings.json").settings.inches
