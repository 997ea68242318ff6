"""The checks of a map that reads without error."""
