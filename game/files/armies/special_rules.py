"""Reads a special rule as an army's author typed it, such as "Large_Target" or "blast 30"."""

import re
from collections.abc import Callable

from game.files.errors import BadValue, quoted
from game.files.spelling import key_of, suggestion
from game.files.validators import text
from game.i18n import tr, translatable
from game.rules.special.registry import rules_for
from game.rules.special.special_rule import Bearer, SpecialRule

_UNKNOWN = {
    Bearer.MODEL: translatable("{typed} is not a special rule of models"),
    Bearer.VEHICLE: translatable("{typed} is not a type of vehicle"),
    Bearer.WEAPON: translatable("{typed} is not a special rule of weapons"),
}


def special_rule(bearer: Bearer) -> Callable[[object], str]:
    """A reader that returns the rule as profiles and saves spell it, or raises BadValue."""

    def read(value: object) -> str:
        typed = text()(value)
        known = {key_of(rule.name): rule for rule in rules_for(bearer)}
        numbered = re.fullmatch(r"(.+?)[ _-]([0-9]+)", typed)
        name, number = (numbered[1], int(numbered[2])) if numbered else (typed, None)
        if key_of(name) not in known:
            cure = suggestion(name, [rule.name for rule in known.values()])
            raise BadValue(tr(_UNKNOWN[bearer], typed=quoted(typed)), cure)
        return str(_with_number(known[key_of(name)], number))

    return read


def _with_number(rule: type[SpecialRule], number: int | None) -> SpecialRule:
    name = quoted(rule.name)
    if rule.numbers is None and number is not None:
        raise BadValue(tr("{rule} takes no number", rule=name), tr("Write just {rule}.", rule=name))
    if rule.numbers is not None and number not in rule.numbers:
        least, most = rule.numbers[0], rule.numbers[-1]
        cause = tr("{rule} needs a number from {least} to {most}", rule=name, least=least, most=most)
        cure = tr("Write the number after the name, as in {example}.", example=quoted(str(rule(least))))
        raise BadValue(cause, cure)
    return rule(number)
