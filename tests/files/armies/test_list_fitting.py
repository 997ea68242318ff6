from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from game.files.armies.editing.list_fitting import fit_to_points
from game.files.armies.editing.recruiting import new_unit
from game.files.armies.reader import load_army_source
from game.files.armies.regularity import irregularities
from tests.conftest import FULL
from tests.support.sample_army import source_of

each_army = pytest.mark.parametrize("name", ["watch", "horde", "march", "thorn"])
SEEDS = range(200 if FULL else 8)
loaded = cache(load_army_source)


def fitted(source, points, seed, empty=True):
    listed = replace(source.listed, units=(), general=None) if empty else source.listed
    return fit_to_points(listed, source.profiles, source.options, points, seed)


@each_army
@pytest.mark.parametrize("points", [300, 1000, 2000])
def test_a_filled_list_is_regular_nearly_spent_and_has_a_general(name, points):
    for seed in SEEDS:
        army = (listed := fitted(loaded(name), points, seed)).army
        assert irregularities(listed) == []
        assert 0.95 * points <= army.points <= points
        (general,) = (unit for unit in army.units if unit.key == army.general)
        heroes = [model for unit in army.units for model in unit.models if model.character]
        assert max(model.Ld for model in heroes) == max(model.Ld for model in general.models if model.character)
        assert len({unit.name for unit in army.units}) == len(army.units) >= 3


@each_army
def test_filled_lists_differ_and_between_them_use_everything(name):
    source = loaded(name)
    lists = [fitted(source, 1500, seed) for seed in range(40)]
    assert len({listed.units for listed in lists}) == len(lists)
    assert lists[3] == fitted(source, 1500, 3)
    units = [unit for listed in lists for unit in listed.units]
    assert {model for unit in units for model in unit.models} == set(source.profiles)
    assert {option for unit in units for option, _ in unit.options} == set(source.options)


def test_a_filled_regiment_has_whole_ranks_and_one_banner_and_one_musician_at_most():
    regiments = [unit for seed in SEEDS for unit in fitted(loaded("march"), 1000, seed).army.units if unit.files]
    assert regiments
    for unit in regiments:
        rules = Counter(rule for model in unit.models for rule in model.rules)
        assert (len(unit.models) % unit.files, rules["banner"] < 2, rules["musician"] < 2) == (0, True, True)


@each_army
def test_filling_keeps_what_the_list_had(name):
    source = loaded(name)
    listed = fitted(source, source.army.points + 400, 1, empty=False)
    assert listed.general == source.listed.general
    for before, after in zip(source.listed.units, listed.units, strict=False):
        assert before.key == after.key and Counter(before.models) <= Counter(after.models)


@each_army
def test_a_list_that_is_cut_is_regular_and_keeps_its_general(name):
    source = loaded(f"{name}-large")
    for seed in SEEDS:
        listed = fitted(source, 900, seed, empty=False)
        assert (irregularities(listed), listed.general) == ([], source.listed.general)
        assert 0.95 * 900 <= listed.points <= 900


def test_too_few_points_buy_nothing_and_too_many_stop_at_the_largest_army():
    assert fitted(loaded("watch"), 3, 0).units == ()
    army = fitted(loaded("horde"), 999_999, 0).army
    assert len(army.units) <= 100 and army.models <= 1000


def test_what_is_free_is_not_taken_without_end(tmp_path):
    source = source_of(tmp_path, "points = 6", "points = 0")
    assert [model.key for unit in fitted(source, 500, 0).units for model in unit.models] == ["captain"]


def test_a_new_unit_has_its_profiles_size_and_frontage():
    units = {profile.key: new_unit(profile) for profile in loaded("march").profiles}
    pikemen = units["pikeman"]
    assert (pikemen.files, len(pikemen.models) % 5, pikemen.name) == (5, 0, "Pikeman regiment")
    assert [(len(units[key].models), units[key].files) for key in ("marshal", "bombard")] == [(1, None)] * 2
