"""Special rules: what an army file writes in the `rules` of a profile or a weapon.

To add one, subclass `special_rule.SpecialRule` and list the class in `registry.RULES`.
"""
