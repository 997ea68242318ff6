"""Reads Tiled's own formats. It knows nothing of the rules."""
