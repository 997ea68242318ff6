"""Writes docs/rules/special-rules.md from the registry of special rules. The game's own rulebook needs no such step."""

from game.files.bundled import bundled
from game.files.help.rulebook import SPECIAL_RULES
from game.text.descriptions.special_rules import special_rules_page

if __name__ == "__main__":
    (bundled("docs/rules") / SPECIAL_RULES).write_text(special_rules_page(), encoding="utf-8", newline="\n")
