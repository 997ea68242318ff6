"""Paints the tiles in maps/tiles."""
