"""Rolls a volley's blasts and flames: where each comes down, and then the hits that each unit takes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from game.geometry.shapes.templates import Circle, FlameWedge
from game.model.events import AreaHit, BlastLanded, FlameFired, GarrisonHitsRolled, SmokeAppeared, Touched
from game.model.units import Model, Unit
from game.rules.areas.hits import hits_on, touched
from game.rules.areas.templates import HOURS, scatter
from game.rules.dice import Purpose
from game.rules.special.weapon_area import lays_smoke
from game.rules.umpire import Umpire
from game.rules.wounds.attack_dice import resolve_hits, roll_attempt, roll_shots
from game.rules.wounds.attacks import Attack
from game.rules.wounds.wound_allocation import allocation_order


class AreaFire:
    """The circles and wedges of one volley. All of them `land` before any of their hits are taken."""

    def __init__(self, umpire: Umpire, firer: Unit) -> None:
        # A volley's own smoke hides nobody from it, so everything is measured on the battle as it stood before.
        self._umpire, self._before, self._firer = umpire, umpire.battle, firer
        self._hits: list[tuple[Attack, Sequence[Model]]] = []

    def land(self, attacks: Iterable[Attack]) -> None:
        """Rolls where each shot of these attacks comes down."""
        for attack in attacks:
            assert attack.template
            self._umpire.fresh_attacks.append(attack)
            shape, hits = attack.template.shape, Counter[int]()
            for _ in range(roll_shots(self._umpire, attack)):
                under = self._blast(attack, shape) if isinstance(shape, Circle) else self._flame(attack, shape)
                hits.update({id: self._hits_made(attack, id, len(models)) for id, models in under})
            for id in sorted(hits, key=lambda id: id != attack.target):
                victim = self._before.target(id)
                self._hits.append(
                    (hits_on(self._before, attack, victim, hits[id]), allocation_order(victim, [self._firer]))
                )

    def take_hits(self) -> None:
        """Each unit takes the hits that have landed on it."""
        for attack, victims in self._hits:
            assert attack.weapon
            if self._umpire.unit(attack.target).models:
                self._umpire.record(AreaHit(attack.unit, attack.target, attack.weapon, attack.count))
                resolve_hits(self._umpire, attack, attack.count, victims)

    def _hits_made(self, attack: Attack, id: int, touched: int) -> int:
        """One hit for each model that a shot touches, or d6 on a garrison."""
        if not self._before.target(id).holds:
            return touched
        self._umpire.record(
            rolled := GarrisonHitsRolled(attack.unit, id, self._umpire.dice.roll(1, Purpose.GARRISON_HITS)[0])
        )
        return rolled.die

    def _blast(self, attack: Attack, aimed: Circle) -> Touched:
        assert attack.weapon and attack.template
        umpire, circle, die, hour = self._umpire, aimed, None, None
        roll, *again = roll_attempt(umpire, 1, attack.to_hit, Purpose.HIT)
        if not any(each.passes for each in (roll, *again)):
            die, hour = umpire.dice.roll(1, Purpose.SCATTER)[0], umpire.dice.pick(HOURS, Purpose.HOUR) + 1
            right, down = scatter(die, hour, attack.template.blind)
            circle = Circle((aimed.at[0] + right, aimed.at[1] + down), aimed.radius)
        under, second = touched(self._before, attack, circle), again[0] if again else None
        umpire.record(
            BlastLanded(attack.unit, attack.models[0], attack.weapon, aimed.at, circle, roll, second, die, hour, under)
        )
        if lays_smoke(attack.weapon):
            umpire.record(SmokeAppeared(attack.unit, circle))
        return under

    def _flame(self, attack: Attack, wedge: FlameWedge) -> Touched:
        assert attack.weapon
        under = touched(self._before, attack)
        self._umpire.record(FlameFired(attack.unit, attack.models[0], attack.weapon, wedge, under))
        return under
