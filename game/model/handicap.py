"""Which of an army's units take the field, when a scenario allows only a share of its points."""

from collections.abc import Collection

from game.model.profiles import Army, UnitEntry


def fielded(army: Army, per_cent: int, needed: Collection[str]) -> tuple[UnitEntry, ...]:
    """The general's unit and those whose keys are `needed`, and then each other in list order that still fits.

    However small the share, one unit that is not a flyer takes the field.
    """
    if per_cent >= 100:
        return army.units
    entries = dict(enumerate(army.units))
    kept = {index for index, entry in entries.items() if entry.key == army.general or entry.key in needed}
    if all(entries[index].models[0].flyer for index in kept):
        kept.add(next((index for index, entry in entries.items() if not entry.models[0].flyer), 0))
    spare = army.points * per_cent // 100 - sum(entries[index].points for index in kept)
    for index, entry in entries.items():
        if index not in kept and entry.points <= spare:
            kept.add(index)
            spare -= entry.points
    return tuple(entries[index] for index in sorted(kept))
