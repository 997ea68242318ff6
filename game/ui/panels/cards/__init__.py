"""The cards of units, fights, terrain and turns, and where they float."""
