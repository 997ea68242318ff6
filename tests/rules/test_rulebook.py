import re
from pathlib import Path

import pytest

from game.model.profiles import WeaponType
from game.model.units import Down, VehicleEffect
from game.rules.special.registry import RULES

BOOK = Path(__file__).parents[2] / "docs" / "rules"


def text(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", sorted(BOOK.glob("*.md")), ids=lambda page: page.name)
def test_every_link_and_picture_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text(page)):
        target = BOOK / file if file else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.+)$", text(target), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_glossary_has_every_stat_special_rule_and_state():
    terms = {term.lower() for term in re.findall(r"^\| \[(.+?)\]", text(BOOK / "glossary.md"), re.MULTILINE)}
    assert terms >= {
        "ws",
        "bs",
        "s",
        "t",
        "w",
        "i",
        "a",
        "ld",
        "sv",
        "ap",
        "hp",
        *(rule.name for rule in RULES),
        *WeaponType,
        *VehicleEffect,
        *Down,
    }
