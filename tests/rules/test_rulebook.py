import re
from pathlib import Path

from game.model.profiles import WeaponType
from game.model.units import Down, VehicleEffect

BOOK = Path(__file__).parents[2] / "docs" / "rules"


def text(page):
    return page.read_text(encoding="utf-8")


def test_the_glossary_has_every_stat_type_of_weapon_and_state():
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
        *({*WeaponType} - {WeaponType.HEAVY}),
        "heavy weapon",
        *VehicleEffect,
        *Down,
    }
