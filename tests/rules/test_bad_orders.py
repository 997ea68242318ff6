"""Whatever a bot sends is obeyed, or refused with a sentence and no change."""

import math
import random
from typing import get_args

import pytest
from msgspec.structs import replace

from game.model import orders as do
from game.model.decisions import Decision
from game.model.refusals import Refusal, RefusalCode
from game.model.units import BodyPart
from game.players.registry import make_player
from game.rules.engine import Engine, Refused
from game.text.refusals import explain
from tests.support.builders import Table, regiment, squad, vehicle
from tests.support.generators import crowded_battle
from tests.support.invariants.battle import InvariantChecker
from tests.support.rare_decisions import rare_decisions

JUNK = (
    *(
        None,
        True,
        "head",
        b"x",
        object(),
        [],
        [(1.0, 1.0)],
        {},
        BodyPart.HEAD,
        do.Aim(0, "head"),
        do.Aim(-1, BodyPart.HEAD),
    ),
    *(-1, 0, 1, 3, 99, 10**30, 0.0, 5.0, -0.5, 1e-9, 99_999.0, 1e300, math.nan, math.inf, -math.inf),
    *((), ((),), (((),),), (1.0,), (1.0, 2.0), (math.nan, 0.0), ("gun",), (0, 0), (-1,), ((1.0, 2.0),), (None,)),
    *(((1.0, 2.0, 3.0),), ((1.0, 2.0), (3.0,)), (((math.inf, 0.0),),), ((-9e4, 9e4),), ((5.0, 5.0, 9e4),) * 2),
)


def plausible(battle, unit, chance):
    """One well-formed order of every kind for this unit, whatever it is and wherever it is."""
    other = chance.randrange(len(battle.units) + len(battle.field.terrain))
    spots = tuple(model.at for model in unit.models)
    x, y, facing = (unit.block or unit.models[0].body).pose if unit.models else (0.0, 0.0, 0.0)
    return [
        do.Deploy(unit.id, spots[: chance.choice((1, 99))], facing, 5),
        do.Board(unit.id, other),
        do.Move(unit.id, tuple((at, (at[0], at[1] + 5)) for at in spots), facing, chance.choice((None, other))),
        do.Steer(unit.id, ((x, y, facing), (x, y + 5, facing))),
        do.Reform(unit.id, facing, 4, chance.choice((None, (x, y)))),
        do.BreakRanks(unit.id),
        do.Fly(unit.id, facing, 300.0, chance.choice((None, (x, 0.0)))),
        do.Shock(unit.id, facing, 60.0),
        do.Disembark(unit.id, spots),
        do.Run(unit.id),
        do.Shoot(unit.id, other, aim=chance.choice((None, do.Aim(0, BodyPart.BODY)))),
        do.Charge(unit.id, other),
        *(do.Strike(other), do.Pursue(other), do.Defy(0, None), do.EndPhase(), do.Accept(), do.Decline()),
    ]


def spoilt(order, chance):
    fields = order.__struct_fields__
    return replace(order, **{chance.choice(fields): chance.choice(JUNK)}) if fields else chance.choice(JUNK)


def pester(engine, good, chance):
    battle, decision, events = engine.battle, engine.decision, len(engine.events)
    units = chance.choice(battle.units), battle.units[getattr(good, "unit", getattr(decision, "unit", 0))]
    orders = [order for unit in units for order in plausible(battle, unit, chance)]
    for order in [*orders, *(spoilt(order, chance) for order in [*orders, *[good] * 12])]:
        if engine.check(order):
            with pytest.raises(Refused, match=r"^\S.*\.$"):
                engine.give(order)
            assert (engine.battle, engine.decision, len(engine.events)) == (battle, decision, events)
        elif order not in (good, do.EndPhase()) and chance.random() < 0.2:
            twin = engine.copy(seed=1)
            checker = InvariantChecker(twin)
            twin.give(order)
            checker.inspect()


def test_bad_orders_of_every_kind_at_every_decision_are_refused_with_a_sentence():
    unseen = set(get_args(Decision))
    for table in rare_decisions():
        good = make_player("random", 0, 0).decide(table.battle, table.decision)
        pester(table.engine, good, random.Random(0))
        unseen.discard(type(table.decision))
    for seed in range(300):
        chance, engine = (
            random.Random(seed),
            Engine.start(*crowded_battle(seed, (None, "tank", "flyer")[seed % 3]), seed),
        )
        players = [make_player("random", seed, side) for side in (0, 1)]
        while decision := engine.decision:
            good = players[decision.side].decide(engine.battle, decision)
            if type(decision) in unseen or (seed < 5 and chance.random() < 0.5):
                pester(engine, good, chance)
                unseen.discard(type(decision))
            engine.give(good)
        if seed >= 4 and not unseen:
            break
    assert not unseen


@pytest.mark.parametrize(
    ("order", "field"),
    [
        (do.Move(0, [((100.0, 100.0),)]), "paths"),
        (do.Steer(1, ((math.nan, 100.0, 180.0),)), "poses"),
        (do.Steer(2, ((500.0, 100.0),)), "poses"),
        (do.Reform(1, 0.0, 5.0), "files"),
        (do.Shock(2, math.inf, 50.0), "facing"),
        (do.Shoot(0, 3, aim=do.Aim(0, "head")), "aim"),
        (do.Run(False), "unit"),
        (do.Shock(2, 0.0, True), "metres"),
    ],
)
def test_a_value_of_the_wrong_kind_is_named(order, field):
    blue = [squad(1, (100, 100)), regiment(10, (300, 100)), vehicle((500, 100), "tank")]
    assert Table(blue, squad(1, (100, 600)), phase="movement").engine.check(order) == Refusal(
        RefusalCode.MALFORMED, field
    )


def test_a_regiment_that_stays_must_stay_where_it_is():
    table = Table(regiment(10, (300, 100)), squad(1, (100, 600)), phase="movement")
    assert table.refuses(do.Steer(0, ((9.0, 9.0, 0.0),))) is RefusalCode.BAD_PATH


@pytest.mark.parametrize("code", RefusalCode)
def test_every_refusal_has_a_sentence(code):
    assert explain(Refusal(code, "Rifles", 3.0)).endswith(".")
