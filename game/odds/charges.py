"""The odds of a charge: overwatch, its morale test, the distance, and the fight at the end of it."""

import math
from contextlib import suppress

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.shapes.points import Path
from game.model.battle import Battle
from game.model.battlefield import SLOW, TerrainKind
from game.model.events import KindOfTest, MoveKind
from game.model.orders import Charge
from game.model.units import Unit
from game.odds.chances import charge_chance, leadership_chance
from game.odds.fights import SAMPLES, fight_odds, meeting_odds
from game.odds.losses import FightOdds, Losses, losses_of, monotonic_values, unit_states_for
from game.odds.markov.unit_states import TroopStates, UnitStates
from game.odds.paths import of_climbing, path_odds
from game.odds.volleys import morale_fail_chances, pinning_chances
from game.rules.dice import Dice, Purpose
from game.rules.distance_rolls import distance_roll
from game.rules.melee.charge_path import LONGEST_CHARGE, ChargePath, roll_needed
from game.rules.melee.charge_phase import overwatch, roll_and_move
from game.rules.melee.fight_phase import close_in
from game.rules.melee.melee_attacks import fight_of, hulls_touched
from game.rules.missions.victory import BattleOver
from game.rules.morale.leadership import leadership_test
from game.rules.movement.climbing_and_danger import climb_tests, danger_tests
from game.rules.movement.move_distances import allowances
from game.rules.movement.unit_ground import jumps
from game.rules.shooting.volleys import Volley
from game.rules.umpire import Umpire

# A loss less likely than this is not worth measuring a charge for.
_IGNORED = 1e-12
# The survivors' cost is read off the whole squad's routes, unless it is this near to needing another pip.
_CLOSE_CALL = 0.5
_HAZARDS = TerrainKind.DANGEROUS, TerrainKind.CLIMBABLE


class ChargeOdds(Struct, frozen=True):
    """How a charge may go. `arrives` is the chance that it reaches, counting all that may stop it.

    `needs` is the roll for the unit as it stands, or None if none would do.
    `overwatch` is None if none is fired, and its `flees` is the chance that the chargers go to ground. `terrain` is
    what dangerous ground on the way may cost once the roll is made. `runs_down` is the chance that the charge arrives
    and a fleeing target fails to turn and fight.
    """

    needs: int | None
    arrives: float
    overwatch: Losses | None = None
    terrain: Losses | None = None
    runs_down: float = 0.0
    exact: bool = True


def charge_odds(battle: Battle, order: Charge, fired_on: bool = True) -> ChargeOdds:
    return ChargeForecast(battle, order).odds(fired_on)


