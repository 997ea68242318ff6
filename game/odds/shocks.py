"""The odds of a tank shock, of Death or Glory, and of a ram."""

from msgspec import Struct

from game.model.battle import Battle
from game.model.orders import Defy, Shock
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.chances import leadership_chance, pass_chance
from game.odds.losses import Losses, losses_of
from game.odds.markov.vehicle_states import VehicleStates
from game.odds.paths import path_odds
from game.odds.volleys import volley_odds
from game.rules.morale.leadership import leadership_test
from game.rules.movement.move_distances import allowances
from game.rules.vehicles.driving import UNHARMED, at_end, terrain_tests
from game.rules.vehicles.shock_path import shock_path
from game.rules.vehicles.tank_shock import death_or_glory_attack, death_or_glory_options, ram_attacks
from game.rules.wounds.attacks import Attack


class GloryOdds(Struct, frozen=True):
    """Death or Glory: the model `stops` the tank, or does less and `dives` clear, or is `crushed`."""

    attack: Attack
    stops: float
    dives: float
    crushed: float
    tank: Losses


class RamOdds(Struct, frozen=True):
    """What a ram may do to the tank and to its target, if the two meet."""

    rammed: int
    tank: Losses
    target: Losses


class ShockOdds(Struct, frozen=True):
    """How a tank shock may go, if nobody tries Death or Glory.

    `flees` has each unit in the lane, with the chance that it is driven off.
    `terrain` is what the ground may cost the tank, and `arrives` is the chance that it lets it reach the lane's end.
    """

    flees: tuple[tuple[int, float], ...]
    terrain: Losses
    arrives: float
    ram: RamOdds | None


def shock_odds(battle: Battle, order: Shock) -> ShockOdds | Refusal:
    way, tank = shock_path(battle, order), battle.units[order.unit]
    if isinstance(way, Refusal):
        return way
    tests, clear = terrain_tests(battle, tank, way.course), pass_chance(UNHARMED)
    flees = []
    for at, id in way.met:
        unit = battle.units[id]
        breaks = 1.0 if unit.fleeing else 1 - leadership_chance(leadership_test(battle, unit))
        flees.append((id, breaks * clear ** sum(test <= at for test in tests)))
    ram = None if way.rammed is None else ram_odds(battle, at_end(tank, way.course), battle.target(way.rammed))
    return ShockOdds(tuple(flees), path_odds(tank, [len(tests)]), clear ** len(tests), ram)


def ram_odds(battle: Battle, tank: Unit, target: Unit) -> RamOdds:
    """The odds of both hits of a ram. `tank` stands where the two meet."""
    dealt, taken = ram_attacks(battle, tank, target)
    return RamOdds(target.id, volley_odds(battle, [taken], target, tank), volley_odds(battle, [dealt], tank, target))


def glory_odds(battle: Battle, unit: Unit, answer: Defy, tank: int) -> GloryOdds:
    unit_states, attack = VehicleStates(battle.units[tank]), death_or_glory_attack(battle, unit, answer, tank)
    chances = unit_states.after([attack])
    stops = 0.0
    for states in unit_states.grouped_by(unit_states.outcome, chances):
        after = unit_states.unit_in(states[0])
        if not after.models or not any(allowances(after)):
            stops += float(chances[states].sum())
    crushed = float(chances[0])
    return GloryOdds(attack, stops, max(1 - stops - crushed, 0.0), crushed, losses_of(unit_states, chances))


def glories(battle: Battle, unit: Unit, tank: int) -> list[tuple[Defy, GloryOdds]]:
    """Each different attack that could harm the tank, by the cheapest model with it. The likeliest stop is first."""
    answers: dict[tuple[int, str | None], Defy] = {}
    for answer in sorted(death_or_glory_options(unit), key=lambda each: unit.model(each.model).profile.points):
        if (glance := death_or_glory_attack(battle, unit, answer, tank).to_wound.needs.value) is not None:
            answers.setdefault((glance, answer.weapon), answer)
    found = [(answer, glory_odds(battle, unit, answer, tank)) for answer in answers.values()]
    return sorted(found, key=lambda each: (-each[1].stops, each[1].crushed))
