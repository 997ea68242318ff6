import random

import pytest

from game.files.armies.army_draft import ArmyDraft
from game.files.armies.reader import load_army, load_army_source
from game.files.armies.writer import ArmyWriter

STYLES = {
    "headings": "[units.a]\nmodels = { trooper = 2 }\n[units.b.models]\nscout = 3\n",
    "inline": "units = { a = { models = { trooper = 2 } }, b = { models = { scout = 3 } } }\n",
    "dotted": "units.a.models.trooper = 2\nunits.b.models.scout = 3\nunits.b.files = 3\n",
    "one table": "[units]\na = { models = { trooper = 2 } }\nb.models = { scout = 3 }\n",
    "apart": '[units.a]\nmodels = { trooper = 2 }\n[weapons.x]\ntype = "melee"\n[units.b]\nmodels = { scout = 3 }\n',
}


def meddle(draft, chance):
    profile, way = chance.choice(draft.profiles), chance.choice((-1, 1))
    changes = [lambda: draft.add(draft.new_unit(profile))]
    if draft.unit:
        draft.chosen = chance.randrange(len(draft.army.units))
        changes += [
            draft.remove,
            draft.toggle_general,
            lambda: draft.resize(profile, 3),
            lambda: draft.resize(draft.unit.models[-1], -2),
            lambda: draft.cycle_leader(way),
            lambda: draft.why_cannot_form_ranks() or draft.cycle_frontage(way),
            lambda: draft.change(name="\"Ő\" \\ 'Ж'"),
        ]
    chance.choice(changes)()


def listed(army):
    units = {unit.key: (unit.name, sorted(model.key for model in unit.models), unit.files) for unit in army.units}
    return army.name, army.general, army.art, units


@pytest.mark.parametrize("style", [*STYLES, "built in"])
def test_whatever_is_built_reads_back_the_same(style, tmp_path):
    path = tmp_path / "mine.toml"
    for seed in range(6):
        path.write_text('extends = "watch"\n' + STYLES.get(style, ""))
        source, chance = load_army_source(path if style in STYLES else "thorn-large"), random.Random(seed)
        draft, army_writer = ArmyDraft(source), ArmyWriter(source, style not in STYLES)
        for _ in range(4 * seed):
            meddle(draft, chance)
        draft.add(draft.new_unit(draft.profiles[0]))
        army_writer.write(path, draft.army, 500)
        assert (listed(load_army(path)), load_army_source(path).limit) == (listed(draft.army), 500)


def test_a_copy_in_another_folder_still_finds_the_army_that_it_extends(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "watch"\n' + STYLES["headings"])
    (tmp_path / "mine.toml").write_text('extends = "base.toml"\n' + STYLES["headings"])
    source, copy = load_army_source(tmp_path / "mine.toml"), tmp_path / "armies" / "copy.toml"
    ArmyWriter(source, False).write(copy, source.army, None)
    assert load_army(copy) == source.army
