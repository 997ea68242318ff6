"""Reads a special rule as an army's author typed it, such as "Large_Target" or "blast 30"."""

import re
from collections.abc import Callable

from game.files.errors import BadValue, quoted
from game.files.spelling import key_of, matching_name, nearest_name, suggestion
from game.files.validators import list_of, text
from game.i18n import tr, translatable
from game.rules.special.registry import RULES
from game.rules.special.special_rule import Bearer, SpecialRule

_UNKNOWN = {
    Bearer.MODEL: translatable("{typed} is not a special rule of models"),
    Bearer.VEHICLE: translatable("{typed} is not a special rule of vehicles"),
    Bearer.WEAPON: translatable("{typed} is not a special rule of weapons"),
}
_BELONGS = {
    Bearer.MODEL: translatable("It belongs in the rules of a profile that is not a vehicle."),
    Bearer.VEHICLE: translatable("It belongs in the rules of a vehicle, which is a profile with armour and HP."),
    Bearer.WEAPON: translatable("It belongs in the rules of a weapon."),
}
# The number may be written as the cards show it: "poison 4+", "blast 30 m", "damage (2)".
_NUMBERED = re.compile(r"(\D+?)(?:-|[\s_(]*)(-?[0-9][0-9.,]*)\s*(?:\+|m)?\)?", re.IGNORECASE)


def special_rules(*bearers: Bearer, most: int) -> Callable[[object], tuple[str, ...]]:
    """A reader of a list of these bearers' rules. One that is written twice counts once, unless its numbers differ."""

    def read(value: object) -> tuple[str, ...]:
        rules = tuple(dict.fromkeys(list_of(special_rule(*bearers), most)(value)))
        seen: dict[str, str] = {}
        for rule in rules:
            if (first := seen.setdefault(rule.rstrip("0123456789"), rule)) != rule:
                cause = tr("{first} and {second} are the same rule", first=quoted(first), second=quoted(rule))
                raise BadValue(cause, tr("Keep one of them."))
        return rules

    return read


def special_rule(*bearers: Bearer) -> Callable[[object], str]:
    """A reader of these bearers' rules. It returns the rule as profiles and saves spell it, or raises BadValue."""

    def read(value: object) -> str:
        typed = text()(value)
        numbered = _NUMBERED.fullmatch(typed)
        name, number = (numbered[1], numbered[2]) if numbered else (typed, None)
        allowed = [rule for rule in RULES if set(rule.bearers) & set(bearers)]
        rule = next((rule for rule in RULES if _letters(rule.name) == _letters(name)), None)
        if rule and rule in allowed:
            return str(_with_number(rule, number))
        cause = _UNKNOWN[bearers[0]] if len(bearers) == 1 else translatable("{typed} is not a special rule")
        cure = tr(_BELONGS[rule.bearers[0]]) if rule else _suggested(name, allowed)
        raise BadValue(tr(cause, typed=quoted(typed)), cure)

    return read


def _letters(name: str) -> str:
    return key_of(name).replace("-", "")


def _suggested(name: str, rules: list[type[SpecialRule]]) -> str:
    names = [rule.name for rule in rules]
    # The first word is enough to know "twin-linked" or "poison d6" by.
    first = nearest_name(name, names) or matching_name(key_of(name).partition("-")[0], names)
    return suggestion(first or name, names, tr("The rulebook's page of special rules lists them all."))


def _with_number(rule: type[SpecialRule], written: str | None) -> SpecialRule:
    number = int(written) if written and written.isdigit() else None
    name = quoted(rule.name)
    if rule.numbers is None and written:
        raise BadValue(tr("{rule} takes no number", rule=name), tr("Write just {rule}.", rule=name))
    if rule.numbers is not None and number not in rule.numbers:
        least, most = rule.numbers[0], rule.numbers[-1]
        cause = tr("{rule} needs a number from {least} to {most}", rule=name, least=least, most=most)
        cure = tr("Write the number after the name, as in {example}.", example=quoted(str(rule(least))))
        raise BadValue(cause, cure)
    return rule(number)
