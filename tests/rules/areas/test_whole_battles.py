"""Random battles in which every unit has a blast, a flame, a grenade or smoke."""

import pytest

from game.files.saves.save_file import Save, SaveHeader, read_save, write_save
from game.model import events as ev
from game.players.registry import make_player
from game.rules.engine import Engine
from tests.conftest import FULL
from tests.support.builders import CARBINE, army, regiment, squad, vehicle, weapon
from tests.support.generators import crowded_battle
from tests.support.invariants.battle import InvariantChecker

MORTAR = weapon("assault", "mortar", range=600, S=4, rules=("blast 30", "indirect", "pinning"))
SMOKE = weapon("assault", "smoke", range=400, S=1, rules=("blast 40", "smoke", "indirect"))
FLAMER = weapon("assault", "flamer", range=300, S=4, rules=("flame",))
GRENADE = weapon("grenade", "frag", range=200, S=7, AP=2, rules=("blast 25",))
HERE = 0, 0
UNITS = [
    squad(2, HERE, key="crew", weapons=[MORTAR, SMOKE]).that(general=True),
    squad(5, HERE, weapons=[CARBINE, GRENADE]) + squad(1, HERE, key="burner", weapons=[FLAMER]),
    regiment(10, HERE, key="grenadier", weapons=[GRENADE]),
    vehicle(HERE, "open-topped", capacity=6, weapons=[FLAMER, MORTAR, SMOKE]),
]


@pytest.mark.parametrize("seed", range(60 if FULL else 2))
def test_they_keep_every_invariant_and_come_back_from_a_save(seed, tmp_path):
    engine = Engine.start(crowded_battle(seed)[0], (army("blue", UNITS), army("orange", UNITS)), seed)
    players, checker = [make_player("random", seed, side) for side in (0, 1)], InvariantChecker(engine)
    while engine.decision:
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
        checker.inspect()
    assert any(isinstance(event, ev.BlastLanded) for event in engine.events)
    path = tmp_path / "battle.steadfast"
    write_save(path, Save(SaveHeader.of(engine.battle, ("random", "random")), engine.record(), b"", b""))
    assert Engine.resume(read_save(path).record).battle == engine.battle
