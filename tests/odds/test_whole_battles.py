"""The odds of every order in whole battles, set against what then happened."""

import math
from functools import cache

import pytest

from game.files.armies.reader import load_army
from game.model import events as ev
from game.model.decisions import DeathOrGlory
from game.model.orders import Charge, EndPhase, Shock, Shoot
from game.odds.charges import ChargeForecast
from game.odds.shocks import glories, shock_odds
from game.odds.tally import tally
from game.odds.volleys import shot_odds
from game.players.registry import make_player
from game.rules.engine import Engine
from tests.odds.random_units import seeds
from tests.support.builders import Table, squad
from tests.support.generators import random_battlefield

ARMIES = (("watch", "horde"), ("march-skirmish", "thorn-skirmish"), ("march", "thorn"), ("horde", "march"))


def foreseen(battle, decision, order):
    """Every set of losses that a card would show."""
    if isinstance(order, Shoot) and battle.phase == "shooting":
        yield shot_odds(battle, order)
    elif isinstance(order, Charge):
        forecast = ChargeForecast(battle, order)
        odds, fight = forecast.odds(), forecast.fight(samples=2)
        assert 0 <= odds.arrives <= 1 + 1e-9
        yield from filter(None, (odds.overwatch, odds.terrain, fight and fight.attacker, fight and fight.defender))
    elif isinstance(order, Shock):
        yield shock_odds(battle, order).terrain
    elif isinstance(decision, DeathOrGlory):
        yield from (odds.tank for _, odds in glories(battle, battle.units[decision.unit], decision.tank))


@cache
def played(seed):
    armies = ARMIES[seed % len(ARMIES)]
    field = random_battlefield(seed, skirmish="skirmish" in armies[0])
    engine, cards = Engine.start(field, tuple(map(load_army, armies)), seed), []
    players = [make_player(name, seed, side) for side, name in enumerate(("random", "rush"))]
    while decision := engine.decision:
        order = players[decision.side].decide(engine.battle, decision)
        cards += foreseen(engine.battle, decision, order)
        engine.give(order)
    return engine, cards


@seeds(2, 24)
def test_every_order_has_odds_that_add_up(seed):
    cards = played(seed)[1]
    assert cards
    for losses in cards:
        assert math.fsum(losses.lost) == pytest.approx(1, abs=1e-9)
        assert min(losses.lost) >= 0
        assert 0 <= losses.caught <= losses.flees <= 1 - losses.wiped_out + 1e-9


def test_the_tally_gives_each_round_its_own_scoring():
    table = Table(squad(1, (200, 100)), squad(1, (800, 600)), phase="movement", objectives=((200, 100),), rounds=3)
    while table.decision:
        table.give(EndPhase())
    rounds = tally(table.opening, table.engine.events).rounds
    assert [(each.number, each.score) for each in rounds] == [(1, (0, 0)), (2, (1, 0)), (3, (2, 0))]


@seeds(2, 24)
def test_the_tally_accounts_for_the_battle(seed):
    engine = played(seed)[0]
    found, battle = tally(engine.opening, engine.events), engine.battle
    assert [each.number for each in found.rounds] == list(range(battle.round + 1))
    assert found.rounds[0].models == tuple(army.models for army in battle.armies)
    assert found.rounds[-1].score == battle.score
    for side in (0, 1):
        earned = sum(unit.earned for unit in found.units if unit.side == side)
        assert sum(unit.points_lost for unit in found.units if unit.side != side) == battle.destroyed_by(side) >= earned
        luck = found.luck[side].overall
        assert abs(luck.passed - luck.expected) <= 2 * math.sqrt(luck.rolls)
    dice = sum(len(event.roll.dice) for event in engine.events if isinstance(event, ev.HitRolled))
    assert sum(fortune.overall.rolls for fortune in found.luck) >= dice > 0
