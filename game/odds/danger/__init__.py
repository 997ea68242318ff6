"""What the enemy could do in its next turn: `charges` and `fire` at one unit, and the `zones` that it threatens.

Each enemy unit is taken by itself. Its moves come from the planners, and the rules check them and carry them out.
"""
