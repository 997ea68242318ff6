"""Tiled's files, from their text to what stands on the table and what is drawn there."""
