"""Paints the ground and the terrain."""
