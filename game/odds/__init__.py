"""Chances, from the rules' own description of each roll.

Ask `volleys`, `charges`, `fights`, `paths` and `shocks` before an order, and `tally` after a battle. Their answers are
made of `losses.Losses`. `averages` has quicker estimates, and `chances` the odds of single rolls.
"""
