"""Regular lists made by chance, and bred toward a higher value. Unlike the army builder's, they may be lopsided."""

from msgspec.structs import replace

from game.files.armies.army_list import ArmyList
from game.files.armies.editing import recruiting
from game.files.armies.legality import unit_fault
from game.files.armies.regularity import allowance, too_many, unit_irregularities

# More would not fit every map's zones.
MOST_MODELS, MOST_UNITS = 150, 24
_UNITS_OF_A_PROFILE = 12
_POPULATION, _GENERATIONS = 12, 25


def random_units(source, chance):
    """Regular units of each of an army's profiles: the plainest, and others with leaders, helpers and wargear."""
    plain = [recruiting.new_unit(profile) for profile in source.profiles]
    varied = [_varied(unit, source, chance) for unit in plain for _ in range(_UNITS_OF_A_PROFILE - 1)]
    return [unit for unit in plain + varied if not any(unit_irregularities(unit, False)) and not unit_fault(unit.entry)]


def _varied(unit, source, chance):
    main = unit.main_profile
    sizes = recruiting.usual_sizes(main)
    models = [main] * min(chance.choice(sizes), chance.choice(sizes))
    helpers = [each for each in source.profiles if not recruiting.stands_alone(each) and each.base == main.base]
    if len(models) > 2 and helpers and chance.random() < 0.25:
        count = chance.randint(1, (len(models) - 1) // 2)
        models[:count] = [chance.choice(helpers)] * count
    leaders = [each for each in source.profiles if recruiting.can_lead(each, unit)]
    if len(models) > 2 and leaders and chance.random() < 0.35:
        models[0] = chance.choice(leaders)
    unit = recruiting.with_models(unit, models)
    if unit.files and chance.random() < 0.15:
        unit = recruiting.with_files(unit, None)
    for option in source.options:
        if (most := allowance(option, unit)) and chance.random() < 0.3:
            unit = recruiting.with_option(unit, option, chance.choice((1, most)))
    return unit


def filled(units, offers, points):
    """These units, and then each of the offers in turn that leaves the list regular and within the points."""
    taken, left, room = [], points, MOST_MODELS
    for unit in (*units, *offers):
        fits = unit.points <= left and len(unit.models) <= room and len(taken) < MOST_UNITS
        if fits and not any(too_many(ArmyList(name="", units=(*taken, unit)))):
            taken.append(unit)
            left, room = left - unit.points, room - len(unit.models)
    return tuple(taken)


def random_list(units, points, chance):
    """A list that favours a few profiles, since a battle then says more about them."""
    liking = {profile: chance.expovariate(1) ** 2 for profile in dict.fromkeys(unit.main_profile for unit in units)}
    # A lone character or sergeant is cheap, and would otherwise fill every gap.
    weights = [liking[unit.main_profile] * min(unit.points, 60) ** 2 for unit in units]
    return filled((), chance.choices(units, weights, k=60), points)


def bred(units, points, value, chance):
    """The list of the highest total `value` that breeding finds. `value` gives a unit's."""
    values = {id(unit): value(unit) for unit in units}

    def best_first(some):
        return sorted(some, key=lambda unit: -values[id(unit)] / unit.points * chance.uniform(0.93, 1.07))

    def child(mother, father):
        genes = [unit for unit in (*mother, *father) if chance.random() < 0.7]
        return filled(best_first(genes + chance.choices(units, k=6)), best_first(chance.choices(units, k=20)), points)

    population = [random_list(units, points, chance) for _ in range(_POPULATION // 2)]
    population += [filled(best_first(units * 3), (), points) for _ in range(_POPULATION // 2)]
    for _ in range(_GENERATIONS):
        population += [child(*chance.sample(population, 2)) for _ in range(_POPULATION)]
        population.sort(key=lambda each: -sum(values[id(unit)] for unit in each))
        del population[_POPULATION:]
    return population[0]


def as_list(units, name):
    """The units as a list, under the general with the best Ld."""
    listed = ArmyList(name=name, units=())
    for unit in units:
        listed = recruiting.with_unit(listed, unit)
    general = max(listed.units, key=lambda unit: max((model.Ld, model.character) for model in unit.models))
    return replace(listed, general=general.key)
