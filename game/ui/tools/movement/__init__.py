"""The Movement phase's tool, and an editor for each kind of unit's move."""