class ChargeForecast:
    """One charge, measured once, for any number of questions. It does not ask whether the charge may be declared.

    `fire` is the target's overwatch, if it will not be with every gun.
    """

    def __init__(self, battle: Battle, order: Charge, fire: Volley | None = None) -> None:
        self._battle, self._order, self._fire = battle, order, fire
        self._unit, self._target = battle.units[order.unit], battle.units[order.target]
        self._distance = distance_roll(MoveKind.CHARGE, self._unit)
        self.charge_path = ChargePath(battle, self._unit, self._target)

    @cached_property
    def volley(self) -> Volley | None:
        """The overwatch that the target could fire."""
        volley = self._fire or overwatch(self._battle, self._target, self._unit)
        return volley if isinstance(volley, Volley) else None

    def odds(self, fired_on: bool = True) -> ChargeOdds:
        """The odds with the target's overwatch if it has any, or else as if it held its fire."""
        odds = self._under_fire if fired_on else None
        odds = odds or ChargeOdds(self.charge_path.needs, charge_chance(self.charge_path.needs, self._unit))
        if hazards := self._hazards:
            # Where each model goes depends on the roll, so these are for a usual one.
            terrain, climbed = hazards
            arrives = odds.arrives * climbed * (1 - terrain.wiped_out)
            odds = replace(odds, arrives=arrives, terrain=replace(terrain, exact=False), exact=False)
        if self._target.fleeing:
            turns = leadership_chance(leadership_test(self._battle, self._target, KindOfTest.TURN_AND_FIGHT))
            odds = replace(odds, runs_down=odds.arrives * (1 - turns))
        return odds

    @cached_property
    def _under_fire(self) -> ChargeOdds | None:
        """The odds with overwatch and its morale test, or None if the target cannot fire."""
        if not self.volley:
            return None
        unit_states = unit_states_for(self._battle, self.volley.attacks, self._target, self._unit)
        chances = unit_states.after(self.volley.attacks)
        losses, pinned = (
            losses_of(unit_states, chances),
            pinning_chances(self._battle, unit_states, self.volley.attacks, chances),
        )
        # Chargers who are pinned are down already, and take no morale test.
        chances = chances - pinned
        fails = morale_fail_chances(self._battle, unit_states, 0) if isinstance(unit_states, TroopStates) else {}
        groups = unit_states.grouped_by(
            unit_states.outcome, (chances > _IGNORED) * (1.0 - (unit_states.fallen == len(self._unit.models)))
        )
        counts = sorted({int(unit_states.fallen[states[0]]) for states in groups})
        unhurt = {count: unit_states.state_of(count) if isinstance(unit_states, TroopStates) else 0 for count in counts}
        needs = monotonic_values(counts, lambda count: self._needs(unit_states, unhurt[count]))
        arrives = 0.0
        for states in groups:
            count = int(unit_states.fallen[states[0]])
            now, whole = unit_states.unit_in(states[0]), unit_states.unit_in(unhurt[count])
            slowed = now is not whole and allowances(now, 1.0) != allowances(whole, 1.0)
            reaches = charge_chance(self._needs(unit_states, states[0]) if slowed else needs[count], now)
            arrives += float(chances[states].sum()) * (1 - fails.get(count, 0.0)) * reaches
        standing = unit_states.lost(chances)
        stopped = math.fsum([pinned.sum(), *(standing[count] * chance for count, chance in fails.items())])
        return ChargeOdds(self.charge_path.needs, arrives, replace(losses, flees=stopped))

    def _needs(self, unit_states: UnitStates, state: int) -> int | None:
        """The roll that the chargers need if overwatch leaves them in this state."""
        unit, left = self._unit, unit_states.unit_in(state)
        shares = dict(zip((model.id for model in left.models), allowances(left, 1.0), strict=True))
        if not any(shares.values()):
            return None
        if not state or unit.vehicle:
            return self.charge_path.needs
        if not unit.block:
            cost = self.charge_path.cost_with([shares.get(model.id, 0.0) for model in unit.models])
            if cost is None or roll_needed(cost) == roll_needed(cost + _CLOSE_CALL):
                return None if cost is None else roll_needed(cost)
        elif len(shares) >= unit.block.files and set(shares.values()) == {min(allowances(unit, 1.0))}:
            # Its front rank is whole, and as quick as it was.
            return self.charge_path.needs
        return ChargePath(self._battle, self._survivors(left), self._target, self.charge_path.quarter).needs

    def _survivors(self, left: Unit) -> Unit:
        """The models that are left, standing as the rules would have them."""
        models = {model.id: model for model in left.models}
        unit = replace(self._unit, models=tuple(models.get(model.id, model) for model in self._unit.models))
        return unit.without(tuple(model.id for model in unit.models if model.id not in models))

    @cached_property
    def usual_roll(self) -> tuple[int, ...] | None:
        """The dice of the median roll among those that reach, or None if none does."""
        needs, outcomes, pips = self.charge_path.needs, self._distance.outcomes, self._distance.pips
        rolls = sorted((dice for dice in outcomes if needs is not None and pips(dice) >= needs), key=pips)
        return rolls[len(rolls) // 2] if rolls else None

    def _paths(self, metres: float) -> list[Path]:
        block = self.charge_path.block
        return self.charge_path.tracks() if block else list(self.charge_path.paths(metres))

    @cached_property
    def _hazards(self) -> tuple[Losses, float] | None:
        """What dangerous ground may cost, and the chance of getting over every climb. None if there are neither."""
        field, unit = self._battle.field, self._unit
        kinds = SLOW if jumps(unit) else _HAZARDS
        pieces = [piece.area.polygon for piece in field.effective_terrain if piece.kind in kinds]
        if not pieces or not self.usual_roll:
            return None
        ends = (shapely.multipoints(each.bases.centres) for each in (unit, self._target))
        by_way_of = np.sum([shapely.distance(pieces, end) for end in ends], axis=0)
        if by_way_of.min() > LONGEST_CHARGE + unit.bases.extents.max() + self._target.bases.extents.max():
            return None
        paths = self._paths(self._distance.metres(self.usual_roll))
        tests, walls = danger_tests(field, unit, paths), 0 if unit.block else len(climb_tests(field, unit, paths))
        if unit.block:
            tests = [tests[model.place] if model.place < len(tests) else 0 for model in unit.models]
        return (path_odds(unit, tests), of_climbing(unit, walls)) if walls or any(tests) else None

    @cached_property
    def contact(self) -> Battle | None:
        """The battle as the blows would begin after a usual roll, with no mishap on the way, if any roll reaches."""
        if not self.usual_roll:
            return None
        dice, plenty = Dice(0), 8 * len(self._unit.models)
        dice.force(Purpose.CHARGE, *self.usual_roll)
        dice.force(Purpose.DANGER, *[6] * plenty)
        dice.force(Purpose.CLIMB, *[1] * plenty)
        dice.force(Purpose.LEADERSHIP, 1, 1)
        umpire = Umpire(self._battle, dice)
        with suppress(BattleOver):
            roll_and_move(umpire, self._order, self.charge_path)
            close_in(umpire, fight_of(umpire.battle, umpire.unit(self._unit.id)))
        return umpire.battle

    def rough_fight(self) -> FightOdds:
        """The round that follows if every model gets to strike and nobody else joins in. It needs no paths found."""
        return meeting_odds(
            self._battle, self._unit, self._target, charged=True, face=self.charge_path.face
        ).approximate

    def fight(self, samples: int = SAMPLES) -> FightOdds | None:
        """The round that follows if the whole unit arrives, with each model where it would stand, or None."""
        if not (battle := self.contact):
            return None
        unit, target = battle.units[self._unit.id], battle.units[self._target.id]
        if not unit.models or target.id not in (*unit.foes, *hulls_touched(battle, unit)):
            return None
        # Only a block or a single model ends in the same place whatever it rolls.
        certain = (unit.block or len(unit.models) == 1) and not self.volley and not self._hazards
        odds = fight_odds(battle, unit, target, samples)
        return odds if certain else odds.approximate
