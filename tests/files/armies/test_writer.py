import random
from collections import Counter
from functools import partial

import pytest

from game.files.armies.editing.army_draft import ArmyDraft
from game.files.armies.editing.recruiting import new_unit
from game.files.armies.editing.writer import ArmyWriter
from game.files.armies.pictures import read_picture
from game.files.armies.reader import load_army, load_army_source
from game.files.armies.schema import PAINTED_PARTS
from tests.conftest import FULL
from tests.support.sample_files import SVG, write

STYLES = {
    "headings": "[units.a]\nmodels = { trooper = 2 }\n[units.b.models]\nscout = 3\n",
    "inline": "units = { a = { models = { trooper = 2 } }, b = { models = { scout = 3 } } }\n",
    "dotted": "units.a.models.trooper = 2\nunits.b.models.scout = 3\nunits.b.files = 3\n",
    "dotted wargear": (
        'colours.cloth = "#123"\ncolours.fur = "#456"\nunits.a.options.flamer = 1\nunits.a.options.limpets = 2\n'
        "units.a.files = 3\nunits.a.models.trooper = 5\nunits.a.models.scout = 1\n"
    ),
    "one table": "[units]\na = { models = { trooper = 2 } }\nb.models = { scout = 3 }\n",
    "apart": '[units.a]\nmodels = { trooper = 2 }\n[weapons.x]\ntype = "melee"\n[units.b]\nmodels = { scout = 3 }\n',
    "with wargear": (
        'Colours = ["#123"]\n[units.a]\nmodels = { trooper = 5 }\n[units.a.options]\nFlamer = 1\nlimpets = 0\n'
        '[figures]\nScout = "medic"\n'
    ),
}


def meddle(draft, chance, picture):
    profile, way = chance.choice(draft.profiles), chance.choice((-1, 1))
    changes = [
        lambda: draft.add(new_unit(profile)),
        lambda: draft.paint(chance.choice(PAINTED_PARTS), chance.choice((None, "#be303e", "#000000"))),
        lambda: draft.set_figure(profile, chance.choice((None, picture))),
        lambda: draft.fit_to_limit(chance.randrange(100)),
        draft.toggle_skirmish,
    ]
    if draft.unit:
        draft.chosen = chance.randrange(len(draft.army.units))
        changes += [
            draft.remove,
            draft.toggle_general,
            lambda: draft.set_count(draft.unit, profile, 3),
            lambda: draft.set_count(draft.unit, draft.unit.models[-1], chance.randrange(12)),
            *(partial(draft.set_option, option, chance.randrange(4)) for option in draft.options_on_offer()),
            lambda: draft.cycle_leader(way),
            lambda: draft.why_cannot_form_ranks() or draft.cycle_frontage(way),
            lambda: draft.rename_unit("\"Ő\" \\ 'Ж'"),
        ]
    chance.choice(changes)()


def listed(army):
    units = [(unit.key, unit.name, Counter(unit.models), unit.files) for unit in army.units]
    return army.name, army.general, army.art, army.colours, set(army.pictures), units


@pytest.mark.parametrize("style", [*STYLES, "built in"])
def test_whatever_is_built_reads_back_the_same(style, tmp_path):
    path = tmp_path / "mine.toml"
    picture, _ = read_picture(write(tmp_path / "elsewhere" / "Mine.svg", SVG))
    for seed in range(60 if FULL else 3):
        path.write_text('extends = "watch"\n' + STYLES.get(style, ""))
        source, chance = load_army_source(path if style in STYLES else "thorn-large"), random.Random(seed)
        draft, army_writer = ArmyDraft(source), ArmyWriter(source, style not in STYLES)
        draft.limit = 500
        for _ in range(8 * (1 + seed % 6)):
            meddle(draft, chance, picture)
        draft.add(new_unit(draft.profiles[0]))
        army_writer.write(path, draft.listed, 500)
        again = load_army_source(path)
        assert listed(again.army) == listed(draft.army)
        assert (again.limit, again.listed.skirmish, again.warnings) == (500, draft.listed.skirmish, ())


def test_a_copy_in_another_folder_still_finds_the_army_that_it_extends(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "watch"\n' + STYLES["headings"])
    (tmp_path / "mine.toml").write_text('extends = "base.toml"\n' + STYLES["headings"])
    source, copy = load_army_source(tmp_path / "mine.toml"), tmp_path / "armies" / "copy.toml"
    ArmyWriter(source, False).write(copy, source.listed, None)
    assert load_army(copy) == source.army


def test_a_copy_in_another_folder_takes_its_pictures_along(tmp_path):
    write(tmp_path / "secret" / "mine.svg", SVG)
    text = 'extends = "watch"\n[units.a]\nmodels = { trooper = 5 }\nart = "secret/mine.svg"\n'
    source, copy = load_army_source(write(tmp_path / "mine.toml", text)), tmp_path / "armies" / "copy.toml"
    ArmyWriter(source, False).write(copy, source.listed, None)
    (tmp_path / "secret" / "mine.svg").unlink()
    assert len(source.army.pictures) == 1
    assert load_army(copy) == source.army
