"""Battles with a scenario, played from their very start so that they can be saved."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from game.cache import cached_property
from game.files.saves.save_file import Save, SaveHeader, read_save, write_save
from game.geometry.shapes.areas import Area
from game.model.battlefield import Placement
from game.model.decisions import Act
from game.model.events import TriggerFired
from game.model.orders import Decline, EndPhase
from game.model.scenario import Objective, Scenario, Scored, Trigger, When
from game.rules.engine import Engine
from game.rules.replay_verification import verify_record
from tests.support.builders import Table, army, field, squad, weapon
from tests.support.generators import crowded_battle, village_battle
from tests.support.invariants.battle import InvariantChecker

# So many shots that all but never leave one of a few models standing.
STORM = weapon("assault", "storm", range=1200, S=10, shots=20)


def trigger(when, box=None, **values):
    return Trigger(when=When(when), areas=(Area.rectangle(*box),) if box else (), **values)


def gunner(at):
    return squad(1, at, BS=5, weapons=[STORM])


def assert_survives_a_save(engine):
    """The save opens, its orders give the same events again, and play goes on from the same battle."""
    with TemporaryDirectory() as folder:
        write_save(path := Path(folder, "a.steadfast"), Save(SaveHeader.of(engine.battle, ("", "")), engine.record()))
        record = read_save(path).record
    assert verify_record(record) is None
    resumed = Engine.resume(record)
    assert (record.battle(), resumed.battle, resumed.decision) == (engine.battle, engine.battle, engine.decision)


class Staged(Table):
    """A battle in which the map places every unit and blue plays first. Each order is undone and redone if it can be.

    `later` gives the `round` or `after` of units that arrive, by key.
    """

    retreats = False

    def __init__(self, blue, orange, *pieces, triggers=(), objectives=(), later=None, rounds=3, **values):
        sides = [units if isinstance(units, list) else [units] for units in (blue, orange)]
        self.armies = army("blue", sides[0]), army("orange", sides[1])
        placements = tuple(
            Placement(entry.key, side, unit.spots[0], 180.0 * (1 - side), **(later or {}).get(entry.key, {}))
            for side in (0, 1)
            for entry, unit in zip(self.armies[side].units, sides[side], strict=True)
        )
        values = {"first_turn": 0, "head_start": False} | values
        scenario = Scenario(objectives=tuple(objectives), triggers=tuple(triggers), **values)
        self.field = field(*pieces, scenario=scenario, placements=placements, rounds=rounds)

    @cached_property
    def engine(self):
        engine = Engine.start(self.field, self.armies, 1)
        self.checker = InvariantChecker(engine)
        self.checker.inspect()
        return engine

    @property
    def opening(self):
        return self.engine.opening

    def give(self, *orders):
        for order in orders:
            before, side = self.battle, self.decision.side
            super().give(order)
            if self.engine.can_undo(side):
                after = self.battle
                self.engine.undo(side)
                assert self.battle == before
                self.engine.redo(side)
                assert self.battle == after
        return self

    def move(self, id, dx, dy):
        return self.give(self.shift(id, (dx, dy)))

    def play_out(self):
        while self.decision:
            self.give(EndPhase() if isinstance(self.decision, Act) else Decline())
        return self

    @property
    def fired(self):
        """The names of the triggers that have fired, in order. The battle so far must survive a save."""
        assert_survives_a_save(self.engine)
        return [self.field.scenario.triggers[event.trigger].name for event in self.all(TriggerFired)]


def _in_a_frenzy(army):
    """Few small units have a rule that can be lost."""

    def frenzied(model):
        return replace(model, rules=tuple(dict.fromkeys((*model.rules, "frenzy"))))

    return replace(army, units=tuple(replace(entry, models=tuple(map(frenzied, entry.models))) for entry in army.units))


def varied_battle(seed):
    """A crowded table and its armies: with tanks, flyers or neither, and now and then with a scenario or a frenzy."""
    if seed % 8 == 7:
        return village_battle(seed)
    table, armies = crowded_battle(seed, (None, "tank", "flyer")[seed % 3])
    if seed % 4 == 1:
        armies = tuple(map(_in_a_frenzy, armies))
    return with_random_scenario(random.Random(seed), table, armies) if seed % 4 == 2 else table, armies


def with_random_scenario(chance, table, armies):
    """The table with any mixture of objectives, triggers and arrivals, whose names may point anywhere."""
    width, height = table.size
    names, keys = "αβγδεζ", [entry.key for each in armies for entry in each.units]

    def point():
        return chance.uniform(0, width), chance.uniform(0, height)

    def some(choices, share=0.3):
        return tuple(chance.sample(choices, 1)) if choices and chance.random() < share else ()

    def side():
        return chance.choice((None, 0, 1))

    def any_trigger():
        (x, y), when = point(), chance.choice(list(When))
        return trigger(
            when,
            (x - 200, y - 150, x + 200, y + 150),
            name=chance.choice(names),
            side=side(),
            unit="".join(some([*keys, "general", "character", "α"])),
            count=chance.choice((1, 1, 2, 10)),
            round=chance.randint(1, table.rounds),
            after=some(names),
            unless=some(names, 0.15),
            repeat=chance.random() < 0.5,
            score=(chance.randint(0, 2), chance.randint(0, 2)),
            exit=when in (When.ENTERS, When.DELIVERS) and chance.random() < 0.4,
            remove=some(names),
            revive=side(),
            win=side() if chance.random() < 0.05 else None,
        )

    objectives = (
        Objective(
            point(), "", chance.randint(1, 3), chance.uniform(30, 200), side(), chance.choice(list(Scored)), carried
        )
        for carried in (False, True, True)
    )
    scenario = Scenario(
        objectives=tuple(objectives),
        triggers=tuple(any_trigger() for _ in range(10)),
        first_turn=side(),
        reserves=(chance.choice((0, 30, 100)), chance.choice((0, 50))),
        strength=(chance.choice((100, 70)), 100),
    )
    placements = tuple(
        Placement(entry.key, side, point(), chance.uniform(0, 360), chance.randint(1, 3), some(names))
        for side, each in enumerate(armies)
        for entry in each.units
        if chance.random() < 0.25
    )
    pieces = tuple(replace(piece, name=chance.choice(names)) for piece in table.terrain)
    return replace(table, terrain=pieces, scenario=scenario, placements=placements)
