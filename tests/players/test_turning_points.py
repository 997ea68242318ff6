"""Turning points, in battles so small that the dice and the orders are plain to see."""

from types import SimpleNamespace

import pytest

from game.model import events as ev
from game.model.orders import Concede, Shoot
from game.model.record import Record
from game.players.turning_points import battle_story
from game.text.headlines import headline_text
from tests.support.builders import Table, squad, weapon

GUN = weapon("assault", range=400, S=3)


def story_of(table):
    """A table starts from a position of its own, which a real record could not."""
    record = table.engine.record()
    battles = [table.opening, *map(table.after, record.events)]
    parts = {name: getattr(record, name) for name in Record.__struct_fields__}
    return battle_story(SimpleNamespace(battles=lambda: battles, **parts))


def test_a_lucky_shot_was_the_dice():
    # One shot in 36 kills: it hits on a 6, and wounds on a 6.
    sniper, giant = squad(1, (540, 100), BS=1, weapons=[GUN]), squad(1, (540, 400), T=6)
    table = Table(sniper, giant, phase="shooting", round=6, objectives=[(540, 400)]).force(hit=[6], wound=[6])
    (point,) = story_of(table.unopposed(Shoot(0, 1))).turning_points
    assert headline_text(point.battle, point.headline) == "blue0 fires at orange0"
    assert (point.after, point.by_dice) == (1, True)
    assert point.usual < 0.3


def test_walking_off_the_only_objective_was_the_order():
    table = Table(squad(3, (520, 300)), squad(1, (1000, 700)), phase="movement", round=6, objectives=[(540, 300)])
    table.give(table.shift(0, (0, -90)))
    (point,) = story_of(table).turning_points
    assert isinstance(point.headline, ev.Moved)
    assert point.after < point.before
    assert not point.by_dice
    assert point.usual == pytest.approx(point.after)


def test_conceding_is_no_turning_point():
    table = Table(squad(3, (520, 300)), squad(3, (520, 700)), phase="movement", objectives=[(540, 300)])
    table.engine.give(Concede(0))
    assert not story_of(table).turning_points
