"""The weapons that each model must measure for itself: those that cover an area, and a grenade that one throws."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.cache import cached
from game.model.battle import Battle
from game.model.orders import Shoot
from game.model.profiles import Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.areas.placement import Placer
from game.rules.areas.smoke import place_smoke
from game.rules.areas.templates import Placement
from game.rules.shooting.volleys import TargetView, guns, holding_fire, in_range, shots, weapons_fired
from game.rules.special.weapon_area import area_of, lays_smoke


@cached
def has_special_shots(unit: Unit) -> bool:
    return any(gun.thrown or area_of(gun) for gun in guns(unit))


def smoke_weapons(unit: Unit) -> list[Weapon]:
    return [gun for gun in guns(unit) if lays_smoke(gun)]


def check_special_shots(unit: Unit, order: Shoot) -> Refusal | None:
    """Why the order cannot name the grenade and the marks that it does, or None if it can."""
    if order.grenade is None and not order.marks:
        return None
    own = {gun.key: gun for gun in guns(unit)}
    if order.grenade is not None and not (order.grenade in own and own[order.grenade].thrown):
        return Refusal(RefusalCode.NOT_A_GRENADE, order.grenade)
    if len({mark.weapon for mark in order.marks}) < len(order.marks):
        return Refusal(RefusalCode.MALFORMED, "marks")
    plain = [mark.weapon for mark in order.marks if not area_of(own.get(mark.weapon))]
    return Refusal(RefusalCode.COVERS_NO_AREA, plain[0]) if plain else None


def how_far_off(why: Refusal) -> tuple[bool, bool, float]:
    """A key that puts first the most useful reason: that of a firer who sees the target, and is least short of it."""
    unseen = why.code in (RefusalCode.OUT_OF_SIGHT, RefusalCode.OUT_OF_ARC)
    return why.code is RefusalCode.NO_WEAPON, unseen, why.metres


class SpecialShots:
    """Adds each model's circles, wedges and grenade to its view of a target.

    `refusals` has, by key, why each of these weapons that nobody can fire cannot be fired.
    """

    def __init__(self, battle: Battle, unit: Unit, order: Shoot, overwatch: bool, placer: Placer) -> None:
        self._battle, self._unit, self._order, self._overwatch, self._placer = battle, unit, order, overwatch, placer
        self._marks = {mark.weapon: mark.at for mark in order.marks}
        self.refusals: dict[str, Refusal] = {}

    def added_to(self, views: Sequence[TargetView], weapons: Sequence[Sequence[Weapon]]) -> list[TargetView]:
        """The models' views, given the weapons that each may use."""
        placements: list[dict[str, Placement | None]] = [{} for _ in views]
        for weapon in {each.key: each for own in weapons for each in own}.values():
            # In overwatch a flame has no wedge.
            area = area_of(weapon)
            covers = area is not None and not (area.flame and self._overwatch)
            rows = [row for row, own in enumerate(weapons) if weapon in own]
            if weapon.thrown:
                rows.sort(key=lambda row: self._loss_by_throwing(row, views[row]))
            if covers:
                placed = self._placed(weapon, rows)
                for row in rows:
                    placements[row][weapon.key] = placed.get(row)
            elif weapon.thrown:
                thrower = next((row for row in rows if in_range(weapon, views[row].range_for(weapon))), rows[0])
                for row in set(rows) - {thrower}:
                    placements[row][weapon.key] = None
        return [view._replace(placements=own) for view, own in zip(views, placements, strict=True)]

    def _placed(self, weapon: Weapon, rows: Sequence[int]) -> dict[int, Placement]:
        """Places the weapon for each of these models that can fire it, or for the first if it is thrown."""
        placed, refused = {}, []
        for row in rows:
            if isinstance(outcome := self._place(row, weapon, marked=True), Refusal):
                refused.append((row, outcome))
                continue
            placed[row] = outcome
            if weapon.thrown:
                return placed
        if not placed:
            self.refusals[weapon.key] = min((why for _, why in refused), key=how_far_off)
        elif weapon.key in self._marks and not lays_smoke(weapon):
            # Those who cannot take the mark that their fellows take choose for themselves.
            others = ((row, self._place(row, weapon, marked=False)) for row, _ in refused)
            placed |= {row: outcome for row, outcome in others if isinstance(outcome, Placement)}
        return placed

    def _place(self, row: int, weapon: Weapon, marked: bool) -> Placement | Refusal:
        area, mark = area_of(weapon), self._marks.get(weapon.key) if marked else None
        assert area
        if self._overwatch or self._order.aim:
            return Refusal(RefusalCode.AREA_SNAP if self._overwatch else RefusalCode.AREA_AIMED, weapon.name)
        if area.smoke and mark:
            return place_smoke(self._battle, self._unit, row, weapon, area, mark)
        return self._placer.place(row, weapon, area, mark)

    def _loss_by_throwing(self, row: int, view: TargetView) -> tuple[int, int, float]:
        """A key that puts first the model whose gun would be least missed, then the best shot, then the nearest."""
        model, usual = self._unit.models[row], replace(self._order, marks=(), grenade=None)
        held = weapons_fired(model, view, holding_fire(self._unit, usual))
        return sum(gun.S * shots(gun, view.range_for(gun)) for gun in held), -model.profile.BS, round(view.metres, 4)
