"""Draws a map's own art as Tiled does."""
