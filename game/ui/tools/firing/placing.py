"""Placing a blast's circle or a flame's wedge, which starts at the best place and then follows the pointer."""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.geometry.shapes.points import Point, bearing, lerp
from game.geometry.shapes.templates import Circle, FlameWedge
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.orders import Mark, Shoot
from game.model.refusals import Refusal
from game.rules.shooting.shooting_phase import check_shot
from game.rules.shooting.targeting import as_firer
from game.rules.shooting.volleys import Volley
from game.rules.special.weapon_area import lays_smoke
from game.rules.wounds.attacks import Attack
from game.text.refusals import explain
from game.ui.odds_cards.shot import chain_rows, volley_rows
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import AsyncResults, pending_rows
from game.ui.tools.firing.shot_sketch import refused_sketch, sketch_of
from game.ui.tools.firing.step import FiringStep, Preview
from game.ui.tools.pointer import Pointer
from game.ui.tools.tool import refusal_rows
from game.ui.widgets.buttons import ENTER, Button
from game.ui.widgets.cards import Divider, remark
from game.ui.widgets.theme import GOOD


def to_place(battle: Battle, order: Shoot) -> list[Attack]:
    """An attack for each kind of weapon in the order that has more than one place to choose from."""
    volley, found = check_shot(battle, order), dict[str, Attack]()
    for attack in volley.attacks if isinstance(volley, Volley) else ():
        if not attack.template or not attack.weapon or lays_smoke(attack.weapon):
            continue
        several = len(battle.target(order.target).models) > 1 or battle.building(order.target)
        if several or isinstance(attack.template.shape, FlameWedge):
            found.setdefault(attack.weapon.key, attack)
    return list(found.values())


class Placing(FiringStep):
    """Places the weapon of one attack. `done` is given the order, with its mark unless it takes the best place.

    The click that began it was at `start`, and the best place holds until the pointer leaves there.
    """

    def __init__(
        self,
        battle: Battle,
        results: AsyncResults,
        order: Shoot,
        attack: Attack,
        start: Point,
        done: Callable[[Shoot, Point], object],
    ) -> None:
        super().__init__(battle, battle.units[order.unit], results)
        assert attack.weapon and attack.template
        self.order, self._weapon, self._best, self._done = order, attack.weapon, attack.template.shape, done
        self._firer = as_firer(battle, self.unit).model(attack.models[0]).body
        self._start: Point | None = start
        self._pointer, self._at_best = start, True

    def _mark(self, pointer: Pointer | None) -> Point | None:
        """Where the pointer aims the weapon, or None for the best place."""
        if not pointer or (self._start and math.dist(pointer.at, self._start) < pointer.slack):
            return None
        self._start, self._pointer = None, pointer.at
        if isinstance(self._best, FlameWedge) or self.battle.building(self.order.target):
            return pointer.at
        return min(
            (model.at for model in self.battle.units[self.order.target].models), key=partial(math.dist, pointer.at)
        )

    def _marked(self, mark: Point | None) -> Shoot:
        return replace(self.order, marks=(*self.order.marks, Mark(self._weapon.key, mark))) if mark else self.order

    def _measure(self, mark: Point | None) -> tuple[Shoot | None, Preview]:
        volley, best = check_shot(self.battle, order := self._marked(mark)), self._best
        if isinstance(volley, Volley):
            return order, Preview(chain_rows(self.battle, order), sketch_of(self.battle, volley.attacks))
        assert mark
        if isinstance(best, Circle):
            shape: Circle | FlameWedge = Circle(mark, best.radius)
        else:
            shape = FlameWedge.from_base(self._firer, bearing(self._firer.at, mark), best.length)
        # A blast may not touch its own firer, but a wedge starts there.
        spared = None if isinstance(shape, Circle) else self._firer
        return None, Preview(refusal_rows(volley), refused_sketch(self.battle, self.unit.side, shape, spared))

    def point(self, pointer: Pointer | None) -> Preview:
        mark, topic = self._mark(pointer), (self.order, self._weapon.key)
        if not (measured := self.results.aim(topic, mark, partial(self._measure, mark))):
            return Preview(pending_rows())
        order, (rows, sketch) = measured
        self._at_best = self._best in sketch.shapes
        if not order:
            return Preview(rows, sketch)
        odds = self.results.follow((topic, "odds"), order, partial(volley_rows, self.battle, order)) or pending_rows()
        best = (remark(tr("This is the best place."), GOOD),) if self._at_best else ()
        return Preview((*rows, Divider(), *odds, *best), sketch)

    def click(self, pointer: Pointer) -> str:
        return self._choose(self._mark(pointer))

    def _choose(self, mark: Point | None) -> str:
        if isinstance(refusal := check_shot(self.battle, order := self._marked(mark)), Refusal):
            return explain(refusal)
        self._done(order, self._pointer)
        return ""

    def instruction(self) -> str:
        if isinstance(self._best, Circle):
            return tr("Point at a model to centre the {weapon} on it, and click.", weapon=tr_name(self._weapon.name))
        return tr("Point to turn the {weapon}, and click.", weapon=tr_name(self._weapon.name))

    def buttons(self) -> list[Button]:
        tip = tr("Take the place where it should do most harm.")
        return [Button("best place", tr("Best place"), partial(self._choose, None), ENTER, lit=True, tip=tip)]

    def draw_over(self, canvas: TableCanvas) -> None:
        if self._at_best:
            return
        if isinstance(best := self._best, Circle):
            canvas.crosshair(best.at, GOOD)
        else:
            canvas.dashes(best.apex, lerp(best.corners[1], best.corners[2], 0.5), GOOD)
