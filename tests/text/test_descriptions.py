import pytest
from msgspec.structs import replace

from game.model.battlefield import WRECK, TerrainKind
from game.model.profiles import Arc
from game.model.refusals import Refusal, RefusalCode
from game.text.descriptions.terrain import terrain_name
from game.text.descriptions.units import weapon_text
from game.text.lists import join_alternatives, join_names
from game.text.quantities import metres_text, percent, roll_under_text
from game.text.refusals import explain
from game.text.value_labels import _LABELS, label
from tests.support.builders import terrain, weapon


def test_every_member_of_a_labelled_enum_has_a_label_of_its_own():
    for kind in _LABELS:
        assert len({label(member) for member in kind}) == len(kind)


def test_a_weapon_lists_its_arc_and_its_special_rules():
    gun = replace(weapon("heavy"), shots=2, range=360.0, S=7, AP=4, arc=Arc.FRONT, rules=("anti-air",))
    assert weapon_text(gun) == "Heavy 2, 360 m, S7, AP4, Front arc, Anti-air"


@pytest.mark.parametrize(("metres", "text"), [(0, "0 m"), (0.01, "0.1 m"), (0.5, "0.5 m"), (89.6, "90 m")])
def test_a_distance_is_whole_unless_that_would_hide_it(metres, text):
    assert metres_text(metres) == text


def test_percentages_lists_and_limits():
    assert (percent(5 / 12), percent(5 / 12, 1)) == ("42%", "41.7%")
    assert [join_names("ABC"[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert join_alternatives("AB") == "A or B"
    assert [roll_under_text(0), roll_under_text(7), roll_under_text(9, dice=1)] == [
        "double 1",
        "7 or less",
        "5 or less",
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [("", "Difficult ground"), ("marsh", "Marsh (Difficult ground)"), (WRECK, "Wreck (Difficult ground)")],
)
def test_terrain_is_named_by_the_map_and_by_its_kind(name, text):
    assert terrain_name(replace(terrain(TerrainKind.DIFFICULT, 0, 0, 10, 10), name=name)) == text


def test_a_unit_that_does_not_fit_is_named_with_its_army():
    assert explain(Refusal(RefusalCode.NO_ROOM, "Rifles", army="Watch")).startswith("Rifles of Watch does not fit")
