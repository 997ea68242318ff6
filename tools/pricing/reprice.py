"""Writes the fair price of every profile and option into the built-in armies, and prints what each list then costs.

python -m tools.pricing.reprice
"""

import tomlkit

from game.files.armies.reader import load_army, load_army_source
from game.files.catalog import army_lists_by_faction
from game.pricing.formula import fair_price
from game.pricing.options import fair_option_price


def reprice(name):
    source = load_army_source(name)
    document = tomlkit.parse(source.files[0].read_text(encoding="utf-8"))
    for profile in source.profiles:
        document["profiles"][profile.key]["points"] = fair_price(profile)
    for option in source.options:
        document["options"][option.key]["points"] = fair_option_price(option, source.profiles)
    source.files[0].write_text(tomlkit.dumps(document), encoding="utf-8")


def main():
    for family in army_lists_by_faction():
        reprice(family[1])
        for name in family:
            army = load_army(name)
            print(f"{name:<16} {army.points:>5} points {army.models:>4} models")


if __name__ == "__main__":
    main()
