"""Small positions that several tests of special rules share."""

from game.model.orders import Shoot
from game.rules.shooting.shooting_phase import check_shot
from tests.support.builders import Table, squad, weapon

SHOOT = Shoot(0, 1)


def shooting(target, firers=1, rules=(), S=3):
    """Each firer has one shot, which hits on 4+ and at S3 wounds on 4+."""
    rifle = weapon("assault", "rifle", range=366, S=S, rules=tuple(rules))
    return Table(squad(firers, (300, 200), weapons=[rifle]), target, phase="shooting")


def troops(count, *rules, **values):
    return squad(count, (300, 400), rules=rules, **values)


def attacks(table):
    return check_shot(table.opening, SHOOT).attacks


def losing_fight(*rules):
    """The second unit loses two models to none."""
    table = Table(squad(1, (300, 385), A=2, I=5), troops(3, *rules, A=0), phase="fight", locks=[(0, 1)])
    return table.force(hit=[6, 6], wound=[6, 6])
