"""The log of a battle. `events.py` turns any event into a line, with the wording that the other modules hold."""
