"""Army files of the first release: its own, those that its builder wrote, and one by hand. They are never edited."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.files.armies.editing.writer import ArmyWriter
from game.files.armies.reader import load_army, load_army_source
from game.files.maps.loader import load_map
from game.players.registry import make_player
from game.rules.engine import Engine
from tests.conftest import FULL

FOLDER = Path(__file__).parent / "first_release"
NAMES = sorted(path.name for path in FOLDER.iterdir())


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_with_the_units_that_it_lists_and_saves_unchanged(name, tmp_path):
    text = (FOLDER / name).read_text("utf-8")
    (path := tmp_path / name).write_text(text, "utf-8")
    source, written = load_army_source(path), tomllib.loads(text)
    units = {unit.key: (Counter(model.key for model in unit.models), unit.files) for unit in source.army.units}
    assert units == {key: (unit["models"], unit.get("files")) for key, unit in written["units"].items()}
    for profile in source.profiles:
        if own := written.get("profiles", {}).get(profile.key):
            assert (profile.BS, profile.points) == (own["BS"], own["points"])
            assert [weapon.key for weapon in profile.weapons] == own.get("weapons", [])
    ArmyWriter(source, False).write(path, source.listed, source.limit)
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize("name", NAMES if FULL else ["by-hand.toml"])
def test_it_plays_to_the_end(name):
    field = replace(load_map("heath").field, rounds=6 if FULL else 2)
    engine = Engine.start(field, (load_army(FOLDER / name), load_army(FOLDER / "horde-skirmish.toml")), 1)
    players = [make_player("rush", 1, side) for side in (0, 1)]
    while decision := engine.decision:
        engine.give(players[decision.side].decide(engine.battle, decision))
    assert engine.battle.result


def test_a_borrowed_power_keeps_its_weapon_when_an_army_uses_that_name_for_a_sword():
    shaman, champion = (
        next(profile for profile in load_army_source(FOLDER / "by-hand.toml").profiles if profile.key == key)
        for key in ("shaman", "champion")
    )
    (bolt,) = (power.weapon for power in shaman.powers if power.weapon)
    (sword,) = champion.weapons
    assert (bolt.key, bolt.shoots, sword.shoots) == (sword.key, True, False)
