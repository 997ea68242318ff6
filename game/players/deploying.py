"""Choosing where to deploy."""

from collections.abc import Iterable

from game.geometry.points import Point
from game.model.battle import Battle
from game.model.orders import Deploy
from game.model.units import Unit
from game.rules import deployment


def first_legal(battle: Battle, unit: Unit, points: Iterable[Point]) -> Deploy:
    """The unit at the first of these points that will do. In a crowded zone, it is whatever the rules know to fit."""
    for point in points:
        if (order := deployment.near(battle, unit, point)) and not deployment.check(battle, order):
            return order
    orders = (deployment.packed(battle, each) for each in battle.waiting(unit.side))
    return next(order for order in orders if order and not deployment.check(battle, order))
