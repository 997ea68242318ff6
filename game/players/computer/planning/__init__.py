"""The planner, which plays the rest of the battle roughly, many times over, to choose who goes where."""
