"""What the built-in armies offer between them."""

import pytest

from game.files.armies.reader import built_in_armies, load_army, load_army_source
from game.files.catalog import army_lists_by_faction
from game.files.maps.loader import built_in_maps, load_map
from game.rules.engine import Engine
from game.rules.special.registry import RULES, rules_of
from tests.conftest import FULL

ARMIES = ("watch", "horde", "march", "thorn")


def fielded(*names):
    return {profile for name in names for unit in load_army(name).units for profile in unit.models}


def weapons_of(profiles):
    return {weapon for profile in profiles for weapon in profile.weapons}


def test_the_lists_field_every_special_rule():
    profiles = fielded(*built_in_armies())
    assert {type(rule) for bearer in profiles | weapons_of(profiles) for rule in rules_of(bearer)} == set(RULES)


def test_the_lists_field_a_crack_shot_and_a_walker_with_arcs():
    profiles = fielded(*ARMIES)
    assert any(profile.BS > 6 for profile in profiles)
    assert any(weapon.arc for weapon in weapons_of(profile for profile in profiles if profile.walker))


@pytest.mark.parametrize("name", ARMIES)
def test_an_army_has_sixteen_profiles_three_powers_and_wargear(name):
    source = load_army_source(name)
    assert len(source.profiles) >= 16
    assert len({power for profile in fielded(name) for power in profile.powers}) >= 3
    assert any(unit.options for unit in source.listed.units)


@pytest.mark.parametrize("name", ARMIES)
def test_an_army_fields_artillery_or_magic(name):
    profiles = fielded(name)
    artillery = any(weapon.range >= 720 and not profile.flyer for profile in profiles for weapon in profile.weapons)
    assert artillery or any(power.weapon for profile in profiles for power in profile.powers)


@pytest.mark.parametrize("name", ARMIES)
def test_every_profile_has_a_figure_of_its_own(name):
    figures = [profile.art for profile in load_army_source(name).profiles]
    assert None not in figures
    assert len(set(figures)) == len(figures)


def test_every_gun_on_a_tank_outranges_a_carbine():
    tanks = [profile for name in ARMIES for profile in load_army_source(name).profiles if "tank" in profile.rules]
    assert min(weapon.range for weapon in weapons_of(tanks)) > 366


@pytest.mark.parametrize("name", built_in_armies())
def test_a_built_in_list_is_regular(name):
    assert load_army_source(name).warnings == ()


@pytest.mark.parametrize("family", army_lists_by_faction(), ids=lambda family: family[1])
def test_an_armys_lists_field_every_profile_between_them(family):
    skirmish, standard, large = lists = [load_army(name) for name in family]
    fielded = {model for name in family for unit in load_army_source(name).listed.units for model in unit.models}
    assert fielded == set(load_army_source(family[1]).profiles)
    assert len({unit.models[-1] for army in lists for unit in army.units}) >= 8
    assert 4 <= skirmish.models <= 6
    assert large.points == pytest.approx(2 * standard.points, rel=0.15)


@pytest.mark.parametrize("size", [0, 2])
def test_the_lists_of_one_size_are_close_in_points(size):
    points = [load_army(family[size]).points for family in army_lists_by_faction()]
    assert len(points) == 4
    assert max(points) <= 1.1 * min(points)


@pytest.mark.parametrize("name", built_in_maps() if FULL else ["ford", "steading"])
def test_every_list_of_a_maps_size_fits_its_zones(name):
    field = load_map(name).field
    for family in army_lists_by_faction():
        army = load_army(family[0 if field.skirmish else 2])
        assert Engine.start(field, (army, army), 1).decision
